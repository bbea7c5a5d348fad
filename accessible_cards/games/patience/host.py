"""How Patience sounds. Nobody can hold seven columns in their head, so each move says what it has made possible."""

from collections.abc import Sequence

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.cards import PACK, Card, Rank, Suit
from accessible_cards.english import a_rank, capital, card_names, counted, listed
from accessible_cards.games.patience.dealing import laid_bare
from accessible_cards.games.patience.naming import meant
from accessible_cards.games.patience.rules import has_been_seen, needs, refusal, whereabouts
from accessible_cards.games.patience.solver import can_win, last_chance
from accessible_cards.games.patience.state import (
    AT_HOME,
    COLUMN_NAMES,
    WASTE,
    Finish,
    Finished,
    From,
    GaveUp,
    GiveUp,
    LaidOut,
    Moved,
    PlayOn,
    Put,
    Tableau,
    Turn,
    Turned,
)
from accessible_cards.table.kit import events as e
from accessible_cards.table.kit.dialogue import Ask, Prompt, offer
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Host, Settled
from accessible_cards.table.kit.offers import YES_OR_NO, Kind, Offer, Slot, saying
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.view import View
from accessible_cards.table.kit.zones import Lies, Shown

_SUIT_NAMES = tuple(suit.word for suit in Suit)
_A_CARD = Offer(
    "play {cards}",
    (Slot(Kind.CARDS, zones=(WASTE, *COLUMN_NAMES, *_SUIT_NAMES)),),
    keys="1 to 7 read a column, 8 the stock, 9 home, and 0 the top cards.",
)
_HELP = "Name a card to move it, or say turn. You can ask for a column, tops, what can I play, or can I still win."
_STUCK = "No moves from here can win. Undo, ask can I still win, or give up."
_MOST_NAMED = 3


