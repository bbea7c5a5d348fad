"""Measuring, wrapping and drawing text, whatever characters it holds."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache
from math import ceil

import pygame

from accessible_cards.ui.window.large_print.fonts import runs
from accessible_cards.ui.window.large_print.look import Colour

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
