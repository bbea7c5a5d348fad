"""Themes and text size. Every colour stands at 7:1 or better against what it is drawn on."""

from dataclasses import dataclass, replace

from accessible_cards.cards import Suit

Colour = tuple[int, int, int]

SMALLEST_TEXT = 24
LARGEST_TEXT = 120

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


@dataclass(frozen=True)
class CardColours:
    paper: Colour
    edge: Colour
    plain: Colour
    red: Colour
    blue: Colour
    green: Colour

    def ink(self, suit: Suit | None, four_colours: bool) -> Colour:
        if suit is Suit.DIAMONDS:
            return self.blue if four_colours else self.red
        if suit is Suit.CLUBS and four_colours:
            return self.green
        return self.red if suit is Suit.HEARTS else self.plain


@dataclass(frozen=True)
class Theme:
    ground: Colour
    ink: Colour
    accent: Colour
    """The focus, the turn and the prompt."""
    panel: Colour
    """A tint behind ink that groups things and carries no meaning of its own."""
    wood: Colour
    pegs: tuple[Colour, ...]
    card: CardColours
    unplayable: CardColours


_PALE_CARD = CardColours(WHITE, BLACK, BLACK, red=(176, 0, 16), blue=(0, 56, 200), green=(0, 98, 36))
_DARK_CARD = CardColours(BLACK, WHITE, WHITE, red=(255, 135, 135), blue=(125, 185, 255), green=(95, 220, 125))
_GREY_CARD = CardColours((214, 214, 214), BLACK, BLACK, red=(132, 0, 8), blue=(0, 40, 160), green=(0, 72, 24))
_YELLOW: Colour = (255, 232, 0)

_DARK = Theme(
    ground=BLACK,
    ink=WHITE,
    accent=(255, 208, 64),
    panel=(28, 34, 42),
    wood=(62, 36, 16),
    pegs=((255, 176, 160), (150, 210, 255), (150, 235, 150), (255, 224, 110)),
    card=replace(_PALE_CARD, edge=WHITE),
    unplayable=_DARK_CARD,
)
_LIGHT = Theme(
    ground=WHITE,
    ink=BLACK,
    accent=(0, 48, 150),
    panel=(231, 236, 244),
    wood=(244, 220, 176),
    pegs=((136, 0, 8), (0, 44, 160), (0, 74, 26), (88, 16, 120)),
    card=_PALE_CARD,
    unplayable=_GREY_CARD,
)

THEMES: dict[str, Theme] = {
    "white-on-black": _DARK,
    "yellow-on-black": replace(
        _DARK,
        ink=_YELLOW,
        accent=WHITE,
        panel=(36, 33, 12),
        card=CardColours((255, 244, 150), _YELLOW, BLACK, (160, 0, 12), (0, 52, 190), (0, 90, 32)),
        unplayable=replace(_DARK_CARD, edge=_YELLOW, plain=_YELLOW),
    ),
    "black-on-white": _LIGHT,
    "black-on-cream": replace(
        _LIGHT,
        ground=(255, 247, 222),
        accent=(0, 70, 52),
        panel=(243, 229, 192),
        unplayable=replace(_GREY_CARD, paper=(222, 214, 194)),
    ),
}


@dataclass(frozen=True)
class Look:
    theme: str = "white-on-black"
    text_size: int = 40
    """In pixels. No text is drawn smaller."""
    four_colours: bool = False

    def __post_init__(self) -> None:
        if self.theme not in THEMES:
            raise ValueError(f"There is no theme called {self.theme}. Choose from {', '.join(THEMES)}.")
        if not SMALLEST_TEXT <= self.text_size <= LARGEST_TEXT:
            raise ValueError(f"Text cannot be size {self.text_size}. Choose from {SMALLEST_TEXT} to {LARGEST_TEXT}.")