class PatienceHost(Host[Tableau]):
    SUITS_MATTER = True

    def prompt(self, view: View[Tableau]) -> Prompt:
        state = view.state
        useful = tuple(Offer(move.words(), card=move.card) for move in state.useful)
        others = saying(*(move.words() for move in (Finish(), Turn()) if move in view.moves))
        others += saying(GiveUp.WORDS) if state.stuck else ()
        just_heard = state.waste[-1:] if state.just_turned or not useful else (state.useful[0].card,)
        return Prompt(
            "Every column card is face up. Shall I finish?" if state.offering else "Your move.",
            (*(YES_OR_NO if state.offering else ()), *others, *useful, _A_CARD),
            _HELP,
            Turn.WORDS,
            yes_and_no=(Finish.WORDS, PlayOn.WORDS) if state.offering else ("", ""),
            routine=not state.offering,
            focus=(*just_heard, *state.in_reach)[0],
        )

    def settle(self, view: View[Tableau], heard: Heard) -> Settled:
        for move in heard.moves:
            match move:
                case c.Lay(card):
                    return meant(view.state, card, None)
                case Put(card, place) | From(card, place):
                    return meant(view.state, card, place)
                case GiveUp() if heard.spoken:
                    raise Ask(offer("Give up this game?", c.Said(move)))
                case c.CannotGo() | c.Pass():
                    return Turn()
        return heard.move

    def announce(self, event: e.Event) -> Announcement | None:
        match event:
            case e.RoundBegun() | e.NobodyWon():
                return None
            case LaidOut(now):
                tops = self.tops(now)
                return Announcement(_joined(tops, _can_move(now)), _joined(tops, _in_brief(now)), Cue(Sound.DEAL))
            case Moved(move, before, now):
                return _moved(move, before, now)
            case Turned((), now):
                return _turned_over(now)
            case Turned(cards, now):
                return _turned(cards[-1], now)
            case Finished(cards):
                return Announcement(f"I send the last {counted(cards, 'card').removeprefix('1 ')} home.", "")
            case GaveUp(home):
                return Announcement(f"Given up, with {counted(home, 'card')} home.", urgency=Urgency.VITAL)
        return super().announce(event)

    def face_up(self, state: Tableau) -> tuple[Shown, ...]:
        columns = zip(COLUMN_NAMES, state.columns, strict=True)
        return (
            Shown("stock", (), state.in_stock, lies=Lies.SQUARED),
            Shown(WASTE, state.waste, latest=state.at_a_time, lies=Lies.SQUARED),
            *(Shown(name, cards, covered, lies=Lies.SPREAD) for name, (covered, cards) in columns),
            *(Shown(suit.word, state.built(suit), label=AT_HOME, latest=1, lies=Lies.SQUARED) for suit in Suit),
        )

    def headline(self, state: Tableau) -> str:
        return f"{state.scores[0]} home"

    def score(self, score: int) -> str:
        return f"{counted(score, 'card')} home"

    def summary(self, state: Tableau) -> str:
        return f"The waste shows the {state.waste[-1].words}." if state.waste else "The waste is empty."

    def holding(self, view: View[Tableau]) -> str:
        return self.tops(view.state)

    def what_can_be_done(self, view: View[Tableau]) -> str:
        state = view.state
        moves = " ".join(f"{capital(move.words())}." for move in state.useful) or "No useful move."
        if Finish() in view.moves:
            return f"{moves} You can say finish."
        if state.stuck:
            return f"{moves} {_STUCK}"
        if state.layout.stock_is_spent:
            return f"{moves} {_spent(state)}"
        return f"{moves} {'Or turn' if state.useful else 'Turn'} the stock."

    @fact("column {number}", "(read|what's in|what is in|what's on|what is on|tell me|show me|show) column {number}")
    def column(self, state: Tableau, number: int) -> str:
        if not 0 < number <= len(state.columns):
            raise refusal(f"The columns are 1 to {len(state.columns)}.")
        covered, cards = state.columns[number - 1]
        parts = (*([f"{covered} face down"] if covered else ()), *(card.words for card in cards))
        return f"Column {number}: {', '.join(parts) or 'empty'}."

    @fact("tops", "[read|what are] [the] (tops|top cards|columns)")
    def tops(self, state: Tableau) -> str:
        return f"Tops: {', '.join(cards[-1].words if cards else 'empty' for _, cards in state.columns)}."

    @fact("stock", "[read|what's on|what is on|what's in|what is in|how many in] [the] (stock|waste)")
    def stock(self, state: Tableau) -> str:
        under = f", on the {card_names(state.waste[-2 : -state.at_a_time - 1 : -1])}" if state.at_a_time > 1 else ""
        shows = self.summary(state).replace(".", f"{under}.") if state.waste[1:] else self.summary(state)
        return f"{shows} The stock has {counted(state.in_stock, 'card')}."

    @fact("what's home", "[read|what is|what's at|what is at|what's gone|what has gone] home", "[the] foundations")
    def home(self, state: Tableau) -> str:
        built = [card for suit in Suit for card in state.built(suit)[-1:]]
        return f"Home: {card_names(built)}." if built else "Nothing is home yet."

    @fact("where is the {card}", "(where is|where's|find) {card}")
    def where(self, state: Tableau, card: Card) -> str:
        cards = [each for each in PACK if each.could_be(card)]
        seen = [each for each in cards if has_been_seen(state, each) or card.suit]
        return " ".join(whereabouts(state, each) for each in seen) or f"No {card.rank.word} has turned up yet."

    @fact(
        "can I still win",
        "(can I|can we|could I|is it possible to) [still] win [this|it|this game|from here]",
        "(is it|is this|is this game|is the game) [still] winnable",
        "(can it|can this|will it|will this) [still] (be won|come out)",
        "am I stuck",
        sees_all=True,
    )
    def outlook(self, positions: Sequence[Position[Tableau]]) -> str:
        if (state := positions[-1].state).winners:
            return self.result(state)
        layouts = [laid_bare(each.state, each.hidden) for each in positions if each.hidden]
        if verdict := can_win(layouts[-1]):
            if not state.over:
                return "Yes, it can still be won."
            raise Ask(offer("It could still be won when you gave up. Go back to there?", c.Said(c.Undo())))
        news = "I am not sure." if verdict is None else "No, it cannot be won from here."
        if not (back := last_chance(layouts)):
            return news
        when = "at the start" if back == len(positions) - 1 else f"{counted(back, 'move')} ago"
        raise Ask(offer(f"{news} You could still win {when}. Go back to there?", c.Said(c.Undo(back))))

    @fact(
        "start this deal again",
        "(start again|start over|restart|go back to the start|back to the start)",
        sees_all=True,
    )
    def restart(self, positions: Sequence[Position[Tableau]]) -> str:
        if not positions[1:]:
            return "This is the start. For another deal, say play again."
        raise Ask(offer("Go back to the start of this deal?", c.Said(c.Undo(len(positions) - 1))))

    def top(self, state: Tableau) -> str:
        return self.stock(state)

    def laid(self, state: Tableau) -> str:
        columns = (self.column(state, number + 1) for number in range(len(state.columns)))
        return _joined(*columns, self.stock(state), self.home(state))

    def counts(self, state: Tableau) -> str:
        covered = sum(column.covered for column in state.columns)
        in_columns = f"{capital(counted(covered, 'card'))} face down in the columns"
        return f"{in_columns}, {state.in_stock} in the stock, and {len(state.waste)} in the waste."

    def scores(self, state: Tableau) -> str:
        return f"{capital(self.score(state.scores[0]))}."

    def needs(self, state: Tableau, seat: int) -> str:
        return f"{capital(counted(len(PACK) - state.scores[0], 'card'))} still to go home."

    def aim(self, state: Tableau) -> str:
        return "Get all 52 cards home, each suit from ace to king."

    def result(self, state: Tableau) -> str:
        return super().result(state) if state.winners else "It did not come out."

    def direction(self, state: Tableau) -> str:
        return "Build down in the columns, and up at home."

    def dealer(self, state: Tableau) -> str:
        return "I deal, and you play alone."

    def suit(self, state: Tableau) -> str:
        return "Colours alternate in the columns, and each suit has its own place at home."

    def about_rank(self, rank: Rank) -> str:
        if rank is Rank.ACE:
            return "An ace starts its suit at home."
        goes = "to an empty column" if rank is Rank.KING else f"on {a_rank(Rank(rank + 1))} of the other colour"
        return f"{capital(a_rank(rank))} goes {goes}, or home on the {Rank(rank - 1).word} of its suit."


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _movable(state: Tableau) -> list[Card]:
    return [] if state.offering or state.stuck else list(dict.fromkeys(move.card for move in state.useful))


