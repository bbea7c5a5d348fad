"""Loading and changing the settings. Menus are built from `SETTINGS`, a descriptor for each."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from accessible_cards.storage.locks import locked
from accessible_cards.storage.settings.catalogue import DESCRIPTORS, SETTINGS, Settings
from accessible_cards.storage.settings.kinds import Items, Setting
from accessible_cards.storage.settings.layout import SETTINGS_VERSION, Address, SettingsFile, Topic
from accessible_cards.storage.settings.reader import KeyChecker, RuleChecker, read_settings
from accessible_cards.system.files import decode, read_up_to, reason, write_atomically
from accessible_cards.system.home import home_folder

__all__ = ["SETTINGS", "Setting", "Settings", "change_settings", "load_settings", "settings_path"]

SETTINGS_LIMIT = 64 * 1024
_NEWER = "the settings file is from a newer version of Accessible Cards"


def settings_path() -> Path:
    return home_folder() / "settings.ini"


def load_settings(
    check_key: KeyChecker | None = None, check_rule: RuleChecker | None = None
) -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each fault. A line that a checker complains of is left out."""
    try:
        text = decode(read_up_to(settings_path(), SETTINGS_LIMIT))
    except OSError as error:
        cause = reason(error, reading=True)
        return Settings(), [f"The settings file cannot be read, because {cause}. I am using the usual ones."]
    file = SettingsFile(text)
    if file.is_newer():
        return Settings(), [f"I am using the usual settings, because {_NEWER}. Update this one to use it."]
    return read_settings(file, check_key, check_rule)


def change_settings(settings: Settings, **changes: Any) -> tuple[Settings, str | None]:
    """Write what differs from `settings`, and nothing else.

    If the file cannot be written, the change still holds for this run and the sentence says so. A value
    that is not allowed changes nothing, and the sentence says what is allowed.
    """
    try:
        changed = replace(settings, **{name: _checked(name, value) for name, value in changes.items()})
    except ValueError as error:
        return settings, str(error)
    if changed == settings:
        return settings, None
    try:
        with locked(settings_path()):
            cause = _rewrite(settings, changed)
    except OSError as error:
        cause = reason(error)
    return changed, cause and f"That will be remembered only until you quit, because {cause}."


def _checked(name: str, value: Any) -> Any:
    setting = DESCRIPTORS.get(name)
    return setting.parse(setting.written(value)) if setting else value


def _rewrite(before: Settings, after: Settings) -> str | None:
    text = decode(read_up_to(settings_path(), SETTINGS_LIMIT))
    file = SettingsFile(text)
    if file.is_newer():
        return _NEWER
    if all(entry.address.topic is not Topic.VERSION for entry in file.entries()):
        file.put(Address(Topic.VERSION, "version"), str(SETTINGS_VERSION))
    _edit(file, before, after)
    line_end = "\r\n" if "\r\n" in text else "\n" if "\n" in text else os.linesep
    text = file.text(line_end)
    # Without the mark, older Windows editors take UTF-8 for ANSI.
    write_atomically(settings_path(), text.encode("utf-8" if text.isascii() else "utf-8-sig"))
    return None


def _edit(file: SettingsFile, before: Settings, after: Settings) -> None:
    stored, _ = read_settings(file)
    for name, setting in DESCRIPTORS.items():
        old, new = getattr(before, name), getattr(after, name)
        if old != new:
            if isinstance(setting, Items):
                # Keep those that another running copy has added.
                new += tuple(item for item in getattr(stored, name) if item not in old + new)
            file.put(Address(Topic.SETTING, name), setting.written(new))
    if before.last_game != after.last_game:
        # Half of one copy's last game and half of another's would be no game at all.
        before = replace(before, last_game=stored.last_game)
    old_lines, new_lines = _table_lines(before), _table_lines(after)
    for address in old_lines.keys() - new_lines.keys():
        file.remove(address)
    for address, value in new_lines.items():
        if old_lines.get(address) != value:
            file.put(address, value)


def _table_lines(settings: Settings) -> dict[Address, str]:
    lines = {Address(Topic.KEY, name): keys for name, keys in settings.keys.items()}
    lines |= {Address(Topic.LAST_GAME, name): value for name, value in settings.last_game.items()}
    for game, rules in settings.house_rules.items():
        lines |= {Address(Topic.HOUSE_RULE, name, game): value for name, value in rules.items()}
    return lines
