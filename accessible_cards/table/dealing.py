"""Hidden hands, as a layer on top of the rules: it deals, checks that a card is held, and supplies the
facts that a family would say aloud. Every card is always in exactly one place in `Hidden`.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Generic

from accessible_cards.cards import PACK, Card, Cards, without
from accessible_cards.commands import CannotGo, Command, Lay, Move
from accessible_cards.english import a_rank
from accessible_cards.table.dialogue import Ask, Echo, Refusal
from accessible_cards.table.events import CutForDeal, HandDealt, Shuffled, Tell, ignore
from accessible_cards.table.rules import Rules, S, changed


@dataclass(frozen=True, kw_only=True)
class Hidden:
    """The field names are the save format. New fields need defaults."""

    hands: tuple[Cards, ...]
    pack: Cards
    """The next card to be drawn comes first."""
    pile: Cards = ()
    aside: Cards = ()
    """Face down and out of play for now."""
    shuffles: int = 0
    waiting: tuple[int, ...] = ()
    """Seats with a chance to speak before play goes on."""
    followed: Cards = ()
    """Cards that went face up into an unshuffled pack, so that anyone attentive knows where they are."""
    memory: tuple[Cards, ...] = ()
    """For each seat, cards that it alone saw leave its hand."""
    face_down: int = 0
    """How many cards of the pile were laid last, where that is a secret."""

    def holding(self, seat: int, cards: Iterable[Card]) -> "Hidden":
        return replace(self, hands=changed(self.hands, seat, tuple(cards)))

    def laid(self, seat: int, cards: Cards) -> "Hidden":
        hands = changed(self.hands, seat, without(self.hands[seat], cards))
        return replace(self, hands=hands, pile=self.pile + cards)

    def drawn(self, seat: int, count: int) -> "Hidden":
        hands = changed(self.hands, seat, self.hands[seat] + self.pack[:count])
        return replace(self, hands=hands, pack=self.pack[count:])

    def remembering(self, seat: int, cards: Cards) -> "Hidden":
        memory = self.memory or ((),) * len(self.hands)
        return replace(self, memory=changed(memory, seat, memory[seat] + cards))


@dataclass(frozen=True)
class Position(Generic[S]):
    state: S
    hidden: Hidden | None = None
    """None with real cards."""

    @property
    def turn(self) -> int:
        return self.hidden.waiting[0] if self.hidden and self.hidden.waiting else self.state.turn

    def as_played_by(self, seat: int) -> "Position[S]":
        """Seats that are waited for may act in any order."""
        if not self.hidden or seat not in self.hidden.waiting[1:]:
            return self
        others = (each for each in self.hidden.waiting if each != seat)
        return Position(self.state, replace(self.hidden, waiting=(seat, *others)))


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
        dealer = self.cut(range(len(self.seats)), "first", tell) if dealer is None else dealer
        state = self.rules.start(dealer, tell)
        hidden = self.shuffled(Hidden(hands=((),) * len(self.seats), pack=self.full_pack()))
        return Position(*self._deal(state, hidden, tell))

    def play(self, state: S, hidden: Hidden, seat: int, move: Move, tell: Tell) -> Position[S]:
        return self._dealt_on(state, *self._play(state, hidden, seat, move, tell), tell)

    def without(self, state: S, hidden: Hidden, seat: int, tell: Tell) -> Position[S]:
        """The hand of someone who has left goes under the pack."""
        waiting = tuple(each for each in hidden.waiting if each != seat)
        hidden = replace(hidden.holding(seat, ()), pack=hidden.pack + hidden.hands[seat], waiting=waiting)
        return self._dealt_on(state, self.rules.without(state, seat, tell), hidden, tell)

    def afresh(self, state: S, hidden: Hidden, tell: Tell) -> Position[S]:
        """Every card is gathered, shuffled and dealt again."""
        hands = hidden.hands + ((),) * (len(self.seats) - len(hidden.hands))
        tell(Shuffled())
        return Position(
            *self._deal(state, self.shuffled(self.under_the_pack(state, replace(hidden, hands=hands))), tell)
        )

    def _dealt_on(self, state: S, after: S, hidden: Hidden, tell: Tell) -> Position[S]:
        if after.round != state.round:
            after, hidden = self._deal(after, self._gather(state, hidden, tell), tell)
        return Position(after, hidden)

    def automatic(self, state: S, hidden: Hidden) -> Move | None:
        return self.rules.automatic(state)

    def closes_chance(self, state: S, seat: int, move: Command) -> bool:
        """Whether this move, made while others may still call, means that its player lets the chance go."""
        return False

    def gives_away(self, before: Hidden, after: Hidden) -> bool:
        """Whether the player of this move learnt anything by it."""
        took = any(Counter(now) - Counter(was) for was, now in zip(before.hands, after.hands, strict=False))
        drew = after.pack[: len(before.pack)] != before.pack
        return took or drew or bool(before.face_down and not after.face_down)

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
        return replace(hidden, pack=tuple(pack), shuffles=hidden.shuffles + 1, followed=())

    def _gather(self, ended: S, hidden: Hidden, tell: Tell) -> Hidden:
        hidden = self.under_the_pack(ended, hidden)
        return self.shuffled(hidden) if self.SHUFFLES_EACH_ROUND else hidden

    def under_the_pack(self, ended: S, hidden: Hidden) -> Hidden:
        """The pile and then the hands, from the dealer's left."""
        unseen = tuple(card for seat in self.seats.left_of(ended.dealer) for card in hidden.hands[seat])
        unseen += hidden.aside
        followed = dict.fromkeys(card for card in hidden.followed + hidden.pile if card not in unseen)
        return Hidden(
            hands=((),) * len(self.seats),
            pack=hidden.pack + hidden.pile + unseen,
            shuffles=hidden.shuffles,
            followed=tuple(followed),
        )

    def _deal(self, state: S, hidden: Hidden, tell: Tell) -> tuple[S, Hidden]:
        order = self.rules.still_in(state, state.dealer)
        dealt = self._cards_to_deal(len(order))
        for place, seat in enumerate(order):
            hidden = hidden.holding(seat, hidden.pack[place : dealt : len(order)])
            tell(HandDealt(seat, hidden.hands[seat]))
        return state, replace(hidden, pack=hidden.pack[dealt:])

    def _cards_to_deal(self, players: int) -> int:
        return self.HAND_SIZE * players
