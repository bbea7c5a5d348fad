"""Dealt Cribbage: the discards, the cut, and turning up the cards that the show needs."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from accessible_cards.cards import Cards, by_rank, without
from accessible_cards.commands import CannotGo, Lay, Move, Several
from accessible_cards.english import counted
from accessible_cards.games.cribbage import state as s
from accessible_cards.games.cribbage.rules import CribbageRules
from accessible_cards.games.cribbage.scoring import total_of
from accessible_cards.games.cribbage.state import CRIB_SIZE, Count, Cribbage, Discard, Need, Phase, Starter
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Tell
from accessible_cards.table.kit.zones import Hidden, hand_of


def discards_each(players: int) -> int:
    return CRIB_SIZE // players


class CribbageDealing(Dealing[Cribbage]):
    rules: CribbageRules

    def _cards_to_deal(self, players: int) -> int:
        return (self.rules.hand_size + discards_each(players)) * players

    def _deal(self, state: Cribbage, hidden: Hidden, tell: Tell) -> tuple[Cribbage, Hidden]:
        state, hidden = super()._deal(state, hidden, tell)
        from_pack = CRIB_SIZE % len(self.seats)
        hidden = hidden.moved(hidden.pack[:from_pack], "pack", "aside")
        state = replace(state, counts=tuple(map(len, hidden.hands)))
        return state, replace(hidden, waiting=self.seats.left_of(state.dealer))

    def automatic(self, state: Cribbage, hidden: Hidden) -> Move | None:
        if state.phase is Phase.STARTER:
            return None if hidden.waiting else Starter(hidden.pack[0])
        if self.rules.need(state) is Need.CARDS:
            place = state.to_show[0]
            return Several(hidden.aside if state.is_crib(place) else hidden.hands[place])
        return self.rules.automatic(state)

    def _candidates(self, state: Cribbage, hidden: Hidden, seat: int) -> Iterable[Move]:
        if hidden.waiting:
            return map(Discard, combinations(by_rank(hidden.hands[seat]), discards_each(len(self.seats))))
        if self.rules.need(state) is Need.COUNT:
            return map(Count, range(total_of(self.rules.worth(state)), -1, -1))
        return super()._candidates(state, hidden, seat)

    def _play(self, state: Cribbage, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[Cribbage, Hidden]:
        hand = hidden.hands[seat]
        match move:
            case Discard(cards):
                return self._discard(state, hidden, seat, cards, tell)
            case _ if hidden.waiting:
                raise Refusal("The crib comes first. Say discard, and the cards.", public=True)
            case Starter() | Several() if move != self.automatic(state, hidden):
                raise Refusal("Lay one card at a time. I cut the starter and turn up the crib.", public=True)
            case Starter(card):
                hidden = hidden.moved((card,), "pack", "pile")
            case Several(cards) if not state.is_crib(state.to_show[0]):
                hidden = hidden.laid(state.to_show[0], cards)
            case Lay(card) if state.phase is Phase.PLAY:
                self.rules.expect_turn(state, seat)
                move = replace(move, card=self.held(hand, card))
                hidden = hidden.laid(seat, (move.card,))
            case Lay():
                raise Refusal("The play is over.", public=True)
            case CannotGo() if state.phase is Phase.PLAY:
                self.rules.expect_turn(state, seat)
                self.expect_stuck(state, hand, seat)
        return self.rules.play(state, seat, move, tell), hidden

    def _discard(self, state: Cribbage, hidden: Hidden, seat: int, cards: Cards, tell: Tell) -> tuple[Cribbage, Hidden]:
        if seat not in hidden.waiting:
            raise Refusal(f"{self.seats.does(seat, 'has')} discarded already.", public=True)
        hand, wanted = hidden.hands[seat], discards_each(len(self.seats))
        if len(cards) != wanted:
            raise Refusal(f"The crib needs {counted(wanted, 'card')} from each player.", public=True)
        thrown = self.all_held(hand, cards)
        kept = without(hand, thrown)
        for card in cards:
            if not card.suit and any(card.could_be(other) for other in kept):
                raise Refusal(f"You hold more than one {card.rank.word}, so give its suit.")
        tell(s.Discarded(seat))
        tell(s.Kept(seat, thrown))
        waiting = tuple(each for each in hidden.waiting if each != seat)
        hidden = replace(hidden.moved(thrown, hand_of(seat), "aside").remembering(seat, thrown), waiting=waiting)
        return replace(state, counts=tuple(map(len, hidden.hands))), hidden
