"""Which phone is which seat. It runs on the table's thread: events become lines for the room, and the room's news
becomes each phone's own view.
"""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from accessible_cards.announcements import Announcement
from accessible_cards.language.sayings import Sayings
from accessible_cards.room.places import Place
from accessible_cards.room.room import Room
from accessible_cards.table.kit.seats import LONE_PLAYER
from accessible_cards.table.talking.conversation import Message, Reply, Source
from accessible_cards.ui.keys import Keymap
from accessible_cards.ui.phone import link as events
from accessible_cards.ui.phone.link import Data, Link
from accessible_cards.ui.phone.memory import Memory
from accessible_cards.ui.phone.seat_view import is_due, lines_for, missed, prompt_for, table_for

_STALE = -1
_MOST_UNTOLD = 10_000


@dataclass
class _Visit:
    link: Link
    seen: tuple[str, int]
    """The game and the length of its history, when the page last heard."""
    greeted_as: str = ""
    heard: tuple[str, int] = ("", _STALE)
    prompted: tuple[object, ...] = ()
    sayings: Sayings = field(default_factory=Sayings)
    shown: Data = field(default_factory=dict)


class Seating:
    def __init__(self, memory: Memory, chosen_keys: Callable[[], Mapping[str, str]]) -> None:
        self.room: Room | None = None
        self._memory = memory
        self._chosen_keys = chosen_keys
        self._visits: dict[str, _Visit] = {}
        self._seated: set[str] = set()
        """Those whose seat is a phone's, awake or not. It carries over from one game to the next."""
        self._untold: deque[Reply] = deque(maxlen=_MOST_UNTOLD)
        self._changed = False

    @property
    def free_names(self) -> list[str]:
        names = self.room.setup.seats.names if self.room else ()
        return [names[seat] for seat in self._people() if names[seat] not in self._seated]

    @property
    def still_listening(self) -> bool:
        """Someone who may act has not yet heard why. A page that cannot tell, as with a screen reader, never has."""
        if not (room := self.room):
            return False
        heard = (visit.heard for visit in self._visits.values() if self._seat_of(visit) in room.awaited)
        return any(game != room.game_id or step < room.chance for game, step in heard)

    def attach(self, room: Room) -> None:
        self.room, self._changed = room, True
        room.open_to_phones()
        self._seated |= {name for name in self._memory.seated_in(room.game_id) if self._memory.phone_of(name)}
        for seat in self._people():
            if (name := room.setup.seats.names[seat]) in self._seated:
                room.places.put(seat, Place.PHONE if self._memory.phone_of(name) in self._visits else Place.ASLEEP)
        for visit in self._visits.values():
            visit.greeted_as = ""
            self._return_to_seat(visit)

    def detach(self) -> None:
        self.publish()
        if self.room:
            self.room.close_to_phones()
        self.room, self._changed = None, True
        self._untold.clear()
        self.publish()

    def take_untold(self) -> list[Reply]:
        """What has happened on phones that the computer has yet to tell."""
        replies = list(self._untold)
        self._untold.clear()
        return replies

    def take(self, event: events.FromAPage) -> None:
        if isinstance(event, events.Arrived):
            self._visits[event.link.phone] = _Visit(event.link, (event.game, event.seen))
        visit, room = self._visits.get(event.link.phone), self.room
        if not visit or visit.link is not event.link:
            return
        seat = self._seat_of(visit)
        self._changed = self._changed or not isinstance(event, events.Says | events.HasHeard)
        match event:
            case events.Arrived():
                self._return_to_seat(visit)
            case events.Gone():
                del self._visits[event.link.phone]
                if room and seat is not None and room.places.of(seat) is Place.PHONE:
                    self._tell(room.move_seat(seat, Place.ASLEEP))
            case events.HasHeard(_, game, step):
                visit.heard = game, step
            case events.Sits(_, name):
                self._sit(visit, name)
            case events.Stands() if room and seat is not None:
                left = f"{room.setup.seats.does(seat, 'is')} now at the keyboard."
                self._tell(room.move_seat(seat, Place.KEYBOARD, left))
            case events.Says() if room and seat is not None:
                self._say(room, seat, event)
            case _:
                _refuse(visit.link, "Choose your name first.")
        self.publish()

    def publish(self) -> None:
        """Bring every phone up to date. With no news it costs nothing."""
        room = self.room
        news = room.take_news() if room else []
        if not (news or self._changed):
            return
        self._changed = False
        if room:
            self._free_seats_moved_to_the_keyboard(room)
        for visit in self._visits.values():
            seat = self._seat_of(visit)
            if room and seat is not None:
                self._show_table(room, seat, visit, news)
            else:
                visit.greeted_as = ""
                self._show(visit, self._lobby(), [])
        if room:
            self._memory.keep_seats(room.game_id, self._seated.intersection(room.setup.seats.names))

    def _people(self) -> tuple[int, ...]:
        return self.room.setup.seats.people if self.room else ()

    def _seat_named(self, name: str) -> int | None:
        return next((seat for seat in self._people() if self.room and self.room.setup.seats.names[seat] == name), None)

    def _seat_of(self, visit: _Visit) -> int | None:
        name = self._memory.owners.get(visit.link.phone, "")
        return self._seat_named(name) if name in self._seated else None

    def _sit(self, visit: _Visit, name: str) -> None:
        if (own := self._seat_of(visit)) is not None:
            if own != self._seat_named(name):
                _refuse(visit.link, "This phone has a seat already.")
                return
        elif name in self.free_names:
            self._seated.discard(self._memory.owners.get(visit.link.phone, ""))
            self._memory.give(visit.link.phone, name)
        else:
            _refuse(visit.link, "That seat is not free.")
            return
        self._return_to_seat(visit)
        if self.room and own in self.room.places.absent():
            self._tell(self.room.hear(Message(f"{name} is back", own, Source.OWN_DEVICE)))

    def _return_to_seat(self, visit: _Visit) -> None:
        room, name = self.room, self._memory.owners.get(visit.link.phone, "")
        if not room or (seat := self._seat_named(name)) is None or room.places.of(seat) is Place.PHONE:
            return
        seats, news = room.setup.seats, ""
        if name not in self._seated:
            news = f"{seats.does(seat, 'has')} joined."
        elif (room.places.of(seat) is Place.COMPUTER and seat not in room.places.absent()) or seat in room.awaited:
            news = f"{seats.does(seat, 'is')} back."
        self._seated.add(name)
        self._tell(room.move_seat(seat, Place.PHONE, news))

    def _free_seats_moved_to_the_keyboard(self, room: Room) -> None:
        for name in self._seated.intersection(room.setup.seats.names[seat] for seat in room.places.here):
            self._seated.remove(name)
            if phone := self._memory.phone_of(name):
                self._memory.give(phone, "")

    def _say(self, room: Room, seat: int, says: events.Says) -> None:
        current = says.game == room.game_id and says.step <= room.view(seat).step
        self._tell(room.hear(Message(says.text, seat, Source.OWN_DEVICE, says.step if current else _STALE)))

    def _tell(self, reply: Reply) -> None:
        if reply.moved or any(each.audience is None for each in reply.said):
            self._untold.append(reply)

    def _show_table(self, room: Room, seat: int, visit: _Visit, news: list[Reply]) -> None:
        said = [each for reply in news for each in reply.said]
        name = room.setup.seats.names[seat]
        extras: Data = {}
        if visit.greeted_as != name:
            visit.greeted_as, visit.prompted = name, ()
            said = self._greeting(room, seat, visit)
            game = room.setup.game
            extras = {"keys": Keymap(self._chosen_keys(), [game]).actions, "keyLines": [key.line for key in game.keys]}
        elif room.consent.question and seat in room.consent.owed:
            # A question for this person is theirs to hear, even if their phone does not repeat the room.
            said = [replace(each, audience=seat) if each.text == room.consent.question else each for each in said]
        if visit.sayings != (sayings := room.sayings.among(room.setup.seats.names, lambda sound: False)):
            visit.sayings, extras["saidAs"] = sayings, [list(each) for each in sayings.known]
        view = room.view(seat)
        moment = room.game_id, room.chance, is_due(room, seat), view.waits_for_person or view.paused
        if moment != visit.prompted:
            visit.prompted = moment
            just_said = {each.text for each in said if each.audience in (None, seat)}
            said += [each for each in prompt_for(room, seat) if each.text not in just_said]
        visit.seen = room.game_id, len(room.history)
        self._show(visit, table_for(room, seat), lines_for(seat, said), extras)

    def _greeting(self, room: Room, seat: int, visit: _Visit) -> list[Announcement]:
        game, seen = visit.seen
        hand = [Announcement(text, audience=seat) for text in room.hand_in_words(seat)]
        if game == room.game_id:
            news = missed(room, seat, seen)
            return [*news, *hand] if news else [Announcement("You are back, and have missed nothing.", audience=seat)]
        name = room.setup.seats.names[seat]
        welcome = "Welcome." if name == LONE_PLAYER else f"Welcome, {name}."
        return [Announcement(f"{welcome} {room.setup.game.title}. {room.summary}", audience=seat), *hand]

    def _lobby(self) -> Data:
        names = self.room.setup.seats.names if self.room else ()
        taken = [names[seat] for seat in self._people() if names[seat] in self._seated]
        return {"type": "lobby", "playing": bool(self.room), "free": self.free_names, "taken": taken}

    def _show(self, visit: _Visit, view: Data, lines: list[Data], extras: Data | None = None) -> None:
        if lines or extras or view != visit.shown:
            visit.shown = view
            visit.link.send(view | {"lines": lines} | (extras or {}))


def _refuse(link: Link, why: str) -> None:
    link.send({"type": "refused", "why": why})
