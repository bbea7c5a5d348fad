"""What is said of a move. Nobody can hold seven columns in their head, so each says what it has made possible."""

from accessible_cards.announcements import Announcement, Cue, Sound
from accessible_cards.cards import PACK, Card, Rank
from accessible_cards.english import capital, card_names, counted, listed
from accessible_cards.games.patience.rules import needs
from accessible_cards.games.patience.state import AT_HOME, COLUMN_NAMES, Put, Tableau

STUCK = "No moves from here can win. Undo, ask can I still win, or give up."
_MOST_NAMED = 3


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _movable(state: Tableau) -> list[Card]:
    return [] if state.offering or state.stuck else list(dict.fromkeys(move.card for move in state.useful))


def can_move(state: Tableau, just_named: Card | None = None, but: Card | None = None) -> str:
    if not (cards := [card for card in _movable(state) if card != but]):
        return STUCK if state.stuck else ""
    first = cards[0] == just_named and f"It goes {_places(state, cards.pop(0))}."
    if len(cards) > _MOST_NAMED:
        return joined(first or "", f"The {cards[0].words} can move, and {len(cards) - 1} others.")
    return joined(first or "", f"The {card_names(cards)} can move{' too' if first else ''}." if cards else "")


def in_brief(state: Tableau) -> str:
    count = len(_movable(state))
    return STUCK if state.stuck else f"{capital(counted(count, 'move'))}." if count else ""


def _places(state: Tableau, card: Card) -> str:
    return listed((onto(move.place) for move in state.useful if move.card == card), "or")


def onto(place: Card | str) -> str:
    return f"on the {place.words}" if isinstance(place, Card) else place if place == AT_HOME else f"to {place}"


def moved(move: Put, before: Tableau, now: Tableau) -> Announcement:
    card, shown, more = move.card, None, ""
    if (source := before.column_of(card)) is not None:
        was, left = before.columns[source], now.columns[source]
        on_it = len(was.cards) - was.cards.index(card) - 1
        more = f", with {on_it} more" if on_it else ""
        shown, name = next(iter(left.cards[-1:]), None), COLUMN_NAMES[source]
        verb = "turns up" if left.covered < was.covered else "frees"
        full = f"That {verb} the {shown.words}." if shown else f"{capital(name)} is empty."
        brief = f"{capital(verb)} {shown.words}." if shown else full
    elif card in before.waste:
        shown = next(iter(now.waste[-1:]), None)
        full = f"The waste shows the {shown.words}." if shown else "The waste is empty."
        brief = f"Waste, {shown.words}." if shown else "Waste empty."
    else:
        more, full, brief = ", back from home", "", ""
    if move.place == AT_HOME:
        cue = Cue(Sound.TOTAL, height=sum(now.home) / len(PACK))
    else:
        cue = Cue(Sound.LAY, pan=(now.column_of(card) or 0) / 3 - 1)
    return Announcement(
        joined(
            f"{capital(card.words)} {onto(move.place)}{more}.", full, can_move(now, shown, but=None if full else card)
        ),
        joined(f"{capital(card.rank.word)} {_onto_in_brief(move)}.", brief, in_brief(now)),
        cue,
    )


def _onto_in_brief(move: Put) -> str:
    return f"on {move.place.rank.word}" if isinstance(move.place, Card) else onto(move.place)


def turned(card: Card, now: Tableau) -> Announcement:
    name, last = capital(card.words), "" if now.in_stock else "That was the last."
    goes = card in _movable(now)
    return Announcement(
        joined(f"{name}.", f"It goes {_places(now, card)}." if goes else "", last),
        f"{name} goes." if goes else f"{name}.",
        Cue(Sound.PLAYABLE if goes else Sound.PICK_UP),
        lesson="" if goes or card.rank is Rank.ACE else f"It needs {needs(card)}.",
    )


def spent(state: Tableau) -> str:
    if not (state.waste or state.in_stock):
        return "The stock is used up."
    return "Going through the stock again can bring nothing new."


def turned_over(now: Tableau) -> Announcement:
    no_more = spent(now) if now.layout.stock_is_spent else ""
    way_on = "Ask for a hint." if no_more and not (now.useful or now.stuck) else ""
    return Announcement(
        joined(f"The waste is turned over: {counted(now.in_stock, 'card')}.", no_more, can_move(now), way_on),
        joined("Turned over.", no_more, in_brief(now), way_on),
        Cue(Sound.SHUFFLE),
    )
