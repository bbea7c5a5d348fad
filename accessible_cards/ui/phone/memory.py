"""The phones that have been given the code, whose each is, and which seats of recent games were on phones."""

import json
from collections.abc import Iterable

from accessible_cards.system.files import read_up_to, reason, write_atomically
from accessible_cards.system.home import home_folder
from accessible_cards.table.play.codec import expect
from accessible_cards.ui.phone.limits import MOST_REMEMBERED

_VERSION = 1
_LARGEST_FILE = 1_000_000


class Memory:
    """A phone is known by a hash of its secret, so the file is no key to a seat."""

    def __init__(self) -> None:
        self._path = home_folder() / "phones.json"
        self.owners: dict[str, str] = {}
        """Each phone's person, or nothing if it has not chosen."""
        self._games: dict[str, list[str]] = {}
        self._trouble = ""
        self._failing = self._newer = False
        try:
            self._read()
        except (OSError, ValueError, KeyError, RecursionError):
            self._trouble = "The list of remembered phones could not be read, so each phone needs the code again."

    def phone_of(self, name: str) -> str | None:
        return next((phone for phone, owner in self.owners.items() if owner == name), None)

    def give(self, phone: str, name: str) -> None:
        """A person has one phone. When the list is full, phones that never chose a name are forgotten first."""
        owners = {each: "" if owner == name else owner for each, owner in self.owners.items() if each != phone}
        if len(owners) >= MOST_REMEMBERED:
            del owners[min(owners, key=lambda each: bool(owners[each]))]
        self.owners = owners | {phone: name}
        self._write()

    def seated_in(self, game: str) -> list[str]:
        return self._games.get(game, [])

    def keep_seats(self, game: str, names: Iterable[str]) -> None:
        if (seated := sorted(names)) != self.seated_in(game):
            self._games = dict([*self._games.items(), (game, seated)][-MOST_REMEMBERED:])
            self._write()

    def forget_all(self) -> None:
        self.owners, self._games = {}, {}
        self._write()

    def take_trouble(self) -> str:
        trouble, self._trouble = self._trouble, ""
        return trouble

    def _read(self) -> None:
        if not (data := read_up_to(self._path, _LARGEST_FILE)):
            return
        kept = expect(dict, json.loads(data))
        self._newer = expect(int, kept["version"]) > _VERSION
        if self._newer:
            raise ValueError("from a later release")
        games = expect(dict, kept["games"])
        self._games = {game: [expect(str, name) for name in expect(list, names)] for game, names in games.items()}
        self.owners = {phone: expect(str, name) for phone, name in expect(dict, kept["phones"]).items()}

    def _write(self) -> None:
        if self._newer:
            return
        kept = {"version": _VERSION, "phones": self.owners, "games": self._games}
        try:
            write_atomically(self._path, json.dumps(kept).encode())
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._trouble = f"Phones will need the code again next time, because {reason(error)}."
            self._failing = True
