"""Patience's dealer: what can be done now, and answers to questions about the table."""

from collections.abc import Sequence

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.cards import PACK, Card, Rank, Suit
from accessible_cards.english import a_rank, capital, card_names, counted, listed
from accessible_cards.games.patience.dealing import laid_bare
from accessible_cards.games.patience.naming import meant, nowhere, targets_for
from accessible_cards.games.patience.rules import has_been_seen, refusal, takes, whereabouts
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
    PlayedOn,
    PlayOn,
    Put,
    Tableau,
    Turn,
    Turned,
)
from accessible_cards.games.patience.words import (
    STUCK,
    can_move,
    in_brief,
    joined,
    moved,
    onto,
    spent,
    turned,
    turned_over,
)
from accessible_cards.table.kit import events as e
from accessible_cards.table.kit.dialogue import Answers, Ask, Prompt, Question, offer
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Host, Settled
from accessible_cards.table.kit.offers import YES_OR_NO, Kind, Offer, Slot, saying
from accessible_cards.table.kit.position import Step
from accessible_cards.table.kit.view import View
from accessible_cards.table.kit.zones import Lies, Shown

_SUIT_NAMES = tuple(suit.word for suit in Suit)
_A_CARD = Offer(
    "play {cards}",
    (Slot(Kind.CARDS, zones=(WASTE, *COLUMN_NAMES, *_SUIT_NAMES)),),
    keys="1 to 7 read a column, 8 the waste, 9 home, and 0 the top cards.",
)
_HELP = "Name a card to move it, or say turn. You can ask for a column, tops, what can I play, or can I still win."


