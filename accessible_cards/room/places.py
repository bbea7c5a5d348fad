"""Where each person plays from, and the words that move a seat. Places go by name, so seats may come and go."""

from collections.abc import Callable, Collection
from enum import Enum

from accessible_cards.language.normalise import LONGEST_LINE, normalise
from accessible_cards.table.seats import Seats


class Place(Enum):
    KEYBOARD = "at the keyboard"
    PHONE = "on a phone"
    ASLEEP = "on a phone that is asleep"
    COMPUTER = "played by the computer"


WHO_IS_AWAITED = "who are we waiting for"
_TO_THE_KEYBOARD = ("{} plays at the keyboard", "move {} to the keyboard", "{} to the keyboard", "{} plays here")
_TO_THE_COMPUTER = (
    "the computer plays for {}",
    "computer plays for {}",
    "move {} to the computer",
    "{} to the computer",
)
_WORDS = {Place.KEYBOARD: _TO_THE_KEYBOARD, Place.COMPUTER: _TO_THE_COMPUTER}


def moving_line(name: str, place: Place) -> str:
    return _WORDS[place][0].format(name)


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

    def move_meant(self, text: str) -> tuple[int, Place] | None:
        line, seats = normalise(text[:LONGEST_LINE]).removeprefix("please ").removesuffix("please "), self._seats()
        if not any(word in line for word in ("keyboard", "computer", "here")):
            return None
        for seat in seats.people:
            for place, forms in _WORDS.items():
                if any(normalise(form.format(seats.names[seat])) == line for form in forms):
                    return seat, place
        return None

    def standard_line(self, text: str) -> str | None:
        if meant := self.move_meant(text):
            return moving_line(self._seats().names[meant[0]], meant[1])
        return WHO_IS_AWAITED if normalise(text[:LONGEST_LINE]) == normalise(WHO_IS_AWAITED) else None
