"""The hand: all of it as large as will fit, or else the cards around the focus."""

from math import ceil

from accessible_cards.ui.scene import HeldCard
from accessible_cards.ui.window.large_print.blocks import Block, beside, cut_if, stack, within
from accessible_cards.ui.window.large_print.faces import CardSize, card_sizes, face
from accessible_cards.ui.window.large_print.shapes import Sign
from accessible_cards.ui.window.large_print.style import Style, backing, sign
from accessible_cards.ui.window.large_print.targets import CardTarget


class _Grid:
    """Room for each card to be raised and ringed, so that neither moves its neighbours."""

    def __init__(self, size: CardSize) -> None:
        self.size = size
        self.ring = min(max(7, size.rank // 7), 16 + size.rank // 40)
        self.clearance = max(2, size.rank // 24)
        self.border = self.ring + self.clearance
        self.lift = round(size.rank * (0.42 if size.upright else 0.34))
        self.pitch = size.width + self.border + self.clearance
        self.height = size.height + 2 * self.border + self.lift

    def columns(self, width: int) -> int:
        return max(1, (width - self.ring) // self.pitch)

    def height_of(self, count: int, width: int) -> int:
        return ceil(count / self.columns(width)) * self.height


class Hand:
    def __init__(self, style: Style, cards: tuple[HeldCard, ...], focus: int | None) -> None:
        self._style = style
        self._cards = cards
        self._focus = focus
        self._grids = [_Grid(size) for size in card_sizes(style, style.height // 6)]
        self._upright, self._flat = self._grids[-2:]
        self.upright_row = self._upright.height
        self.whole = self._upright.height_of(len(cards), style.width)

    def fit(self, room: int) -> Block:
        count, width = len(self._cards), self._style.width
        for grid in self._grids:
            if grid.height_of(count, width) <= room:
                columns = ceil(count / ceil(count / grid.columns(width)))
                return stack(self._rows(grid, range(count), columns), centre=True)
        return self._around_focus(self._upright if self._upright.height <= room else self._flat, room)

    def strips(self) -> list[Block]:
        grid = self._upright if self._upright.height <= self._style.height else self._flat
        return self._rows(grid, range(len(self._cards)), grid.columns(self._style.width))

    def _around_focus(self, grid: _Grid, room: int) -> Block:
        style, count = self._style, len(self._cards)
        arrow = min(style.em // 2, style.width // 32)
        columns = grid.columns(style.width - 2 * (arrow + style.pad))
        rows = max(1, room // grid.height)
        focus = min(max(0, self._focus or 0), count - 1)
        if rows == 1:
            start = max(0, min(focus - (columns - 1) // 2, count - columns))
        else:
            start = columns * max(0, min(focus // columns - (rows - 1) // 2, ceil(count / columns) - rows))
        shown = range(start, min(count, start + rows * columns))
        before, after = (
            sign(which, arrow, 2 * arrow, style.theme.ink, "more") if hidden else Block(arrow, 0)
            for which, hidden in ((Sign.LEFT, shown.start > 0), (Sign.RIGHT, shown.stop < count))
        )
        cards = stack(self._rows(grid, shown, columns))
        return cut_if(beside([before, cards, after], style.pad), len(shown) < count)

    def _rows(self, grid: _Grid, shown: range, columns: int) -> list[Block]:
        return [self._row(grid, shown[start : start + columns]) for start in range(0, len(shown), columns)]

    def _row(self, grid: _Grid, indices: range) -> Block:
        theme, parts = self._style.theme, []
        for column, index in enumerate(indices):
            held, target = self._cards[index], CardTarget(index)
            card = face(self._style, held.card, grid.size, held.playable, target)
            if held.marked:
                side = grid.lift - grid.clearance
                tick = sign(Sign.TICK, side * 5 // 4, side, theme.accent)
                card = stack([card, tick], grid.clearance, centre=True)
            cell = within(card, card.width + 2 * grid.border, card.height + 2 * grid.border)
            if index == self._focus:
                radius = grid.size.radius + grid.border
                ring = backing(theme.ground, radius, theme.accent, grid.ring, "focus", target)
                cell = cell._replace(mark=ring)
            parts.append((column * grid.pitch, 0 if held.marked else grid.lift, cell))
        return Block(len(indices) * grid.pitch + grid.ring, grid.height, None, tuple(parts))
