"""How Snip Snap Snorum is spoken of, and how a cry becomes a card."""

from collections.abc import Sequence

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Sound
from accessible_cards.cards import Card
from accessible_cards.commands import Topic
from accessible_cards.english import capital
from accessible_cards.games.snip_snap_snorum import rules
from accessible_cards.games.snip_snap_snorum.rules import CRIES, SNORUM, Cry, Snorum
from accessible_cards.table.kit import bearings
from accessible_cards.table.kit.bearings import Bearing
from accessible_cards.table.kit.dialogue import Ask, Echo, Prompt, Refusal, offer
from accessible_cards.table.kit.events import Event
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Host
from accessible_cards.table.kit.offers import A_RANK, RANK, Offer, saying
from accessible_cards.table.kit.view import View

_LESSONS = ("", "The second alike costs one life.", "The third costs two.", "The fourth costs three.")


class FirstCard(c.SetTop):
    """It is of the new round, and not left over from the last."""


class SnorumHost(Host[Snorum]):
    EVERY_CARD_COUNTS = True

    def prompt(self, view: View[Snorum]) -> Prompt:
        state = view.state
        cries = saying(CRIES[state.matches + 1]) if state.pile and state.matches < SNORUM else ()
        return Prompt(
            self.call_on(view.turn),
            (*cries, self.a_card(A_RANK)),
            "Name any card. Matching the last one costs its player lives.",
            private=self.hand(view.hand, view.turn) if self.seats.dealt else "",
            for_a_learner=True,
        )

    def summary(self, state: Snorum) -> str:
        cry = f" That was a {CRIES[state.matches]}." if state.matches else ""
        return self.top(state) + cry

    @fact(Topic.TOP, put_right=(Offer("the top card is {rank}", (RANK,), "Set the top card"),))
    def top(self, state: Snorum) -> str:
        return "I missed the last card." if state.unheard else super().top(state)

    def bearings(self, state: Snorum) -> Sequence[Bearing]:
        return bearings.top_card(A_RANK), bearings.turn(self.seats)

    def reread(self, state: Snorum, correction: c.Correction) -> c.Said:
        if type(correction) is c.SetTop and state.just_dealt:
            raise Ask(offer("I have that round as over. Has the next begun?", c.Said(FirstCard(correction.card))))
        return c.Said(correction) if isinstance(correction, c.SetTop) else super().reread(state, correction)

    def headline(self, state: Snorum) -> str:
        top = capital(state.pile[-1].rank.word) if state.pile else ""
        return f"{capital(CRIES[state.matches])}!" if state.matches else top

    def shuffling(self, state: Snorum) -> str:
        if state.round > 1 and not state.pile:
            return "Only if that round had a snorum. If not, its cards go under the pack."
        return (
            "Yes, after this round: it has had a snorum."
            if state.had_snorum
            else "No, only after a round with a snorum."
        )

    def announce(self, event: Event) -> Announcement | None:
        match event:
            case rules.Laid(seat, card, matches):
                cry = f"{capital(CRIES[matches])}!" if matches else ""
                return self.laying(seat, card, cry, self.cue(Sound.LAY, seat), _LESSONS[matches])
            case rules.RoundOver(had_snorum) if not self.seats.dealt:
                return Announcement("Shuffle the pack." if had_snorum else "No shuffle.")
        return super().announce(event)

    def settle(self, view: View[Snorum], heard: Heard) -> c.Command:
        state, move = view.state, heard.move
        if not isinstance(move, Cry):
            return move
        if move.matches == state.cry and (not move.card or self._just_laid(state, move.card)):
            raise Echo(f"Yes, {CRIES[state.cry]}.")
        if move.card:
            return c.Lay(move.card)
        self.rules.expect_turn(state, heard.seat)
        if not state.pile or state.unheard or state.matches == SNORUM:
            raise Refusal("There is no card to match. Name the card.", public=True)
        rank = state.pile[-1].rank
        if move.matches != state.matches + 1:
            raise Refusal(f"Another {rank.word} would be {CRIES[state.matches + 1]}. Name the card.", public=True)
        return c.Lay(Card(rank))

    def _just_laid(self, state: Snorum, card: Card) -> bool:
        """A round's last card has left the pile by now, but no first card could have a cry."""
        return not self.seats.dealt and (not state.pile or state.pile[-1].could_be(card))
