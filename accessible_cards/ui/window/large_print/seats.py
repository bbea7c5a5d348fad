"""The seats. An arrow on a solid panel has the turn, a D deals, and a cross is out."""

from bisect import bisect_left
from math import ceil

from accessible_cards.ui.scene import SeatLine
from accessible_cards.ui.window.large_print import text
from accessible_cards.ui.window.large_print.blocks import Block, beside, excerpt, flow, spread, within
from accessible_cards.ui.window.large_print.shapes import Sign
from accessible_cards.ui.window.large_print.style import (
    Style,
    backing,
    inner_width,
    lines,
    pagefuls,
    panel,
    sign,
    words,
)


class Seats:
    def __init__(self, style: Style, seats: tuple[SeatLine, ...]) -> None:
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

    def _natural_width(self, seat: SeatLine) -> int:
        style = self._style
        name = text.measure(text.clean(seat.name), style.em)
        score = text.measure(_score(seat), style.em, bold=False)
        return self._sign + name + score + (style.em + 2 * style.pad) * seat.dealer + 10 * style.pad

    def _tiles(self, seat: SeatLine, width: int) -> list[Block]:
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


def _score(seat: SeatLine) -> str:
    return text.clean(seat.score) or ("out" if seat.out else "")