class PatienceHost(Host[Tableau]):
    SUITS_MATTER = True

    def prompt(self, view: View[Tableau]) -> Prompt:
        state = view.state
        useful = tuple(Offer(move.words(), card=move.card) for move in state.useful)
        others = saying(*(move.words() for move in (Finish(), Turn()) if move in view.moves))
        others += saying(GiveUp.WORDS) if state.stuck else ()
        return Prompt(
            "Every column card is face up. Shall I finish?" if state.offering else "Your move.",
            (*(YES_OR_NO if state.offering else ()), *others, *useful, _A_CARD),
            _HELP,
            Turn.WORDS,
            yes_and_no=(Finish.WORDS, PlayOn.WORDS) if state.offering else ("", ""),
            routine=not state.offering,
            focus=state.just_heard or state.in_reach[0],
        )

    def settle(self, view: View[Tableau], heard: Heard) -> Settled:
        for move in heard.moves:
            match move:
                case c.Lay(card) if heard.spoken and card == Card(Rank.TEN):
                    return _ten_or_turn(view.state)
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
                return Announcement(joined(tops, can_move(now)), joined(tops, in_brief(now)), Cue(Sound.DEAL))
            case Moved(move, before, now):
                return moved(move, before, now)
            case Turned((), now):
                return turned_over(now)
            case Turned(cards, now):
                return turned(cards[-1], now)
            case PlayedOn():
                return Announcement("All right. Say finish whenever you like.", "All right.")
            case Finished(cards):
                return Announcement(f"I send the last {counted(cards, 'card').removeprefix('1 ')} home.", "")
            case GaveUp(home):
                return Announcement(
                    f"Given up, with {counted(home, 'card')} home. Undo takes that back.", urgency=Urgency.VITAL
                )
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

    def retraced(self, state: Tableau, was: Tableau) -> str:
        """The columns that have changed, unless that is too many to follow."""
        changed = [number for number, column in enumerate(state.columns, 1) if column != was.columns[number - 1]]
        waste = self.summary(state) if was.waste != state.waste else ""
        if len(changed) > 2:
            return waste
        return joined(*(self.column(state, number) for number in changed), waste, can_move(state))

    def holding(self, view: View[Tableau]) -> str:
        return joined(self.tops(view.state), can_move(view.state))

    def what_can_be_done(self, view: View[Tableau]) -> str:
        state = view.state
        moves = " ".join(f"{capital(move.words())}." for move in state.useful) or "No useful move."
        if Finish() in view.moves:
            return f"{moves} You can say finish."
        if state.stuck:
            return f"{moves} {STUCK}"
        if state.layout.stock_is_spent:
            return f"{moves} {spent(state)}"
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
        if state.winners:
            return "Every card is home."
        return f"Tops: {', '.join(cards[-1].words if cards else 'empty' for _, cards in state.columns)}."

    @fact("waste", "stock", "[read|what's on|what is on|what's in|what is in|how many in] [the] (stock|waste)")
    def stock(self, state: Tableau) -> str:
        under = f", on the {card_names(state.waste[-2 : -state.at_a_time - 1 : -1])}" if state.at_a_time > 1 else ""
        shows = self.summary(state).replace(".", f"{under}.") if state.waste[1:] else self.summary(state)
        return f"{shows} The stock has {counted(state.in_stock, 'card')}."

    @fact(
        "what's home",
        "[read|what is|what's at|what is at|what's gone|what has gone] home",
        "[what's on|what is on] [the] foundations",
    )
    def home(self, state: Tableau) -> str:
        built = [card for suit in Suit for card in state.built(suit)[-1:]]
        return f"Home: {card_names(built)}." if built else "Nothing is home yet."

    @fact("any empty columns", "[are there|is there] (any|an|a) (empty column|empty columns|space|spaces)")
    def spaces(self, state: Tableau) -> str:
        empty = [name for name, column in zip(COLUMN_NAMES, state.columns, strict=True) if not column.cards]
        return f"Empty: {listed(empty)}." if empty else "No column is empty."

    @fact("what's next for {suit}", "(what is next for|what do I need for) {suit}")
    def next_for(self, state: Tableau, suit: Suit) -> str:
        if (built := len(state.built(suit))) == Rank.KING:
            return f"{capital(suit.word)} are all home."
        return whereabouts(state, Card(Rank(built + 1), suit))

    @fact(
        "where can the {card} go",
        "where (can|does|will|would) {card} (go|move)",
        "(can|could|may|should) I (move|play|lay) {card}",
        "(can|does|will) {card} (go|move) [anywhere]",
    )
    def where_to(self, state: Tableau, card: Card) -> str:
        def places(card: Card) -> str:
            targets = targets_for(state, card) if card in state.in_reach else []
            ways = listed((onto(state.putting(card, target).place) for target in targets), "or")
            return f"The {card.words} can go {ways}." if ways else nowhere(state, card)

        cards = [card] if card.suit else [each for each in state.in_reach if each.could_be(card)]
        return " ".join(map(places, cards)) or f"No {card.words} is showing."

    @fact("what goes on the {card}", "what (goes|can go) on {card}")
    def what_on(self, state: Tableau, card: Card) -> str:
        return takes(card) if card.suit else self.about_rank(card.rank)

    @fact("where are the {ranks}", "where are the {ranks:rank}")
    def where_all(self, state: Tableau, ranks: Rank) -> str:
        return self.where(state, Card(ranks))

    @fact("where is the {card}", "(where is|where's|find|what's under|what is under|is there) {card}")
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
    def outlook(self, steps: Sequence[Step[Tableau]]) -> str:
        positions = [step.position for step in steps]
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
        when += f", before {steps[-back].line}" if steps[-back].line != Turn.WORDS else ""
        raise Ask(offer(f"{news} You could still win {when}. Go back to there?", c.Said(c.Undo(back))))

    @fact(
        "start this deal again",
        "(try this deal again|same deal again|start again|start over|restart|go back to the start|back to the start)",
        sees_all=True,
    )
    def restart(self, steps: Sequence[Step[Tableau]]) -> str:
        if not steps[1:]:
            return "This is the start. For another deal, say play again."
        raise Ask(offer("Go back to the start of this deal?", c.Said(c.Undo(len(steps) - 1))))

    def top(self, state: Tableau) -> str:
        return self.stock(state)

    def laid(self, state: Tableau) -> str:
        columns = (self.column(state, number + 1) for number in range(len(state.columns)))
        return joined(*columns, self.stock(state), self.home(state))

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


def _ten_or_turn(state: Tableau) -> Turn:
    """In many accents the two words sound alike, and "turn" is much the commoner."""
    if not (move := next((each for each in state.useful if each.card.rank is Rank.TEN), None)):
        return Turn()
    answers: Answers = {c.Yes(): (c.Said(move),), c.No(): (c.Said(Turn()),)}
    raise Ask(Question(f"Was that the {move.card.words}?", answers))
