"""Phones at the table. It runs on the table's thread: events become lines for the room, and the room's news becomes
each phone's own view. `holders` says who may sit where; any other request for a seat is put to the table.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Urgency
from accessible_cards.english import listed
from accessible_cards.room.door import Knock
from accessible_cards.room.places import Place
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
from accessible_cards.ui.phone.holders import Holders
from accessible_cards.ui.phone.link import Data
from accessible_cards.ui.phone.memory import Memory
from accessible_cards.ui.phone.menus import Item, Menu, coming_and_going, putting_right
from accessible_cards.ui.phone.next_game import NextGame
from accessible_cards.ui.phone.seat_view import question_for
from accessible_cards.ui.phone.visit import Visit

_STALE = -1
_MOST_UNTOLD = 10_000


@dataclass(frozen=True)
class _Request:
    phone: str
    seat: int
    name: str
    keep: bool


class Seating:
    def __init__(self, memory: Memory, settings: Callable[[], Settings]) -> None:
        self.room: Room | None = None
        self.wanted: Session | None = None
        """A game that a phone began while there was none, for the front end to open."""
        self.chosen: Plan | None = None
        """The last game that a phone set up, for the front end to remember."""
        self._memory, self._settings = memory, settings
        self._visits: dict[str, Visit] = {}
        self._with_code: set[str] = set()
        self._holders: Holders | None = None
        self._request: _Request | None = None
        self._untold: deque[Reply] = deque(maxlen=_MOST_UNTOLD)
        self._changed = False

    @property
    def _table(self) -> tuple[Room, Holders]:
        if not (self.room and self._holders):
            raise Refusal("No game has been started yet.")
        return self.room, self._holders

    @property
    def free_names(self) -> list[str]:
        return [self.room.setup.seats.names[seat] for seat in self.room.places.here] if self.room else []

    @property
    def still_listening(self) -> bool:
        """Someone who may act has not yet heard why. Nor has one whose page cannot tell, or whose phone is asleep."""
        if not self.room:
            return False
        room, holders = self._table
        visits = (self._visits.get(phone) for phone in filter(None, map(holders.phone_at, room.awaited)))
        return any(not each or each.heard[0] != room.game_id or each.heard[1] < room.chance for each in visits)

    def admit(self, phone: str) -> None:
        self._memory.admit(phone)
        self._with_code.add(phone)

    def forget(self, name: str) -> None:
        """The next phone to ask for this name, and be let in, is theirs."""
        self._memory.forget(name)
        self._changed = True

    def attach(self, room: Room) -> None:
        self.room = room
        room.open_to_phones(self._begin_game)
        for visit in self._visits.values():
            visit.greeted_as = ""
        self._begin_game()
        self._follow_seats()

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
        phone = event.link.phone
        if isinstance(event, events.Arrived):
            self._visits[phone] = Visit(event.link, (event.game, event.seen))
        if not (visit := self._visits.get(phone)) or visit.link is not event.link:
            return
        self._changed = self._changed or not isinstance(event, events.Says | events.HasHeard)
        taken = False
        try:
            taken = self._take(visit, event)
        except (Refusal, SetupError, SaveError) as error:
            visit.refuse(str(error))
        self.publish()
        if isinstance(event, events.Says) and event.ticket:
            visit.link.send({"type": "answered", "ticket": event.ticket, "taken": taken})

    def publish(self) -> None:
        """Bring every phone up to date. With no news it costs nothing."""
        room = self.room
        news = room.take_news() if room else []
        if not (news or self._changed):
            return
        if room:
            self._follow_seats()
            news += room.take_news()
        self._changed = False
        said = [each for reply in news for each in reply.said]
        for phone, visit in self._visits.items():
            if room and (seat := self._seat_of(phone)) is not None:
                visit.show_table(room, seat, said, self._settings().keys, self._knock_for(phone))
            else:
                visit.show_lobby(self._lobby(phone))
        if room and self._holders:
            self._memory.keep_seats(room.game_id, self._holders.on_own_phones)

    def _take(self, visit: Visit, event: events.FromAPage) -> bool:
        phone = visit.link.phone
        match event:
            case events.Arrived():
                visit.link.send({"type": "preferences", "preferences": self._memory[phone].preferences})
                self._wake(phone)
            case events.Gone():
                del self._visits[phone]
                self._withdraw(phone)
                if self.room and (seat := self._seat_of(phone)) is not None and self._place(seat) is Place.PHONE:
                    self._tell(self.room.move_seat(seat, Place.ASLEEP))
            case events.HasHeard(_, game, step):
                visit.heard = game, step
            case events.Prefers(_, preferences):
                self._memory.prefer(phone, preferences)
            case events.Sits(_, name):
                self._sit(visit, name)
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

    # Seats

    def _seat_of(self, phone: str) -> int | None:
        return self._holders.seat_of(phone) if self.room and self._holders else None

    def _place(self, seat: int) -> Place:
        return self._table[0].places.own(seat)

    def _begin_game(self) -> None:
        assert self.room
        room = self.room
        self._holders, self._changed = Holders(room, self._memory, self._holders), True
        # What was for one seat of the last game must not be told to the same seat of this one.
        self._tell(Reply([each for reply in self.take_untold() for each in reply.said if each.audience is None]))
        for seat in room.setup.seats.people:
            if not (phone := self._holders.phone_at(seat)):
                room.places.put(seat, Place.KEYBOARD)
            elif phone in self._visits or self._place(seat) is not Place.COMPUTER:
                room.places.put(seat, Place.PHONE if phone in self._visits else Place.ASLEEP)

    def _follow_seats(self) -> None:
        """Seats are moved to the keyboard, and people join, by lines that the room takes."""
        room, holders = self._table
        for seat in room.setup.seats.people:
            if self._place(seat) is Place.KEYBOARD:
                holders.free(seat)
            elif not holders.phone_at(seat) and seat in room.places.on_phones:
                room.places.put(seat, Place.KEYBOARD)
        for phone in self._visits:
            if holders.seat_of(phone) is None and (own := holders.waits_for(phone)) is not None:
                self._give(phone, own, keep=False)

    def _wake(self, phone: str) -> None:
        if self.room and (seat := self._seat_of(phone)) is not None and self._place(seat) is not Place.PHONE:
            missed = self._place(seat) is Place.COMPUTER or seat in self.room.awaited
            news = f"{self.room.setup.seats.does(seat, 'is')} back." if missed else ""
            self._tell(self.room.move_seat(seat, Place.PHONE, news))

    def _sit(self, visit: Visit, name: str) -> None:
        room, holders = self._table
        phone, seats = visit.link.phone, room.setup.seats
        seat = next((seat for seat in seats.people if folded(seats.names[seat]) == folded(name)), None)
        if seat is None:
            raise Refusal("Nobody of that name is in this game.")
        if (held := holders.seat_of(phone)) not in (None, seat):
            raise Refusal("This phone has a seat already.")
        self._withdraw(phone)
        if held == seat:
            self._wake(phone)
        elif holders.own_seat(phone) == seat or (phone in self._with_code and holders.is_newcomer_to(phone, seat)):
            self._give(phone, seat, keep=True)
        else:
            self._ask(visit, seat, keep=holders.would_keep(phone, seat))

    def _give(self, phone: str, seat: int, *, keep: bool) -> None:
        room, holders = self._table
        seats, before = room.setup.seats, holders.phone_at(seat)
        holders.give(phone, seat, keep=keep)
        self._changed = True
        if self._request and self._request.seat == seat:
            room.door.close()
        if before != phone:
            if before in self._visits:
                self._visits[before].notices.append("This seat has gone to another phone.")
            self._tell(room.move_seat(seat, Place.PHONE, f"{seats.does(seat, 'has')} joined."))

    def _stand(self, phone: str, *, disown: bool) -> None:
        if disown and (owner := self._memory[phone].owner):
            self.forget(owner)
        if self.room and (seat := self._seat_of(phone)) is not None:
            news = f"{self.room.setup.seats.does(seat, 'is')} now at the keyboard."
            self._tell(self.room.move_seat(seat, Place.KEYBOARD, news))

    # Asking for a seat

    def _ask(self, visit: Visit, seat: int, *, keep: bool) -> None:
        room, phone = self._table[0], visit.link.phone
        self._withdraw(phone)
        seats, owner = room.setup.seats, self._memory[phone].owner
        name = seats.names[seat]
        keep = keep and name != LONE_PLAYER
        whose = "your" if name == LONE_PLAYER else f"{name}'s"
        who = f"{owner}'s phone" if owner else f"A new {visit.link.kind}"
        wish = f"to be {whose} phone from now on" if keep else f"for {whose} seat, for this game"
        question = f"{who} asks {wish}.{f' It would see {whose} cards.' * seats.dealt} Yes or no?"
        self._tell(room.knock(Knock(question, self._answered)))
        self._request = _Request(phone, seat, room.first_names[seat], keep)
        visit.notices.append(f"I have asked. It needs a yes at the computer{self._or_on_a_phone(name)}.")
        for other, each in self._visits.items():
            each.notices += filter(None, [self._knock_for(other)])

    def _or_on_a_phone(self, name: str) -> str:
        return f", or on {name}'s own phone" if self._memory.phone_of(name) else ""

    def _knock_for(self, phone: str) -> str:
        if not (self._request and phone != self._request.phone):
            return ""
        room, holders = self._table
        there = self._request.seat < len(room.first_names)
        return room.door.question if there and holders.speaks_for(phone, self._request.seat) else ""

    def _answered(self, agreed: bool | None) -> None:
        request, self._request, self._changed = self._request, None, True
        if not (request and (visit := self._visits.get(request.phone))):
            return
        if agreed and self._table[0].first_names[request.seat : request.seat + 1] == (request.name,):
            self._give(request.phone, request.seat, keep=request.keep)
            visit.notices += ["This phone is yours from now on."] * request.keep
        else:
            visit.notices.append(
                "The answer was no." if agreed is False else "That was not answered. You can ask again."
            )

    def _withdraw(self, phone: str) -> None:
        if self.room and self._request and self._request.phone == phone:
            self._request = None
            self.room.door.close()
            self._announce("That phone is no longer asking.")

    # Lines

    def _say(self, visit: Visit, says: events.Says) -> bool:
        phone, room = visit.link.phone, self._table[0]
        seat, knock = self._seat_of(phone), self._knock_for(phone)
        message = room.read(Message(says.text, seat, Source.OWN_DEVICE))
        if isinstance(message.command, c.Yes | c.No):
            asked = knock or ("" if seat is None else question_for(room, seat))
            if says.question not in (None, asked):
                raise Refusal("That question has gone, so nothing was done.")
            if knock:
                agreed = message.command == c.Yes()
                self._announce(f"{self._memory[phone].owner} says {'yes' if agreed else 'no'}.")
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
        self._tell(reply)
        return reply.ok

    def _tell(self, reply: Reply) -> None:
        if reply.moved or any(each.audience is None for each in reply.said):
            self._untold.append(reply)

    def _announce(self, text: str) -> None:
        self._tell(Reply([Announcement(text, urgency=Urgency.VITAL)]))

    # Menus

    def _open(self, visit: Visit, name: str) -> Menu | None:
        phone, room = visit.link.phone, self.room
        match name, self._seat_of(phone):
            case "games", _:
                return self._next_game(phone).menu()
            case "seat", seat:
                return self._seat_menu(visit, seat)
            case "withdraw", _:
                self._withdraw(phone)
            case "keep", _ if self._request and self._request.phone == phone:
                self._ask(visit, self._request.seat, keep=True)
            case "join", None if owner := self._memory[phone].owner:
                self._tell(reply := self._table[0].hear(Message(c.Joins(owner).words(), None, Source.OWN_DEVICE)))
                visit.notices += [each.text for each in reply.said if each.audience is None]
            case "company", int(seat) if room:
                return coming_and_going(room, seat)
            case "right", int() if room and not room.setup.seats.dealt:
                return putting_right(room)
        return None

    def _seat_menu(self, visit: Visit, seat: int | None) -> Menu:
        phone, items = visit.link.phone, []
        owner, names = self._memory[phone].owner, self.room.setup.seats.names if self.room else ()
        if seat is None:
            taken = self.room.places.at(Place.PHONE) if self.room else ()
            items += [Item(f"Ask for {names[each]}'s seat", partial(self._sit, visit, names[each])) for each in taken]
        else:
            items.append(Item("Give up this seat", partial(self._stand, phone, disown=False)))
            if names[seat] != LONE_PLAYER and not self._memory.belongs(phone, names[seat]):
                items.append(Item(f"Make this {names[seat]}'s phone", partial(self._ask, visit, seat, keep=True)))
        if owner:
            items.append(Item(f"This is not {owner}'s phone", partial(self._stand, phone, disown=True)))
        note = f"It is {owner}'s phone." if owner else "It is nobody's phone yet."
        return Menu("Whose phone", items, note + " A seat that is given up goes to the keyboard." * (seat is not None))

    def _next_game(self, phone: str) -> NextGame:
        owners = [owner for each in self._visits if (owner := self._memory[each].owner)]
        people = self.room.next_people if self.room else []
        if self._seat_of(phone) is None and self._memory[phone].owner:
            people.append(self._memory[phone].owner)
        named = {folded(name): name for name in people if name != LONE_PLAYER}
        people = list(named.values()) if self.room and named else owners
        remember = partial(setattr, self, "chosen")
        return NextGame(self._settings(), people, [*people, *owners], partial(self._start, phone), remember)

    def _start(self, phone: str, title: str, session: Callable[[], Session]) -> None:
        seat = self._seat_of(phone)
        if not self.room:
            self.wanted = self.wanted or session()
        elif seat is None and not self.room.view().over:
            raise Refusal("A game is being played. One of its players can ask for another.")
        elif (reply := self.room.start_from_phone(seat, title, session)).ok:
            self._tell(reply)
        else:
            raise Refusal(reply.said[0].text)

    def _lobby(self, phone: str) -> Data:
        room, owner = self.room, self._memory[phone].owner
        heading, note, free, more = "No game has been started yet.", "", [], {"games": "Start a game"}
        if room:
            holders, seats = self._table[1], room.setup.seats
            own, company = holders.own_seat(phone), room.view().state.company
            people = [seat for seat in seats.people if seat not in company.left or seat == own]
            taken = [seat for seat in people if self._place(seat) is Place.PHONE and seat != own]
            free = [seats.names[seat] for seat in people if seat not in taken]
            heading = "Who are you?" if free else "Every seat is taken."
            more = {"games": "Start a game"} if room.view().over else {}
            note = f"On other phones: {listed(seats.names[seat] for seat in taken)}. " if taken else ""
            if owner and not any(self._memory.belongs(phone, seats.names[seat]) for seat in seats.people):
                heading = f"{owner} is not in this game."
                note += "Choose a name to lend this phone for one game." * bool(free)
                more |= {} if room.view().over else {"join": "Join this game"}
            elif owner:
                note += f"This is {owner}'s phone."
        if self._request and self._request.phone == phone:
            heading, free, more = "Waiting for a yes.", [], {"withdraw": "Never mind"}
            note = f"You asked for {self._request.name}'s seat{', for this game' * (not self._request.keep)}."
            more |= {"keep": "This is my own phone, so keep it"} if not self._request.keep else {}
        return {
            "type": "lobby",
            "playing": bool(room),
            "heading": heading,
            "note": note.strip(),
            "free": free,
            "more": list(map(list, more.items())),
            "question": self._knock_for(phone),
        }
