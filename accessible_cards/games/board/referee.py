"""What the board is told."""

from collections.abc import Sequence
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.english import listed, number_words
from accessible_cards.games.board.rules import BoardRules, Sheet
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import Public, ScoreChanged, Tell
from accessible_cards.table.kit.referee import Referee
from accessible_cards.table.kit.rules import changed

_LARGEST_SCORE = 999_999


class GameOver(c.Correction):
    WORDS = "game over"


class Rescore(c.Correction):
    seat: int
    points: int
    number: int

    def words(self, names: Sequence[str] = ()) -> str:
        return f"{names[self.seat]} had {number_words(self.points)} in round {number_words(self.number)}"


class Partners(c.Correction):
    seats: tuple[int, ...]
    pooled: bool = True
    """Their scores so far are added up. If not, they are level already."""

    def words(self, names: Sequence[str] = ()) -> str:
        return f"{listed(names[seat] for seat in self.seats)} are partners"


class NotPartners(Partners):
    def words(self, names: Sequence[str] = ()) -> str:
        return f"{listed(names[seat] for seat in self.seats)} are not partners"


class Paired(Public):
    correction: Partners
    score: int


class Bust(Public):
    seat: int
    points: int
    left: int


class Rescored(Public):
    correction: Rescore
    was: int
    score: int


class BoardReferee(Referee[Sheet]):
    rules: BoardRules

    def _correct(self, state: Sheet, correction: c.Correction, tell: Tell) -> Sheet:
        rules = self.rules
        match correction:
            case c.AddPoints(seat, points) if rules.lives and points >= 0:
                correction = c.SetScore(seat, state.scores[seat] + points)
            case c.AddPoints(seat, points) if not rules.lives:
                return rules.end_if_won(self._add(state, seat, points, tell), tell)
            case c.Together(scores) if not rules.lives:
                return self._add_together(state, scores, tell)
            case Rescore() if not rules.lives:
                return self._rescore(state, correction, tell)
            case Rescore():
                raise Refusal("The board keeps no rounds for lives.")
            case Partners():
                return self._paired(state, correction, tell)
            case GameOver():
                state = rules.end_if_won(rules.closed(state), tell)
                return state if state.over else rules.win(state, rules.leaders(state), tell)
            case c.NewRound() if state.row_open:
                state = rules.end_if_won(replace(rules.closed(state), just_dealt=False), tell)
                return state if state.over else rules.next_round(state, tell)
        return super()._correct(state, correction, tell)

    def _paired(self, state: Sheet, partners: Partners, tell: Tell) -> Sheet:
        """Whoever they were with before keeps that score."""
        for seat in partners.seats:
            self._expect_in(state, seat)
        rest = (tuple(seat for seat in side if seat not in partners.seats) for side in state.company.sides)
        sides = (
            *(side for side in rest if side[1:]),
            *(() if isinstance(partners, NotPartners) else (partners.seats,)),
        )
        if self.rules.lives and set(self.rules.everyone_in(state)) in map(set, sides):
            raise Refusal("With lives there must be two sides or more.")
        if type(partners) is Partners and partners.pooled:
            self._expect_score(score := self.rules.pooled(state, partners.seats))
            for seat in partners.seats:
                state = replace(state, scores=changed(state.scores, seat, score))
        tell(Paired(partners, state.scores[partners.seats[0]]))
        state = replace(state, company=replace(state.company, sides=sides))
        return BoardRules(replace(self.seats, paired=sides), self.rules.house).after_pairing(state, tell)

    def _add(self, state: Sheet, seat: int, points: int, tell: Tell) -> Sheet:
        self._expect_not_left(state, seat)
        was = state.scores[seat]
        if self.rules.counts_down_from and points > was:
            tell(Bust(seat, points, was))
            return self.rules.entered(state, seat, 0)
        self._expect_score(score := self._moved_by(was, points))
        state = self.rules.scored(self.rules.entered(state, seat, points), seat, score)
        tell(ScoreChanged(seat, points, state.scores, was))
        return state

    def _add_together(self, state: Sheet, scores: Sequence[c.AddPoints], tell: Tell) -> Sheet:
        """If several pass the target at once, the one who passes it furthest wins."""
        rules, reached = self.rules, list(state.scores)
        for each in scores:
            for seat in self.seats.side(each.seat):
                reached[seat] += each.points
            state = self._add(state, each.seat, each.points, tell)
        if rules.target and not rules.lowest_wins and rules.target in (state.scores[each.seat] for each in scores):
            leaders = rules.leaders(state)
            return rules.win(state, (s for s in leaders if reached[s] == max(reached[each] for each in leaders)), tell)
        return rules.end_if_won(state, tell)

    def _rescore(self, state: Sheet, correction: Rescore, tell: Tell) -> Sheet:
        seat, points, number = correction.seat, correction.points, correction.number
        seat = next((each for each in self.seats.side(seat) if each in state.entries(number)), seat)
        was = state.entries(number).get(seat, 0)
        self._expect_not_left(state, seat)
        self._expect_score(score := self._moved_by(state.scores[seat], points - was))
        state = replace(state, missed=tuple(each for each in state.missed if each != (number, seat)))
        state = self.rules.scored(self.rules.moved_on(state.with_entry(number, seat, points)), seat, score)
        tell(Rescored(correction, was, state.scores[seat]))
        return self.rules.end_if_won(state, tell)

    def _moved_by(self, score: int, points: int) -> int:
        return score - points if self.rules.counts_down_from else score + points

    def _expect_score(self, score: int) -> None:
        if abs(score) > _LARGEST_SCORE and not self.rules.lives:
            raise Refusal(f"The board only counts to {_LARGEST_SCORE}.")
        if self.rules.lives or self.rules.counts_down_from:
            super()._expect_score(score)
