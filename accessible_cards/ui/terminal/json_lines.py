"""The JSON front end: one object when the game opens, then exactly one for each line."""

from collections.abc import Iterable
from dataclasses import replace

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Request
from accessible_cards.room.report import report, results_at
from accessible_cards.room.room import Room
from accessible_cards.table.conversation import Message, Reply, Source
from accessible_cards.ui.faults import report_fault
from accessible_cards.ui.streams import write_json, write_progress
from accessible_cards.ui.voice_input import Doubt
from accessible_cards.voice.events import Sure, Unsure


class JsonTable:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._running = True

    def open(self) -> None:
        write_json(report(self.room, self.room.open()))

    def take_lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._take(line, spoken=False)
            if not self._running:
                return

    def take_speech(self, utterances: Iterable[Sure | Unsure]) -> None:
        """A question about an unsure word is progress, not a command, so it goes to stderr."""
        doubt = Doubt()
        for heard in utterances:
            if isinstance(heard, Sure):
                outcome = doubt.sure(heard.line)
            else:
                outcome = doubt.unsure(heard.line, question_open=self.room.view(self.room.person).asks_yes_or_no)
            if outcome.say:
                write_progress(outcome.say)
            if outcome.line:
                self._take(outcome.line, spoken=True)
            if not self._running:
                return

    def close(self) -> None:
        for trouble in self.room.close():
            write_progress(trouble.text)

    def _take(self, line: str, *, spoken: bool) -> None:
        try:
            reply = self.room.hear(Message(line, source=Source.VOICE if spoken else Source.TYPED))
            reply = replace(reply, said=[*reply.said, *map(Announcement, self._grant(reply.request))])
        except Exception as error:
            reply, spoken = Reply([Announcement(report_fault(error))], ok=False), False
        write_json(report(self.room, reply, spoken=spoken))

    def _grant(self, request: Request | None) -> list[str]:
        match request:
            case None | Request.PLAY_AGAIN:
                return []
            case Request.QUIT:
                self._running = False
                return ["Goodbye."]
            case Request.RESULTS:
                return results_at(self.room.setup.seats)
            case Request.MENU:
                return ["There is no menu here. Say help, play again or quit."]
        return ["Nothing is spoken or listened to here, so that changes nothing."]
