"""What the window shows, as plain data. Whatever is in a scene may be seen by anyone in the room."""

from dataclasses import dataclass

from accessible_cards.cards import Card, Cards
from accessible_cards.table.kit.view import Peg, Player


@dataclass(frozen=True)
class PegBoard:
    target: int
    pegs: tuple[Peg, ...]


@dataclass(frozen=True)
class HeldCard:
    card: Card
    playable: bool = True
    marked: bool = False
    meld: int = 0


@dataclass(frozen=True)
class CardRow:
    label: str
    cards: Cards
    """Oldest first. When they do not all fit, the latest matter most."""


@dataclass(frozen=True)
class Lying:
    """A card in a pile; or else some cards face down, or an empty place."""

    card: Card | None = None
    covered: int = 0
    index: int | None = None
    """Among the cards that can be picked."""


@dataclass(frozen=True)
class Pile:
    label: str
    cards: tuple[Lying, ...]

    @property
    def heading(self) -> str:
        """Side by side, a numbered pile needs only its number."""
        number = self.label.split()[-1]
        return number if number.isdigit() else self.label


@dataclass(frozen=True)
class TableScene:
    title: str
    seats: tuple[Player, ...]
    headline: str = ""
    """The one thing to read from across the room: the total, the suit in force, the claim."""
    rows: tuple[CardRow, ...] = ()
    board: PegBoard | None = None
    hand: tuple[HeldCard, ...] = ()
    focus: int | None = None
    prompt: str = ""
    buttons: tuple[str, ...] = ()
    """Labels of what can be done now, for the mouse."""
    piles: tuple[Pile, ...] = ()
    """A tableau, which takes the place of a hand."""


@dataclass(frozen=True)
class BigTotalScene:
    """Only what is wanted from across the room, with no captions."""

    total: str
    turn: str


@dataclass(frozen=True)
class MenuScene:
    title: str
    items: tuple[str, ...]
    focus: int


@dataclass(frozen=True)
class EntryScene:
    title: str
    typed: str


@dataclass(frozen=True)
class CurtainScene:
    """A blank screen, with no captions, that keeps a blind player's cards from sighted neighbours."""


@dataclass(frozen=True)
class QrCode:
    squares: tuple[tuple[bool, ...], ...]
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Scene:
    body: TableScene | BigTotalScene | MenuScene | EntryScene | CurtainScene
    captions: tuple[str, ...] = ()
    """The latest speech, oldest first."""
    listening: bool = False
    qr_code: QrCode | None = None
