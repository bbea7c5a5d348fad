"""How 99 is spoken of, and how a called total becomes a card."""

from collections.abc import Sequence

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Sound
from accessible_cards.cards import Card, Rank
from accessible_cards.commands import Topic
from accessible_cards.english import a_rank, capital, figure, listed
from accessible_cards.games.ninety_nine import rules
from accessible_cards.games.ninety_nine.referee import LayUnnamed, Reverse, SetDirection, TotalCalled, named_cards
from accessible_cards.games.ninety_nine.rules import LIMIT, NinetyNine, total_after
from accessible_cards.kits.totals import called_total, no_card_makes, which_rank
from accessible_cards.table.kit import bearings
from accessible_cards.table.kit.bearings import Bearing
from accessible_cards.table.kit.dialogue import Ask, Echo, Prompt, Refusal, offer
from accessible_cards.table.kit.events import Event
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import THEIR_TURN, Heard, Host
from accessible_cards.table.kit.offers import A_RANK, Offer, saying
from accessible_cards.table.kit.view import View
from accessible_cards.table.kit.zones import Shown, laid_out

_LESSONS = {
    Rank.THREE: "A three leaves the total alone.",
    Rank.FOUR: "A four leaves the total alone and turns play round.",
    Rank.NINE: "A nine always makes 99.",
    Rank.TEN: "A ten takes ten off.",
}


class NinetyNineHost(Host[NinetyNine]):
    def prompt(self, view: View[NinetyNine]) -> Prompt:
        return Prompt(
            self.call_on(view.turn),
            (*saying("can't go"), self.a_card(A_RANK)),
            "Name a card that keeps the total to 99 or less, or say can't go.",
            space="can't go",
            private=self.hand(view.hand, view.turn) if self.seats.dealt else "",
        )

    def summary(self, state: NinetyNine) -> str:
        return f"The total is {figure(state.total)}."

    def way_round(self, state: NinetyNine) -> str:
        if len(self.rules.still_in(state, 0)) < 3:
            return ""
        return "Play goes clockwise." if state.clockwise else "Play is reversed, so anticlockwise."

    def reversal(self, state: NinetyNine) -> c.Correction | None:
        return SetDirection(not state.clockwise) if self.way_round(state) else None

    def recap(self, state: NinetyNine) -> str:
        return f"{self.summary(state)} {'' if state.clockwise else self.way_round(state)}".strip()

    def bearings(self, state: NinetyNine) -> Sequence[Bearing]:
        return bearings.total(), bearings.turn(self.seats)

    def face_up(self, state: NinetyNine) -> tuple[Shown, ...]:
        return (laid_out("pile", named_cards(state), "laid" if state.clockwise else "laid, play reversed"),)

    def top(self, state: NinetyNine) -> str:
        unnamed = len(state.pile) - 1 in state.guesses
        return f"Only the total was called. {self.summary(state)}" if unnamed else super().top(state)

    @fact(Topic.DIRECTION, put_right=(THEIR_TURN, Offer("we're going the other way", label="Going the other way")))
    def direction(self, state: NinetyNine) -> str:
        return (
            super().direction(state) if state.clockwise else f"Reversed, so anticlockwise: {self.order_of_play(state)}."
        )

    def owed(self, state: NinetyNine) -> str:
        return "Draw one card after each that you lay."

    def laid(self, state: NinetyNine) -> str:
        names = ("a card" if n in state.guesses else card.rank.word for n, card in enumerate(state.pile))
        return f"Laid so far: {', '.join(names)}." if state.guesses else super().laid(state)

    def needs(self, state: NinetyNine, seat: int) -> str:
        return f"{self.summary(state)} There is room for {LIMIT - state.total} more."

    def shuffling(self, state: NinetyNine) -> str:
        return "No, only before the game. Used cards go under the pack."

    def about_rank(self, rank: Rank) -> str:
        if rank is Rank.FOUR:
            return "A four leaves the total alone, and reverses the direction of play."
        return _LESSONS.get(rank, f"{capital(a_rank(rank))} adds {min(rank, 10)}.")

    def working(self, before: NinetyNine, after: NinetyNine) -> str:
        if not after.pile or after.laid != before.laid + 1 or len(after.pile) - 1 in after.guesses:
            return ""
        return (
            f"It was {figure(before.total)}. {self.about_rank(after.pile[-1].rank)} That makes {figure(after.total)}."
        )

    def announce(self, event: Event) -> Announcement | None:
        match event:
            case rules.Laid(seat, card, total, reverses):
                then = capital(f"{figure(total)}.{' Reverse.' if reverses else ''}")
                return self.laying(
                    seat, card, then, self.cue(Sound.TOTAL, seat, total / LIMIT), _LESSONS.get(card.rank, "")
                )
            case TotalCalled(seat, total):
                return Announcement(f"{capital(figure(total))}.", cue=self.cue(Sound.TOTAL, seat, total / LIMIT))
            case rules.Stuck(seat):
                return Announcement(f"{self.seats.subject(seat)} can't go.", "") if self.seats.dealt else None
            case rules.PileTurnedOver():
                dealt = self.seats.dealt
                return Announcement("The pile is turned over to make the pack." if dealt else "Turn the pile over.", "")
        return super().announce(event)

    def settle(self, view: View[NinetyNine], heard: Heard) -> c.Command:
        if isinstance(heard.move, Reverse):
            return self._reverse(view.state, heard.seat)
        total = called_total(heard, self.rules.house)
        if isinstance(heard.move, rules.Adds):
            total = c.Number(view.state.total + heard.move.number)
        if total is None:
            return heard.move
        state = view.state
        if total.value == -10 and self.rules.house["below-zero"] == "no":
            return c.Lay(Card(Rank.TEN))
        if total.points is not None and 0 < total.points <= 10:
            # There are no points in 99, so in "twenty-three, five" the five is the card.
            return c.Lay(Card(Rank(total.points)), total.value)
        if total.value == state.total and self.rules.house["calls"] == "cards" and state.total > 10:
            raise Echo(f"Yes, {state.total}.")
        self.rules.expect_turn(state, heard.seat)
        if total.value > LIMIT:
            raise Refusal(f"The total cannot pass 99. It is {figure(state.total)}.", public=True)
        ranks = [rank for rank in Rank if total_after(state.total, rank, self.rules.house) == total.value]
        if self.seats.dealt:
            held = {card.rank for card in view.hand}
            ranks = [rank for rank in ranks if rank in held]
        if not ranks:
            raise no_card_makes(total.value, self.rules, state)
        if len(ranks) == 1:
            return c.Lay(Card(ranks[0]))
        if Rank.FOUR in ranks or (self.seats.dealt and Rank.NINE in ranks):
            question = f"{capital(listed(map(a_rank, ranks), 'or'))}?"
            raise which_rank(question, ranks, heard.seat, dealt=self.seats.dealt)
        return c.Lay(Card(ranks[-1])) if self.seats.dealt else LayUnnamed(Card(ranks[-1]), total.value)

    def _reverse(self, state: NinetyNine, seat: int) -> c.Command:
        """Straight after a four it may be only a remark on that one."""
        four = c.Lay(Card(Rank.FOUR))
        if state.pile and state.pile[-1].rank is Rank.FOUR and not self.seats.dealt and seat == state.turn:
            raise Ask(offer("I have one four. Is this another?", c.Said(four, seat)))
        return four
