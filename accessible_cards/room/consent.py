"""Undoing or redoing someone else's move needs their yes. The question lapses when any person moves."""

from dataclasses import dataclass

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound
from accessible_cards.english import listed
from accessible_cards.room.places import Place, Places
from accessible_cards.table.conversation import Message, Reply, Source
from accessible_cards.table.table import Table


@dataclass
class _Wish:
    order: Message
    asker: int | None
    owed: list[int]
    """Those who have yet to say yes."""
    text: str


class Consent:
    def __init__(self, table: Table, places: Places) -> None:
        self._table, self._places = table, places
        self._wish: _Wish | None = None
        self._keyed_by: dict[int, int | None] = {}
        """With real cards a move is also its reporter's: the phone that keyed in each step."""

    @property
    def owed(self) -> list[int]:
        return self._wish.owed if self._wish else []

    @property
    def question(self) -> str:
        return self._wish.text if self._wish else ""

    def hear(self, message: Message) -> Reply | Message | None:
        """A reply if the line ends here, an order that may now be carried out, or None for any other line."""
        first, timeline = self._table.first_reading(message.text), self._table.match.timeline
        if not first or (message.step is not None and message.step < timeline.stale_before):
            return None
        seat = first.speaker if message.seat is None else message.seat
        if self._table.setup.seats.dealt and first.speaker not in (None, seat):
            return None
        if isinstance(first.command, c.Undo | c.Redo):
            return self._ask(message, seat, first.command)
        if self._wish and isinstance(first.command, c.Yes | c.No):
            return self._answer(self._wish, message, seat, agreed=first.command == c.Yes())
        return None

    def moved(self, message: Message) -> None:
        self._wish, timeline = None, self._table.match.timeline
        first = self._table.first_reading(message.text)
        if not (first and isinstance(first.command, c.Undo | c.Redo | c.Next)):
            sender = message.seat if message.source is Source.OWN_DEVICE else None
            self._keyed_by[len(timeline.steps) - timeline.since_decision(None)] = sender

    def _ask(self, message: Message, asker: int | None, command: c.Undo | c.Redo) -> Reply | Message | None:
        seats, timeline = self._table.setup.seats, self._table.match.timeline
        from_phone = message.source is Source.OWN_DEVICE
        if not (from_phone or seats.dealt):
            return None
        start, steps = len(timeline.steps), timeline.redoable
        if isinstance(command, c.Undo):
            start -= timeline.since_decision(asker if seats.dealt else None) or timeline.since_decision(None)
            steps = timeline.steps[start:]
        owners = [step.by for step in steps]
        if not seats.dealt and (reporter := self._keyed_by.get(start)) is not None:
            owners = [reporter]
        excused = (None, asker, *self._places.at(Place.COMPUTER), *(() if from_phone else self._places.here))
        owed = [seat for seat in dict.fromkeys(owners) if seat is not None and seat not in excused]
        if not (owed and steps):
            return None
        who = "The table" if asker is None else seats.subject(asker)
        moves = f"{listed(map(seats.whose, owed))} {'moves' if owed[1:] else 'move'}"
        wants = f"{who} wants to {'take' if isinstance(command, c.Undo) else 'put'} back {moves}."
        order = Message(command.words(), steps[0].by if seats.dealt else None, Source.KEY)
        self._wish = _Wish(order, asker, owed, f"{wants} {listed(map(seats.subject, owed))}, yes or no?")
        return Reply([Announcement(self._wish.text, cue=Cue(Sound.CALL))])

    def _answer(self, wish: _Wish, message: Message, seat: int | None, *, agreed: bool) -> Reply | Message | None:
        seats = self._table.setup.seats
        speaking = [seat]
        if message.source is not Source.OWN_DEVICE and seat not in self._places.away:
            # With real cards everyone shares the microphone.
            speaking = [*(self._places.here if seats.dealt else seats.people)]
        answering = [each for each in wish.owed if each in speaking]
        if not agreed and (answering or seat == wish.asker):
            self._wish = None
            who = f"{seats.all_do(answering, 'says')} no. " if answering else ""
            return Reply([Announcement(f"{who}Nothing changes.")])
        if not answering:
            return None
        wish.owed = [each for each in wish.owed if each not in answering]
        if wish.owed:
            still = listed(map(seats.subject, wish.owed))
            return Reply([Announcement(f"{seats.all_do(answering, 'agrees')}. {still}, yes or no?")])
        self._wish = None
        return wish.order
