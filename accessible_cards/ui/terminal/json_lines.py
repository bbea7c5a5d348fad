"""The JSON front end: one object when the game opens, then exactly one for each line."""

from collections.abc import Iterable, Sequence

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Request
from accessible_cards.session import Session, played_again
from accessible_cards.ui.doubt import Doubt
from accessible_cards.ui.faults import report_fault
from accessible_cards.ui.report import report
from accessible_cards.ui.results import results_at
from accessible_cards.ui.terminal.streams import write_json, write_progress
from accessible_cards.voice.events import Sure, Unsure


class JsonTable:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._running = True

    def open(self) -> None:
        self._write([*self.session.opening, *self.session.carry_on()])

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
                outcome = doubt.unsure(heard.line, question_open=self.session.table.asks_yes_or_no)
            if outcome.say:
                write_progress(outcome.say)
            if outcome.line:
                self._take(outcome.line, spoken=True)
            if not self._running:
                return

    def close(self) -> None:
        for trouble in self.session.close():
            write_progress(trouble.text)

    def _take(self, line: str, *, spoken: bool) -> None:
        try:
            reply = self.session.hear(line, spoken=spoken)
            said = [*reply.said, *(self.session.carry_on() if reply.moved else ())]
            if reply.request:
                said += self._grant(reply.request)
        except Exception as error:
            self._write([Announcement(report_fault(error))], ok=False)
        else:
            self._write(said, ok=reply.ok, heard=reply.heard if spoken else None)

    def _grant(self, request: Request) -> list[Announcement]:
        match request:
            case Request.PLAY_AGAIN:
                last, troubles = self.session.table, self.session.close()
                self.session = Session.start(played_again(last.setup))
                self.session.table.coaching = last.coaching
                return [*troubles, *self.session.opening, *self.session.carry_on()]
            case Request.QUIT:
                self._running = False
                texts = ["Goodbye."]
            case Request.RESULTS:
                texts = results_at(self.session.table.seats)
            case Request.MENU:
                texts = ["There is no menu here. Say help, play again or quit."]
            case _:
                texts = ["Nothing is spoken or listened to here, so that changes nothing."]
        return [Announcement(text) for text in texts]

    def _write(self, said: Sequence[Announcement], *, ok: bool = True, heard: str | None = None) -> None:
        write_json(report(self.session.table, said, ok=ok, heard=heard))
