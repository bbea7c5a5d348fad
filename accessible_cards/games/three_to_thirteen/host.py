"""How 3 to 13 is spoken of."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.english import capital, counted, number_words
from accessible_cards.games.three_to_thirteen import rules as r
from accessible_cards.games.three_to_thirteen.referee import ThirteenReferee
from accessible_cards.games.three_to_thirteen.rules import FIRST_SIZE, GoOut, IsOut, Thirteen, ThirteenRules
from accessible_cards.kits.melds.arranging import arrange
from accessible_cards.kits.melds.host import MeldHost
from accessible_cards.table.kit.bearings import Bearing
from accessible_cards.table.kit.dialogue import Awaited, Prompt
from accessible_cards.table.kit.events import Event, Won
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Settled
from accessible_cards.table.kit.offers import A_NUMBER, NUMBER, Offer
from accessible_cards.table.kit.view import View

_SET_THE_ROUND = Offer("round {number}", (NUMBER,), "Set the round")
_WHO_IS_OUT = "Press {choose}, and choose who is out."


def _round_with(answer: c.Command) -> r.SetRound | None:
    if isinstance(answer, c.Number) and FIRST_SIZE <= answer.value <= Rank.KING:
        return r.SetRound(answer.value - FIRST_SIZE + 1)
    return answer if isinstance(answer, r.SetRound) else None


_CARDS_DEALT = Bearing(
    "How many cards were dealt to each?",
    (A_NUMBER,),
    _round_with,
    lambda state, told: state.scored_rounds + 1 == told.number,
)


class ThirteenHost(MeldHost[Thirteen]):
    lowest_wins = True
    rules: ThirteenRules

    def _refereeing(self, state: Thirteen) -> Prompt:
        offers = tuple(replace(each, keys=_WHO_IS_OUT) for each in self.for_each(state, "is out"))
        how = ThirteenReferee(self.rules).awaited(state)
        return Prompt("Tell me when someone is out.", offers, how, waits_for=Awaited.ANYONE)

    def _drawing(self, view: View[Thirteen]) -> Prompt:
        prompt = super()._drawing(view)
        return prompt if view.state.ended_by is None else replace(prompt, text=f"{prompt.text} It is your last turn.")

    def _discarding(self, view: View[Thirteen], left_over: Mapping[Card, int]) -> Prompt:
        card, points = next(iter(left_over.items()))
        news = "" if points else f"You can go out, by discarding the {card.words}."
        if points and not arrange(view.hand, view.state.wild).left:
            news = f"Every card is in a meld, but one must go. The {card.words} leaves least, {points}."
        how = "Name a card to discard. When all the rest are in melds, you are out."
        return self.discard_prompt(view, "out", how, news)

    @fact("can I go out", "(can|could|may) I go out [yet|now]", private=True)
    def can_go_out(self, view: View[Thirteen]) -> str:
        return self.can_finish(view, "You go out as you discard, with all the rest in melds.")

    @fact("who went out", "(who's|who is|who was|who has gone) out")
    def who_went_out(self, state: Thirteen) -> str:
        if state.ended_by is not None:
            return f"{self.seats.does(state.ended_by, 'is')} out."
        last = f" {self.seats.subject(state.outs[-1])} went out last time." if state.outs else ""
        return f"Nobody is out in this round.{last}"

    @fact("which round", "(which|what) round (is it|is this|are we on)", "what round", put_right=(_SET_THE_ROUND,))
    def which_round(self, state: Thirteen) -> str:
        number = state.size - FIRST_SIZE + 1
        return f"Round {number} of {self.rules.rounds}, with {number_words(state.size)} cards. {self.wild(state)}"

    def _about_the_round(self, state: Thirteen) -> str:
        out = "" if state.ended_by is None else f" {self.seats.does(state.ended_by, 'is')} out."
        return self.which_round(state) + out

    def bearings(self, state: Thirteen) -> Sequence[Bearing]:
        return (_CARDS_DEALT, *super().bearings(state))

    def wild_when_dealt(self, cards: Cards) -> Rank | None:
        return Rank(len(cards))

    def headline(self, state: Thirteen) -> str:
        return f"{capital(Rank(state.size).plural)} wild"

    def aim(self, state: Thirteen) -> str:
        return f"The lowest total after {counted(self.rules.rounds, 'round')} wins."

    def about_rank(self, rank: Rank) -> str:
        number = rank - FIRST_SIZE + 1
        wild = f" {capital(rank.plural)} are wild in round {number}." if 0 < number <= self.rules.rounds else ""
        return super().about_rank(rank) + wild

    def announce(self, event: Event) -> Announcement | None:
        seats = self.seats
        match event:
            case r.Dealt():
                return self._dealing(event)
            case r.WentOut(seat, first):
                more = " The others have one more turn." if first else ""
                out = f"{seats.does(seat, 'goes')} out{'' if first else ' too'}!"
                return Announcement(out + more, out, self.cue(Sound.CALL, seat), urgency=Urgency.VITAL)
            case r.MissedRound(seat, points, score):
                text = f"{seats.subject(seat)} missed the round, and scores the worst: {_adding(points, score)}."
                return self.news(text, seat, Sound.PEG)
            case r.Tallied(seat, points, score):
                return self.news(f"{seats.does(seat, 'scores')} {_adding(points, score)}.", seat, Sound.PEG)
            case Won(winners, scores):
                verb = "wins" if len(winners) == 1 else "shares the win"
                text = f"{seats.all_do(winners, verb)}, with {counted(scores[winners[0]], 'point')}!"
                return self.news(text, winners[0], Sound.WIN)
        return super().announce(event)

    def _dealing(self, event: r.Dealt) -> Announcement:
        which = "Last round" if event.number == self.rules.rounds > 1 else f"Round {event.number}"
        packs = f" from {number_words(event.packs)} pack{'s' * (event.packs > 1)}" if event.packs else ""
        deals = f"{self.seats.does(event.dealer, 'deals')} {number_words(event.size)} cards each{packs}."
        wild = f"{capital(Rank(event.size).plural)} are wild."
        brief = wild if self.seats.dealt else f"{deals} {wild}"
        return Announcement(f"{which}. {deals} {wild}", brief, Cue(Sound.DEAL), urgency=Urgency.VITAL)

    def settle(self, view: View[Thirteen], heard: Heard) -> Settled:
        if self.seats.dealt and isinstance(heard.move, IsOut):
            return c.PutOut(heard.seat)
        return super().settle(view, heard)

    def _refereed(self, state: Thirteen, heard: Heard) -> Settled:
        if isinstance(heard.move, r.AreOut) and (seats := heard.move.seats or state.to_tally):
            return [c.Said(IsOut(seat), seat) for seat in seats if seat != state.ended_by or not seats[1:]]
        if heard.named and c.Number(0) in heard.moves:
            return [c.Said(IsOut(heard.seat), heard.seat)]
        move = IsOut() if isinstance(heard.move, GoOut) else heard.move
        return self.whose(state, heard, move, "Who is out?") if isinstance(move, IsOut) else move

    def reread(self, state: Thirteen, correction: c.Correction) -> c.Said:
        if isinstance(correction, c.PutOut):
            return c.Said(IsOut(correction.seat), correction.seat)
        return super().reread(state, correction)


def _adding(points: int, score: int) -> str:
    if not points:
        return "nothing"
    return str(points) if score == points else f"{points}, making {score}"
