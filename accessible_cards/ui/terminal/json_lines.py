"""The JSON front end: one object when the game opens, then exactly one for each line."""

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Request
from accessible_cards.room.report import report
from accessible_cards.room.room import FrontEnd, Room
from accessible_cards.system.log import start_thread
from accessible_cards.table.talking.conversation import Message, Reply, Source
from accessible_cards.ui.faults import report_fault
from accessible_cards.ui.phone.phones import Phones
from accessible_cards.ui.streams import legible, write_json, write_progress
from accessible_cards.ui.voice_input import Doubt
from accessible_cards.voice.events import Sure, Unsure

Inbox = queue.SimpleQueue[Callable[[], object]]
_NOT_HERE = "There is no menu, speech or microphone here, so that changes nothing. Say help, play again or quit."
JSON = FrontEnd((Request.QUIT,), Reply([Announcement(_NOT_HERE)]), trusted=True)


class JsonTable:
    def __init__(self, room: Room, inbox: Inbox, phones: Phones | None = None) -> None:
        """Phones have their tasks run through `inbox`."""
        self.room, self._inbox, self._phones = room, inbox, phones
        self._running = True

    def open(self) -> None:
        if self._phones:
            self._phones.sit_at(self.room)
        self._write(self.room.open())

    def take_lines(self, lines: Iterable[str]) -> None:
        for line in self._between_phones(lines) if self._phones else lines:
            self._take(line, spoken=False)
            if not self._running:
                return

    def take_speech(self, utterances: Iterable[Sure | Unsure]) -> None:
        """A question about an unsure word is progress, not a command, so it goes to stderr."""
        doubt = Doubt()
        for heard in utterances:
            while self._phones and not self._inbox.empty():
                self._inbox.get()()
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

    def _between_phones(self, lines: Iterable[str]) -> Iterator[str]:
        """The same lines, read on another thread so that phones are served while the host is silent."""
        arrived: list[str | None] = []
        taken = threading.Semaphore(1)

        def read() -> None:
            try:
                for line in lines:
                    taken.acquire()
                    self._inbox.put(partial(arrived.append, line))
            finally:
                self._inbox.put(partial(arrived.append, None))

        start_thread("host's lines", read)
        while True:
            # Windows does not deliver Ctrl+C to a thread that waits for ever.
            with suppress(queue.Empty):
                self._inbox.get(timeout=0.25)()
            if arrived:
                if (line := arrived.pop()) is None:
                    return
                yield line
                taken.release()

    def _write(self, reply: Reply, *, spoken: bool = False) -> None:
        """With phones, an object also tells what they have done since the last."""
        if not (phones := self._phones):
            write_json(report(self.room, reply, spoken=spoken))
            return
        phones.seating.publish()
        for notice in phones.take_notices(aloud=False):
            write_progress(notice)
        untold = [each for earlier in phones.seating.take_untold() for each in earlier.said]
        whole = replace(reply, said=[*untold, *reply.said])
        write_json(report(self.room, whole, spoken=spoken) | {"phones": phones.invitation.url})

    def close(self) -> None:
        for trouble in self.room.close():
            write_progress(trouble.text)

    def _take(self, line: str, *, spoken: bool) -> None:
        try:
            reply = self.room.hear(Message(legible(line), source=Source.VOICE if spoken else Source.TYPED))
            if reply.request is Request.QUIT:
                self._running, reply = False, replace(reply, said=[Announcement("Goodbye.")])
        except Exception as error:
            reply, spoken = Reply([Announcement(report_fault(error))], ok=False), False
        self._write(reply, spoken=spoken)
