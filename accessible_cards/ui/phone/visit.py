"""One open page: what it has been told, and so what it is sent next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from accessible_cards.announcements import Announcement, Cue, Sound
from accessible_cards.language.sayings import Sayings
from accessible_cards.room.room import Room
from accessible_cards.table.kit.offers import Offer
from accessible_cards.table.kit.seats import LONE_PLAYER
from accessible_cards.ui.keys import Keymap
from accessible_cards.ui.phone.link import Data, Link
from accessible_cards.ui.phone.menus import Menu
from accessible_cards.ui.phone.seat_view import is_due, lines_for, missed, offer_data, prompt_for, table_for

_NO_SEAT = -1


@dataclass
class Visit:
    link: Link
    seen: tuple[str, int]
    """The game and the length of its history, when the page last heard."""
    greeted_as: str = ""
    heard: tuple[str, int] = ("", -1)
    notices: list[str] = field(default_factory=list)
    """For this phone alone, whether or not it has a seat."""
    menu: Menu | None = None
    menu_number: int = 0
    _prompted: tuple[object, ...] = ()
    _sayings: Sayings = field(default_factory=Sayings)
    _shown: Data = field(default_factory=dict)

    def refuse(self, why: str) -> None:
        self.link.send({"type": "refused", "why": why})

    def show_menu(self, menu: Menu | None) -> None:
        self.menu, self.menu_number = menu, self.menu_number + 1
        items = [
            {"label": each.label, "ask": each.ask, "number": each.number}
            | {"offer": offer_data(each.do) if isinstance(each.do, Offer) else None}
            for each in (menu.items if menu else ())
        ]
        about = {"title": menu.title, "note": menu.note, "back": bool(menu.back)} if menu else {"title": ""}
        self.link.send({"type": "menu", "number": self.menu_number, "items": items} | about)

    def show_lobby(self, lobby: Data) -> None:
        self.greeted_as = ""
        self._show(lobby, _NO_SEAT, [], {})

    def show_table(
        self, room: Room, seat: int, news: Sequence[Announcement], keys: Mapping[str, str], knock: str
    ) -> None:
        """`knock` is another phone's request for this seat."""
        said, extras, game = list(news), Data(), room.setup.game
        question = room.consent.question if seat in room.consent.owed else ""
        if self.greeted_as != (name := room.first_names[seat].casefold()) or self.seen[0] != room.game_id:
            extras = {"keys": Keymap(keys, [game]).actions, "keyLines": [key.line for key in game.keys]}
        if self.greeted_as != name:
            self.greeted_as, self._prompted = name, ()
            said = self._greeting(room, seat, knock or room.consent.question)
        # A question for this person is theirs to hear, even if their phone does not repeat the room.
        said = [replace(each, audience=seat) if each.text in (question, knock) else each for each in said]
        if self._sayings != (sayings := room.sayings.among(room.setup.seats.names, lambda sound: False)):
            self._sayings, extras["saidAs"] = sayings, [list(each) for each in sayings.known]
        view = room.view(seat)
        moment = room.game_id, room.chance, is_due(room, seat), view.waits_for_person or view.paused
        if moment != self._prompted:
            self._prompted = moment
            just_said = {each.text for each in said if each.audience in (None, seat)}
            said += [each for each in prompt_for(room, seat) if each.text not in just_said]
        self.seen = room.game_id, len(room.history)
        self._show(table_for(room, seat, knock), seat, said, extras)

    def _greeting(self, room: Room, seat: int, question: str) -> list[Announcement]:
        game, seen = self.seen
        hand = [Announcement(text, audience=seat) for text in room.hand_in_words(seat)]
        asked = [Announcement(question, cue=Cue(Sound.CALL), audience=seat)] if question else []
        if game == room.game_id:
            back = Announcement("You are back." if asked else "You are back, and have missed nothing.", audience=seat)
            return [*news, *hand, *asked] if (news := missed(room, seat, seen)) else [back, *asked]
        name = room.setup.seats.names[seat]
        welcome = "Welcome." if name == LONE_PLAYER else f"Welcome, {name}."
        return [Announcement(f"{welcome} {room.setup.game.title}. {room.summary}", audience=seat), *hand, *asked]

    def _show(self, view: Data, seat: int, said: list[Announcement], extras: Data) -> None:
        lines = lines_for(seat, [*(Announcement(text, audience=seat) for text in self.notices), *said])
        self.notices = []
        if lines or view != self._shown or extras:
            self._shown = view
            self.link.send(view | {"lines": lines} | extras)
