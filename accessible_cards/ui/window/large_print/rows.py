"""The cards on the table, in labelled rows. When they do not all fit, the latest are kept."""

from itertools import product

from accessible_cards.cards import Cards
from accessible_cards.ui.scene import CardRow
from accessible_cards.ui.window.large_print.blocks import Block, beside, cut_if, excerpt, flow, stack, within
from accessible_cards.ui.window.large_print.faces import CardSize, card_sizes, face
from accessible_cards.ui.window.large_print.shapes import Sign
from accessible_cards.ui.window.large_print.style import Style, lines, sign


class Rows:
    def __init__(self, style: Style, rows: tuple[CardRow, ...], width: int) -> None:
        self._style = style
        self._rows = rows
        self._width = width
        self._space = max(4, style.gap * 2 // 3)
        self._sizes = card_sizes(style, style.height // 8)
        self._labels = [stack(self._label(row, width), centre=True) for row in rows]

    def fit(self, room: int) -> Block:
        gap = self._style.gap
        *upright, flat = self._sizes
        # A long pile gives up its oldest cards before its cards lie flat.
        tries = [*product((True, False), upright), (True, flat), (False, flat)]
        for (whole, size), above in product(tries, (True, False)):
            if size.height + above * self._style.line > room:
                continue
            counts = self._counts(size, above) if whole else self._latest_counts(size, above)
            if counts and self._height(size, above, counts) <= room:
                return within(stack(self._lines(size, above, counts), gap, centre=True), self._width)
        above = not self._counts(flat, above=False, least=True)
        strips = self._lines(flat, above, self._counts(flat, above, least=True))
        return within(excerpt(strips, len(strips) - 1, room, gap), self._width)

    def strips(self) -> list[Block]:
        style, strips = self._style, []
        upright, flat = self._sizes[-2:]
        size = upright if upright.height + style.line + style.gap <= style.height else flat
        columns = max(1, (style.width + self._space) // (size.width + self._space))
        for row in self._rows:
            label = self._label(row, style.width)
            cards = [self._cards(row.cards[at : at + columns], size) for at in range(0, len(row.cards), columns)]
            if label and cards and style.line + size.height <= style.height:
                cards[0] = stack([label.pop(), cards[0]], centre=True)  # A label stays on its cards' page.
            strips += label + cards
        return strips

    def _label(self, row: CardRow, width: int) -> list[Block]:
        return lines(row.label, self._style.em, self._style.theme.ink, width, bold=False)

    def _counts(self, size: CardSize, above: bool, least: bool = False) -> list[int]:
        """How many of each row's cards to show, a line to a row; nothing if this size will not do."""
        counts = []
        for row, label in zip(self._rows, self._labels, strict=True):
            width = self._width - (0 if above else label.width + self._style.gap)
            pitch, count = size.width + self._space, len(row.cards)
            if count * pitch > width:
                count = (width - self._style.em // 3) // pitch
                if not least or (count < 1 and not above):
                    return []
            counts.append(max(0, count))
        return counts

    def _latest_counts(self, size: CardSize, above: bool) -> list[int]:
        counts = self._counts(size, above, least=True)
        enough = all(count >= min(4, len(row.cards)) for count, row in zip(counts, self._rows, strict=False))
        return counts if enough else []

    def _height(self, size: CardSize, above: bool, counts: list[int]) -> int:
        return stack(self._lines(size, above, counts, sketch=True), self._style.gap).height

    def _lines(self, size: CardSize, above: bool, counts: list[int], sketch: bool = False) -> list[Block]:
        """A sketch has the right size and no cards, and is much quicker to make."""
        style, groups = self._style, []
        for row, label, count in zip(self._rows, self._labels, counts, strict=True):
            if sketch:
                cards = Block(max(0, count * (size.width + self._space) - self._space), size.height)
            else:
                cards = within(self._cards(row.cards[len(row.cards) - count :], size), 0, size.height)
            if count < len(row.cards):
                arrow = sign(Sign.LEFT, style.em // 3, style.em * 2 // 3, style.theme.ink, "more")
                cards = cut_if(beside([arrow, cards], self._space), True)
            groups.append(stack([label, cards], centre=True) if above else beside([label, cards], style.gap))
        between = 4 * style.gap
        shared = flow([group.width for group in groups], self._width, between)
        return [beside(groups[line.start : line.stop], between) for line in shared]

    def _cards(self, cards: Cards, size: CardSize) -> Block:
        return beside([face(self._style, card, size) for card in cards], self._space)
