"""Cards: a face with a huge rank and one large suit, the hand around its focus, and the rows on the table."""

from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

import pygame

from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.ui.scene import CardRow, HeldCard
from . import text
from .blocks import Block, CardTarget, Mark, Target, beside, cut_if, excerpt, flow, stack, within
from .look import CardColours, Colour
from .shapes import Sign, rounded, shape
from .style import Style, backing, lines, sign


class CardSize(NamedTuple):
    rank: int
    """The text size of the rank."""
    upright: bool = True
    """Otherwise the card lies on its side, with the suit beside the rank, to save height."""

    @property
    def width(self) -> int:
        return round(self.rank * (1.48 if self.upright else 2.2))

    @property
    def height(self) -> int:
        return round(self.rank * (2.06 if self.upright else 1.2))

    @property
    def radius(self) -> int:
        return self.rank // 6


def card_sizes(style: Style, largest: int) -> list[CardSize]:
    """Largest first, in a few steps, so that faces are seldom drawn afresh."""
    ranks = [style.em]
    while (rank := round(ranks[-1] * 1.12)) <= largest:
        ranks.append(rank)
    return [*(CardSize(rank) for rank in reversed(ranks)), CardSize(style.em, upright=False)]


def face(style: Style, card: Card, size: CardSize, playable: bool = True, target: Target | None = None) -> Block:
    colours = style.theme.card if playable else style.theme.unplayable
    ink = colours.ink(card.suit, style.four_colours)

    def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
        surface.blit(_image(card, size, colours, ink, playable), rect)

    return Block(size.width, size.height, Mark("card", draw, card.code, size.rank, ink, target))


@lru_cache(maxsize=128)
def _image(card: Card, size: CardSize, colours: CardColours, ink: Colour, playable: bool) -> pygame.Surface:
    image = pygame.Surface((size.width, size.height), pygame.SRCALPHA)
    whole = image.get_rect()
    edge = max(2, size.rank // 26)
    rounded(image, whole, colours.edge, size.radius)
    rounded(image, whole.inflate(-2 * edge, -2 * edge), colours.paper, size.radius - edge)
    if not playable:
        _break_edge(image, size, edge, colours.paper)

    rank = text.render("10" if card.rank is Rank.TEN else card.rank.code, size.rank, ink)
    inked = rank.get_bounding_rect()
    rank = rank.subsurface(inked.left, 0, inked.width, rank.get_height())
    rank_place = rank.get_rect(center=whole.center)
    if card.suit:
        side = round(size.rank * (0.88 if size.upright else 0.72))
        suit = shape(card.suit, (side, side), ink)
        suit_place = suit.get_rect(center=whole.center)
        if size.upright:
            rank_place.centery = round(size.rank * 0.53)
            suit_place.centery = round(size.rank * 1.44)
        else:
            space = size.rank // 12
            rank_place.left = (size.width - inked.width - space - side) // 2
            suit_place.left = rank_place.right + space
        image.blit(suit, suit_place)
    image.blit(rank, rank_place)
    return image


def _break_edge(image: pygame.Surface, size: CardSize, edge: int, paper: Colour) -> None:
    """A dashed edge tells an unplayable card by shape, and leaves its rank and suit at full contrast."""
    dash = size.rank // 6
    for x in _gaps(size.width, size.radius, dash):
        for y in 0, size.height - edge:
            image.fill(paper, (x, y, dash, edge))
    for y in _gaps(size.height, size.radius, dash):
        for x in 0, size.width - edge:
            image.fill(paper, (x, y, edge, dash))


def _gaps(length: int, corner: int, dash: int) -> range:
    count = (length - 2 * corner + dash) // (2 * dash)
    start = (length - (2 * count - 1) * dash) // 2
    return range(start, start + 2 * count * dash, 2 * dash)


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
        self.two_rows = min(self._flat.height_of(len(cards), style.width), 2 * self._flat.height)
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
            parts.append((column * grid.pitch, 0 if held.marked or held.meld else grid.lift, cell))
            if held.meld:
                goes_on = index + 1 in indices and self._cards[index + 1].meld == held.meld
                inset = card.width // 4 * (index - 1 not in indices or self._cards[index - 1].meld != held.meld)
                width = (grid.pitch if goes_on else card.width * 3 // 4) - inset
                bar = Block(width, grid.lift * 2 // 3, backing(theme.ink, 0))
                parts.append((column * grid.pitch + grid.border + inset, cell.height, bar))
        return Block(len(indices) * grid.pitch + grid.ring, grid.height, None, tuple(parts))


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
