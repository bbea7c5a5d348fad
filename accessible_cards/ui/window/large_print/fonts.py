"""Atkinson Hyperlegible, and the system's fonts for the characters that it lacks."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype

_FOLDER = Path(__file__).parent / "typeface"
_OWN = {
    False: str(_FOLDER / "AtkinsonHyperlegible-Regular.ttf"),
    True: str(_FOLDER / "AtkinsonHyperlegible-Bold.ttf"),
}

# Fonts of wide coverage on Windows, macOS and Linux, spelt as pygame lists them.
_FALLBACKS = re.compile(
    "segoeui(symbol)?$|arial(unicode(ms)?)?$|(dejavu|noto|free)sans$|microsoftyahei|yugothic|malgungothic"
    "|nirmala|leelawadee|ebrima|pingfang|hiraginosans|applesdgothic|applesymbols|geezapro|thonburi"
    "|notosanscjk|notosanssymbols|droidsansfallback|wenquanyi"
)

# Scripts whose letters join or change places, by the first word of their characters' Unicode names.
_SHAPED = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "KANNADA": "Knda",
    "MALAYALAM": "Mlym",
    "SINHALA": "Sinh",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAI": "Thai",
}
_RIGHT_TO_LEFT = ("Arab", "Hebr")


class _Source(NamedTuple):
    path: str
    script: str = ""


def runs(text: str, size: int, bold: bool) -> list[tuple[pygame.font.Font, str]]:
    """Split text into stretches that one font can draw."""
    if text.isascii():
        return [(_open(_Source(_OWN[bold]), size), text)]
    sources = [_source(character, bold) for character in text]
    for index in range(1, len(text) - 1):
        # Words in one script stay in one run, or right-to-left words would come in the wrong order.
        if text[index] == " " and sources[index - 1] == sources[index + 1]:
            sources[index] = sources[index - 1]
    return [
        (_open(source, size), "".join(character for _, character in run))
        for source, run in groupby(zip(sources, text, strict=True), key=lambda pair: pair[0])
    ]


@lru_cache(maxsize=4096)
def _source(character: str, bold: bool) -> _Source:
    own = _Source(_OWN[bold])
    if character.isascii() or _has(own.path, character):
        return own
    script = unicodedata.name(character, "UNKNOWN").split()[0]
    for path in _system_fonts(script.lower(), bold):
        if _has(path, character):
            return _Source(path, _SHAPED.get(script, ""))
    return own


@lru_cache(maxsize=64)
def _system_fonts(script: str, bold: bool) -> list[str]:
    """Listing the system's fonts is slow, so it waits for the first character that needs one."""
    names = sorted(name for name in pygame.font.get_fonts() if _FALLBACKS.match(name) or script in name)
    return [path for name in names if (path := pygame.font.match_font(name, bold))]


def _has(path: str, character: str) -> bool:
    # pygame.font reports the metrics of the empty box for a missing character; freetype reports None.
    pygame.freetype.init()
    try:
        return pygame.freetype.Font(path, 16).get_metrics(character)[0] is not None
    except (OSError, pygame.error):
        return False


@lru_cache(maxsize=48)
def _open(source: _Source, size: int) -> pygame.font.Font:
    if not _open.cache_info().currsize:
        pygame.font.init()
        pygame.register_quit(_open.cache_clear)  # Fonts do not outlive pygame.quit().
    font = pygame.font.Font(source.path, size)
    if source.script:
        font.set_script(source.script)
    if source.script in _RIGHT_TO_LEFT:
        font.set_direction(pygame.DIRECTION_RTL)
    return font
