"""The settings menus, built from the settings' own descriptions."""

from collections.abc import Sequence
from functools import partial

from accessible_cards.english import capital
from accessible_cards.storage.settings import SETTINGS, Setting
from accessible_cards.ui.app import App
from accessible_cards.ui.screens.entry import Entry
from accessible_cards.ui.screens.menu import Item, Menu
from accessible_cards.ui.screens.voices import sayings_menu, voices_menu


def settings_menu(app: App) -> Menu:
    groups = dict.fromkeys(setting.group for setting in SETTINGS)
    items = [Item(capital(group), partial(_open_group, app, group)) for group in groups]
    return Menu(app, "Settings", lambda: items)


def _open_group(app: App, group: str) -> None:
    sayings = Item("How a name is said", lambda: app.open(sayings_menu(app, app.settings.names)))

    def items() -> list[Item]:
        return [
            Item(each.label, partial(_edit, app, each), each.spoken(getattr(app.settings, each.name)), each.help)
            for each in SETTINGS
            if each.group == group
        ] + ([sayings] if group == "speech" else [])

    if app.narrator.speaker:
        app.narrator.speaker.output_devices()
    app.open(Menu(app, capital(group), items))


def _edit(app: App, setting: Setting) -> None:
    speaker = app.narrator.speaker
    if setting.steps == (False, True):
        _apply(app, setting, not getattr(app.settings, setting.name))
    elif setting.steps:
        _offer(app, setting, setting.steps)
    elif speaker and setting.name == "voice":
        app.open(voices_menu(app))
    elif speaker and setting.name == "private_device":
        _offer(app, setting, ("", *speaker.output_devices()))
    elif setting.name == "microphone":
        app.say("Looking for microphones.")
        app.in_background(partial(_find_microphones, app, setting, app.screen))
    else:
        app.open(Entry(app, f"{setting.label}?", lambda text: _apply(app, setting, setting.parse(text))))


def _find_microphones(app: App, setting: Setting, asked_on: object) -> None:
    from accessible_cards.voice.capture.microphone import microphone_names

    names = ("", *microphone_names())
    app.post(lambda: _offer(app, setting, names) if app.screen is asked_on else None)


def _offer(app: App, setting: Setting, values: Sequence[object]) -> None:
    def choose(value: object) -> None:
        app.back(quietly=True)
        _apply(app, setting, value)

    now = getattr(app.settings, setting.name)
    items = [Item(capital(setting.spoken(value)), partial(choose, value)) for value in values]
    app.open(Menu(app, setting.label, lambda: items, values.index(now) if now in values else 0))


def _apply(app: App, setting: Setting, value: object) -> None:
    app.change(**{setting.name: value})
    if isinstance(app.screen, Menu):
        app.screen.refresh()
    app.say(f"{setting.label}: {setting.spoken(getattr(app.settings, setting.name))}.")
    if setting.name == "listening" and value != app.voice.wanted:
        app.listen(bool(value))