def _can_move(state: Tableau, just_named: Card | None = None) -> str:
    if not (cards := _movable(state)):
        return _STUCK if state.stuck else ""
    first = cards[0] == just_named and f"It goes {_places(state, cards.pop(0))}."
    if len(cards) > _MOST_NAMED:
        return _joined(first or "", f"The {cards[0].words} can move, and {len(cards) - 1} others.")
    return _joined(first or "", f"The {card_names(cards)} can move{' too' if first else ''}." if cards else "")


def _in_brief(state: Tableau) -> str:
    count = len(_movable(state))
    return _STUCK if state.stuck else f"{capital(counted(count, 'move'))}." if count else ""


def _places(state: Tableau, card: Card) -> str:
    return listed((_onto(move.place) for move in state.useful if move.card == card), "or")


def _onto(place: Card | str, the: str = "the ") -> str:
    return f"on {the}{place.words}" if isinstance(place, Card) else place if place == AT_HOME else f"to {place}"


def _moved(move: Put, before: Tableau, now: Tableau) -> Announcement:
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
        _joined(f"{capital(card.words)} {_onto(move.place)}{more}.", full, _can_move(now, shown)),
        _joined(f"{capital(card.rank.word)} {_onto_in_brief(move)}.", brief, _in_brief(now)),
        cue,
    )


def _onto_in_brief(move: Put) -> str:
    return f"on {move.place.rank.word}" if isinstance(move.place, Card) else _onto(move.place)


def _turned(card: Card, now: Tableau) -> Announcement:
    name, last = capital(card.words), "" if now.in_stock else "That was the last."
    goes = card in _movable(now)
    return Announcement(
        _joined(f"{name}.", f"It goes {_places(now, card)}." if goes else "", last),
        f"{name} goes." if goes else f"{name}.",
        Cue(Sound.PLAYABLE if goes else Sound.PICK_UP),
        lesson="" if goes or card.rank is Rank.ACE else f"It needs {needs(card)}.",
    )


def _spent(state: Tableau) -> str:
    if not (state.waste or state.in_stock):
        return "The stock is used up."
    return "Going through the stock again can bring nothing new."


def _turned_over(now: Tableau) -> Announcement:
    spent = _spent(now) if now.layout.stock_is_spent else ""
    way_on = "Ask for a hint." if spent and not (now.useful or now.stuck) else ""
    return Announcement(
        _joined(f"The waste is turned over: {counted(now.in_stock, 'card')}.", spent, _can_move(now), way_on),
        _joined("Turned over.", spent, _in_brief(now), way_on),
        Cue(Sound.SHUFFLE),
    )
