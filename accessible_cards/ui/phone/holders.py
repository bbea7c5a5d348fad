"""Which phone holds each seat of one game, and which may take one without a yes.

Only two may: a person's own phone, and a newcomer with the code, under a name that no phone has had. Neither may if it
has had another seat in this game. Seats go by the name under which they were first taken, so renaming moves no hand.
"""

from accessible_cards.room.room import Room
from accessible_cards.storage.results import folded
from accessible_cards.table.kit.seats import LONE_PLAYER
from accessible_cards.ui.phone.memory import Memory


class Holders:
    def __init__(self, room: Room, memory: Memory, before: "Holders | None", starter: str) -> None:
        """`starter` is the phone that asked for this game, if one did."""
        self._room, self._memory = room, memory
        self.game = room.game_id
        self._phones: dict[str, str] = {}
        self._lent = {phone for phone, each in memory.phones.items() if each.lent_for == self.game}
        self._have_sat = {(phone, "") for phone in self._lent}
        """Each phone with each seat that it has had."""
        self.not_handed_back: set[str] = (before._lent | before.not_handed_back) if before else set()
        """Phones that were lent for an earlier game, and may still be in the borrower's hand."""
        awaited = {*map(folded, memory.seated_in(self.game)), *(before.on_own_phones if before else ())}
        for seat in room.setup.seats.people:
            phone = memory.phone_of(name := room.first_names[seat])
            if phone and folded(name) in awaited and phone not in self.not_handed_back | self._lent:
                self._put(phone, seat)
            elif name == LONE_PLAYER and before and before._phones.get(name) == starter:
                self._put(starter, seat)

    @property
    def on_own_phones(self) -> list[str]:
        return [folded(name) for name, phone in self._phones.items() if self._memory.belongs(phone, name)]

    def phone_at(self, seat: int) -> str | None:
        return self._phones.get(self._room.first_names[seat])

    def seat_of(self, phone: str) -> int | None:
        names = self._room.first_names
        return next((seat for seat, name in enumerate(names) if self._phones.get(name) == phone), None)

    def own_seat(self, phone: str) -> int | None:
        """The seat that is its owner's, and that it may take unasked."""
        people = self._room.setup.seats.people
        theirs = (seat for seat in people if all(self._memory.belongs(phone, name) for name in self._names(seat)))
        return next((seat for seat in theirs if not self._has_had_another(phone, seat)), None)

    def waits_for(self, phone: str) -> int | None:
        """The seat that it is given with no tap."""
        if (seat := self.own_seat(phone)) is None or phone in self.not_handed_back:
            return None
        return None if self._has_been_held(seat) else seat

    def speaks_for(self, phone: str, seat: int) -> bool:
        return self.own_seat(phone) == seat and phone not in self.not_handed_back

    def is_newcomer_to(self, phone: str, seat: int) -> bool:
        used = self._memory[phone].has_sat or self._has_had_another(phone, seat) or self._has_been_held(seat)
        return not (used or any(map(self._memory.has_had_a_phone, self._names(seat))))

    def would_keep(self, phone: str, seat: int) -> bool:
        """Whether the phone should become this person's, unless it says otherwise."""
        return not (self._memory[phone].owner or any(map(self._memory.phone_of, self._names(seat))))

    def give(self, phone: str, seat: int, *, keep: bool) -> None:
        """Without `keep`, a phone that is not this person's is only lent."""
        name = self._room.setup.seats.names[seat]
        self._put(phone, seat)
        if name == LONE_PLAYER:
            return
        if keep or self._memory.belongs(phone, name):
            self._memory.give(phone, name)
            self._lent.discard(phone)
            self.not_handed_back.discard(phone)
        else:
            self._memory.lend(phone, name, self.game)
            self._lent.add(phone)

    def free(self, seat: int) -> None:
        self._phones.pop(self._room.first_names[seat], None)

    def _put(self, phone: str, seat: int) -> None:
        name = self._room.first_names[seat]
        self._phones = {other: each for other, each in self._phones.items() if each != phone} | {name: phone}
        self._have_sat.add((phone, name))

    def _names(self, seat: int) -> tuple[str, str]:
        return self._room.first_names[seat], self._room.setup.seats.names[seat]

    def _has_been_held(self, seat: int) -> bool:
        return any(name == self._room.first_names[seat] for _, name in self._have_sat)

    def _has_had_another(self, phone: str, seat: int) -> bool:
        return any(each == phone and name != self._room.first_names[seat] for each, name in self._have_sat)
