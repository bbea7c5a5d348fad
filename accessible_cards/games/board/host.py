"""The board reads back each new score, and who leads."""

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Sound
from accessible_cards.english import figure, listed
from accessible_cards.games.board.rules import BoardRules
from accessible_cards.table.dialogue import Answers, Ask, Prompt, Question, Wants
from accessible_cards.table.events import Event, RoundBegun, ScoreChanged
from accessible_cards.table.host import Heard, Host
from accessible_cards.table.rules import State
from accessible_cards.table.view import Display, View

_MOST_TRACKS = 4


class BoardHost(Host[State]):
    rules: BoardRules

    def prompt(self, view: View[State]) -> Prompt:
        name, state = self.seats.names[0], view.state
        ways = (
            f"{name} loses a life, or {name} has 2"
            if self.rules.lives
            else f"{name} 4, {name} minus 2, or {name} has 45"
        )
        text = self._lead(state.scores) if state.back_pegs or len(set(state.scores)) > 1 else "Ready."
        return Prompt(Wants.NAME, text, f"Say a name and the score, such as: {ways}.")

    def summary(self, state: State) -> str:
        return self.scores(state)

    def display(self, state: State) -> Display:
        tracks = tuple((seat,) for seat in range(len(self.seats))) if len(self.seats) <= _MOST_TRACKS else ()
        headline = " : ".join(map(str, state.scores)) if tracks else ""
        return Display(headline, peg_target=self.rules.target, tracks=tracks)

    def settle(self, view: View[State], heard: Heard) -> c.Command:
        number = next((move for move in heard.moves if isinstance(move, c.Number)), None)
        if number is None:
            return heard.move
        answers: Answers = {c.Name(seat): (c.Said(c.AddPoints(seat, number.value)),) for seat in range(len(self.seats))}
        raise Ask(Question(f"{number.value} for whom?", Wants.NAME, answers))

    def announce(self, event: Event) -> Announcement | None:
        match event:
            case RoundBegun(_, 1):
                aim = f"First to {self.rules.target}." if self.rules.target else "No target."
                return Announcement(f"{self.score(self.rules.lives)} each." if self.rules.lives else aim)
            case ScoreChanged(seat, added, scores, was) if added and was + added != scores[seat]:
                return self.news(f"{self.seats.names[seat]}, {figure(added)}. That passes the target.", seat, Sound.PEG)
            case ScoreChanged(seat, added, scores) if added not in (0, scores[seat]):
                return self.news(
                    f"{self.seats.names[seat]}, {figure(added)}, making {figure(scores[seat])}.", seat, Sound.PEG
                )
        return super().announce(event)

    def _lead(self, scores: tuple[int, ...]) -> str:
        best = max(scores)
        leaders = [name for name, score in zip(self.seats.names, scores, strict=True) if score == best]
        if len(leaders) == len(scores):
            return "All level." if len(scores) > 1 else "Ready."
        margin = best - max(score for score in scores if score != best)
        return f"{listed(leaders)} {'leads' if len(leaders) == 1 else 'lead'} by {margin}."
