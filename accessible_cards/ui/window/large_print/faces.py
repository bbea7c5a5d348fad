"""Card faces: a huge rank and one large suit."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from accessible_cards.cards import Card, Rank
from accessible_cards.ui.window.large_print import text
from accessible_cards.ui.window.large_print.blocks import Block, Mark
from accessible_cards.ui.window.large_print.look import CardColours, Colour
from accessible_cards.ui.window.large_print.shapes import rounded, shape
from accessible_cards.ui.window.large_print.style import Style
from accessible_cards.ui.window.large_print.targets import Target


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
