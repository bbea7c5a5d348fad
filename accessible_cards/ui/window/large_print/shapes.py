"""Suits and signs, drawn large and scaled down so that their edges are smooth."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from math import cos, pi, sin

import pygame

from accessible_cards.cards import Suit
from .look import Colour

Point = tuple[float, float]
Outline = list[Point]


class Sign(Enum):
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    TICK = auto()
    CROSS = auto()
    MICROPHONE = auto()
    PEG = auto()
    DISC = auto()


def _curve(*points: Point) -> Outline:
    """A chain of cubic Bézier curves: a start, then two handles and an end for each."""
    outline = []
    for index in range(0, len(points) - 1, 3):
        a, b, c, d = (complex(*point) for point in points[index : index + 4])
        for step in range(25):
            t = step / 24
            point = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
            outline.append((point.real, point.imag))
    return outline


def _mirrored(half: Outline) -> Outline:
    return half + [(1 - x, y) for x, y in reversed(half)]


def _arc(x: float, y: float, radius: float, turns: float = 1) -> Outline:
    angles = (2 * pi * turns * step / 72 for step in range(73))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def _stroke(points: Sequence[Point], radius: float) -> list[Outline]:
    """A line with round ends and corners."""
    outlines = [_arc(x, y, radius) for x, y in points]
    for (x, y), (to_x, to_y) in pairwise(points):
        along = complex(to_x - x, to_y - y)
        side = along / abs(along) * radius * 1j
        dx, dy = side.real, side.imag
        outlines.append([(x + dx, y + dy), (to_x + dx, to_y + dy), (to_x - dx, to_y - dy), (x - dx, y - dy)])
    return outlines


_STEM = _mirrored(_curve((0.53, 0.5), (0.53, 0.8), (0.57, 0.92), (0.7, 1)))
_HEART = _curve((0.5, 0.26), (0.58, -0.07), (0.98, -0.03), (0.98, 0.31), (0.98, 0.56), (0.66, 0.72), (0.5, 1))
_SPADE = _curve((0.5, 0), (0.64, 0.22), (0.95, 0.37), (0.95, 0.6), (0.95, 0.85), (0.6, 0.89), (0.5, 0.62))
_DIAMOND = _curve((0.5, 0), (0.62, 0.19), (0.75, 0.35), (0.9, 0.5), (0.75, 0.65), (0.62, 0.81), (0.5, 1))
_LEAVES = [(0.5, 0.22), (0.22, 0.6), (0.78, 0.6)]

_OUTLINES: dict[Suit | Sign, list[Outline]] = {
    Suit.HEARTS: [_mirrored(_HEART)],
    Suit.SPADES: [_mirrored(_SPADE), _STEM],
    Suit.DIAMONDS: [_mirrored(_DIAMOND)],
    Suit.CLUBS: [
        *(_arc(x, y, 0.215) for x, y in _LEAVES),
        *(outline for leaf in _LEAVES for outline in _stroke([leaf, (0.5, 0.55)], 0.06)),
        _STEM,
    ],
    Sign.LEFT: [[(1, 0), (0, 0.5), (1, 1)]],
    Sign.RIGHT: [[(0, 0), (1, 0.5), (0, 1)]],
    Sign.UP: [[(0, 1), (0.5, 0), (1, 1)]],
    Sign.DOWN: [[(0, 0), (0.5, 1), (1, 0)]],
    Sign.TICK: _stroke([(0.13, 0.55), (0.38, 0.84), (0.87, 0.16)], 0.125),
    Sign.CROSS: _stroke([(0.12, 0.12), (0.88, 0.88)], 0.11) + _stroke([(0.88, 0.12), (0.12, 0.88)], 0.11),
    Sign.MICROPHONE: [
        *_stroke([(0.5, 0.17), (0.5, 0.45)], 0.16),
        _arc(0.5, 0.45, 0.34, turns=0.5) + _arc(0.5, 0.45, 0.25, turns=0.5)[::-1],
        *_stroke([(0.5, 0.77), (0.5, 0.95), (0.32, 0.95), (0.68, 0.95)], 0.045),
    ],
    Sign.PEG: [
        _arc(0.5, 0.29, 0.29),
        _mirrored([(0.79, 0.29), (0.76, 0.62), (0.62, 0.7), (0.6, 1)]),
    ],
    Sign.DISC: [_arc(0.5, 0.5, 0.5)],
}


@lru_cache(maxsize=128)
def shape(kind: Suit | Sign, size: tuple[int, int], colour: Colour) -> pygame.Surface:
    width, height = (side * (4 if max(size) < 160 else 2) for side in size)
    large = pygame.Surface((width, height), pygame.SRCALPHA)
    large.fill((*colour, 0))  # Scaling blends in the clear pixels' colour too.
    for outline in _OUTLINES[kind]:
        pygame.draw.polygon(large, colour, [(x * width, y * height) for x, y in outline])
    return pygame.transform.smoothscale(large, size)


def rounded(surface: pygame.Surface, rect: pygame.Rect, colour: Colour, radius: int) -> None:
    """A filled rectangle with smooth corners, which pygame.draw.rect does not give."""
    radius = max(1, min(radius, rect.width // 2, rect.height // 2))
    disc = shape(Sign.DISC, (2 * radius, 2 * radius), colour)
    for x, from_x in (rect.left, 0), (rect.right - radius, radius):
        for y, from_y in (rect.top, 0), (rect.bottom - radius, radius):
            surface.blit(disc, (x, y), (from_x, from_y, radius, radius))
    surface.fill(colour, rect.inflate(0, -2 * radius))
    for y in rect.top, rect.bottom - radius:
        surface.fill(colour, (rect.left + radius, y, rect.width - 2 * radius, radius))
