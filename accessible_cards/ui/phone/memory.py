"""The phones that have been given the code, whose each is and how it is set, and which seats have been on phones."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from accessible_cards.storage.results import folded
from accessible_cards.system.files import read_up_to, reason, write_atomically
from accessible_cards.system.home import home_folder
from accessible_cards.table.kit.seats import LONE_PLAYER
from accessible_cards.table.play.codec import expect
from accessible_cards.ui.phone.limits import MOST_PREFERENCES, MOST_REMEMBERED

_VERSION = 2
_LARGEST_FILE = 2_000_000
_MOST_NAMES = 1000


@dataclass(frozen=True)
class Phone:
    owner: str = ""
    has_sat: bool = False
    lent_for: str = ""
    """The last game in which it had another's seat."""
    preferences: dict[str, str] = field(default_factory=dict)
    last_seat: str = ""


class Memory:
    """A phone is known by a hash of its secret, so the file is no key to a seat."""

    def __init__(self) -> None:
        self._path = home_folder() / "phones.json"
        self.phones: dict[str, Phone] = {}
        self._names: list[str] = []
        """Every name that a phone has had, folded."""
        self._games: dict[str, list[str]] = {}
        self._trouble = ""
        self._failing = self._newer = False
        try:
            self._read()
        except (OSError, ValueError, KeyError, RecursionError):
            self._trouble = "The list of remembered phones could not be read, so each phone needs the code again."

    def __getitem__(self, phone: str) -> Phone:
        return self.phones.get(phone, Phone())

    def belongs(self, phone: str, name: str) -> bool:
        return folded(self[phone].owner) == folded(name)

    def phone_of(self, name: str) -> str | None:
        return next((phone for phone in reversed(self.phones) if self.belongs(phone, name)), None)

    def has_had_a_phone(self, name: str) -> bool:
        return folded(name) in self._names

    def admit(self, phone: str) -> None:
        if phone not in self.phones:
            self._change(phone)

    def give(self, phone: str, name: str) -> None:
        """A person has one phone."""
        self._disown(name)
        self._sit(phone, name, owner=name, lent_for="")

    def lend(self, phone: str, name: str, game: str) -> None:
        self._sit(phone, name, lent_for=game)

    def _sit(self, phone: str, name: str, **changes: Any) -> None:
        self._names = list(dict.fromkeys((*self._names, folded(name))))[-_MOST_NAMES:]
        self._change(phone, has_sat=True, last_seat=name, **changes)

    def forget(self, name: str) -> None:
        self._disown(name)
        self._write()

    def prefer(self, phone: str, preferences: Mapping[str, str]) -> None:
        changed = self[phone].preferences | dict(preferences)
        if changed != self[phone].preferences and len(changed) <= MOST_PREFERENCES:
            self._change(phone, preferences=changed)

    def seated_in(self, game: str) -> list[str]:
        """Those who played it on their own phones."""
        return self._games.get(game, [])

    def keep_seats(self, game: str, names: Iterable[str]) -> None:
        if (seated := sorted(names)) != self.seated_in(game):
            self._games = dict([*self._games.items(), (game, seated)][-MOST_REMEMBERED:])
            self._write()

    def forget_all(self) -> None:
        self.phones, self._names, self._games = {}, [], {}
        self._write()

    def take_trouble(self) -> str:
        trouble, self._trouble = self._trouble, ""
        return trouble

    def _disown(self, name: str) -> None:
        self.phones = {
            phone: replace(each, owner="") if self.belongs(phone, name) else each for phone, each in self.phones.items()
        }

    def _change(self, phone: str, **changes: Any) -> None:
        """When the list is full, phones that are nobody's are forgotten first."""
        others = {other: each for other, each in self.phones.items() if other != phone}
        if len(others) >= MOST_REMEMBERED:
            del others[min(others, key=lambda other: bool(others[other].owner))]
        self.phones = others | {phone: replace(self[phone], **changes)}
        self._write()

    def _read(self) -> None:
        if not (data := read_up_to(self._path, _LARGEST_FILE)):
            return
        kept = expect(dict, json.loads(data))
        self._newer = expect(int, kept["version"]) > _VERSION
        if self._newer:
            raise ValueError("from a later release")
        games = {game: _texts(names) for game, names in expect(dict, kept["games"]).items()}
        if kept["version"] == 1:
            kept = _from_version_1(expect(dict, kept["phones"]), games)
        phones = {phone: _phone(expect(dict, each)) for phone, each in expect(dict, kept["phones"]).items()}
        self.phones, self._names, self._games = phones, _texts(kept["names"]), games

    def _write(self) -> None:
        if self._newer:
            return
        phones = {phone: asdict(each) for phone, each in self.phones.items()}
        kept = {"version": _VERSION, "phones": phones, "names": self._names, "games": self._games}
        try:
            write_atomically(self._path, json.dumps(kept).encode())
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._trouble = f"Phones will need the code again next time, because {reason(error)}."
            self._failing = True


def _texts(stored: object) -> list[str]:
    return [expect(str, each) for each in expect(list, stored)]


def _phone(stored: dict[str, Any]) -> Phone:
    preferences = {name: expect(str, value) for name, value in expect(dict, stored["preferences"]).items()}
    return Phone(
        expect(str, stored["owner"]),
        expect(bool, stored["has_sat"]),
        expect(str, stored["lent_for"]),
        preferences,
        expect(str, stored.get("last_seat", "")),
    )


def _from_version_1(owners: dict[str, Any], games: dict[str, list[str]]) -> dict[str, Any]:
    """It has only a name for each phone, and a game played alone left that as "You"."""
    named = {phone: "" if owner == LONE_PLAYER else expect(str, owner) for phone, owner in owners.items()}
    names = {folded(name) for name in (*named.values(), *(name for each in games.values() for name in each))}
    phones = {phone: asdict(Phone(owner, bool(owner), last_seat=owner)) for phone, owner in named.items()}
    return {"phones": phones, "names": sorted(names - {"", folded(LONE_PLAYER)})}
