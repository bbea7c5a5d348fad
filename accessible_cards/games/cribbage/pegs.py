"""The board: partners share a score, which stops at the target and ends the game there."""

from accessible_cards.games.cribbage import events as e
from accessible_cards.games.cribbage.state import Cribbage, Phase
from accessible_cards.table.events import Tell
from accessible_cards.table.rules import Feats, Rules

_FULL_GAME = 121
_SKUNK = 90
_DOUBLE_SKUNK = 60


class PegRules(Rules[Cribbage]):
    @property
    def target(self) -> int:
        return int(self.house["target"])

    @property
    def hand_size(self) -> int:
        return int(self.house["cards"]) - 2

    def side(self, seat: int) -> tuple[int, ...]:
        return (seat % 2, seat % 2 + 2) if len(self.seats) == 4 else (seat,)

    def feats(self, state: Cribbage, seat: int) -> Feats:
        skunked = self._skunked(state, _SKUNK)
        given = len({self.side(loser) for loser in skunked}) if seat in state.winners else 0
        return Feats(given, seat in skunked, state.best[seat])

    def _skunked(self, state: Cribbage, line: int) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(state.scores) if score <= line and self.target == _FULL_GAME)

    def _scored(self, state: Cribbage, seat: int, score: int) -> Cribbage:
        for partner in self.side(seat):
            state = super()._scored(state, partner, min(score, self.target))
        return state

    def _peg(self, state: Cribbage, seat: int, points: int, tell: Tell) -> Cribbage:
        if not points or state.winners:
            return state
        state = self._scored(state, seat, state.scores[seat] + points)
        tell(e.Pegged(seat, state.scores[seat], state.phase is Phase.PLAY))
        return self._after_score_change(state, tell)

    def _move_bonus(self, state: Cribbage, old: int, new: int, points: int, tell: Tell) -> Cribbage:
        """Points that went to the wrong player, because the referee had the wrong dealer."""
        state = self._scored(state, old, max(state.scores[old] - points, 0))
        return self._peg(state, new, points, tell)

    def _after_score_change(self, state: Cribbage, tell: Tell) -> Cribbage:
        if self.target not in state.scores:
            return state
        state = self.win(state, self.side(state.scores.index(self.target)), tell)
        doubly = self._skunked(state, _DOUBLE_SKUNK)
        if singly := tuple(seat for seat in self._skunked(state, _SKUNK) if seat not in doubly):
            tell(e.Skunked(singly, double=False))
        if doubly:
            tell(e.Skunked(doubly, double=True))
        return state
