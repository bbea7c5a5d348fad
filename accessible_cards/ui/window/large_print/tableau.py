"""Piles that stand side by side, with their cards lying flat down each, and the focus among them."""

from accessible_cards.ui.scene import Lying, Pile
from . import text
from .blocks import Block, CardTarget, around, beside, cut_if, flow, stack, within
from .cards import CardSize, card_sizes, face
from .shapes import Sign
from .style import Style, backing, lines, sign, words

_RING = 7
_CLEARANCE = 2
_BORDER = _RING + _CLEARANCE
_SPACE = 4


class Tableau:
    def __init__(self, style: Style, piles: tuple[Pile, ...], focus: int | None) -> None:
        self._style, self._piles, self._focus = style, piles, focus
        self._sizes = [CardSize(size.rank, upright=False) for size in card_sizes(style, style.height // 10)]

    def fit(self, room: int) -> Block:
        style, longest = self._style, max(len(pile.cards) for pile in self._piles)
        for size in self._sizes:
            most = (room - style.line - 2 * _BORDER) // (size.height + _SPACE)
            if most >= longest and sum(self._width(pile, size) for pile in self._piles) <= style.width:
                break
        # The heading gives way only to the card in focus.
        columns = [self._column(pile, size, max(most, 1), headed=most > 0) for pile in self._piles]
        spare = style.width - sum(column.width for column in columns)
        if spare >= 0:
            shown = [within(column, 0, room, down=0) for column in columns]
            return beside(shown, min(spare // len(columns), 2 * style.gap))
        return self._around_focus(columns)

    def strips(self) -> list[Block]:
        style, size, strips = self._style, self._sizes[-1], []
        for pile in self._piles:
            parts = [
                *lines(pile.label, style.em, style.theme.ink, style.width),
                *(self._card(each, size) for each in pile.cards),
            ]
            shared = flow([part.width for part in parts], style.width, _SPACE)
            strips += [within(beside(parts[line.start : line.stop], _SPACE), style.width, across=0) for line in shared]
        return strips

    def _around_focus(self, columns: list[Block]) -> Block:
        style, height = self._style, max(column.height for column in columns)
        arrow = min(style.em // 2, style.width // 32)
        anchor = next((place for place, pile in enumerate(self._piles) if self._focus_in(pile) is not None), 0)
        shown = around([Block(0, column.width) for column in columns], anchor, style.width - 2 * arrow, 0)
        before, after = (
            sign(which, arrow, 2 * arrow, style.theme.ink, "more") if hidden else Block(arrow, 0)
            for which, hidden in ((Sign.LEFT, shown.start > 0), (Sign.RIGHT, shown.stop < len(columns)))
        )
        level = (within(columns[place], 0, height, down=0) for place in shown)
        return cut_if(beside([before, *level, after]), True)

    def _width(self, pile: Pile, size: CardSize) -> int:
        return max(size.width + 2 * _BORDER, text.measure(pile.heading, self._style.em))

    def _focus_in(self, pile: Pile) -> int | None:
        return next((n for n, each in enumerate(pile.cards) if self._in_focus(each)), None)

    def _in_focus(self, lying: Lying) -> bool:
        return lying.index is not None and lying.index == self._focus

    def _column(self, pile: Pile, size: CardSize, most: int, *, headed: bool) -> Block:
        """The middle of a long run goes first, since its two ends tell what lies between."""
        style, count = self._style, len(pile.cards)
        first = next((n for n, each in enumerate(pile.cards) if each.card), 0)
        needed = (self._focus_in(pile), count - 1, first, 0, *range(count - 2, 0, -1))
        wanted = [n for n in dict.fromkeys(needed) if n is not None]
        # Each sign for cards left out takes half a card's height, and there are at most two.
        kept = sorted(wanted[: most if count <= most else max(most - 1, 1)])
        parts = [words(pile.heading, style.em, style.theme.ink, style.width)] if headed else []
        for earlier, place in zip((kept[0], *kept), kept, strict=False):
            if place - earlier > 1:
                parts.append(sign(Sign.DOWN, size.height * 2 // 3, size.height // 2 - _SPACE, style.theme.ink, "more"))
            parts.append(self._card(pile.cards[place], size))
        column = within(stack(parts, _SPACE, centre=True), self._width(pile, size))
        return cut_if(column, len(kept) < count)

    def _card(self, lying: Lying, size: CardSize) -> Block:
        theme = self._style.theme
        if not lying.card:
            count = words(str(lying.covered), size.rank, theme.ink, size.width) if lying.covered else Block(0, 0)
            back = backing(theme.wood if lying.covered else theme.ground, size.radius, theme.ink, 2)
            return within(count, size.width, size.height)._replace(mark=back)
        target = None if lying.index is None else CardTarget(lying.index)
        card = face(self._style, lying.card, size, target=target)
        if not self._in_focus(lying):
            return card
        ring = backing(theme.ground, size.radius + _BORDER, theme.accent, _RING, "focus", target)
        return within(card, size.width + 2 * _BORDER, size.height + 2 * _BORDER)._replace(mark=ring)
