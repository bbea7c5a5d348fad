"""Turns the lines of a settings file into `Settings`, naming each line at fault and using the rest."""

from collections.abc import Callable
from typing import Any

from accessible_cards.storage.settings.catalogue import DESCRIPTORS, Settings
from accessible_cards.storage.settings.layout import Address, Entry, SettingsFile, Topic

KeyChecker = Callable[[str, str], str | None]
"""Given an action and its keys, a sentence saying what is wrong with them, or None."""
RuleChecker = Callable[[str, str, str], str | None]
"""The same for a game's id, a house rule's name and its value."""

_MOST_NOTICES = 4


def read_settings(
    file: SettingsFile, check_key: KeyChecker | None = None, check_rule: RuleChecker | None = None
) -> tuple[Settings, list[str]]:
    values: dict[Address, Any] = {}
    sources: dict[Address, Entry] = {}
    faults: dict[int, str] = {}
    # The last line wins, but a guess at a misspelt name never beats the name itself.
    for entry in sorted(file.entries(), key=lambda entry: not entry.misspelt):
        address = entry.address
        try:
            value, guessed = _value(entry, check_key, check_rule)
        except ValueError as error:
            faults[entry.number] = f"was skipped. {error}"
            continue
        if guessed:
            setting = DESCRIPTORS[address.name]
            faults[entry.number] = f"was read as {setting.label.lower()}, {setting.spoken(value)}. {guessed}"
        if address in values and values[address] != value:
            faults[sources[address].number] = f"was skipped. Line {entry.number} sets the same thing."
        values[address], sources[address] = value, entry
    notices = [f"Line {number} of the settings file {fault}" for number, fault in sorted(faults.items())]
    if len(notices) > _MOST_NOTICES + 1:
        rest = len(notices) - _MOST_NOTICES
        notices[_MOST_NOTICES:] = [f"{rest} more lines of the settings file need mending too."]
    return _gathered(values), notices


def _value(entry: Entry, check_key: KeyChecker | None, check_rule: RuleChecker | None) -> tuple[Any, str]:
    """A line's value and, if it took a guess, how to mend the line. Raises ValueError with a sentence."""
    address, text = entry.address, entry.pair.value
    if text is None:
        raise ValueError("It needs a name, an equals sign and a value.")
    complaint = None
    match address.topic:
        case Topic.SETTING:
            return _setting_value(entry, text)
        case Topic.UNKNOWN:
            name = "".join(each for each in address.name[:40] if each.isprintable()).strip()
            complaint = f"There is no setting called {name}." if name else "It has no name."
        case Topic.KEY if check_key:
            complaint = check_key(address.name, text)
        case Topic.HOUSE_RULE:
            text = text.lower()
            complaint = check_rule(address.game, address.name, text) if check_rule else None
    if complaint:
        raise ValueError(complaint)
    return text, ""


def _setting_value(entry: Entry, text: str) -> tuple[Any, str]:
    setting = DESCRIPTORS[entry.address.name]
    try:
        return setting.parse(text), "Check the spelling of its name." if entry.misspelt else ""
    except ValueError as error:
        if (guess := setting.guess(text)) is None:
            raise
        return guess, str(error)


def _gathered(values: dict[Address, Any]) -> Settings:
    fields: dict[str, Any] = {"house_rules": {}, "last_game": {}, "keys": {}}
    for address, value in values.items():
        match address.topic:
            case Topic.SETTING:
                fields[address.name] = value
            case Topic.KEY:
                fields["keys"][address.name] = value
            case Topic.LAST_GAME:
                fields["last_game"][address.name] = value
            case Topic.HOUSE_RULE:
                fields["house_rules"].setdefault(address.game, {})[address.name] = value
    return Settings(**fields)
