"""The lines of saves and results: one JSON object each, ending in a checksum of what comes before it.

Lines are plain ASCII, and files are read as UTF-8.
"""

import json
import re
import zlib
from typing import Any

from accessible_cards.system.files import split_lines

Record = dict[str, Any]
NOT_UTF8 = "an editor has saved the file as UTF-16. Save it again as UTF-8"

_SEAL = re.compile(r',"crc":"([0-9a-f]{8})"\}')
_SEAL_LENGTH = len(',"crc":"00000000"}')


def lines_of(data: bytes) -> list[str]:
    """Those that are not blank, or one empty one. `bytes_of` gives a damaged line's bytes back as they were."""
    lines = map(str.strip, split_lines(data.decode("utf-8-sig", "surrogateescape")))
    return [line for line in lines if line] or [""]


def bytes_of(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")


def seal(fields: Record) -> str:
    body = json.dumps(fields, separators=(",", ":"))[:-1]
    return f'{body},"crc":"{zlib.crc32(body.encode()):08x}"}}'


def unseal(line: str) -> Record | None:
    """The fields of a line, or None if it is damaged."""
    body, found = line[:-_SEAL_LENGTH], _SEAL.fullmatch(line[-_SEAL_LENGTH:])
    if not found or not body.isascii() or zlib.crc32(body.encode()) != int(found[1], 16):
        return None
    return _object(body + "}")


def has_seal(line: str) -> bool:
    """Whether a line was ever written to its end, which one torn by a kill was not."""
    return _SEAL.search(line) is not None


def is_newer(first_line: str, version: int) -> bool:
    """Ignores the checksum, which a later format is free to change."""
    found = (_object(first_line) or {}).get("version")
    return isinstance(found, int | float) and found > version


def is_utf16(first_line: str) -> bool:
    """Only so that the refusal can name its cause."""
    return '{\0"\0' in first_line[:8]


def _object(text: str) -> Record | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
