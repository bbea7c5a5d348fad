"""The window's clock: when a computer player moves, and when a chance to call runs out.

Both wait for speech to end first, so nobody is hurried for having to listen.
"""

from functools import partial
from typing import TYPE_CHECKING, Any

from accessible_cards.commands import Move
from accessible_cards.table.dealing import Position
from accessible_cards.table.dialogue import Wants

if TYPE_CHECKING:
    from accessible_cards.ui.screens.game.screen import GameScreen

# A call begun just in time takes this long to be finished and recognised.
_TIME_TO_BE_HEARD = 1.5


class Pacing:
    def __init__(self, game: "GameScreen") -> None:
        self._game = game
        self._quiet_since: float | None = None
        self._thinking = False
        self._thought: tuple[Position[Any], Move] | None = None
        self.spoke = False
        """The last step said something, so the next deserves a pause."""

    def restart(self) -> None:
        self._quiet_since = None

    def tick(self, now: float) -> float | None:
        game, match, app = self._game, self._game.table.match, self._game.app
        if not match.waits_for_person and not match.automatic:
            self._think()
        hurry = not game.anyone_playing or not match.seats.dealt
        if app.narrator.busy and not hurry:
            self._quiet_since = None
            return None
        if self._quiet_since is None:
            self._quiet_since = now
        if match.waits_for_person:
            return self._count_down(now - self._quiet_since)
        if game.table.paused:
            return None
        pause = app.settings.pace if self.spoke and not match.automatic and not hurry else 0
        if (wait := self._quiet_since + pause - now) > 0:
            return wait
        if match.automatic:
            game.advance(None)
        elif self._thought and self._thought[0] is match.position:
            game.advance(self._thought[1])
        else:
            return None
        return 0

    def _count_down(self, waited: float) -> float | None:
        game, app = self._game, self._game.app
        timed = app.settings.call_time and app.narrator.knows_when_finished and app.has_focus and not game.guiding
        prompt = game.table.prompt
        if not (timed and game.table.seats.dealt and prompt.wants is Wants.CALL) or app.ears.doubt.line:
            self._quiet_since = None
            return None
        allowed = app.settings.call_time + (_TIME_TO_BE_HEARD if app.ears.wanted else 0)
        if waited < allowed:
            return allowed - waited
        game.submit(prompt.space)
        return 0

    def _think(self) -> None:
        match, app = self._game.table.match, self._game.app
        position = match.position
        level = match.seats.levels[position.turn]
        if self._thinking or not level or (self._thought and self._thought[0] is position):
            return
        self._thinking = True

        def think() -> None:
            thought = None
            try:
                thought = (position, match.choice(position.turn, level).move)
            except Exception:
                # An undo may have changed the table under it, and then the thought is not wanted.
                if match.position is position:
                    raise
            app.post(partial(self._have_thought, thought if match.position is position else None))

        app.in_background(think)

    def _have_thought(self, thought: tuple[Position[Any], Move] | None) -> None:
        self._thinking, self._thought = False, thought
