"""Standard input and output, however they were saved or wherever they lead, and whether there is a display."""

import io
import json
import os
import stat
import sys
from collections.abc import Iterator

from accessible_cards.language.normalise import LONGEST_LINE, printable
from accessible_cards.system.files import split_lines
from accessible_cards.system.log import ExplainedError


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


def read_lines() -> Iterator[str]:
    """Each line as it arrives. An over-long one is cut just past the limit, so that it is refused cheaply."""
    if sys.stdin is None:
        return
    if input_is_typed():
        yield from (line.rstrip("\n") for line in iter(sys.stdin.readline, ""))
        return
    import webencodings

    decoder, line, text = webencodings.IncrementalDecoder("utf-8"), "", ""
    # Unbuffered, so that a thread left waiting here holds no lock when the program ends.
    while chunk := os.read(sys.stdin.fileno(), 65536):
        rest_of_line_end = "\n" if text.endswith("\r") else ""
        # Unless told that it is whole, the decoder holds back a first line that is shorter than a mark.
        text = decoder.decode(chunk, final=not decoder.encoding and chunk.endswith((b"\n", b"\r")))
        *whole, line = split_lines(line + text.removeprefix(rest_of_line_end))
        yield from (each[: LONGEST_LINE + 1] for each in whole)
        line = line[: LONGEST_LINE + 1]
    if line := line + decoder.decode(b"", final=True):
        yield line


def legible(line: str) -> str:
    """Refuses a line with a letter that could not be read, since the rest could pass for somebody else's move."""
    if "\ufffd" in line:
        raise ExplainedError("That line is not UTF-8, so I have not used it. Save or send the lines as UTF-8.")
    return line


def write_line(text: str) -> None:
    print(printable(text, _LONGEST_OUTPUT), flush=True)


def write_progress(text: str) -> None:
    print(printable(text, _LONGEST_OUTPUT), file=sys.stderr, flush=True)


def write_json(value: object) -> None:
    print(json.dumps(value), flush=True)
