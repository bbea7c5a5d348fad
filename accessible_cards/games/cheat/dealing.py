"""Dealt Cheat. The table notices a wad, but how many cards were laid stays hidden while the claim can be called."""

from collections.abc import Iterable
from dataclasses import replace

from accessible_cards.cards import PACK, Cards, by_rank
from accessible_cards.commands import Command, Move, Out, Pass
from accessible_cards.english import of_a_rank
from accessible_cards.games.cheat.rules import (
    MOST_UNNOTICED,
    Call,
    Cheat,
    CheatRules,
    Claim,
    PassAlone,
    Verdict,
    ranks_to_claim,
)
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Private, Tell
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.rules import changed
from accessible_cards.table.kit.zones import Hidden, hand_of


class ReallyLaid(Private):
    cards: Cards


class TookPile(Private):
    cards: Cards


def is_honest(claim: Claim, cards: Cards) -> bool:
    return len(cards) == claim.count and all(card.rank is claim.rank for card in cards)


class CheatDealing(Dealing[Cheat]):
    rules: CheatRules

    def full_pack(self) -> Cards:
        return PACK * int(self.rules.house["packs"])

    def _cards_to_deal(self, players: int) -> int:
        return int(self.rules.house["cards"])

    def _deal(self, state: Cheat, hidden: Hidden, tell: Tell) -> tuple[Cheat, Hidden]:
        return self._counted(*super()._deal(state, hidden, tell))

    def closes_chance(self, state: Cheat, seat: int, move: Command) -> bool:
        return isinstance(move, Claim) and seat == state.turn and not state.out

    def without(self, state: Cheat, hidden: Hidden, seat: int, tell: Tell) -> Position[Cheat]:
        if seat in hidden.waiting:
            state, hidden = self._pass(state, hidden, seat, PassAlone(), tell)
        elif hidden.waiting and seat == state.claimer:
            hidden = replace(hidden, waiting=(), face_down=0)
        return super().without(replace(state, counts=changed(state.counts, seat, 0)), hidden, seat, tell)

    def _candidates(self, state: Cheat, hidden: Hidden, seat: int) -> Iterable[Move]:
        if hidden.waiting:
            return (Call(), Pass())
        hand = by_rank(hidden.hands[seat])
        alike = (tuple(card for card in hand if card.rank is rank) for rank in dict.fromkeys(c.rank for c in hand))
        honest = [Claim(len(cards), cards[0].rank, cards) for cards in alike]
        ranks = ranks_to_claim(state, self.rules.house)
        return [each for each in honest if each.rank in ranks] or [
            Claim(1, ranks[0], each.cards[:1]) for each in honest
        ]

    def _play(self, state: Cheat, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[Cheat, Hidden]:
        match move:
            case Claim() if hidden.waiting:
                raise Refusal("The last claim can still be called. Say cheat or pass.", public=True)
            case Claim():
                return self._claim(state, hidden, seat, move, tell)
            case Pass() if hidden.waiting:
                return self._pass(state, hidden, seat, move, tell)
            case Call():
                return self._check(self.rules.play(state, seat, move, tell), hidden, seat, tell)
            case Out() if not state.out:
                raise Refusal("I will say when someone is out.", public=True)
        return self.rules.play(state, seat, move, tell), hidden

    def _claim(self, state: Cheat, hidden: Hidden, seat: int, claim: Claim, tell: Tell) -> tuple[Cheat, Hidden]:
        state = self.rules.play(state, seat, claim, tell)
        cards = self._chosen(hidden.hands[seat], claim)
        if not is_honest(claim, cards):
            tell(ReallyLaid(seat, cards))
        if len(cards) > claim.count + MOST_UNNOTICED:
            state = self.rules.notice_wad(state, tell)
        hidden = hidden.laid(seat, cards).remembering(seat, cards)
        if not hidden.hands[seat]:
            state = self.rules.play(state, seat, Out(), tell)
        # People come first, so that a computer never takes their chance to call.
        others = sorted(self.rules.still_in(state, seat)[:-1], key=lambda other: other not in self.seats.people)
        return state, replace(hidden, waiting=tuple(others), face_down=len(cards))

    def _chosen(self, hand: Cards, claim: Claim) -> Cards:
        if claim.cards:
            return self.all_held(hand, claim.cards)
        alike = tuple(card for card in hand if card.rank is claim.rank)
        if len(alike) < claim.count:
            claimed = of_a_rank(claim.count, claim.rank)
            raise Refusal(f"You do not hold {claimed}. To cheat, name the real cards and add: as {claimed}.")
        return alike[: claim.count]

    def _pass(self, state: Cheat, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[Cheat, Hidden]:
        if seat not in hidden.waiting:
            raise Refusal("It is for the others to call or pass.", public=True)
        passing = (seat,) if isinstance(move, PassAlone) or seat not in self.seats.people else self.seats.people
        hidden = replace(hidden, waiting=tuple(each for each in hidden.waiting if each not in passing))
        if hidden.waiting:
            return state, hidden
        miscounted = hidden.face_down != state.claim.count
        state = replace(
            self.rules.play(state, seat, Pass(), tell),
            stood=self._tallied(state.stood, state.claimer, 1),
            miscounted=self._tallied(state.miscounted, state.claimer, miscounted),
        )
        return self._counted(state, hidden)

    def _tallied(self, tallies: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
        tallies = tallies or (0,) * len(self.seats)
        return changed(tallies, seat, tallies[seat] + more)

    def _check(self, state: Cheat, hidden: Hidden, accuser: int, tell: Tell) -> tuple[Cheat, Hidden]:
        honest = is_honest(state.claim, hidden.pile[-hidden.face_down :])
        loser = accuser if honest else state.claimer
        state = self.rules.play(state, accuser, Verdict(honest), tell)
        if not state.over:
            tell(TookPile(loser, hidden.pile))
        return self._counted(state, replace(hidden.moved(hidden.pile, "pile", hand_of(loser)), waiting=(), memory=()))

    def _counted(self, state: Cheat, hidden: Hidden) -> tuple[Cheat, Hidden]:
        return replace(state, counts=tuple(map(len, hidden.hands))), replace(hidden, face_down=0)
