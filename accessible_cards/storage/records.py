"""The lines of saves and results: one JSON object each, ending in a checksum of what comes before it.

Lines are plain ASCII, so no editor's choice of encoding can change what they say.
"""

import json
import re
import zlib
from typing import Any

Record = dict[str, Any]

_SEAL = re.compile(r',"crc":"([0-9a-f]{8})"\}')
_SEAL_LENGTH = len(',"crc":"00000000"}')


def seal(fields: Record) -> bytes:
    body = json.dumps(fields, separators=(",", ":")).encode()[:-1]
    return b'%s,"crc":"%08x"}\n' % (body, zlib.crc32(body))


def unseal(line: str) -> Record | None:
    """The fields of a line, or None if it is damaged."""
    line = line.strip()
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


def _object(text: str) -> Record | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
