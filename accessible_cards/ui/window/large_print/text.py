"""Measuring, wrapping and drawing text: Atkinson Hyperlegible, and the system's fonts for what it lacks."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype

from .look import Colour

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


_ASCENT = 0.95
_LINE = 1.24
_STAND_INS = {"Cc": " ", "Cf": "", "Cs": "\ufffd"}


def line_height(size: int) -> int:
    return ceil(size * _LINE) + 1


def clean(text: str) -> str:
    """One line of drawable characters, with single spaces."""
    if not text.isprintable():
        text = "".join(_STAND_INS.get(unicodedata.category(character), character) for character in text)
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=4096)
def measure(text: str, size: int, bold: bool = True) -> int:
    return sum(font.size(run)[0] for font, run in runs(text, size, bold))


@lru_cache(maxsize=256)
def wrap(text: str, size: int, width: int, bold: bool = True) -> tuple[str, ...]:
    """Break between words, and inside a word only when it is wider than a whole line."""
    rest = clean(text)
    lines = []
    while rest:
        end = _fitting(rest, size, width, bold)
        if end < len(rest) and (space := rest.rfind(" ", 0, end + 1)) > 0:
            end = space
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return tuple(lines)


def trail_off(line: str, size: int, width: int, bold: bool = True) -> str:
    """End a line with an ellipsis, giving up whole words, so that 104 is never read as 10."""
    while line and measure(f"{line}…", size, bold) > width:
        shorter = line.rpartition(" ")[0]
        line = shorter or line[:-1]
    return f"{line}…"


def _fitting(text: str, size: int, width: int, bold: bool) -> int:
    """How many characters fit in the width: at least one."""
    reach = 2 * width // size + 8
    while measure(text[:reach], size, bold) <= width:
        if reach >= len(text):
            return len(text)
        reach *= 2
    ends = range(1, min(reach, len(text)) + 1)
    return max(1, bisect_right(ends, width, key=lambda end: measure(text[:end], size, bold)))


def render(text: str, size: int, ink: Colour, bold: bool = True) -> pygame.Surface:
    """One line, as wide as `measure` says and as high as `line_height`."""
    line = pygame.Surface((measure(text, size, bold), line_height(size)), pygame.SRCALPHA)
    left = 0
    for font, run in runs(text, size, bold):
        if not (width := font.size(run)[0]):
            continue
        image = font.render(run, True, ink)
        place = image.get_rect(left=left, top=ceil(size * _ASCENT) - font.get_ascent())
        if place.top < 0 or place.bottom > line.get_height():
            image, place.top = _within_line(image, place.top, line.get_height())
        line.blit(image, place)
        left += width
    return line


def _within_line(image: pygame.Surface, top: int, height: int) -> tuple[pygame.Surface, int]:
    """Move, or at worst squeeze, the letters of a font whose lines are taller than ours."""
    inked = image.get_bounding_rect()
    image = image.subsurface(0, inked.top, image.get_width(), inked.height)
    if inked.height > height:
        return pygame.transform.smoothscale(image, (image.get_width(), height)), 0
    return image, min(max(0, top + inked.top), height - inked.height)
