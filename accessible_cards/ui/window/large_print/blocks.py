"""Layout as plain data, with what a click can mean. Putting blocks together never makes them overlap."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pygame

from .look import Colour


@dataclass(frozen=True)
class CardTarget:
    index: int


@dataclass(frozen=True)
class ItemTarget:
    index: int


@dataclass(frozen=True)
class ButtonTarget:
    index: int


Target = CardTarget | ItemTarget | ButtonTarget


Kind = Literal["text", "card", "sign", "track", "panel", "focus", "more"]


class Mark(NamedTuple):
    """Something to draw. A panel or a focus mark lies behind other marks; no other kind is covered."""

    kind: Kind
    draw: Callable[[pygame.Surface, pygame.Rect], None]
    text: str = ""
    """The words, the card's code or the sign's name."""
    text_size: int | None = None
    ink: Colour | None = None
    target: Target | None = None


class Box(NamedTuple):
    rect: pygame.Rect
    mark: Mark


class Block(NamedTuple):
    width: int
    height: int
    mark: Mark | None = None
    parts: tuple[tuple[int, int, "Block"], ...] = ()
    cut: bool = False
    """Something was left out for want of room."""

    def boxes(self, left: int, top: int) -> Iterator[Box]:
        """Every mark and its place, from back to front."""
        if self.mark:
            yield Box(pygame.Rect(left, top, self.width, self.height), self.mark)
        for x, y, part in self.parts:
            yield from part.boxes(left + x, top + y)


def stack(blocks: Sequence[Block], gap: int = 0, centre: bool = False) -> Block:
    width = max((block.width for block in blocks), default=0)
    parts, top = [], 0
    for block in blocks:
        parts.append(((width - block.width) // 2 if centre else 0, top, block))
        top += block.height + gap
    return Block(width, max(0, top - gap), None, tuple(parts), any(block.cut for block in blocks))


def beside(blocks: Sequence[Block], gap: int = 0) -> Block:
    height = max((block.height for block in blocks), default=0)
    parts, left = [], 0
    for block in blocks:
        parts.append((left, (height - block.height) // 2, block))
        left += block.width + gap
    return Block(max(0, left - gap), height, None, tuple(parts), any(block.cut for block in blocks))


def within(block: Block, width: int, height: int = 0, across: float = 0.5, down: float = 0.5) -> Block:
    """Put a block in a larger space, the given share of the way across and down."""
    width, height = max(width, block.width), max(height, block.height)
    place = int((width - block.width) * across), int((height - block.height) * down), block
    return Block(width, height, None, (place,), block.cut)


def spread(left: Block, right: Block, width: int) -> Block:
    return beside([left, right], max(0, width - left.width - right.width))


def cut_if(block: Block, cut: bool) -> Block:
    return block._replace(cut=True) if cut else block


def flow(widths: Sequence[int], width: int, gap: int) -> list[range]:
    """Share things out among lines, in order."""
    lines, start, used = [], 0, 0
    for index, each in enumerate(widths):
        if index > start and used + each > width:
            lines.append(range(start, index))
            start, used = index, 0
        used += each + gap
    return [*lines, range(start, len(widths))] if widths else []


def around(strips: Sequence[Block], anchor: int, room: int, gap: int) -> range:
    """As many strips as fit in the room, spreading out from the anchor, which is always among them."""
    start, stop, used = anchor, anchor + 1, strips[anchor].height
    while True:
        nearest_first = (stop, start - 1) if stop - 1 - anchor <= anchor - start else (start - 1, stop)
        for index in nearest_first:
            if 0 <= index < len(strips) and used + gap + strips[index].height <= room:
                used += gap + strips[index].height
                start, stop = min(start, index), max(stop, index + 1)
                break
        else:
            return range(start, stop)


def excerpt(strips: Sequence[Block], anchor: int, room: int, gap: int) -> Block:
    shown = around(strips, anchor, room, gap)
    return cut_if(stack(strips[shown.start : shown.stop], gap, centre=True), len(shown) < len(strips))
