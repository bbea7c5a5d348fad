"""Contrast by the formula in WCAG 2, of the themes' colours and of the pixels really painted."""

from collections import Counter

import pygame
import pytest

from accessible_cards.cards import PACK, Suit
from accessible_cards.ui.scene import Scene, TableScene
from accessible_cards.ui.window.large_print.look import THEMES, Look
from accessible_cards.ui.window.large_print.painter import paint
from tests.ui.large_print.scenes import EVERYDAY, EXTREME, held


def luminance(colour):
    shares = (part / 255 for part in tuple(colour)[:3])
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def commonest(surface, rect):
    pixels = memoryview(pygame.image.tobytes(surface.subsurface(rect), "RGBX")).cast("I")
    return [tuple(pixel.to_bytes(4, "little")[:3]) for pixel, _ in Counter(pixels).most_common(2)]


def test_the_formula_gives_known_ratios():
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert contrast((0x59,) * 3, (255, 255, 255)) == pytest.approx(7.0, abs=0.01)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_pair_in_a_theme(theme):
    pairs = [(theme.ink, behind) for behind in (theme.ground, theme.panel, theme.wood)]
    pairs += [(theme.accent, theme.ground), (theme.accent, theme.panel)]
    pairs += [(peg, theme.wood) for peg in theme.pegs]
    for card in theme.card, theme.unplayable:
        pairs += [(card.edge, theme.ground)]
        pairs += [(card.ink(suit, four), card.paper) for suit in (*Suit, None) for four in (True, False)]
    assert [pair for pair in pairs if contrast(*pair) < 7] == []


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("name", EVERYDAY | EXTREME)
def test_every_mark_against_the_pixels_behind_it(name, theme):
    surface = pygame.Surface((1280, 800))
    painted = paint(surface, (EVERYDAY | EXTREME)[name], Look(theme))
    surface.fill(THEMES[theme].ground)
    for rect, mark in painted.boxes:
        if mark.ink and mark.kind != "card":
            assert contrast(mark.ink, surface.get_at(rect.center)) >= 7, mark
        mark.draw(surface, rect)


@pytest.mark.parametrize("four_colours", [False, True])
@pytest.mark.parametrize("theme", THEMES)
def test_the_pixels_of_every_card_face(theme, four_colours):
    surface = pygame.Surface((1920, 1080))
    scene = Scene(TableScene("Pack", (), hand=held(PACK * 2, unplayable=range(52))))
    painted = paint(surface, scene, Look(theme, four_colours=four_colours))
    faces = [box for box in painted.boxes if box.mark.kind == "card"]
    assert len(faces) == 104
    for rect, mark in faces:
        paper, ink = commonest(surface, rect.inflate(-10, -10))
        assert ink == mark.ink
        assert contrast(paper, ink) >= 7
    assert len({mark.ink for _, mark in faces[52:]}) == (4 if four_colours else 2)
