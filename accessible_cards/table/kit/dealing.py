"""Hidden hands, as a layer on top of the rules: it deals, checks that a card is held, and supplies the
facts that a family would say aloud.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar, Generic

from accessible_cards.cards import PACK, Card, Cards, without
from accessible_cards.commands import CannotGo, Command, Lay, Move
from accessible_cards.english import a_rank
from accessible_cards.table.kit.dialogue import Ask, Echo, Refusal
from accessible_cards.table.kit.events import CutForDeal, HandDealt, Shuffled, Tell, ignore
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.rules import Rules, S
from accessible_cards.table.kit.zones import Hidden, hand_of


class Dealing(ABC, Generic[S]):
    HAND_SIZE: ClassVar[int] = 0
    SHUFFLES_EACH_ROUND: ClassVar[bool] = True

    def __init__(self, rules: Rules[S], seed: int) -> None:
        self.rules = rules
        self.seats = rules.seats
        self.seed = seed

    @abstractmethod
    def _play(self, state: S, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[S, Hidden]: ...

    def full_pack(self) -> Cards:
        return PACK

    def begin(self, tell: Tell, dealer: int | None = None) -> Position[S]:
        if dealer is None:
            dealer = self.cut(range(len(self.seats)), "first", tell) if len(self.seats) > 1 else 0
        state = self.rules.start(dealer, tell)
        return Position(*self._deal(state, self.shuffled(self._seated(Hidden().put(pack=self.full_pack()))), tell))

    def _seated(self, hidden: Hidden) -> Hidden:
        for seat in range(len(hidden.hands), len(self.seats)):
            hidden = hidden.holding(seat, ())
        return hidden

    def play(self, state: S, hidden: Hidden, seat: int, move: Move, tell: Tell) -> Position[S]:
        return self._dealt_on(state, *self._play(state, hidden, seat, move, tell), tell)

    def without(self, state: S, hidden: Hidden, seat: int, tell: Tell) -> Position[S]:
        """The hand of someone who has left goes under the pack."""
        waiting = tuple(each for each in hidden.waiting if each != seat)
        hidden = replace(hidden.moved(hidden.hands[seat], hand_of(seat), "pack"), waiting=waiting)
        return self._dealt_on(state, self.rules.without(state, seat, tell), hidden, tell)

    def afresh(self, state: S, hidden: Hidden, tell: Tell) -> Position[S]:
        """Every card is gathered, shuffled and dealt again."""
        tell(Shuffled())
        return Position(*self._deal(state, self.shuffled(self.under_the_pack(state, self._seated(hidden))), tell))

    def _dealt_on(self, state: S, after: S, hidden: Hidden, tell: Tell) -> Position[S]:
        if after.round != state.round:
            after, hidden = self._deal(after, self._gather(state, hidden, tell), tell)
        return Position(after, hidden)

    def automatic(self, state: S, hidden: Hidden) -> Move | None:
        return self.rules.automatic(state)

    def closes_chance(self, state: S, seat: int, move: Command) -> bool:
        """Whether this move, made while others may still call, means that its player lets the chance go."""
        return False

    def gives_away(self, before: Hidden, after: Hidden, seat: int) -> bool:
        """Whether this seat learnt anything by a move."""
        saw = Counter(after.known_to(seat)) - Counter(before.known_to(seat))
        drew = after.pack[: len(before.pack)] != before.pack
        return bool(saw or drew or (before.face_down and not after.face_down))

    def late_calls(self, state: S, seat: int) -> tuple[Move, ...]:
        """What another person may still say before this seat moves."""
        return ()

    def moves(self, state: S, hidden: Hidden, seat: int) -> tuple[Move, ...]:
        """Found by trying them, so that "may I?" and "do it" cannot disagree."""
        candidates = () if state.stopped else self._candidates(state, hidden, seat)
        return tuple(move for move in candidates if self._allows(state, hidden, seat, move))

    def _candidates(self, state: S, hidden: Hidden, seat: int) -> Iterable[Move]:
        return (*(Lay(card) for card in sorted(hidden.hands[seat])), CannotGo())

    def _allows(self, state: S, hidden: Hidden, seat: int, move: Move) -> bool:
        try:
            self._play(state, hidden, seat, move, ignore)
        except (Refusal, Ask, Echo):
            return False
        return True

    def held(self, hand: Cards, card: Card) -> Card:
        for each in hand:
            if each.could_be(card):
                return each
        raise Refusal(f"You do not hold {f'the {card.words}' if card.suit else a_rank(card.rank)}.")

    def all_held(self, hand: Cards, cards: Cards) -> Cards:
        """Cards named with their suits are found first, so that a bare rank never takes one of them."""
        found: Cards = ()
        for card in sorted(cards, key=lambda card: not card.suit):
            left = without(hand, found)
            if any(each.could_be(card) for each in hand) and not any(each.could_be(card) for each in left):
                raise Refusal(f"You do not hold another {card.words}.")
            found += (self.held(left, card),)
        return found

    def expect_stuck(self, state: S, hand: Cards, seat: int) -> None:
        """Refuse "can't go" from a hand with a card that the rules would take."""
        for card in hand:
            try:
                self.rules.play(state, seat, Lay(card), ignore)
            except Refusal:
                continue
            raise Refusal("You have a card that goes.")

    def cut(self, seats: Sequence[int], occasion: object, tell: Tell) -> int:
        """Lowest card deals. Those tied for lowest cut again."""
        random = Random(f"{self.seed} cut {occasion}")
        while True:
            cards = dict(zip(seats, random.sample(PACK, len(seats)), strict=True))
            lowest = min(card.rank for card in cards.values())
            seats = [seat for seat, card in cards.items() if card.rank is lowest]
            if len(seats) == 1:
                tell(CutForDeal(seats[0], cards[seats[0]]))
                return seats[0]

    def shuffled(self, hidden: Hidden) -> Hidden:
        """The order depends only on the seed and the number of shuffles, so undo keeps the shuffle."""
        pack = sorted(hidden.pack)
        Random(f"{self.seed} shuffle {hidden.shuffles}").shuffle(pack)
        return replace(hidden.put(pack=tuple(pack)), shuffles=hidden.shuffles + 1, followed=())

    def _gather(self, ended: S, hidden: Hidden, tell: Tell) -> Hidden:
        hidden = self.under_the_pack(ended, hidden)
        return self.shuffled(hidden) if self.SHUFFLES_EACH_ROUND else hidden

    def under_the_pack(self, ended: S, hidden: Hidden) -> Hidden:
        """The pile, then the hands from the dealer's left, then any other zone."""
        first = ("pack", "pile", *map(hand_of, self.seats.left_of(ended.dealer)))
        pack = tuple(card for name in dict.fromkeys((*first, *hidden.zones)) for card in hidden[name])
        unseen = pack[len(hidden.pack + hidden.pile) :]
        followed = dict.fromkeys(card for card in hidden.followed + hidden.pile if card not in unseen)
        zones = {name: replace(zone, cards=(), covered=0) for name, zone in hidden.zones.items()}
        return Hidden(zones=zones, shuffles=hidden.shuffles, followed=tuple(followed)).put(pack=pack)

    def _deal(self, state: S, hidden: Hidden, tell: Tell) -> tuple[S, Hidden]:
        order = self.rules.still_in(state, state.dealer)
        dealt = self._cards_to_deal(len(order))
        for place, seat in enumerate(order):
            hidden = hidden.holding(seat, hidden.pack[place : dealt : len(order)])
            tell(HandDealt(seat, hidden.hands[seat]))
        return state, hidden.put(pack=hidden.pack[dealt:])

    def _cards_to_deal(self, players: int) -> int:
        return self.HAND_SIZE * players
