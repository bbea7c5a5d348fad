"""What can be asked in a game of melds. A hand is always read as its melds, and then what is left over."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards, Rank, Suit
from accessible_cards.commands import Topic
from accessible_cards.english import a_rank, capital, card_names, counted, grouped_by_suit
from accessible_cards.kits.melds.arranging import arrange, pips
from accessible_cards.kits.melds.reading import HAND, Hand
from accessible_cards.kits.melds.rules import M, MeldRules, left_by
from accessible_cards.kits.melds.state import Discard, Finish
from accessible_cards.kits.melds.words import by_ranks, expect_countable, left_over, melds_in, read_out
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import ABOUT_CARDS, Host
from accessible_cards.table.kit.view import View

NOT_FOLLOWED = "You hold real cards, and I do not follow the turns."


class MeldAnswers(Host[M]):
    SUITS_MATTER = True
    rules: MeldRules[M]

    @abstractmethod
    def _about_the_round(self, state: M) -> str: ...

    def options(self, moves: Sequence[c.Move]) -> str:
        if not any(isinstance(move, Discard | Finish) for move in moves):
            return super().options(moves)
        ending = next((move for move in moves if isinstance(move, Finish)), None)
        return f"Name a card to discard{f', or say {ending.WORDS}' if ending else ''}."

    def what_can_be_done(self, view: View[M]) -> str:
        if not view.state.drawn:
            return self.rules.what_to_do(view.state)
        but = f" but the {view.state.must_keep.words}" if view.state.must_keep else ""
        return f"You can discard any card{but}. {self._left_over(view)}"

    def can_finish(self, view: View[M], rule: str) -> str:
        mine = view.state.drawn and view.turn == view.seat
        if mine and any(isinstance(move, Finish) for move in view.moves):
            return f"Yes. {self.prompt(view).private}"
        least = min(left_by(view.state, view.hand).values()) if mine else arrange(view.hand, view.state.wild).points
        return f"Not now. {rule} You {'would have' if mine else 'have'} {least or 'nothing'} left over."

    def hand(self, cards: Cards, seat: int) -> str:
        return self._read(cards, self.wild_when_dealt(cards), seat)

    def wild_when_dealt(self, cards: Cards) -> Rank | None:
        return None

    def holding(self, view: View[M]) -> str:
        return self._read(view.hand, view.state.wild, view.seat)

    def _read(self, cards: Cards, wild: Rank | None, seat: int) -> str:
        if not cards:
            return super().hand(cards, seat)
        return f"You hold {len(cards)} cards. {read_out(arrange(cards, wild), wild, self.order_for(seat), suits=True)}"

    @fact("my melds", "(what are|read|tell me) my melds", "what melds (have I got|do I have)", "melds", private=True)
    def melds(self, view: View[M]) -> str:
        return melds_in(arrange(view.hand, view.state.wild), suits=True) or "You have no melds yet."

    @fact(
        "what's left over",
        "what (is|have I|have I got|do I have) left over",
        "[what's|what is] [my] (deadwood|leftovers|left overs)",
        "how much (is|have I|have I got|do I have) left [over]",
        "left over",
        private=True,
    )
    def left_over(self, view: View[M]) -> str:
        if not (view.state.drawn and view.turn == view.seat):
            return self._left_over(view)
        least = min(left_by(view.state, view.hand).values())
        return f"{self._left_over(view)} The best discard leaves {least or 'nothing'}."

    @fact("my {suit}", "(what are|read) my {suit}", "(what|which|how many) {suit} (do I have|have I got)", private=True)
    def of_a_suit(self, view: View[M], suit: Suit) -> str:
        cards = [card for card in view.hand if card.suit is suit]
        return f"{grouped_by_suit(cards)}." if cards else f"You have no {suit.word}."

    @fact("what did I draw", "what did I (just draw|pick up|take|get)", "(what's|what was) my new card", private=True)
    def last_drawn(self, view: View[M]) -> str:
        return (
            f"Your latest card was the {view.remembered[0].words}." if view.remembered else "You have had no card yet."
        )

    @fact("what did {seat} draw", "did {seat} (draw|take it|take that|take my card|take the discard)")
    def last_pick(self, state: M, seat: int) -> str:
        if seat not in (picks := dict(state.picks)):
            return f"{self.seats.does(seat, 'has')} had no card yet." if self.seats.dealt else NOT_FOLLOWED
        card = picks[seat]
        return f"{self.seats.subject(seat)} {f'took the {card.words}' if card else 'drew from the stock'}."

    @fact("last hand", "(read|what was|what were) the last (hand|hands)", "what did {seat} (have|hold)")
    def last_hand(self, state: M, seat: int | None = None) -> str:
        if not (state.last and any(state.last.shown)):
            return "No hand has been laid down yet." if self.seats.dealt else "No cards were named for the last hand."
        return self._hands_down(
            replace(state, ended_by=state.last.by, shown=state.last.shown, wild=state.last.wild), seat
        )

    def working(self, before: M, after: M) -> str:
        return self.last_hand(after) if self.seats.dealt else ""

    def _left_over(self, view: View[M]) -> str:
        return left_over(arrange(view.hand, view.state.wild), view.state.wild, self.order_for(view.seat))

    @fact("what's wild", "(what is|what are|which cards are|which card is|what's the) wild [card|cards]", "wild card")
    def wild(self, state: M) -> str:
        return f"{capital(state.wild.plural)} are wild." if state.wild else "Nothing is wild in this game."

    @fact(
        "what's been taken",
        "what (has|cards have) been (taken|picked up)",
        "who took what",
        "what (did|has) {seat} (take|taken|pick up|picked up)",
    )
    def taken(self, state: M, seat: int | None = None) -> str:
        if not self.seats.dealt:
            return NOT_FOLLOWED
        seats = self.rules.everyone_in(state) if seat is None else (seat,)
        held = (
            f"{self.seats.subject(each)} took: {by_ranks(state.taken[each])}." for each in seats if state.taken[each]
        )
        who = "Nobody holds a" if seat is None else f"{self.seats.does(seat, 'holds')} no"
        return " ".join(held) or f"{who} card that was taken face up."

    @fact("count {hand}", "(count up|add up|what's left over in|how much is) {hand}", slots=HAND)
    def count(self, state: M, hand: Hand) -> str:
        if hand.size > state.size + 1:
            return f"That is {counted(hand.size, 'card')}, and a hand has {state.size}."
        try:
            expect_countable(cards := hand.cards_with(state.wild), state.wild, state.packs)
        except ValueError as error:
            return str(error)
        return read_out(arrange(cards, state.wild), state.wild)

    @fact(Topic.TOTAL)
    def summary(self, state: M) -> str:
        playing = self.seats.dealt and not (state.to_tally or state.settled or state.over)
        so_far = f"{self.seats.owning(state.turn, 'hand')} so far: {card_names(state.named)}." if state.named else ""
        return f"{self.top(state) if playing else ''} {self._about_the_round(state)} {so_far}".strip()

    def top(self, state: M) -> str:
        if not self.seats.dealt:
            return NOT_FOLLOWED
        return f"The {state.pile[-1].words} is face up." if state.pile else "No card is face up."

    @fact(Topic.LAID, put_right=ABOUT_CARDS[::2])
    def laid(self, state: M) -> str:
        if any(state.shown):
            return self._hands_down(state)
        return f"Discards, latest first: {card_names(reversed(state.pile))}." if state.pile else self.top(state)

    def _hands_down(self, state: M, only: int | None = None) -> str:
        seats = [seat for seat, cards in enumerate(state.shown) if cards]
        wanted = [seat for seat in seats if seat == only] or seats
        hands = {seat: self.rules.arranged(state, seat, state.shown[seat]) for seat in wanted}
        return " ".join(self._hand_shown(seat, read_out(hand)) for seat, hand in hands.items())

    def _hand_shown(self, seat: int, words: str) -> str:
        return f"{self.seats.owning(seat, 'hand')}. {words}"

    @fact(Topic.COUNTS)
    def counts(self, state: M) -> str:
        if not self.seats.dealt:
            return f"{state.size} cards each."
        more = f", and {self.seats.name(state.turn)} {self.seats.agree(state.turn, 'has')} one to discard" * state.drawn
        return f"{state.size} cards each{more}. {capital(counted(state.stock, 'card'))} in the stock."

    @fact(Topic.DIRECTION)
    def direction(self, state: M) -> str:
        return super().direction(state)

    def nobodys_turn(self, state: M) -> str:
        return f"I do not follow the turns. {self.seats.does(state.turn, 'goes')} first in this round."

    def suit(self, state: M) -> str:
        return "There is no suit to follow. A run must be all of one suit."

    def owed(self, state: M) -> str:
        return "One card a turn: take the face-up card, or draw."

    def about_rank(self, rank: Rank) -> str:
        low = " It is low, so it runs with the two, and not the king." * (rank is Rank.ACE)
        return f"{capital(a_rank(rank))} that is left over counts {pips(Card(rank))}.{low}"

    def standing(self, state: M, seat: int) -> str:
        return counted(state.scores[seat], "point")
