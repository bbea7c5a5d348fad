"""The total over the turn, each as large as it will go. A click anywhere is a click on the menu."""

from functools import partial

import pygame

from accessible_cards.ui.scene import BigTotalScene
from . import text
from .blocks import Box, ButtonTarget, Mark
from .look import Colour
from .style import Style

_TOTALS_SHARE = 0.72
# Drawn at this size and scaled, since the ink's own height is what must fill the space.
_DRAWN_AT = 640
_LINES_TRIED = (1, 2, 3)


def big_total(style: Style, scene: BigTotalScene, screen: pygame.Rect) -> tuple[Box, ...]:
    area = screen.inflate(-2 * style.margin, -2 * style.margin)
    total, turn = text.clean(scene.total), text.clean(scene.turn)
    split = round(area.height * _TOTALS_SHARE) if total and turn else area.height * bool(total)
    gap = area.height // 20 * bool(total and turn)
    bands = (
        (total, style.theme.ink, pygame.Rect(area.x, area.y, area.width, split - gap)),
        (turn, style.theme.accent, pygame.Rect(area.x, area.y + split, area.width, area.height - split)),
    )
    everywhere = Box(screen, Mark("panel", lambda surface, rect: None, target=ButtonTarget(-1)))
    return (everywhere, *(_filling(words, ink, room) for words, ink, room in bands if words and min(room.size) > 0))


def _filling(words: str, ink: Colour, room: pygame.Rect) -> Box:
    lines = max((_in_lines(words, count) for count in _LINES_TRIED), key=partial(_scale, room=room))
    size = max(min(round(_DRAWN_AT * _scale(lines, room)), _DRAWN_AT), 8)
    images = [text.render(line, size, ink) for line in lines]
    sheet = pygame.Surface(
        (max(each.get_width() for each in images), len(images) * text.line_height(size)), pygame.SRCALPHA
    )
    for row, image in enumerate(images):
        sheet.blit(image, image.get_rect(centerx=sheet.get_width() // 2, top=row * size))
    inked = sheet.subsurface(sheet.get_bounding_rect() or sheet.get_rect())
    place = inked.get_rect().fit(room) if inked.get_width() else room

    def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
        surface.blit(pygame.transform.smoothscale(inked, rect.size), rect)

    return Box(place, Mark("text", draw, words, ink=ink))


def _in_lines(words: str, count: int) -> list[str]:
    each = words.split()
    in_a_line = -(-len(each) // count)
    return [" ".join(each[start : start + in_a_line]) for start in range(0, len(each), in_a_line)]


def _scale(lines: list[str], room: pygame.Rect) -> float:
    widest = max(text.measure(line, _DRAWN_AT) for line in lines)
    # Capitals and digits are about seven tenths of the size.
    tall = 0.7 * _DRAWN_AT + (len(lines) - 1) * _DRAWN_AT
    return min(room.width / max(widest, 1), room.height / tall)
