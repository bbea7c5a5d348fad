"""Gin Rummy with real cards: who knocked and with how much, and then what the other holds."""

from functools import partial

from accessible_cards import commands as c
from accessible_cards.games.gin_rummy.rules import BONUS, Gin, GinRules, GoGin, Knocks, LaysOff, NoKnock
from accessible_cards.kits.melds.arranging import pips
from accessible_cards.kits.melds.referee import MeldReferee
from accessible_cards.kits.melds.state import Holds
from accessible_cards.table.kit.dialogue import Ask, Echo, Orders, Question, Refusal
from accessible_cards.table.kit.events import Tell
from accessible_cards.table.kit.offers import A_NUMBER


class GinReferee(MeldReferee[Gin]):
    rules: GinRules

    def awaited(self, state: Gin) -> str:
        name = self.seats.names[state.turn]
        return f"At the end, say something like: {name} knocks with four, {name} gin, or nobody knocked."

    def _play(self, state: Gin, seat: int, move: c.Move, tell: Tell) -> Gin:
        if isinstance(move, LaysOff) and state.to_tally:
            raise Echo(f"When that is done, tell me what {self.seats.name(state.turn)} has left over.")
        if not isinstance(move, Knocks):
            return super()._play(state, seat, move, tell)
        if state.ended_by == seat and move.points in (None, state.knocked_with) and not move.cards:
            raise Echo(f"Yes. What does {self.seats.name(state.turn)} hold?")
        self._expect_no_knock(state)
        if move.points is None and not move.cards:
            raise Ask(Question("With how much left over?", or_else=(A_NUMBER,), reads=partial(_how_much, seat)))
        self.expect_possible(state, move.cards, c.Said(move, seat))
        self.expect_suits(state, move.cards, Knocks(seat))
        return self.rules.knock(state, seat, move, tell)

    def _expect_no_knock(self, state: Gin) -> None:
        if state.ended_by is not None:
            raise Refusal(f"{self.seats.does(state.ended_by, 'has')} knocked already. If that is wrong, say undo.")

    def _correct(self, state: Gin, correction: c.Correction, tell: Tell) -> Gin:
        if isinstance(correction, NoKnock):
            self._expect_no_knock(state)
            return self.rules.nobody_scores(state, tell)
        if isinstance(correction, c.AddPoints) and state.to_tally and correction.points > 0:
            return self._play(state, state.turn, Holds(state.turn, self._held_to_score(state, correction)), tell)
        return super()._correct(state, correction, tell)

    def _held_to_score(self, state: Gin, scored: c.AddPoints) -> int:
        """The table has done the sum itself."""
        knock, name = state.knocked_with, self.seats.name(state.turn)
        if scored.seat == state.ended_by and (held := scored.points + (knock or -BONUS)) >= 0:
            return held
        if scored.seat == state.turn and knock and 0 <= (held := knock + BONUS - scored.points) <= knock:
            return held
        cannot = f"{self.seats.does(scored.seat, 'cannot')} score {scored.points} in this hand."
        raise Refusal(f"{cannot} Say what {name} has left over, such as: {name} holds 15.")


def _how_much(seat: int, said: c.Said) -> Orders | None:
    match said.command:
        case c.Number(points) | Holds(points=int(points)) if points >= 0:
            knocks = Knocks(seat, points)
        case c.Lay(card):
            knocks = Knocks(seat, pips(card))
        case Holds(cards=cards, wilds=0) if cards:
            knocks = Knocks(seat, cards=cards)
        case GoGin():
            knocks = Knocks(seat, 0)
        case _:
            return None
    about = getattr(said.command, "seat", None)
    return (c.Said(knocks, seat),) if {about, said.speaker} <= {None, seat} else None
