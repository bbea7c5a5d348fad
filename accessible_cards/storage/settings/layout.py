"""The layout of settings.ini: what each line is about, and changing one line while the rest stay put."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from accessible_cards.storage.settings.catalogue import DESCRIPTORS, REMEMBERED
from accessible_cards.storage.settings.ini import Heading, Pair, format_line, parse_line
from accessible_cards.storage.settings.kinds import closest, squash
from accessible_cards.system.files import split_lines

SETTINGS_VERSION = 1

_INTRODUCTION = f"""\
# Settings for Accessible Cards. Change them in the game's menu, or here with any text editor.
# A line that starts with # is a comment. Delete a setting's line to go back to its usual value.

[file]
version = {SETTINGS_VERSION}

[keys]
# To change the keys for an action, add a line with the action's name, an equals sign and its keys.
"""
_SPELLINGS = {squash(text): each.name for each in DESCRIPTORS.values() for text in (each.label, each.name)}
_RULES_HEADING = re.compile(r"(?:house[\W_]*)?rules?[\W_]*(?:for\s+)?(.+)", re.IGNORECASE)
_LAST_GAME_NAME = re.compile(r"last[ _-]?game\.(.+)", re.IGNORECASE)


class Topic(Enum):
    VERSION = auto()
    SETTING = auto()
    KEY = auto()
    HOUSE_RULE = auto()
    LAST_GAME = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Address:
    """What a line sets."""

    topic: Topic
    name: str
    game: str = ""


@dataclass(frozen=True)
class Entry:
    number: int
    """The line's number, from 1."""
    address: Address
    pair: Pair
    misspelt: bool = False


class SettingsFile:
    def __init__(self, text: str) -> None:
        """With no text, it is a new file that holds every usual value."""
        self._lines = split_lines(text.rstrip("\r\n") if text.strip() else _template())
        self._line_end = "\r\n" if "\r\n" in text else "\n" if "\n" in text else os.linesep

    def text(self) -> str:
        return self._line_end.join([*self._lines, ""])

    def entries(self) -> Iterator[Entry]:
        section = Address(Topic.SETTING, "")
        for number, line in enumerate(self._lines, 1):
            match parse_line(line):
                case Heading(title):
                    section = _section(title)
                case Pair() as pair:
                    yield _entry(number, pair, section)

    def is_newer(self) -> bool:
        versions = (entry.pair.value or "" for entry in self.entries() if entry.address.topic is Topic.VERSION)
        numbers = (re.match(r"\d{1,9}", version) for version in versions)
        return any(number and int(number[0]) > SETTINGS_VERSION for number in numbers)

    def put(self, address: Address, value: str) -> None:
        name = f"last_game.{address.name}" if address.topic is Topic.LAST_GAME else address.name
        entries = [entry for entry in self.entries() if entry.address == address]
        # A name that is only like this one may be something else, so it gives way to an exact one.
        entries = [entry for entry in entries if not entry.misspelt] or entries
        for entry in entries:
            self._lines[entry.number - 1] = format_line(name, value, entry.pair.comment)
        if not entries:
            self._lines.insert(self._end_of_section(_title(address)), format_line(name, value))

    def remove(self, address: Address) -> None:
        for entry in reversed(list(self.entries())):
            if entry.address == address:
                del self._lines[entry.number - 1]

    def _end_of_section(self, title: str) -> int:
        """Where a new line goes, adding the section if it is missing."""
        end, inside = None, False
        for number, line in enumerate(self._lines, 1):
            if isinstance(parsed := parse_line(line), Heading):
                inside = _section(parsed.title) == _section(title)
            if inside and line.strip():
                end = number
        if end is None:
            self._lines += ["", f"[{title}]"]
        return end or len(self._lines)


def _template() -> str:
    lines = [_INTRODUCTION]
    for group, settings in groupby(DESCRIPTORS.values(), lambda setting: setting.group):
        lines.append(f"[{group}]")
        for setting in settings:
            lines += [f"# {setting.help}", f"# Write {setting.allowed}."]
            lines += [format_line(setting.name, setting.written(setting.default)), ""]
    return "\n".join(lines).rstrip()


def _title(address: Address) -> str:
    match address.topic:
        case Topic.SETTING:
            return DESCRIPTORS[address.name].group
        case Topic.HOUSE_RULE:
            return f"house rules: {address.game}"
        case Topic.KEY:
            return "keys"
        case Topic.VERSION:
            return "file"
    return REMEMBERED


def _section(title: str) -> Address:
    if rules := _RULES_HEADING.fullmatch(title):
        return Address(Topic.HOUSE_RULE, "", _hyphenated(rules[1]))
    if squash(title) in ("keys", "key", "keyboard"):
        return Address(Topic.KEY, "")
    return Address(Topic.SETTING, squash(title))


def _entry(number: int, pair: Pair, section: Address) -> Entry:
    spelling = squash(pair.name)
    setting = _SPELLINGS.get(spelling)
    if spelling in ("version", "formatversion"):
        address = Address(Topic.VERSION, "version")
    elif last_game := _LAST_GAME_NAME.fullmatch(pair.name):
        address = Address(Topic.LAST_GAME, last_game[1].lower())
    elif section.topic is Topic.KEY and not (setting and _is_no_key(setting, pair.value or "")):
        address = Address(Topic.KEY, " ".join(pair.name.lower().split()))
    elif setting:
        address = Address(Topic.SETTING, setting)
    elif section.topic is Topic.HOUSE_RULE:
        address = Address(Topic.HOUSE_RULE, _hyphenated(pair.name), section.game)
    elif likely := closest(pair.name, DESCRIPTORS):
        return Entry(number, Address(Topic.SETTING, likely), pair, misspelt=True)
    else:
        address = Address(Topic.UNKNOWN, pair.name)
    return Entry(number, address, pair)


def _is_no_key(name: str, value: str) -> bool:
    """Among the keys, "curtain = on" is a setting in the wrong place, but "curtain = y" sets a key."""
    try:
        DESCRIPTORS[name].parse(value)
    except ValueError:
        return False
    return len(value) > 1 and bool(DESCRIPTORS[name].steps)


def _hyphenated(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower()))
