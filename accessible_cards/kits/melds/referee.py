"""A game of melds with real cards. Nobody calls the turns: the referee hears who ended the hand, and what is held."""

from abc import abstractmethod
from collections import Counter
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Cards, Suit
from accessible_cards.english import counted, number_words
from accessible_cards.kits.melds import state as s
from accessible_cards.kits.melds.arranging import arrange, needs_suits
from accessible_cards.kits.melds.rules import M, MeldRules
from accessible_cards.kits.melds.state import Discard, Draw, Holds, Names, NoMore, PickUp, Take
from accessible_cards.table.kit.dialogue import Ask, Echo, Refusal, offer, overruling
from accessible_cards.table.kit.events import Tell
from accessible_cards.table.kit.referee import Referee


class MeldReferee(Referee[M]):
    rules: MeldRules[M]

    @abstractmethod
    def awaited(self, state: M) -> str:
        """What to say when the hand ends."""

    def under_way(self, state: M) -> bool:
        return state.begun or state.ended_by is not None

    def _play(self, state: M, seat: int, move: c.Move, tell: Tell) -> M:
        name = self.seats.name(state.turn)
        if state.to_tally:
            if isinstance(move, Holds | Names | NoMore):
                return self._tally(state, seat, move, tell)
            raise Refusal(f"The hand is over. Name {name}'s cards, or give the sum, such as: {name} holds 15.")
        if isinstance(move, Draw | Take | PickUp | Discard | c.Pass | c.Lay):
            raise Echo(f"I need not hear each turn. {self.awaited(state)}")
        cards = move.cards if isinstance(move, Holds | Names) else ()
        sure = cards[1:] and len(cards) <= state.size and not needs_suits(cards, state.wild)
        count = f"That has {arrange(cards, state.wild).points or 'nothing'} left over, but the" if sure else "The"
        raise Refusal(f"{count} hand is not over yet. {self.awaited(state)}")

    def _tally(self, state: M, seat: int, move: Holds | Names | NoMore, tell: Tell) -> M:
        state = self._counted_next(state, seat)
        if isinstance(move, Holds) and move.points is not None:
            return self.rules.tally(state, seat, move, tell)
        cards = () if isinstance(move, NoMore) else move.cards
        # A whole hand in one breath starts again.
        named = cards if len(cards) == state.size else state.named + cards
        if not named:
            raise Refusal(f"I have none of {self.seats.whose(seat)} cards yet. Name them, or give the sum.")
        self.expect_possible(state, named, c.Said(move, seat))
        if isinstance(move, Names) and len(named) < state.size:
            tell(s.Named(cards))
            return replace(state, named=named)
        self.expect_suits(state, named, Holds(seat))
        return self.rules.tally(state, seat, Holds(seat, cards=named), tell)

    def _counted_next(self, state: M, seat: int) -> M:
        if seat not in state.to_tally:
            self._expect_playing(state, seat)
            done = f"{self.seats.does(seat, 'has')} nothing more to count."
            raise Refusal(f"{done} I need {self.seats.whose(state.turn)} hand. If I have it wrong, say undo.")
        if state.named and seat != state.turn:
            raise Refusal(f"I am part of the way through {self.seats.whose(state.turn)} cards. Say that's all first.")
        return replace(state, turn=seat)

    def expect_possible(self, state: M, cards: Cards, said: c.Said) -> None:
        if len(cards) > state.size:
            raise Refusal(
                f"That makes {counted(len(cards), 'card')}, and a hand has {state.size}. Leave out the discard."
            )
        seen = (*(card for hand in state.shown for card in hand), *cards)
        if not state.trusting and (reason := too_many(seen, state.packs)):
            raise Refusal(reason, offer=overruling(said))

    def expect_suits(self, state: M, cards: Cards, told: s.Told) -> None:
        if needs_suits(cards, state.wild):
            points = arrange(cards, state.wild).points
            text = f"Without the suits I cannot see a run. Is it {points} left over, with no run?"
            raise Ask(offer(text, c.Said(replace(told, points=points), told.seat)))

    def _correct(self, state: M, correction: c.Correction, tell: Tell) -> M:
        match correction:
            case c.SetTurn(seat) if state.to_tally:
                return self._counted_next(state, seat)
            case c.SetTurn():
                raise Echo(f"I need not hear each turn. {self.awaited(state)}")
            case c.NewRound() if state.to_tally:
                raise Refusal(f"I still need {self.seats.whose(state.turn)} hand.")
            case c.Misdeal() if 0 < len(state.to_tally) < len(self.rules.still_in(state, 0)) - 1:
                raise Refusal("Some hands have been scored already. Say undo to take those back first.")
        return super()._correct(state, correction, tell)


def too_many(cards: Cards, packs: int) -> str:
    """Why these cannot all come from so many packs, if they cannot."""
    has = "A pack has" if packs == 1 else f"{number_words(packs).capitalize()} packs have"
    for card, copies in Counter(cards).items():
        if card.suit and copies > packs:
            return f"I have the {card.words} {'twice' if copies == 2 else f'{number_words(copies)} times'}."
    for rank, copies in Counter(card.rank for card in cards).items():
        if copies > len(Suit) * packs:
            return f"{has} only {number_words(len(Suit) * packs)} {rank.plural}."
    return ""
