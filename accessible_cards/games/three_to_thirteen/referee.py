"""3 to 13 with real cards: who went out, what the others hold, and which round it is."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Rank
from accessible_cards.english import counted
from accessible_cards.games.three_to_thirteen.rules import IsOut, SetRound, Thirteen, ThirteenRules, WentOut
from accessible_cards.kits.melds.referee import MeldReferee
from accessible_cards.kits.melds.state import Holds
from accessible_cards.table.kit.dialogue import Echo, Refusal, offer
from accessible_cards.table.kit.events import Tell


class ThirteenReferee(MeldReferee[Thirteen]):
    rules: ThirteenRules

    def awaited(self, state: Thirteen) -> str:
        return f"When someone goes out, say who, such as: {self.seats.names[state.turn]} is out."

    def _play(self, state: Thirteen, seat: int, move: c.Move, tell: Tell) -> Thirteen:
        if not isinstance(move, IsOut):
            return super()._play(state, seat, move, tell)
        if seat == state.ended_by:
            raise Echo(f"Yes, {self.seats.name(seat)} is out.")
        self._expect_playing(state, seat)
        if state.ended_by is not None:
            return super()._play(state, seat, Holds(seat, 0), tell)
        tell(WentOut(seat, first=True))
        return self.rules.count_the_others(replace(state, ended_by=seat, outs=(*state.outs, seat)), seat)

    def _correct(self, state: Thirteen, correction: c.Correction, tell: Tell) -> Thirteen:
        rules, number = self.rules, state.scored_rounds + 1
        match correction:
            case SetRound(given) if not 0 < given <= rules.rounds:
                raise Refusal(f"This game has {counted(rules.rounds, 'round')}, and threes are wild in the first.")
            case SetRound(given) if given == number:
                raise Echo(f"Yes, round {number}, with {Rank(state.size).plural} wild.")
            case SetRound() if state.to_tally:
                raise Refusal(f"I still need {self.seats.whose(state.turn)} hand. Then tell me the round.")
            case SetRound(given):
                state = rules.fresh_round(replace(state, scored_rounds=given - 1))
                rules.call_round(state, tell)
                return state
            case c.NewRound() if state.just_dealt:
                rules.call_round(state, tell)
                return state
            case c.NewRound() if not state.to_tally:
                if number == rules.rounds and not (state.worst or state.trusting):
                    question = offer("Shall I end the game without it?", c.Said(c.Trust()), c.Said(correction))
                    raise Refusal("The last round has not been scored.", offer=question)
                return rules.after_scoring(state, tell)
            case c.AddPoints(seat, points) if seat in state.to_tally and points >= 0:
                return self._play(state, seat, Holds(seat, points), tell)
            case c.AddPoints(seat, points) if rules.is_playing(state, seat):
                state = replace(state, worst=max(state.worst, points))
        return super()._correct(state, correction, tell)
