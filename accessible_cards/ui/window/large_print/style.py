"""The measures that follow from a look and a window, and the simplest blocks made with them."""

from dataclasses import dataclass

import pygame

from . import text
from .blocks import Block, Kind, Mark, Target, cut_if, stack, within
from .look import THEMES, Colour, Look, Theme
from .shapes import Sign, rounded, shape


@dataclass(frozen=True)
class Style:
    theme: Theme
    four_colours: bool
    em: int
    """The chosen text size."""
    line: int
    gap: int
    pad: int
    """Between a panel's edge and the top of its text; at the sides there are three."""
    margin: int
    width: int
    height: int
    """Of a page, below the status bar. No strip is taller."""

    @classmethod
    def of(cls, look: Look, window: tuple[int, int]) -> "Style":
        em, line = look.text_size, text.line_height(look.text_size)
        gap, margin = max(6, window[1] // 80), min(window) // 40
        return cls(
            theme=THEMES[look.theme],
            four_colours=look.four_colours,
            em=em,
            line=line,
            gap=gap,
            pad=max(4, min(em // 8, window[1] // 100)),
            margin=margin,
            width=max(3 * em, window[0] - 2 * margin),
            height=max(line, window[1] - 2 * margin - line - gap),
        )


def words(line: str, size: int, ink: Colour, limit: int, bold: bool = True) -> Block:
    """One line that is already clean and wrapped. Only a lone character can be wider than the limit."""

    def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
        image = text.render(line, size, ink, bold)
        if image.get_width() > rect.width:
            image = pygame.transform.smoothscale(image, rect.size)
        surface.blit(image, rect)

    width = min(max(1, limit), text.measure(line, size, bold))
    return Block(width, text.line_height(size), Mark("text", draw, line, size, ink))


def lines(content: str, size: int, ink: Colour, width: int, bold: bool = True) -> list[Block]:
    return [words(line, size, ink, width, bold) for line in text.wrap(content, size, width, bold)]


def paragraph(content: str, size: int, ink: Colour, width: int, room: int, centre: bool = False) -> Block:
    """As many lines as fit in the room, and at least one, with an ellipsis if there are more."""
    wrapped = text.wrap(content, size, width)
    shown = list(wrapped[: max(1, room // text.line_height(size))])
    if cut := len(shown) < len(wrapped):
        shown[-1] = text.trail_off(shown[-1], size, width)
    return cut_if(stack([words(line, size, ink, width) for line in shown], centre=centre), cut)


def sign(which: Sign, width: int, height: int, ink: Colour, kind: Kind = "sign") -> Block:
    def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
        surface.blit(shape(which, rect.size, ink), rect)

    return Block(width, height, Mark(kind, draw, which.name.lower(), ink=ink))


def backing(
    fill: Colour,
    radius: int,
    edge: Colour | None = None,
    thickness: int = 0,
    kind: Kind = "panel",
    target: Target | None = None,
) -> Mark:
    def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
        if edge:
            rounded(surface, rect, edge, radius)
        rounded(surface, rect.inflate(-2 * thickness, -2 * thickness), fill, radius - thickness)

    return Mark(kind, draw, ink=edge, target=target)


def inner_width(style: Style) -> int:
    """What is left for the content of a panel as wide as the page."""
    return style.width - 6 * style.pad


def panel(style: Style, content: Block, behind: Mark) -> Block:
    padded = within(content, content.width + 6 * style.pad, content.height + 2 * style.pad)
    return padded._replace(mark=behind)


def pagefuls(style: Style, strips: list[Block], centre: bool = False) -> list[Block]:
    """Join lines of text into as few blocks as will each fit on a page, in a panel."""
    most = max(1, (style.height - 2 * style.pad) // style.line)
    return [stack(strips[start : start + most], centre=centre) for start in range(0, len(strips) or 1, most)]
