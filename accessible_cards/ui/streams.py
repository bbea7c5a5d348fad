"""Standard input and output, however they were saved or wherever they lead."""

import codecs
import json
import os
import sys
from collections.abc import Iterator

from accessible_cards.language.grammar import LONGEST_LINE
from accessible_cards.table.setup import printable
from accessible_cards.ui.surroundings import input_is_typed

_LONGEST_OUTPUT = 10_000
_BOMS = ((codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))


def read_lines() -> Iterator[str]:
    """Each line as it arrives. An over-long one is cut just past the limit, so that it is refused cheaply."""
    if sys.stdin is None:
        return
    if input_is_typed():
        yield from (line.rstrip("\n") for line in iter(sys.stdin.readline, ""))
        return
    line = ""
    for chunk in _decoded_chunks():
        *whole, line = (line + chunk).split("\n")
        yield from (each[: LONGEST_LINE + 1] for each in whole)
        line = line[: LONGEST_LINE + 1]
    if line:
        yield line


def _decoded_chunks() -> Iterator[str]:
    """Read unbuffered, so that a thread left waiting here holds no lock when the program ends."""
    decoder = None
    after_return = False
    while chunk := os.read(sys.stdin.fileno(), 65536):
        if not decoder:
            encoding = next((name for mark, name in _BOMS if chunk.startswith(mark)), "utf-8-sig")
            decoder = codecs.getincrementaldecoder(encoding)("accessible-cards-ansi")
        text = decoder.decode(chunk)
        ends_in_return = text.endswith("\r")
        text = text.removeprefix("\n") if after_return else text
        after_return = ends_in_return
        yield text.replace("\r\n", "\n").replace("\r", "\n")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 were most likely saved by Notepad as ANSI."""
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


codecs.register_error("accessible-cards-ansi", _as_windows_text)


def write_line(text: str) -> None:
    print(printable(text, _LONGEST_OUTPUT), flush=True)


def write_progress(text: str) -> None:
    print(printable(text, _LONGEST_OUTPUT), file=sys.stderr, flush=True)


def write_json(value: object) -> None:
    print(json.dumps(value), flush=True)
