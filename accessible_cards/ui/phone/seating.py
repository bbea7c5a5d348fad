"""Phones at the table. It runs on the table's thread: events become lines for the room, and the room's news becomes
each phone's own view.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from accessible_cards import commands as c
from accessible_cards.room.plan import Plan
from accessible_cards.room.room import Room
from accessible_cards.room.session import Session
from accessible_cards.storage.results import folded
from accessible_cards.storage.saves import SaveError
from accessible_cards.storage.settings import Settings
from accessible_cards.table.kit.dialogue import Awaited, Refusal
from accessible_cards.table.kit.seats import LONE_PLAYER
from accessible_cards.table.play.setup import SetupError
from accessible_cards.table.talking.conversation import Message, Reply, Source
from accessible_cards.ui.phone import link as events
from accessible_cards.ui.phone.lobby import lobby_for, whose_phone
from accessible_cards.ui.phone.memory import Memory
from accessible_cards.ui.phone.menus import Menu, coming_and_going, putting_right
from accessible_cards.ui.phone.next_game import NextGame
from accessible_cards.ui.phone.seat_view import question_for
from accessible_cards.ui.phone.usher import Usher
from accessible_cards.ui.phone.visit import Visit

_STALE = -1


class Seating:
    def __init__(self, memory: Memory, settings: Callable[[], Settings]) -> None:
        self.usher = Usher(memory)
        self._settings = settings
        self.wanted: Session | None = None
        """A game that a phone began while there was none, for the front end to open."""
        self.chosen: Plan | None = None
        """The last game that a phone set up, for the front end to remember."""

    @property
    def room(self) -> Room | None:
        return self.usher.room

    @property
    def free_names(self) -> list[str]:
        return [self.room.setup.seats.names[seat] for seat in self.room.places.here] if self.room else []

    @property
    def still_listening(self) -> bool:
        """Someone who may act has not yet heard why. Nor has one whose page cannot tell, or whose phone is asleep."""
        if not self.room:
            return False
        room, holders = self.usher.table
        visits = (self.usher.visits.get(phone) for phone in filter(None, map(holders.phone_at, room.awaited)))
        return any(not each or each.heard[0] != room.game_id or each.heard[1] < room.chance for each in visits)

    def attach(self, room: Room) -> None:
        self.usher.room = room
        room.open_to_phones(self.usher.begin_game)
        for visit in self.usher.visits.values():
            visit.greeted_as = ""
        self.usher.begin_game()
        self.usher.follow_seats()

    def detach(self) -> None:
        self.publish()
        if self.room:
            self.room.close_to_phones()
        self.usher.room, self.usher.changed = None, True
        self.usher.take_untold()
        self.publish()

    def take_untold(self) -> list[Reply]:
        return self.usher.take_untold()

    def take(self, event: events.FromAPage) -> None:
        phone = event.link.phone
        if isinstance(event, events.Arrived):
            self.usher.visits[phone] = Visit(event.link, (event.game, event.seen))
        if not (visit := self.usher.visits.get(phone)) or visit.link is not event.link:
            return
        self.usher.changed = self.usher.changed or not isinstance(event, events.Says | events.HasHeard)
        taken, self.usher.acting = False, phone
        try:
            taken = self._take(visit, event)
        except (Refusal, SetupError, SaveError) as error:
            visit.refuse(str(error))
        finally:
            self.usher.acting = ""
        self.publish()
        if isinstance(event, events.Says) and event.ticket:
            visit.link.send({"type": "answered", "ticket": event.ticket, "taken": taken})

    def publish(self) -> None:
        """Bring every phone up to date. With no news it costs nothing."""
        room = self.room
        news = room.take_news() if room else []
        if not (news or self.usher.changed):
            return
        if room:
            self.usher.follow_seats()
            news += room.take_news()
        self.usher.changed = False
        said = [each for reply in news for each in reply.said]
        for phone, visit in self.usher.visits.items():
            if room and (seat := self.usher.seat_of(phone)) is not None:
                visit.show_table(room, seat, said, self._settings().keys, self.usher.knock_for(phone))
            else:
                visit.show_lobby(lobby_for(self.usher, phone))
        if room:
            self.usher.memory.keep_seats(room.game_id, self.usher.table[1].on_own_phones)

    def _take(self, visit: Visit, event: events.FromAPage) -> bool:
        phone = visit.link.phone
        match event:
            case events.Arrived():
                visit.link.send({"type": "preferences", "preferences": self.usher.memory[phone].preferences})
                self.usher.wake(phone)
            case events.Gone():
                self.usher.lose(phone)
            case events.HasHeard(_, game, step):
                visit.heard = game, step
            case events.Prefers(_, preferences):
                self.usher.memory.prefer(phone, preferences)
            case events.Sits(_, name):
                self.usher.sit(visit, name)
            case events.Says():
                return self._say(visit, event)
            case events.Opens(_, name):
                visit.show_menu(self._open(visit, name))
            case events.Chooses(_, number, place, text) if visit.menu and number == visit.menu_number:
                if not 0 <= place < len(visit.menu.items):
                    visit.show_menu(visit.menu.back and visit.menu.back())
                elif callable(do := (item := visit.menu.items[place]).do):
                    visit.show_menu(do(text) if item.ask else do())
            case _:
                visit.show_menu(visit.menu)
        return True

    def _say(self, visit: Visit, says: events.Says) -> bool:
        phone, room = visit.link.phone, self.usher.table[0]
        seat, knock = self.usher.seat_of(phone), self.usher.knock_for(phone)
        message = room.read(Message(says.text, seat, Source.OWN_DEVICE))
        if isinstance(message.command, c.Yes | c.No):
            asked = knock or ("" if seat is None else question_for(room, seat))
            if says.question not in (None, asked):
                raise Refusal("That question has gone, so nothing was done.")
            if knock:
                agreed = message.command == c.Yes()
                self.usher.announce(f"{self.usher.memory[phone].owner} says {'yes' if agreed else 'no'}.")
                room.door.close(agreed)
                return True
        if seat is None:
            raise Refusal("Choose your name first.")
        view = room.view(seat)
        step: int | None = says.step if says.game == room.game_id and says.step <= view.step else _STALE
        # A score that names its player stands, whatever has been scored since.
        if step != _STALE and view.prompt.waits_for is Awaited.ANYONE and isinstance(message.command, c.AddPoints):
            step = None
        reply = room.hear(replace(message, step=step))
        self.usher.tell(reply)
        return reply.ok

    def _open(self, visit: Visit, name: str) -> Menu | None:
        phone, room = visit.link.phone, self.room
        match name, self.usher.seat_of(phone):
            case "games", _:
                return self._next_game(phone).menu()
            case "seat", seat:
                return whose_phone(self.usher, visit, seat)
            case "withdraw", _:
                self.usher.withdraw(phone)
            case "keep", _ if self.usher.request and self.usher.request.phone == phone:
                self.usher.ask(visit, self.usher.request.seat, keep=True)
            case "join", None if owner := self.usher.memory[phone].owner:
                self.usher.tell(
                    reply := self.usher.table[0].hear(Message(c.Joins(owner).words(), None, Source.OWN_DEVICE))
                )
                visit.notices += [each.text for each in reply.said if each.audience is None]
            case "company", int(seat) if room:
                return coming_and_going(room, seat)
            case "right", int() if room and not room.setup.seats.dealt:
                return putting_right(room)
        return None

    def _next_game(self, phone: str) -> NextGame:
        owners = [owner for each in self.usher.visits if (owner := self.usher.memory[each].owner)]
        people = self.room.next_people if self.room else []
        if self.usher.seat_of(phone) is None and self.usher.memory[phone].owner:
            people.append(self.usher.memory[phone].owner)
        named = {folded(name): name for name in people if name != LONE_PLAYER}
        people = list(named.values()) if self.room and named else owners
        remember = partial(setattr, self, "chosen")
        seat = self.usher.seat_of(phone)
        me = self.room.setup.seats.names[seat] if self.room and seat is not None else self.usher.memory[phone].owner
        return NextGame(self._settings(), me, people, [*people, *owners], partial(self._start, phone), remember)

    def _start(self, phone: str, title: str, session: Callable[[], Session]) -> None:
        seat = self.usher.seat_of(phone)
        if not self.room:
            self.wanted = self.wanted or session()
        elif seat is None and not self.room.view().over:
            raise Refusal("A game is being played. One of its players can ask for another.")
        elif (reply := self.room.start_from_phone(seat, title, session)).ok:
            self.usher.tell(reply)
        else:
            raise Refusal(reply.said[0].text)
