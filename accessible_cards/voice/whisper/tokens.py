"""Text to Whisper's tokens and back."""

import json
import re
from itertools import pairwise
from pathlib import Path

_PIECES = re.compile(r"'s|'t|'re|'ve|'m|'ll|'d| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+|\s+")
# The list of tokens writes each byte as a printable character: itself where it can, else one from 256 upwards.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_LETTER_OF = {byte: chr(byte) for byte in _PRINTABLE} | {
    byte: chr(256 + place) for place, byte in enumerate(sorted({*range(256)} - {*_PRINTABLE}))
}
_BYTE_OF = {letter: byte for byte, letter in _LETTER_OF.items()}


class Tokens:
    """An id is also a rank in byte-pair merging, so the model's own list is enough."""

    def __init__(self, model: Path) -> None:
        self._tokens: list[str] = json.loads((model / "vocabulary.json").read_text(encoding="utf-8"))
        self._ids = {token: number for number, token in enumerate(self._tokens)}

    def special(self, *names: str) -> list[int]:
        return [self._ids[f"<|{name}|>"] for name in names]

    def encode(self, text: str) -> list[int]:
        return [self._ids[token] for piece in _PIECES.findall(text) for token in self._merge(piece)]

    def decode(self, ids: list[int]) -> str:
        letters = "".join(self._tokens[number] for number in ids)
        return bytes(_BYTE_OF[letter] for letter in letters).decode(errors="replace")

    def _merge(self, piece: str) -> list[str]:
        parts = [_LETTER_OF[byte] for byte in piece.encode(errors="replace")]
        while merges := [
            (self._ids[left + right], place)
            for place, (left, right) in enumerate(pairwise(parts))
            if left + right in self._ids
        ]:
            _, place = min(merges)
            parts[place : place + 2] = [parts[place] + parts[place + 1]]
        return parts
