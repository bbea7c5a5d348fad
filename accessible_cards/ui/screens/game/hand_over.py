"""Who has this computer just now. With several people at it, no hand is spoken or shown until its owner has been
named aloud and has then asked for it. A hand that is on a phone is never spoken or shown here.
"""

from dataclasses import replace
from typing import Any

from accessible_cards.announcements import Announcement, Urgency
from accessible_cards.room.room import Room
from accessible_cards.table.kit.view import ONLOOKER, TableView
from accessible_cards.ui.app import App

TIMES_IN_FULL = 2
"""How often a player is told what to press, before it is taken as known."""


class HandOver:
    def __init__(self, app: App, room: Room) -> None:
        self.app = app
        self.room = room
        self._times_explained = 0
        self._open_to: int | None = None
        self._named: tuple[int, str] | None = None
        """Who has been called to the computer, and the first sentence that called them."""

    @property
    def guarded(self) -> bool:
        seats = self.room.setup.seats
        return seats.dealt and len(seats.people) > 1 and not self.app.settings.open_hands

    @property
    def holder(self) -> int | None:
        """Whose hand may be spoken and shown."""
        seat = self._open_to if self.guarded else self.room.person
        return None if self._elsewhere(seat) else seat

    @property
    def acting(self) -> int | None:
        """The seat that a key speaks for. With no hand open, it is whoever the game is waiting for."""
        return self.holder if self.guarded else None

    @property
    def view(self) -> TableView[Any]:
        return self.room.view(ONLOOKER if self.holder is None else self.holder)

    @property
    def due(self) -> int | None:
        """The one person whom the game is waiting for, if they need their hand to answer."""
        view = self.room.view(self.room.person)
        needs_hand = view.my_turn and not (view.prompt.is_a_chance or view.prompt.wants_a_number)
        return view.seat if needs_hand and not self._elsewhere(view.seat) else None

    @property
    def asker(self) -> int | None:
        """Who must be asking, when a hand is asked for with no name."""
        if self._named and not self._elsewhere(self._named[0]):
            return None if self._named[1] in self.app.narrator.never_begun else self._named[0]
        return self.holder if not self.guarded or self.holder == self.due else None

    def call(self, seat: int, prompt: str = "") -> None:
        """`prompt` has just been said, and may have named them already. With none, they need telling how."""
        self.close()
        name = self.room.setup.seats.name(seat)
        named, sentence = prompt.startswith((f"{name}.", f"{name},")), self.explanation(name)
        if prompt and self._times_explained >= TIMES_IN_FULL and self.app.settings.detail != "teaching":
            sentence = "" if named else f"{name}."
        self._times_explained += bool(prompt)
        self._named = seat, prompt if named else sentence
        if sentence:
            self.app.say(sentence)

    def explanation(self, name: str) -> str:
        how = f"press {self.app.keymap.key('hand')}" if self.app.has_keys else "say my hand"
        return f"When only {name} can see and hear, {how}."

    def open_to(self, seat: int) -> None:
        self._open_to, self._named = seat, None

    def close(self) -> None:
        self._open_to = self._named = None
        if self.guarded:
            self.app.narrator.forget_private()

    def allows(self, announcement: Announcement) -> bool:
        if announcement.audience in self.room.places.away:
            return False
        return not self.guarded or announcement.audience in (None, self._open_to)

    def follow_places(self) -> None:
        """Put away a hand that has just gone to a phone, with any speech and captions of it."""
        seat = self._open_to if self.guarded else self.room.person
        if self._elsewhere(seat):
            if self.guarded:
                self.app.narrator.interrupt()
                self.app.narrator.catch_up()
            self.close()
            self.app.narrator.forget_private()

    def _elsewhere(self, seat: int | None) -> bool:
        """Or no longer at the table, if their joining was undone."""
        seats = self.room.setup.seats
        return seats.dealt and seat is not None and (seat in self.room.places.away or seat >= len(seats))

    def say(self, announcement: Announcement) -> None:
        if self.allows(announcement):
            self.app.narrator.say(announcement)
            return
        self.app.narrator.note(announcement)
        if announcement.cover:
            self.app.narrator.say(
                replace(announcement, text=announcement.cover, audience=None, urgency=Urgency.PASSING)
            )

    def whisper(self, text: str) -> None:
        self.say(
            Announcement(text, audience=self.holder if self.room.setup.seats.dealt else None, urgency=Urgency.PASSING)
        )
