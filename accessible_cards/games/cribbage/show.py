"""The show: each hand from the dealer's left, then the crib. It asks only for what could change a count."""

from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from itertools import product

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards, Suit
from accessible_cards.english import counted
from accessible_cards.games.cribbage import events as e
from accessible_cards.games.cribbage.pegs import PegRules
from accessible_cards.games.cribbage.scoring import Points, SuitFacts, score_hand, suit_facts, total_of
from accessible_cards.games.cribbage.state import CRIB_SIZE, Count, Cribbage, Phase, Proceed, Resuit
from accessible_cards.table.dialogue import Question, Refusal, Wants
from accessible_cards.table.events import Tell
from accessible_cards.table.rules import changed


class Need(Enum):
    CARDS = auto()
    HAND_FLUSH = auto()
    FULL_FLUSH = auto()
    NOB = auto()
    COUNT = auto()


SUIT_QUESTIONS = (Need.HAND_FLUSH, Need.FULL_FLUSH, Need.NOB)


@lru_cache(maxsize=64)
def _possible_facts(cards: Cards, seen: Cards, crib: bool) -> frozenset[SuitFacts]:
    """Every way that the unknown suits could fall. The starter is the last of `cards`."""
    choices = [
        [card] if card.suit else [Card(card.rank, s) for s in Suit if (card.rank, s) not in seen] for card in cards
    ]
    facts = {suit_facts(each[:-1], each[-1]) for each in product(*choices) if len(set(each)) == len(each)}
    facts = facts or {suit_facts(cards[:-1], cards[-1])}
    return frozenset(each._replace(hand_flush=False) if crib else each for each in facts)


class ShowRules(PegRules):
    def size_of(self, state: Cribbage, place: int) -> int:
        return CRIB_SIZE if state.is_crib(place) else self.hand_size

    def need(self, state: Cribbage) -> Need | None:
        """What the table must be told before the next hand can be counted."""
        if not state.to_show:
            return None
        place = state.to_show[0]
        if len(state.hands[place]) < self.size_of(state, place):
            return Need.CARDS
        facts = self._facts(state)
        for index, question in enumerate(SUIT_QUESTIONS):
            if len({each[index] for each in facts}) > 1:
                return question
        counts_own = self.house["counting"] != "auto" and state.owner(place) in self.seats.people
        return Need.COUNT if counts_own else None

    def automatic(self, state: Cribbage) -> c.Move | None:
        return Proceed() if state.phase is Phase.SHOW and not self.need(state) else None

    def worth(self, state: Cribbage) -> list[Points]:
        assert state.starter
        place = state.to_show[0]
        return score_hand(state.hands[place], state.starter, crib=state.is_crib(place), facts=self._facts(state)[0])

    def _facts(self, state: Cribbage) -> list[SuitFacts]:
        assert state.starter
        place = state.to_show[0]
        facts = sorted(_possible_facts((*state.hands[place], state.starter), state.seen, state.is_crib(place)))
        if state.nob_taken:
            facts = [each for each in facts if not each.nob] or facts
        return [
            each for each in facts if all(a in (None, fact) for a, fact in zip(state.answers, each, strict=True))
        ] or facts[:1]

    def _begin_show(self, state: Cribbage) -> Cribbage:
        order = (*self.seats.left_of(state.dealer), len(self.seats))
        return replace(state, phase=Phase.SHOW, to_show=order, turn=order[0], total=0, pile=(), gone=())

    def _show(self, state: Cribbage, seat: int, move: c.Move, tell: Tell) -> Cribbage:
        need = self.need(state)
        match need, move:
            case None, Proceed():
                return self._count(state, None, tell) if state.to_show else self.next_round(state, tell)
            case Need.CARDS, c.Lay(card):
                return self._name(state, (card,), move, tell)
            case Need.CARDS, c.Several(cards):
                return self._name(state, cards, move, tell)
            case Need.COUNT, Count(points):
                self.expect_turn(state, seat)
                return self._count(state, points, tell)
            case _, c.Yes() | c.No() if need in SUIT_QUESTIONS:
                answers = changed(state.answers, SUIT_QUESTIONS.index(need), move == c.Yes())
                return replace(state, answers=answers, just_shown=None)
        wanted = {
            None: "I am counting the hands",
            Need.CARDS: "I need the cards to count",
            Need.COUNT: "I need the count",
        }
        raise Refusal(f"The play is over, and {wanted.get(need, 'I need a yes or a no')}.", public=True)

    def _name(self, state: Cribbage, cards: Cards, move: c.Move, tell: Tell) -> Cribbage:
        place = state.to_show[0]
        missing = self.size_of(state, place) - len(state.hands[place])
        if len(cards) > missing:
            raise Refusal(f"That is too many. I need only {counted(missing, 'more card')}.")
        if len(known := [card for card in cards if card.suit]) > len(set(known)):
            raise Refusal("The same card cannot be there twice.")
        for card in cards:
            self._expect_new(state, card, c.Said(move, state.turn))
            state = replace(state, hands=changed(state.hands, place, (*state.hands[place], card)))
        if len(cards) == 1 or self.need(state) not in (None, Need.COUNT):
            tell(e.Named(cards))
        return replace(state, just_shown=None, announced=0)

    def _expect_new(self, state: Cribbage, card: Card, said: c.Said) -> None:
        seen = state.seen
        if sum(other.rank is card.rank for other in seen) >= 4:
            raise Refusal(f"All four {card.rank.plural} have been seen already. Say undo if one was wrong.")
        if not card.suit or card not in seen:
            return
        answers: dict[c.Command, tuple[c.Said, ...]] = {c.Yes(): (c.Said(Resuit(card)), said), c.No(): ()}
        for suit in (suit for suit in Suit if Card(card.rank, suit) not in seen):
            answers[c.NameSuit(suit)] = (c.Said(Resuit(card, suit)), said)
        question = Question("Was that earlier one another suit?", Wants.YES_OR_NO, answers)
        raise Refusal(f"The {card.words} {self._where(state, card)}.", offer=question)

    def _where(self, state: Cribbage, card: Card) -> str:
        if card == state.starter:
            return "is the starter"
        place = next(place for place, hand in enumerate(state.hands) if card in hand)
        return "is in the crib already" if state.is_crib(place) else f"was {self.seats.whose(place)}, earlier"

    def _count(self, state: Cribbage, claimed: int | None, tell: Tell) -> Cribbage:
        place, scored = state.to_show[0], self.worth(state)
        seat, worth = state.owner(place), total_of(scored)
        if claimed is not None and claimed > worth:
            raise Refusal(f"There are not as many as {claimed} there. Count again.", public=True)
        assert state.starter
        tell(e.Counted(seat, state.is_crib(place), state.hands[place], state.starter, tuple(scored), claimed))
        missed = 0 if claimed is None else worth - claimed
        nob_taken = state.nob_taken or self._facts(state)[0].nob
        state = replace(state, best=changed(state.best, seat, max(state.best[seat], worth)), nob_taken=nob_taken)
        state = self._peg(state, seat, worth - missed, tell)
        if missed and self.house["counting"] == "muggins" and not state.winners:
            opponent = self.seats.left_of(seat)[0]
            tell(e.Bonus(opponent, f"Muggins! {missed}"))
            state = self._peg(state, opponent, missed, tell)
        return replace(self._next_hand(state), just_shown=place, missed=missed)

    def _next_hand(self, state: Cribbage) -> Cribbage:
        left = state.to_show[1:]
        turn = state.owner(left[0]) if left else state.dealer
        return replace(state, to_show=left, turn=turn, answers=(None, None, None), just_shown=None)
