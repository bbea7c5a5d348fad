"""Paints a scene, and tells what was drawn where."""

from dataclasses import dataclass

import pygame

from accessible_cards.ui.scene import BigTotalScene, CurtainScene, Scene
from . import text
from .big_total import big_total
from .blocks import Box, Target, stack, within
from .invitation import invitation
from .layout import paginate, plan_for
from .look import BLACK, Look
from .style import Style
from .words import holds_title, status_bar


@dataclass(frozen=True)
class Painted:
    boxes: tuple[Box, ...] = ()
    """From back to front."""
    page: int = 0
    pages: int = 1

    def target_at(self, pos: tuple[int, int]) -> Target | None:
        return next((mark.target for rect, mark in self.boxes if mark.target and rect.collidepoint(pos)), None)

    def page_at(self, pos: tuple[int, int]) -> int | None:
        """The page to turn to, if the click is on a "more" mark. The last page leads back to the first."""
        on_mark = any(mark.kind == "more" and rect.collidepoint(pos) for rect, mark in self.boxes)
        return (self.page + 1) % self.pages if on_mark else None


def paint(surface: pygame.Surface, scene: Scene, look: Look, page: int = 0) -> Painted:
    """Page 0 has what matters most, and later pages whatever it had to cut. The page is kept in range."""
    if isinstance(scene.body, CurtainScene):
        surface.fill(BLACK)
        return Painted()
    width, height = surface.get_size()
    if isinstance(scene.body, BigTotalScene):
        style = Style.of(look, (width, height))
        return Painted(_drawn(surface, style, big_total(style, scene.body, surface.get_rect())))
    aside = min(width * 2 // 5, height) if scene.qr_code else 0
    style = Style.of(look, (width - aside, height))
    title = text.clean(scene.body.title)
    in_bar = holds_title(style, title)
    plan = plan_for(style, scene.body, "" if in_bar else title, scene.captions)

    # A title too long for the bar can start at the very top, if the bar has nothing else to show.
    bare = not in_bar and not scene.listening
    pages = paginate(plan, style, style.height + style.line + style.gap) if bare else []
    if len(pages) == 1:
        page, sheet = 0, within(pages[0], style.width)
    else:
        pages = paginate(plan, style, style.height)
        page = min(max(0, page), len(pages) - 1)
        bar = status_bar(style, title if in_bar else "", scene.listening, page, len(pages))
        sheet = stack([bar, pages[page]], style.gap, centre=True)

    boxes = tuple(box for box in sheet.boxes(style.margin, style.margin) if box.rect)
    if scene.qr_code:
        column = invitation(style, scene.qr_code, aside - style.margin, height - 2 * style.margin)
        boxes += tuple(column.boxes(width - aside, style.margin))
    return Painted(_drawn(surface, style, boxes), page, len(pages))


def _drawn(surface: pygame.Surface, style: Style, boxes: tuple[Box, ...]) -> tuple[Box, ...]:
    surface.fill(style.theme.ground)
    for rect, mark in boxes:
        mark.draw(surface, rect)
    return boxes
