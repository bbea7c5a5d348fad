"""The one game loop. A front end hands it lines and the time, and presents the replies and views that it gets back.

It runs on one thread and never waits. Everything in a reply has been saved already.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Correction, Move, Query, Request
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.room.session import Session
from accessible_cards.table.conversation import Message, Reply, Source
from accessible_cards.table.dialogue import Wants
from accessible_cards.table.seats import Level
from accessible_cards.table.setup import Setup
from accessible_cards.table.view import ONLOOKER, TableView

Background = Callable[[Callable[[], None]], None]
"""Runs a task on another thread, and has the room ticked when it is done."""


@dataclass(frozen=True)
class Pacing:
    pace: float
    """Seconds that a computer player waits."""
    call_time: float | None
    """Seconds for a chance to call. None while it must not run out."""
    speaking: bool
    """Both clocks wait for speech to end, so nobody is hurried for having to listen."""


class Room:
    def __init__(self, session: Session, background: Background | None = None) -> None:
        """With no `background` there is no clock either: the computer players move at once, and calls wait."""
        self.coaching = False
        self._background = background
        self._earlier: list[Session] = []
        self._sit_down(session)

    def _sit_down(self, session: Session) -> None:
        self._session, self._table = session, session.table
        self._quiet_since: float | None = None
        self._spoke = True
        self._thinking_at = -1
        self._thought: tuple[int, Move] | None = None

    @property
    def setup(self) -> Setup:
        return self._table.setup

    @property
    def person(self) -> int:
        return self._table.person

    @property
    def history(self) -> Sequence[Announcement]:
        return self._table.match.timeline.history

    @property
    def anyone_playing(self) -> bool:
        return not set(self.view().still_in).isdisjoint(self.setup.seats.people)

    def is_about_a_hand(self, text: str) -> bool:
        """Whether this line asks about a hand without saying whose."""
        first = self._table.first_reading(text)
        return bool(
            first and first.speaker is None and isinstance(first.command, Query) and first.command.topic.private
        )

    def view(self, seat: int = ONLOOKER) -> TableView[Any]:
        return self._table.view(seat)

    def vocabulary(self) -> Vocabulary:
        return self._table.vocabulary()

    def would_take(self, correction: Correction) -> bool:
        return self._table.match.takes(correction)

    def hint(self, seat: int) -> str:
        return self._table.match.choosing(seat, Level.HARD)().why

    def open(self) -> Reply:
        return self._carry_on(Reply(self._session.opening, moved=True))

    def prompting(self) -> Reply:
        view = self.view()
        return Reply(prompt=self._table.prompting(remembered=True) if view.waits_for_person or view.paused else ())

    def hear(self, message: Message) -> Reply:
        table = self._table
        table.coaching = self.coaching
        if message.source is not Source.OWN_DEVICE:
            self.restart_clock()
        first = table.first_reading(message.text) if self.view().paused else None
        counted = self.run_past_pause().said if first and isinstance(first.command, Move) else ()
        reply = table.hear(message)
        if reply.request is Request.PLAY_AGAIN:
            return self._play_again(reply)
        return self._carry_on(replace(reply, said=[*counted, *reply.said], moved=reply.moved or bool(counted)))

    def run_past_pause(self) -> Reply:
        """At a real table the next card need not wait for a key."""
        said = []
        while not self.setup.seats.dealt and not self._table.match.waits_for_person:
            said += self._table.advance()
        return Reply(self._session.saved(said))

    def restart_clock(self) -> None:
        """Someone is busy at the table."""
        self._quiet_since = None

    def tick(self, now: float, pacing: Pacing) -> Reply | float | None:
        """What has fallen due, if anything has. Otherwise the seconds until something will, if anything will."""
        match, view = self._table.match, self.view()
        automatic = match.automatic()
        if not view.waits_for_person and not automatic:
            self._think(view)
        hurry = not match.seats.dealt or not self.anyone_playing
        timed_call = match.seats.dealt and view.prompt.wants is Wants.CALL and pacing.call_time
        if view.paused or (pacing.speaking and not hurry) or (view.waits_for_person and not timed_call):
            self._quiet_since = None
            return None
        self._quiet_since = now if self._quiet_since is None else self._quiet_since
        pause = pacing.pace if self._spoke and not automatic and not hurry else 0
        if (wait := self._quiet_since + ((pacing.call_time or 0) if view.waits_for_person else pause) - now) > 0:
            return wait
        if view.waits_for_person:
            return self.hear(Message(view.prompt.space))
        thought = self._thought[1] if self._thought and self._thought[0] == view.step else None
        if not (automatic or thought):
            return None
        reply = self._carry_on(Reply(self._table.advance(thought), moved=True))
        self._quiet_since, self._spoke = None, any(each.brief for each in reply.said)
        return reply

    def close(self) -> list[Announcement]:
        return [trouble for session in (*self._earlier, self._session) for trouble in session.close()]

    def _think(self, view: TableView[Any]) -> None:
        level = self.setup.seats.levels[view.turn]
        if self._background and level and self._thinking_at != view.step:
            self._thinking_at, table, choose = view.step, self._table, self._table.match.choosing(view.turn, level)

            def think() -> None:
                move = choose().move
                if self._table is table and self._thinking_at == view.step:
                    self._thought = view.step, move

            self._background(think)

    def _carry_on(self, reply: Reply) -> Reply:
        said = list(reply.said)
        while reply.moved and not self._background and not self._table.match.waits_for_person:
            said += self._table.advance()
        self._spoke = self._spoke or reply.moved
        return replace(reply, said=self._session.saved(said), prompt=self.prompting().prompt if reply.moved else ())

    def _play_again(self, reply: Reply) -> Reply:
        last, troubles = self._session, self._session.saved(())
        # A result that the disk has refused gets another try when the room closes.
        self._earlier.append(last) if last.result_due else troubles.extend(last.close())
        self._sit_down(last.again())
        return self._carry_on(replace(reply, said=[*troubles, *self._session.opening], moved=True))
