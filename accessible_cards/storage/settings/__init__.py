"""Loading and changing the settings. Menus are built from `SETTINGS`, a descriptor for each."""

import codecs
import locale
import math
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from accessible_cards.storage.locks import locked
from accessible_cards.storage.settings.catalogue import DESCRIPTORS, SETTINGS, Settings
from accessible_cards.storage.settings.kinds import Items, Setting
from accessible_cards.storage.settings.layout import SETTINGS_VERSION, Address, SettingsFile, Topic
from accessible_cards.storage.settings.reader import KeyChecker, RuleChecker, read_settings
from accessible_cards.system.files import read_up_to, reason, write_atomically
from accessible_cards.system.home import home_folder

__all__ = ["SETTINGS", "Setting", "Settings", "change_settings", "load_settings", "settings_path"]

SETTINGS_LIMIT = 64 * 1024
_ANSI = codecs.lookup(locale.getencoding()).name if sys.platform == "win32" else "cp1252"
# Left to choose among every encoding, the library takes a short file's "Zoë" for Arabic.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", _ANSI]


class _UnusableError(Exception):
    """Its message is the cause, and the remedy."""


def settings_path() -> Path:
    return home_folder() / "settings.ini"


def load_settings(
    check_key: KeyChecker | None = None, check_rule: RuleChecker | None = None
) -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each fault. A line that a checker complains of is left out."""
    try:
        return read_settings(_read(), check_key, check_rule)
    except OSError as error:
        cause = f"the settings file cannot be read: {reason(error, reading=True)}"
    except _UnusableError as error:
        cause = str(error)
    return Settings(), [f"I am using the usual settings, because {cause}."]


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
            file = _read()
            _edit(file, settings, changed)
            text = file.text()
            # Without the mark, older Windows editors take UTF-8 for ANSI.
            write_atomically(settings_path(), text.encode("utf-8" if text.isascii() else "utf-8-sig"))
    except (OSError, _UnusableError) as error:
        cause = reason(error) if isinstance(error, OSError) else error
        return changed, f"That will be remembered only until you quit, because {cause}."
    return changed, None


def _checked(name: str, value: Any) -> Any:
    setting = DESCRIPTORS.get(name)
    return setting.parse(setting.written(value)) if setting else value


def _read() -> SettingsFile:
    if not (data := read_up_to(settings_path(), SETTINGS_LIMIT)):
        return SettingsFile("")
    from charset_normalizer import from_bytes

    # No threshold, since a file is no less a settings file for being mostly punctuation.
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False).best()
    # UTF-16 that has lost its mark or its last byte comes back with a null beside each letter.
    if text is None or "\0" in str(text).rstrip("\0")[:4]:
        raise _UnusableError("the settings file is not in an encoding that I read. Save it again as UTF-8")
    if (file := SettingsFile(str(text))).is_newer():
        raise _UnusableError("the settings file is from a newer version of Accessible Cards. Update this one to use it")
    return file


def _edit(file: SettingsFile, before: Settings, after: Settings) -> None:
    if all(entry.address.topic is not Topic.VERSION for entry in file.entries()):
        file.put(Address(Topic.VERSION, "version"), str(SETTINGS_VERSION))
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
