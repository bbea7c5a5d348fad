"""The rules of Patience, on what has been seen. The dealer supplies each card as it turns up."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from accessible_cards.cards import PACK, Card, Cards, Rank, Suit
from accessible_cards.commands import Move
from accessible_cards.english import capital
from accessible_cards.games.patience.layout import COLUMNS, HOME, SUITS
from accessible_cards.games.patience.planning import is_hopeless
from accessible_cards.games.patience.state import (
    AT_HOME,
    COLUMN_NAMES,
    Column,
    Finish,
    Finished,
    GaveUp,
    GiveUp,
    LaidOut,
    Moved,
    PlayedOn,
    PlayOn,
    Put,
    Tableau,
    Turn,
    Turned,
)
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Tell
from accessible_cards.table.kit.rules import Rules, changed

_RED = (Suit.DIAMONDS, Suit.HEARTS)


def refusal(reason: str) -> Refusal:
    """Nothing here is a secret."""
    return Refusal(reason, public=True)


def colour(card: Card) -> str:
    return "red" if card.suit in _RED else "black"


def goes_on(card: Card, top: Card) -> bool:
    return top.rank == card.rank + 1 and colour(top) != colour(card)


def _of_the_other_colour(card: Card, rank: int) -> str:
    return f"a {'black' if card.suit in _RED else 'red'} {Rank(rank).word}"


def needs(card: Card) -> str:
    """What would give a card somewhere to go."""
    return "an empty column" if card.rank is Rank.KING else _of_the_other_colour(card, card.rank + 1)


def has_been_seen(state: Tableau, card: Card) -> bool:
    return card in (*state.in_reach, *state.waste, *state.stock, *(each for suit in Suit for each in state.built(suit)))


def whereabouts(state: Tableau, card: Card) -> str:
    """From what has been seen alone."""
    if (column := state.column_of(card)) is not None:
        cards = state.columns[column].cards
        under = "" if card == cards[-1] else f", under the {cards[cards.index(card) + 1].words}"
        place, covered = cards.index(card), state.columns[column].covered
        on = f", on the {cards[place - 1].words}" if place else f", on {covered} face down" * bool(covered)
        where = f"is in {COLUMN_NAMES[column]}{on}{under}"
    elif card in state.waste:
        over = len(state.waste) - state.waste.index(card) - 1
        where = f"is in the waste, {over} from the top" if over else "is on top of the waste"
    elif card in state.stock:
        where = f"is number {state.stock.index(card) + 1} in the stock"
    elif card.suit and card in (built := state.built(card.suit)):
        where = "is home" + ("" if card == built[-1] else f", under the {built[-1].rank.word}")
    else:
        where = "has not turned up yet"
    return f"The {card.words} {where}."


def places_for(state: Tableau, card: Card) -> list[int]:
    """Wherever a card that is in reach may go."""
    source = state.column_of(card)
    on_top = source is None or state.columns[source].cards[-1] == card
    home = on_top and card.suit and len(state.built(card.suit)) + 1 == card.rank
    tops = (state.columns[column].cards[-1:] for column in COLUMNS)
    columns = (column for column, top in enumerate(tops) if (goes_on(card, *top) if top else card.rank is Rank.KING))
    return [*([HOME] if home else ()), *columns]


class PatienceRules(Rules[Tableau]):
    state_type = Tableau

    def fresh_round(self, state: Tableau) -> Tableau:
        return replace(state, at_a_time=int(self.house["turn"]))

    def laid_out(self, state: Tableau, tops: Cards, stock: int, tell: Tell) -> Tableau:
        state = replace(state, columns=tuple(Column(under, (top,)) for under, top in enumerate(tops)), unseen=stock)
        tell(LaidOut(state))
        return state

    def allowed(self, state: Tableau) -> Iterator[Move]:
        """The most useful first. Giving up is always taken, but is not listed until the stock has been seen."""
        if state.stuck:
            yield GiveUp()
        if state.layout.is_certain:
            yield Finish()
        yield from state.useful
        if state.waste or state.in_stock:
            yield Turn()
        every = (state.putting(card, target) for card in state.in_reach for target in places_for(state, card))
        yield from (move for move in every if move not in state.useful)
        if not (state.unseen or state.stuck or state.layout.is_certain):
            yield GiveUp()

    def play(self, state: Tableau, seat: int, move: Move, tell: Tell, turning_up: Cards = ()) -> Tableau:
        """`turning_up` holds the face-down cards that would be next to show."""
        if state.offering:
            state = replace(state, offering=False, played_on=True)
        match move:
            case Put():
                return self._put(state, move, turning_up, tell)
            case Turn():
                return self._turn(state, turning_up, tell)
            case Finish() if state.layout.is_certain:
                tell(Finished(len(PACK) - sum(state.home)))
                columns, home = (Column(0, ()),) * len(COLUMNS), (Rank.KING.value,) * len(SUITS)
                return self._scored(replace(state, columns=columns, home=home, waste=(), stock=(), unseen=0), tell)
            case Finish() if any(column.covered for column in state.columns):
                raise refusal("I can finish once every card in the columns is face up. To stop now, say give up.")
            case Finish():
                raise refusal("It is not certain yet: play some more from the stock.")
            case PlayOn() if state.played_on:
                tell(PlayedOn())
                return state
            case GiveUp():
                tell(GaveUp(sum(state.home)))
                return self.win(state, (), tell)
        raise refusal("Name a card to move it, or say turn.")

    def feats(self, state: Tableau, seat: int) -> Mapping[str, int]:
        return {"came out": int(seat in state.winners)}

    def _turn(self, state: Tableau, turning_up: Cards, tell: Tell) -> Tableau:
        if not (state.waste or state.in_stock):
            raise refusal("The stock is used up, so there is nothing to turn.")
        if cards := (turning_up if state.unseen else state.stock)[: state.at_a_time]:
            unseen = state.unseen and state.unseen - len(cards)
            state = replace(state, waste=state.waste + cards, stock=state.stock[len(cards) :], unseen=unseen)
        else:
            state = replace(state, waste=(), stock=state.waste)
        state = self._weighed(replace(state, just_turned=True), may_be_stuck=not cards)
        tell(Turned(cards, state))
        return state

    def _put(self, before: Tableau, move: Put, turning_up: Cards, tell: Tell) -> Tableau:
        card, target = move.card, self._target(before, move)
        state, cards = self._lifted(before, card, turning_up)
        if target == HOME:
            state = replace(state, home=changed(state.home, SUITS.index(card.suit), card.rank.value))
        else:
            covered, under = state.columns[target]
            state = replace(state, columns=changed(state.columns, target, Column(covered, under + cards)))
        state = self._weighed(replace(state, just_turned=False), may_be_stuck=not (state.waste or state.in_stock))
        tell(Moved(before.putting(card, target), before, state))
        return self._scored(state, tell)

    def _target(self, state: Tableau, move: Put) -> int:
        card, place = move.card, move.place
        if card not in state.in_reach:
            raise refusal(whereabouts(state, card))
        if isinstance(place, Card):
            target = state.column_of(place)
            if target is None or state.columns[target].cards[-1] != place:
                raise refusal(f"{whereabouts(state, place)} Nothing can go on it there.")
        else:
            target = HOME if place == AT_HOME else COLUMN_NAMES.index(place)
        if target not in (places := places_for(state, card)):
            way_on = f" You can say {state.putting(card, places[0]).words()}." if places else ""
            raise refusal(_why_not(state, card, target) + way_on)
        return target

    def _lifted(self, state: Tableau, card: Card, turning_up: Cards) -> tuple[Tableau, Cards]:
        if card in state.waste:
            return replace(state, waste=state.waste[:-1]), (card,)
        if (source := state.column_of(card)) is None:
            return replace(state, home=changed(state.home, SUITS.index(card.suit), card.rank - 1)), (card,)
        covered, cards = state.columns[source]
        place = cards.index(card)
        left = Column(covered - 1, turning_up[:1]) if covered and not place else Column(covered, cards[:place])
        return replace(state, columns=changed(state.columns, source, left)), cards[place:]

    def _weighed(self, state: Tableau, *, may_be_stuck: bool) -> Tableau:
        layout = state.layout
        if layout.is_certain:
            return replace(state, offering=not state.played_on and sum(state.home) < len(PACK))
        return replace(state, stuck=True) if may_be_stuck and not state.stuck and is_hopeless(layout) else state

    def _scored(self, state: Tableau, tell: Tell) -> Tableau:
        state = replace(state, scores=(sum(state.home),))
        return self.win(state, (0,), tell) if state.scores[0] == len(PACK) else state


def _why_not(state: Tableau, card: Card, target: int) -> str:
    assert card.suit
    if target == HOME:
        built = state.built(card.suit)
        if card in built or len(built) + 1 == card.rank:
            return whereabouts(state, card)
        return f"{capital(card.suit.word)} need the {Rank(len(built) + 1).word} next."
    if not (cards := state.columns[target].cards):
        return "Only a king can go to an empty column."
    if card in cards:
        return f"The {card.words} is in {COLUMN_NAMES[target]} already."
    return takes(cards[-1])


def takes(top: Card) -> str:
    if top.rank is Rank.ACE:
        return "Nothing goes on an ace."
    return f"The {top.words} takes {_of_the_other_colour(top, top.rank - 1)}."
