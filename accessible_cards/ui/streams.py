"""Standard input and output, however they were saved or wherever they lead, and whether there is a display."""

import codecs
import io
import json
import os
import stat
import sys
from collections.abc import Iterator

from accessible_cards.language.normalise import LONGEST_LINE, printable


def prepare_streams() -> None:
    """A launcher may give no streams at all, and a console may not have every character."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def input_is_piped() -> bool:
    """A pipe or a file, as against a keyboard or the null device."""
    try:
        mode = os.fstat(sys.stdin.fileno()).st_mode
    except (AttributeError, OSError, ValueError):
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISREG(mode) or stat.S_ISSOCK(mode)


def input_is_typed() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(name) for name in names)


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
