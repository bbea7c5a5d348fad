"""Cheat with real cards."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.games.cheat.rules import Cheat, CheatRules
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Corrected, Tell
from accessible_cards.table.kit.referee import Referee


class OutInstead(c.Correction):
    """A claim was missed, so the last one was taken for the wrong player's."""

    WORDS = "{seat} is out"
    seat: int


class CheatReferee(Referee[Cheat]):
    rules: CheatRules

    def under_way(self, state: Cheat) -> bool:
        return bool(state.claims) or any(state.caught + state.cleared)

    def _unheard(self, state: Cheat, tell: Tell) -> Cheat:
        if state.out or state.accuser is not None:
            return super()._unheard(state, tell)
        return replace(self._passed_on(state), open=False, last_honest=None, trusting=True)

    def _correct(self, state: Cheat, correction: c.Correction, tell: Tell) -> Cheat:
        match correction:
            case c.PutOut(seat) | c.SetCardCount(seat, 0):
                self._expect_in(state, seat)
                if state.claims and seat == state.claimer:
                    return self.rules.go_out(state, seat, tell)
                self._expect_playing(state, seat)
                return self.rules.win(state, (seat,), tell)
            case OutInstead(seat):
                self._expect_playing(state, seat)
                claims = (*state.claims[:-1], replace(state.claims[-1], seat=seat))
                return replace(state, claims=claims, turn=self.rules.next_turn(state, seat), accuser=None)
            case c.SetCardCount(seat):
                tell(Corrected(correction))
                return replace(state, out=state.out and seat != state.claimer)
            case c.SetTurn():
                state = replace(state, accuser=None)
            case c.AddPoints() | c.SetScore() | c.LoseLives():
                raise Refusal("This game has no scores. To end it, tell me who is out.")
        return super()._correct(state, correction, tell)
