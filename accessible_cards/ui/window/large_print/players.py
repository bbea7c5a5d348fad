"""The seats and the peg board. An arrow on a solid panel has the turn, a D deals, and a cross is out."""

from bisect import bisect_left
from functools import lru_cache
from itertools import count
from math import ceil

import pygame

from accessible_cards.table.kit.view import Peg, Player
from accessible_cards.ui.scene import PegBoard
from . import text
from .blocks import Block, Mark, beside, excerpt, flow, spread, stack, within
from .look import Colour
from .shapes import Sign, rounded, shape
from .style import Style, backing, inner_width, lines, pagefuls, panel, sign, words


class Seats:
    def __init__(self, style: Style, seats: tuple[Player, ...]) -> None:
        self._style = style
        self._sign = style.em // 2
        self._strips: list[Block] = []
        self._anchor = 0
        widths = [min(style.width, self._natural_width(seat)) for seat in seats]
        for row, row_widths in self._arrange(widths):
            if any(seats[index].to_play for index in row):
                self._anchor = len(self._strips)
            tiles = [self._tiles(seats[index], width) for index, width in zip(row, row_widths, strict=True)]
            self._strips += [beside(pieces, style.gap) for pieces in zip(*tiles, strict=True)]

    def fit(self, room: int) -> Block:
        return excerpt(self._strips, self._anchor, room, self._style.gap)

    def strips(self) -> list[Block]:
        return self._strips

    def _arrange(self, widths: list[int]) -> list[tuple[range, list[int]]]:
        """Even columns, unless uneven ones would save a row."""
        style = self._style
        packed = flow(widths, style.width, style.gap)
        columns = ceil(len(widths) / len(packed))
        even = (style.width + style.gap) // columns - style.gap
        if even >= max(widths):
            rows = [range(len(widths))[at : at + columns] for at in range(0, len(widths), columns)]
            return [(row, [even] * len(row)) for row in rows]
        # The narrowest lines that need no more rows share the seats out most evenly.
        limits = range(max(widths), style.width + 1)
        at = bisect_left(limits, True, key=lambda limit: len(flow(widths, limit, style.gap)) <= len(packed))
        arranged = []
        for row in flow(widths, limits[at], style.gap):
            spare = style.width + style.gap - sum(widths[index] + style.gap for index in row)
            arranged.append((row, [widths[index] + spare // len(row) for index in row]))
        return arranged

    def _natural_width(self, seat: Player) -> int:
        style = self._style
        name = text.measure(text.clean(seat.name), style.em)
        score = text.measure(_score(seat), style.em, bold=False)
        return self._sign + name + score + (style.em + 2 * style.pad) * seat.dealer + 10 * style.pad

    def _tiles(self, seat: Player, width: int) -> list[Block]:
        """One tile, unless the name is so long that it needs more than a page."""
        style, theme = self._style, self._style.theme
        ink, fill = (theme.ground, theme.accent) if seat.to_play else (theme.ink, theme.panel)
        behind = backing(theme.ground, style.em // 4, ink, 2) if seat.out and not seat.to_play else None
        state = Block(self._sign, 0)
        if seat.to_play or seat.out:
            state = sign(Sign.RIGHT if seat.to_play else Sign.CROSS, self._sign, self._sign * 6 // 5, ink)
        inner = inner_width(style) - (style.width - width) - self._sign - 2 * style.pad
        rows = lines(seat.name, style.em, ink, inner) or [Block(0, style.line)]
        if seat.dealer:
            letter = within(words("D", style.em, fill, inner), style.em, style.line)
            badge = letter._replace(mark=backing(ink, style.em // 2))
            if rows[-1].width + 2 * style.pad + badge.width <= inner:
                badge = beside([rows.pop(), badge], 2 * style.pad)
            rows.append(badge)
        score = lines(_score(seat), style.em, ink, inner, bold=False)
        if len(score) == 1 and rows[-1].width + 2 * style.pad + score[0].width <= inner:
            score = [spread(rows.pop(), score[0], inner)]
        tiles = []
        for block in pagefuls(style, rows + score):
            content = beside([state, within(block, inner, across=0)], 2 * style.pad)
            tiles.append(panel(style, content, behind or backing(fill, style.em // 4)))
        return tiles


def _score(seat: Player) -> str:
    return text.clean(seat.standing) or ("out" if seat.out else "")


_GROUP = 5
_LEAST_PITCH = 5


class Board:
    def __init__(self, style: Style, board: PegBoard) -> None:
        self._style = style
        self._board = board
        self._width = inner_width(style)
        self._name_width = max(text.measure(text.clean(peg.name), style.em) for peg in board.pegs)
        self._score_width = max(text.measure(self._score(peg), style.em) for peg in board.pegs)
        self._track_width = self._width - self._name_width - self._score_width - 2 * style.gap
        self.whole = stack(self._lanes(style.line)).height + 2 * style.pad

    def fit(self, room: int) -> Block:
        style = self._style
        spare = (room - self.whole) // len(self._board.pegs)
        return self._panel(stack(self._lanes(max(style.line, min(style.line + spare, style.width // 14)))))

    def strips(self) -> list[Block]:
        return [self._panel(block) for block in pagefuls(self._style, self._lanes(self._style.line))]

    def _score(self, peg: Peg) -> str:
        return f"{peg.front}/{self._board.target}"

    def _panel(self, content: Block) -> Block:
        behind = backing(self._style.theme.wood, self._style.em // 4)
        return panel(self._style, within(content, self._width, across=0), behind)

    def _lanes(self, height: int) -> list[Block]:
        style, lanes = self._style, []
        for index, peg in enumerate(self._board.pegs):
            ink = style.theme.pegs[index % len(style.theme.pegs)]
            name = lines(peg.name, style.em, ink, self._width)
            score = lines(self._score(peg), style.em, ink, self._width)
            if self._track_width >= self._width // 2:
                left = within(stack(name), self._name_width, across=0)
                right = within(stack(score), self._score_width, across=1)
                lanes.append(beside([left, self._track(peg, ink, self._track_width, height), right], style.gap))
                continue
            if name and name[-1].width + style.gap + score[0].width <= self._width:
                score[0] = spread(name.pop(), score[0], self._width)
            lanes += [*name, *score, self._track(peg, ink, self._width, height)]
        return lanes

    def _track(self, peg: Peg, ink: Colour, width: int, height: int) -> Block:
        target, theme = max(1, self._board.target), self._style.theme

        def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
            surface.blit(_track_image(rect.size, target, peg, ink, theme.ink), rect)

        return Block(width, height, Mark("track", draw, f"{peg.back} {peg.front}", ink=ink))


@lru_cache(maxsize=8)
def _track_image(size: tuple[int, int], target: int, peg: Peg, ink: Colour, holes: Colour) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    width, height = size
    front_size, back_size = (height * 3 // 5, height * 3 // 5), (height // 3, height // 3)
    inset, level = front_size[0] // 3 + 1, front_size[1]
    length = max(_LEAST_PITCH, width - 2 * inset)
    # On a long course or a short track, a hole stands for 5, 25 or more points.
    step: int = next(_GROUP**power for power in count() if length * _GROUP**power >= _LEAST_PITCH * target)

    def along(score: int) -> float:
        """Holes stand in fives, with half a hole's space between the groups."""
        return score / step + (score / step - 1) // _GROUP / 2 + 0.5

    def x_of(score: int) -> int:
        return inset + round(length * along(min(max(0, score), target)) / along(target))

    bore = max(3, min(height // 8, round(length / along(target) * 0.6)))
    for score in (*range(step, target, step), target):
        if score > peg.front:
            image.blit(shape(Sign.DISC, (bore, bore), holes), (x_of(score) - bore // 2, level - bore // 2))
    travelled = pygame.Rect(inset - bore // 2, level - bore // 2, x_of(peg.front) - inset + bore, bore)
    rounded(image, travelled, ink, bore // 2)
    image.fill(holes, (x_of(target) - 1, level - height // 5, 3, 2 * height // 5))
    front = shape(Sign.PEG, front_size, ink)
    image.blit(front, front.get_rect(midbottom=(x_of(peg.front), level)))
    back = pygame.transform.flip(shape(Sign.PEG, back_size, ink), False, True)
    image.blit(back, back.get_rect(midtop=(x_of(peg.back), level + bore // 2)))
    return image
