"""The end of a round of Blackberries: everyone else adds what they hold to their score."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Cards, Rank, Suit
from accessible_cards.english import counted
from accessible_cards.games.blackberries import events as e
from accessible_cards.games.blackberries.state import Blackberries, Holds, NoMore, PickUp
from accessible_cards.table.dialogue import Echo, Refusal
from accessible_cards.table.events import Tell
from accessible_cards.table.rules import Rules, changed

ACE_OF_HEARTS = Card(Rank.ACE, Suit.HEARTS)


def card_points(card: Card) -> int:
    if card == ACE_OF_HEARTS:
        return 50
    if card.rank is Rank.TWO:
        return 25
    return 15 if card.rank > Rank.TEN else card.rank.value


def _costs_cards(cards: Cards) -> bool:
    return any(card == ACE_OF_HEARTS or card.rank is Rank.TWO for card in cards)


_WHOLE_PACK = sum(map(card_points, PACK))


class TallyRules(Rules[Blackberries]):
    def _go_out(self, state: Blackberries, seat: int, tell: Tell) -> Blackberries:
        tell(e.WentOut(seat))
        others = self.seats.left_of(seat)[:-1]
        counts = changed(state.counts, seat, 0)
        return replace(state, to_tally=others, turn=others[0], counts=counts, owed=0, naming=False, must_call=None)

    def _tally(self, state: Blackberries, seat: int, move: c.Move, tell: Tell) -> Blackberries:
        if isinstance(move, PickUp) and _costs_cards(state.pile[-1:]):
            raise Echo("Yes, I have counted those.")
        if seat != state.turn:
            if state.named and seat in state.to_tally and not state.count_is_sure(state.turn):
                state = self._add_up_named(state, tell)
            state = self._tally_first(state, seat)
        match move:
            case c.Lay(card):
                return self._name(state, (card,), move, tell)
            case c.Several(cards):
                return self._name(state, cards, move, tell)
            case Holds(points):
                # The count of a hand is too easily one out for a sum to be judged against it.
                if not 0 < points <= _WHOLE_PACK:
                    raise Refusal(f"No hand adds up to {points}.")
                return self._add_up(state, points, tell)
            case NoMore() if state.named:
                return self._add_up_named(state, tell)
        name = self.seats.name(seat)
        raise Refusal(
            f"The round is over. Name {self.seats.whose(seat)} cards, or give the sum, such as: {name} holds 45.",
            public=True,
        )

    def _tally_first(self, state: Blackberries, seat: int) -> Blackberries:
        if seat not in state.to_tally:
            raise Refusal(f"{self.seats.does(seat, 'has')} nothing more to add up.", public=True)
        if state.named and seat != state.turn:
            raise Refusal(f"I am part of the way through {self.seats.whose(state.turn)} cards.", public=True)
        return replace(state, turn=seat)

    def _name(self, state: Blackberries, cards: Cards, move: c.Move, tell: Tell) -> Blackberries:
        seat, seen = state.turn, state.seen
        for card in cards:
            self.expect_unseen(state, seen, card, c.Said(move, seat))
            seen += (card,)
        named = state.named + cards
        if len(named) > state.counts[seat] and state.count_is_sure(seat):
            name, held = self.seats.name(seat), counted(state.counts[seat], "card")
            raise Refusal(f"I make it that {name} has {held}. If not, say: {name} has {len(named)} cards.")
        tell(e.Named(cards))
        state = replace(state, named=named, seen=seen)
        if len(named) == len(cards) == state.counts[seat] > 1:
            # A whole hand in one breath bears out a count that was in doubt.
            return self._add_up_named(state, tell)
        return self._add_up_if_all_named(state, tell)

    def _add_up_if_all_named(self, state: Blackberries, tell: Tell) -> Blackberries:
        if not state.count_is_sure(state.turn) or len(state.named) < state.counts[state.turn]:
            return state
        return self._add_up_named(state, tell)

    def _add_up_named(self, state: Blackberries, tell: Tell) -> Blackberries:
        return self._add_up(state, sum(map(card_points, state.named)), tell)

    def _add_up(self, state: Blackberries, points: int, tell: Tell) -> Blackberries:
        seat = state.turn
        scores = changed(state.scores, seat, state.scores[seat] + points)
        tell(e.Tallied(seat, points, scores[seat]))
        waiting = tuple(each for each in state.to_tally if each != seat)
        state = replace(state, scores=scores, to_tally=waiting, named=())
        if waiting:
            return replace(state, turn=waiting[0])
        state = self._after_score_change(state, tell)
        return state if state.winners else self.next_round(state, tell)

    def _recount(self, before: Blackberries, state: Blackberries, seat: int, tell: Tell) -> Blackberries:
        """A hand's size was put right during the adding up. If it was the winner's, the round is not over."""
        if before.counts[seat]:
            return self._add_up_if_all_named(state, tell)
        if len(state.to_tally) < len(self.seats) - 1:
            raise Refusal("Some hands have been added up already. Say undo to go back.")
        return replace(state, to_tally=(), named=(), turn=self.seats.left_of(seat)[0])

    def _after_score_change(self, state: Blackberries, tell: Tell) -> Blackberries:
        if state.to_tally or max(state.scores) < int(self.house["target"]):
            return state
        return self.win(state, (seat for seat, score in enumerate(state.scores) if score == min(state.scores)), tell)
