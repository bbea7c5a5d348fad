"""Cribbage: the starter, the play, the show and the board. What cards are worth is in `scoring`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.games.cribbage import state as s
from accessible_cards.games.cribbage.scoring import LIMIT, Points, pips, score_hand, score_play, total_of
from accessible_cards.games.cribbage.state import CRIB_SIZE, SUIT_QUESTIONS, Cribbage, Need, Phase
from accessible_cards.games.cribbage.suits import possible_facts
from accessible_cards.table.kit.dialogue import Echo, Refusal
from accessible_cards.table.kit.events import Miscalled, Tell
from accessible_cards.table.kit.rules import Rules, changed

HEELS = 2
THREE_FOR_LAST = 3
_FULL_GAME = 121
_SKUNK = 90
_DOUBLE_SKUNK = 60


class CribbageRules(Rules[Cribbage]):
    state_type = Cribbage
    NEEDS_EVERYONE = True
    NO_NEWCOMERS = "Cribbage cannot take a new player in mid-game."

    @property
    def target(self) -> int:
        return int(self.house["target"])

    @property
    def hand_size(self) -> int:
        return int(self.house["cards"]) - 2

    @property
    def five_card(self) -> bool:
        return self.house["cards"] == "5"

    def start(self, dealer: int, tell: Tell) -> Cribbage:
        state = super().start(dealer, tell)
        if self.five_card:
            tell(s.Bonus(1 - dealer, "Three for last"))
            state = self.peg(state, 1 - dealer, THREE_FOR_LAST, tell)
        return state

    def fresh_round(self, state: Cribbage) -> Cribbage:
        seats = len(self.seats)
        return Cribbage(
            scores=state.scores,
            back_pegs=state.back_pegs,
            best=state.best or (0,) * seats,
            missed=state.missed,
            dealer=state.dealer,
            turn=state.dealer,
            round=state.round,
            counts=(self.hand_size,) * seats,
            hands=((),) * (seats + 1),
            company=state.company,
        )

    def next_round(self, state: Cribbage, tell: Tell, dealer: int | None = None) -> Cribbage:
        if any(state.scores):
            tell(s.DealEnded(state.scores))
        return super().next_round(state, tell, dealer)

    def has_begun(self, state: Cribbage) -> bool:
        return state.round > 1 or any(state.scores) or state.starter is not None

    def dealt_afresh(self, state: Cribbage) -> Cribbage:
        return super().dealt_afresh(replace(state, best=()))

    def games_won(self, state: Cribbage) -> int:
        return 2 if self.house["skunks"] == "double" and self._skunked(state, _SKUNK) else 1

    def next_first_dealer(self, state: Cribbage) -> int:
        """The loser takes the first crib."""
        return state.scores.index(min(state.scores))

    def play(self, state: Cribbage, seat: int, move: c.Move, tell: Tell) -> Cribbage:
        match move:
            case s.Muggins():
                if state.missed and self.house["counting"] == "muggins":
                    raise Echo(f"Yes, the {state.missed} missed went to the other side.")
                raise Refusal("There are no missed points to take.", public=True)
            case s.Starter(card) if state.phase is Phase.STARTER:
                return self.cut(state, card, tell)
            case s.Discard():
                raise Refusal("The crib's cards stay secret until the show.", public=True)
        if state.phase is Phase.STARTER:
            raise Refusal("I need the starter first. Name the card that was cut.", public=True)
        if state.phase is Phase.SHOW:
            return self._show(state, seat, move, tell)
        self.expect_turn(state, seat)
        if isinstance(move, c.Lay):
            return self._lay(state, move, tell)
        if isinstance(move, c.CannotGo):
            return self._go(state, tell)
        raise Refusal("That is not a move in the play. Name one card, or say go.", public=True)

    def cut(self, state: Cribbage, card: Card, tell: Tell) -> Cribbage:
        """A jack as starter is two to the dealer."""
        tell(s.StarterCut(card))
        state = replace(state, starter=card)
        if state.phase is Phase.STARTER:
            state = replace(state, phase=Phase.PLAY, turn=self.seats.left_of(state.dealer)[0], missed=0)
        if card.rank is not Rank.JACK:
            return state
        tell(s.Bonus(state.dealer, "Two for his heels"))
        return self.peg(state, state.dealer, HEELS, tell)

    # The play.

    def _lay(self, state: Cribbage, move: c.Lay, tell: Tell) -> Cribbage:
        seat, card = state.turn, move.card
        total = state.total + pips(card.rank)
        if total > LIMIT:
            raise Refusal(f"That would make {total}.", way_on=f"Still {state.total}. Lay another, or say go.")
        scored = self.points_for(state, card.rank)
        points = total_of(scored)
        tell(s.Laid(seat, card, total, tuple(scored)))
        # In "six for two" the number is the points, since no six makes two.
        if move.total is not None and move.total not in (total, points or total):
            tell(Miscalled(move.total, total))
        elif move.points is not None and move.points != points:
            tell(s.PointsMiscalled(move.points, points))
        state = replace(
            state,
            total=total,
            announced=total,
            pile=(*state.pile, card),
            unbroken=state.unbroken + 1,
            hands=changed(state.hands, seat, (*state.hands[seat], card)),
            counts=changed(state.counts, seat, state.counts[seat] - 1),
            last_seat=seat,
        )
        return self._go_on(self.peg(state, seat, points, tell), seat, tell)

    def lay_unheard(self, state: Cribbage, cards: int, total: int, tell: Tell) -> Cribbage:
        """Of their points, only those for the total and for the last card can be known."""
        seat = state.turn
        for _ in range(min(cards, sum(state.counts[each] for each in self._able(state, seat)))):
            seat = state.turn
            state = replace(state, counts=changed(state.counts, seat, state.counts[seat] - 1), last_seat=seat)
            state = replace(state, turn=self.next_turn(state, seat))
        state = replace(state, total=total, unbroken=0)
        if total in (15, LIMIT):
            tell(s.Bonus(seat, "Two"))
            state = self.peg(state, seat, 2, tell)
        return self._go_on(state, seat, tell) if total == LIMIT else self.after_go(state, seat, tell)

    def points_for(self, state: Cribbage, rank: Rank) -> list[Points]:
        """What the player in turn would peg for a card of this rank."""
        total = state.total + pips(rank)
        in_a_row = state.pile[len(state.pile) - state.unbroken :]
        scored = score_play([*(card.rank for card in in_a_row), rank], total)
        holders = [seat for seat, count in enumerate(state.counts) if count > (seat == state.turn)]
        if total != LIMIT and all(seat in state.gone for seat in holders):
            scored.append(Points("one for the go" if holders else "one for last", 1))
        return scored

    def _go(self, state: Cribbage, tell: Tell) -> Cribbage:
        seat = state.turn
        tell(s.SaidGo(seat))
        if not state.total:
            return self._go_on(replace(state, counts=changed(state.counts, seat, 0)), seat, tell)
        return self.after_go(replace(state, gone=(*state.gone, seat)), seat, tell)

    def after_go(self, state: Cribbage, seat: int, tell: Tell) -> Cribbage:
        if state.total and not self._able(state, seat):
            tell(s.Bonus(state.last_seat, "One for the go" if any(state.counts) else "One for last"))
            state = self.peg(state, state.last_seat, 1, tell)
        return self._go_on(state, seat, tell)

    def next_turn(self, state: Cribbage, seat: int) -> int:
        return (self._able(state, seat) or [seat])[0]

    def _able(self, state: Cribbage, after: int) -> list[int]:
        return [seat for seat in self.seats.left_of(after) if state.counts[seat] and seat not in state.gone]

    def _go_on(self, state: Cribbage, after: int, tell: Tell) -> Cribbage:
        if state.over:
            return state
        if state.total < LIMIT and (able := self._able(state, after)):
            return replace(state, turn=able[0])
        state = replace(state, total=0, pile=(), unbroken=0, gone=())
        if self.five_card or not (able := self._able(state, state.last_seat)):
            return self.begin_show(state)
        tell(s.NewCount())
        return replace(state, turn=able[0])

    # The show.

    def begin_show(self, state: Cribbage) -> Cribbage:
        order = (*self.seats.left_of(state.dealer), len(self.seats))
        return replace(state, phase=Phase.SHOW, to_show=order, turn=order[0], total=0, pile=(), gone=())

    def size_of(self, state: Cribbage, place: int) -> int:
        return CRIB_SIZE if state.is_crib(place) else self.hand_size

    def need(self, state: Cribbage) -> Need | None:
        if not state.to_show:
            return None
        place = state.to_show[0]
        if len(state.hands[place]) < self.size_of(state, place):
            return Need.CARDS
        facts = possible_facts(state)
        for index, question in enumerate(SUIT_QUESTIONS):
            if len({each[index] for each in facts}) > 1:
                return question
        counts_own = self.house["counting"] != "auto" and state.owner(place) in self.seats.people
        return Need.COUNT if counts_own else None

    def automatic(self, state: Cribbage) -> c.Move | None:
        return s.Proceed() if state.phase is Phase.SHOW and not self.need(state) else None

    def worth(self, state: Cribbage) -> list[Points]:
        assert state.starter
        place = state.to_show[0]
        return score_hand(state.hands[place], state.starter, crib=state.is_crib(place), facts=possible_facts(state)[0])

    def _show(self, state: Cribbage, seat: int, move: c.Move, tell: Tell) -> Cribbage:
        need = self.need(state)
        match need, move:
            case None, s.Proceed():
                return self._count(state, None, tell) if state.to_show else self.next_round(state, tell)
            case Need.CARDS, c.Several(cards):
                return self.turn_up(state, cards)
            case Need.COUNT, s.Count(points):
                self.expect_turn(state, seat)
                return self._count(state, points, tell)
        wanted = {
            None: "I am counting the hands",
            Need.CARDS: "I need the cards to count",
            Need.COUNT: "I need the count",
        }
        raise Refusal(f"The play is over, and {wanted.get(need, 'I need a yes or a no')}.", public=True)

    def turn_up(self, state: Cribbage, cards: Cards) -> Cribbage:
        place = state.to_show[0]
        return replace(
            state, hands=changed(state.hands, place, state.hands[place] + cards), just_shown=None, announced=0
        )

    def _count(self, state: Cribbage, claimed: int | None, tell: Tell) -> Cribbage:
        place, scored = state.to_show[0], self.worth(state)
        seat, worth = state.owner(place), total_of(scored)
        if claimed is not None and claimed > worth:
            raise Refusal(f"There are not as many as {claimed} there. Count again.", public=True)
        assert state.starter
        tell(s.Counted(seat, state.is_crib(place), state.hands[place], state.starter, tuple(scored), claimed))
        missed = 0 if claimed is None else worth - claimed
        nob_taken = state.nob_taken or possible_facts(state)[0].nob
        state = replace(state, best=changed(state.best, seat, max(state.best[seat], worth)), nob_taken=nob_taken)
        state = self.peg(state, seat, worth - missed, tell)
        if missed and self.house["counting"] == "muggins" and not state.over:
            opponent = self.seats.left_of(seat)[0]
            tell(s.Bonus(opponent, f"Muggins! {missed}"))
            state = self.peg(state, opponent, missed, tell)
        return replace(self.next_hand(state), just_shown=place, missed=missed)

    def next_hand(self, state: Cribbage) -> Cribbage:
        left = state.to_show[1:]
        turn = state.owner(left[0]) if left else state.dealer
        return replace(state, to_show=left, turn=turn, answers=(None, None, None), just_shown=None)

    # The board: a score stops at the target and ends the game there.

    def scored(self, state: Cribbage, seat: int, score: int) -> Cribbage:
        return super().scored(state, seat, min(score, self.target))

    def peg(self, state: Cribbage, seat: int, points: int, tell: Tell) -> Cribbage:
        if not points or state.over:
            return state
        state = self.scored(state, seat, state.scores[seat] + points)
        tell(s.Pegged(seat, state.scores[seat], state.phase is Phase.PLAY))
        return self.end_if_won(state, tell)

    def end_if_won(self, state: Cribbage, tell: Tell) -> Cribbage:
        if self.target not in state.scores:
            return state
        return self.win(state, (state.scores.index(self.target),), tell)

    def win(self, state: Cribbage, winners: Iterable[int], tell: Tell) -> Cribbage:
        if not (state := super().win(state, winners, tell)).winners:
            return state
        doubly = self._skunked(state, _DOUBLE_SKUNK)
        if singly := tuple(seat for seat in self._skunked(state, _SKUNK) if seat not in doubly):
            tell(s.Skunked(singly, double=False))
        if doubly:
            tell(s.Skunked(doubly, double=True))
        tell(s.GameEnded())
        return state

    def _skunked(self, state: Cribbage, line: int) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(state.scores) if score <= line and self.target == _FULL_GAME)

    def feats(self, state: Cribbage, seat: int) -> Mapping[str, int]:
        skunked = self._skunked(state, _SKUNK)
        given = len({self.seats.side(loser) for loser in skunked}) if seat in state.winners else 0
        return {"skunks_given": given, "skunked": seat in skunked, "best_hand": state.best[seat]}
