"""Some changes need another person's yes: undoing a move that was made on someone else's phone, abandoning a
game from a phone, and, with dealt cards, anything that lets a player choose again after seeing more. The question
lapses when anyone moves.
"""

from collections.abc import Callable
from dataclasses import dataclass

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound
from accessible_cards.english import listed
from accessible_cards.room.places import Place, Places
from accessible_cards.table.talking.conversation import Message, Reply, Source
from accessible_cards.table.talking.table import Table
from accessible_cards.table.talking.undo import Wish


@dataclass
class Asking:
    message: Message
    asker: int | None
    owed: list[int]
    """Those who have yet to say yes."""
    one_will_do: bool
    text: str
    do: Callable[[], Reply]
    step: int


class Consent:
    def __init__(self, table: Table, places: Places) -> None:
        self._table, self._places = table, places
        self._asking: Asking | None = None
        self._keyed_by: dict[int, int | None] = {}
        """With real cards a move is also its reporter's: the phone that keyed in each step."""
        table.ask_leave = self._ask

    @property
    def _open(self) -> Asking | None:
        return self._asking if self._asking and self._asking.step == self._table.match.timeline.step else None

    @property
    def owed(self) -> list[int]:
        return self._open.owed if self._open else []

    @property
    def question(self) -> str:
        return self._open.text if self._open else ""

    @property
    def asker(self) -> int | None:
        return self._open.asker if self._open else None

    def lapsed(self) -> list[Announcement]:
        """Said once, when play has gone on past the question."""
        if not self._asking or self._open:
            return []
        self._asking = None
        return [Announcement("Play has gone on, so that question is dropped.")]

    def abandon(self, message: Message, to: str, do: Callable[[], Reply]) -> Reply:
        """Someone alone with the computer is asked whether they mean it."""
        seats, match, asker = self._table.seats, self._table.match, message.seat
        assert asker is not None
        owed = [seat for seat in seats.people if seat != asker and seat not in match.position.state.company.left]
        who = listed(map(seats.subject, owed), "or") if len(owed) < 4 else "Anyone else"
        text = f"{seats.names[asker]} wants to {to}. {who}, yes or no?" if owed else f"Do you want to {to}?"
        return self._put(Asking(message, asker, owed or [asker], True, text, do, match.timeline.step))

    def _put(self, asking: Asking) -> Reply:
        self._asking = asking
        return Reply([Announcement(asking.text, cue=Cue(Sound.CALL))], to_all=True)

    def hear(self, message: Message) -> Reply | Asking | None:
        """A reply if the line ends here, what has now been agreed, or None for any other line."""
        if not (asking := self._open):
            return None
        first = message.first
        stale = message.step is not None and message.step < self._table.match.timeline.stale_before
        if not first or stale or not isinstance(first.command, c.Yes | c.No):
            return None
        speaking = self._speaking(message, first.speaker)
        return self._answer(asking, speaking, agreed=first.command == c.Yes()) if speaking else None

    def moved(self, message: Message) -> None:
        timeline = self._table.match.timeline
        if not isinstance(message.command, c.Undo | c.Redo | c.Next):
            sender = message.seat if message.source is Source.OWN_DEVICE else None
            self._keyed_by[len(timeline.steps) - timeline.since_decision(None)] = sender

    def _ask(self, message: Message, wish: Wish, do: Callable[[], Reply]) -> Reply:
        seats, match = self._table.seats, self._table.match
        from_phone = message.source is Source.OWN_DEVICE
        owed = owners = self._owners(wish, from_phone=from_phone)
        chooser = wish.steps[0].by if wish.by is None and wish.steps else wish.by
        if wish.unfair and not owners and (from_phone or not self._table.trusted):
            people = [seat for seat in seats.people if seat not in match.position.state.company.left]
            owed = [seat for seat in people if seat != chooser and people[1:]]
        if not owed:
            return do()
        asker = wish.by if owners else chooser
        what = f" {listed(map(seats.whose, owed))} {'moves' if owed[1:] else 'move'}" if owners else ""
        what = what or (" a move, after seeing more cards" if wish.steps else "")
        who = listed(map(seats.subject, owed), "and" if owners else "or")
        who = "Do you all agree" if asker is None and not owners else who
        if recalled := self._recalled(wish):
            what += f", so that {listed(map(seats.name, recalled))} would no longer sit out"
        text = f"{'Someone' if asker is None else seats.names[asker]} wants to {wish.to}{what}. {who}, yes or no?"
        return self._put(Asking(message, asker, owed, not owners, text, do, match.timeline.step))

    def _recalled(self, wish: Wish) -> list[int]:
        steps = self._table.match.timeline.steps
        then, now = (steps[at].position.state.company.away for at in (wish.start - 1, -1))
        return [seat for seat in now if seat not in then]

    def _owners(self, wish: Wish, *, from_phone: bool) -> list[int]:
        """Those whose moves would go, and who are not at the same keyboard. With real cards, only those on phones."""
        dealt, owners = self._table.seats.dealt, [step.by for step in wish.steps]
        if not (from_phone or dealt):
            return []
        if not dealt and (reporter := self._keyed_by.get(wish.start)) is not None:
            owners = [reporter]
        asked = (Place.PHONE, *(Place.ASLEEP,) * dealt, *(Place.KEYBOARD,) * (dealt and from_phone))
        left = self._table.match.position.state.company.left
        people = [seat for seat in self._table.seats.people if seat != wish.by and seat not in left]
        return [seat for seat in dict.fromkeys(owners) if seat in people and self._places.own(seat) in asked]

    def _speaking(self, message: Message, named: int | None) -> list[int]:
        """Whom an answer may come from."""
        seats = self._table.seats
        if message.source is Source.OWN_DEVICE:
            return [message.seat] if message.seat is not None and named in (None, message.seat) else []
        if named is not None:
            return [named]
        # With real cards everyone shares the microphone.
        return self._places.at(Place.KEYBOARD, Place.COMPUTER) if seats.dealt else list(seats.people)

    def _answer(self, asking: Asking, speaking: list[int], *, agreed: bool) -> Reply | Asking:
        seats, answering = self._table.seats, [each for each in asking.owed if each in speaking]
        if not agreed and (answering or asking.asker in speaking):
            self._asking = None
            who = f"{seats.does(answering[0], 'says')} no. " if len(answering) == 1 else ""
            return Reply([Announcement(f"{who}Nothing changes.")])
        asking.owed = [each for each in asking.owed if each not in answering]
        if answering and (asking.one_will_do or not asking.owed):
            self._asking = None
            return asking
        news = f"{seats.all_do(answering, 'agrees')}." if answering else "That is not for you to say."
        still = listed(map(seats.subject, asking.owed), "or" if asking.one_will_do else "and")
        return Reply([Announcement(f"{news} {still}, yes or no?")], ok=bool(answering))
