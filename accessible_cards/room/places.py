"""Where each person plays from. Places go by name, so seats may come and go."""

from collections.abc import Callable, Collection
from enum import Enum

from accessible_cards.table.kit.seats import Seats


class Place(Enum):
    KEYBOARD = "at the keyboard"
    PHONE = "on a phone"
    ASLEEP = "on a phone that is asleep"
    COMPUTER = "played by the computer"


class Places:
    def __init__(self, seats: Callable[[], Seats], absent: Callable[[], Collection[int]]) -> None:
        """The `absent` have dealt cards, and are sitting out or have left."""
        self._seats = seats
        self.absent = absent
        self._by_name: dict[str, Place] = {}

    def of(self, seat: int) -> Place:
        if seat in self.absent():
            return Place.COMPUTER
        return self._by_name.get(self._seats().names[seat], Place.KEYBOARD)

    def put(self, seat: int, place: Place) -> None:
        self._by_name[self._seats().names[seat]] = place

    def at(self, *places: Place) -> list[int]:
        return [seat for seat in self._seats().people if self.of(seat) in places]

    @property
    def here(self) -> list[int]:
        return self.at(Place.KEYBOARD)

    @property
    def away(self) -> list[int]:
        return self.at(Place.PHONE, Place.ASLEEP, Place.COMPUTER)
