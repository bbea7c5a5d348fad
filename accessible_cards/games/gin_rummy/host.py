"""How Gin Rummy is spoken of."""

from collections.abc import Mapping
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Sound, Urgency
from accessible_cards.cards import Card
from accessible_cards.english import capital, counted
from accessible_cards.games.gin_rummy import rules as r
from accessible_cards.games.gin_rummy.referee import GinReferee
from accessible_cards.games.gin_rummy.rules import BONUS, MOST_TO_KNOCK, Gin, GinRules, Knock, Knocks
from accessible_cards.kits.melds.arranging import pips
from accessible_cards.kits.melds.host import MeldHost
from accessible_cards.kits.melds.rules import left_by
from accessible_cards.kits.melds.state import Discard
from accessible_cards.table.kit.dialogue import Answers, Ask, Awaited, Prompt, Question, Refusal
from accessible_cards.table.kit.events import Event
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Settled
from accessible_cards.table.kit.offers import NUMBER, Kind, Offer, one_of, saying
from accessible_cards.table.kit.view import View

_KNOCK_KEYS = "When someone knocks, type what they have left over, or 0 for gin, and press {choose}."


class GinHost(MeldHost[Gin]):
    rules: GinRules

    def _refereeing(self, state: Gin) -> Prompt:
        who = one_of(Kind.SEAT, self.seats.names, "Who knocked?")
        knocks = Offer("{seat} knocks with {number}", (NUMBER, who), keys=_KNOCK_KEYS)
        offers = (*self.for_each(state, "gin"), *saying("nobody knocked"), knocks)
        return Prompt(
            "Tell me when someone knocks.", offers, GinReferee(self.rules).awaited(state), waits_for=Awaited.ANYONE
        )

    def _drawing(self, view: View[Gin]) -> Prompt:
        state, prompt = view.state, super()._drawing(view)
        if state.first_card_on_offer:
            text = self.to(view.turn, f"take the {state.pile[-1].rank.word}, or pass?")
            return replace(prompt, text=text, offers=saying("pass", "take"), space="pass", yes_and_no=("take", "pass"))
        return (
            prompt if state.begun else Prompt(self.to(view.turn, "draw a card."), saying("draw"), prompt.help, "draw")
        )

    def _discarding(self, view: View[Gin], left_over: Mapping[Card, int]) -> Prompt:
        card, points = next(iter(left_over.items()))
        can = f"knock with {points}" if points else "go gin"
        news = f"You can {can}, by discarding the {card.words}." if points <= MOST_TO_KNOCK else ""
        how = f"Name a card to discard. With {MOST_TO_KNOCK} or less left over, you may say knock."
        return self.discard_prompt(view, "knock", how, news)

    @fact("can I knock", "(can|could|may) I (knock|go gin) [yet|now]", private=True)
    def can_knock(self, view: View[Gin]) -> str:
        return self.can_finish(view, f"You knock as you discard, with {MOST_TO_KNOCK} or less.")

    @fact("who knocked", "who (went|has|had) gin")
    def who_knocked(self, state: Gin) -> str:
        if state.ended_by is None:
            return "Nobody has knocked in this hand."
        return self._knock(state.ended_by, state.knocked_with, "has knocked", "has gone")

    def working(self, before: Gin, after: Gin) -> str:
        if not (self.seats.dealt and after.last):
            return super().working(before, after)
        knocker, shown, _ = after.last
        past = replace(after, ended_by=knocker, shown=shown)
        knock, held = (self.rules.arranged(past, seat, shown[seat]).points for seat in (knocker, 1 - knocker))
        return f"{self.last_hand(after)} {_the_sum(knock, held)}"

    def _counting(self, state: Gin) -> Prompt:
        prompt = super()._counting(state)
        laid_off = prompt.text.replace("?", ", after laying off?")
        return replace(prompt, text=laid_off) if state.knocked_with and not state.named else prompt

    def _about_the_round(self, state: Gin) -> str:
        if state.to_tally:
            return self.who_knocked(state)
        if state.settled or state.over:
            return self.scores(state)
        return f"{capital(counted(state.stock, 'card'))} in the stock." if self.seats.dealt else self.dealer(state)

    def _knock(self, seat: int, points: int, knocks: str = "knocks", goes: str = "goes") -> str:
        return f"{self.seats.does(seat, knocks)} with {points}." if points else f"{self.seats.does(seat, goes)} gin!"

    def headline(self, state: Gin) -> str:
        if state.ended_by is not None:
            return f"Knock: {state.knocked_with}" if state.knocked_with else "Gin"
        return f"Stock {state.stock}" if self.seats.dealt else f"{self.seats.names[state.dealer]} deals"

    def announce(self, event: Event) -> Announcement | None:
        match event:
            case r.Passed(seat):
                return Announcement(f"{self.seats.does(seat, 'passes')}.")
            case r.Knocked(seat, points):
                return self.news(self._knock(seat, points), seat, Sound.CALL)
            case r.StockLow(draws):
                return Announcement(f"{capital(counted(draws, 'more draw'))}." if draws else "That was the last draw.")
            case r.RanOut():
                return Announcement("The stock is down to two cards, so nobody scores.", urgency=Urgency.VITAL)
            case r.HandScored():
                return self._scoring(event)
        return super().announce(event)

    def _scoring(self, event: r.HandScored) -> Announcement:
        seats, why = self.seats, _the_sum(event.knocked_with, event.held)
        if event.seat != event.knocker:
            why = f"{seats.does(event.seat, 'undercuts')}! {why}"
        making = "" if event.score == event.points else f", making {event.score}"
        return self.news(f"{why} {seats.does(event.seat, 'scores')} {event.points}{making}.", event.seat, Sound.PEG)

    def settle(self, view: View[Gin], heard: Heard) -> Settled:
        move, dealt_turn = heard.move, self.seats.dealt and view.state.drawn and heard.seat == view.turn
        if dealt_turn and isinstance(move, Knocks):
            heard = replace(heard, moves=[self._as_a_discard(view, move)])
        settled = super().settle(view, heard)
        # Nobody who picks the card that makes gin means to play on.
        if (
            isinstance(move, c.Lay)
            and isinstance(settled, Discard)
            and dealt_turn
            and left_by(view.state, view.hand).get(settled.card) == 0
        ):
            return Knock(settled.card)
        return settled

    def _as_a_discard(self, view: View[Gin], knocks: Knocks) -> Knock:
        """In "knock with four" the four is what is left over, and in "knock with the four" it is the discard."""
        cards = [card for card, points in left_by(view.state, view.hand).items() if knocks.points in (None, points)]
        if knocks.cards or not cards:
            least = min(left_by(view.state, view.hand).values())
            raise Refusal(f"The least that you can leave is {least}. Say knock, with or without a card to discard.")
        return Knock(cards[0])

    def _refereed(self, state: Gin, heard: Heard) -> Settled:
        move = heard.move
        if isinstance(move, r.GoGin):
            return self.whose(state, heard, Knocks(points=0), "Who went gin?")
        if isinstance(move, Knock) and move.card and heard.named and not state.to_tally:
            knocks = c.Said(Knocks(heard.seat, pips(move.card)), heard.seat)
            answers: Answers = {c.Yes(): (knocks,), c.No(): (c.Said(Knocks(heard.seat), heard.seat),)}
            raise Ask(Question(f"Is that {pips(move.card)} left over?", answers))
        move = Knocks() if isinstance(move, Knock) else move
        return (
            self.whose(state, heard, self.with_wilds(state, move), "Who knocked?") if isinstance(move, Knocks) else move
        )

    def reread(self, state: Gin, correction: c.Correction) -> c.Said:
        if isinstance(correction, c.PutOut):
            return c.Said(Knocks(correction.seat), correction.seat)
        return super().reread(state, correction)

    def _may_be_more(self, state: Gin, heard: Heard) -> bool:
        """After laying off a hand can be any size, so only a pause for breath leaves it open."""
        return heard.spoken or bool(state.named)


def _the_sum(knock: int, held: int) -> str:
    if not knock:
        return f"{held}, and {BONUS} for gin."
    return f"{held} less {knock}." if held > knock else f"{knock} less {held}, and {BONUS} for the undercut."
