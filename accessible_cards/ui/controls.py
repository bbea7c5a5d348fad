"""The keys and words that do the same on every screen, and the word lists of menus."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from accessible_cards import commands as c
from accessible_cards.english import number_words
from accessible_cards.language.grammar import Grammar
from accessible_cards.language.normalise import normalise
from accessible_cards.language.phrases import SHARED
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.room.wishes import Start, line_for, wish_in
from accessible_cards.storage.settings.catalogue import DESCRIPTORS
from accessible_cards.ui.app import App
from accessible_cards.ui.keys import ANSWERS, spoken_key
from accessible_cards.voice.events import Sure

EVERYWHERE = (
    *("help", "repeat", "pardon", "faster", "slower", "louder", "quieter"),
    *("stop listening", "quit", "yes", "no"),
)


def spelling(text: str) -> str:
    """The form in which menu words are compared: no case, spacing, punctuation or please."""
    return (
        normalise(text[:200].replace(".5", " point 5"))
        .removeprefix("please ")
        .removesuffix(" please ")
        .replace(" ", "")
    )


def spellings(words: Iterable[str]) -> dict[str, str]:
    return {spelling(word): word for word in words}


def word_list(words: Iterable[str], also: Mapping[str, str] | None = None) -> Vocabulary:
    """A vocabulary of just these words, and those that work everywhere."""
    own = tuple(words)
    known = dict(also or {}) | spellings((*EVERYWHERE, *own))
    likely = tuple(re.sub(r"\d{1,3}", lambda digits: number_words(int(digits[0])), word.lower()) for word in own)
    return Vocabulary(lambda text: known.get(spelling(text)) or _line_anywhere(text), (*likely, *EVERYWHERE), likely)


@cache
def _shared_words() -> Grammar:
    return Grammar(SHARED)


def meaning_anywhere(text: str) -> c.Command | None:
    """Those of a game's words that need no game."""
    for command in (each.command for each in _shared_words().readings(text, spoken=True)):
        asks = isinstance(command, c.Query) and command.topic in (c.Topic.HELP, c.Topic.REPEAT)
        if asks or isinstance(command, c.Control | c.CarryOn | c.Hold | c.Next | c.Yes | c.No | c.Renames):
            return command
    return None


def _line_anywhere(text: str) -> str | None:
    return command.words() if (command := meaning_anywhere(text)) else line_for(text)


def obey_anywhere(app: App, text: str, *, spoken: bool, bare_names: bool = True) -> bool:
    """Without `bare_names`, a game's name alone starts nothing."""
    command, wish = meaning_anywhere(text), wish_in(text)
    if command and do_anywhere(app, command.words()):
        return True
    if isinstance(wish, Start) and wish.bare and not bare_names:
        return False
    return any(screen.from_above(text, spoken=spoken) for screen in app.screens[::-1])


_STEPS = {"faster": ("rate", 1), "slower": ("rate", -1), "larger": ("text_size", 1), "smaller": ("text_size", -1)}
_SWITCHES = {"curtain": "curtain", "full screen": "full_screen", "big total": "big_total"}
# About three decibels apart, since a smaller change can hardly be heard.
_VOLUMES = (20, 30, 50, 70, 100, 140, 200)


def press(app: App, key: str) -> None:
    action = app.keymap.action(key)
    if app.voice.doubt.line and key in ANSWERS:
        app.hear(Sure(ANSWERS[key]))
        return
    app.voice.doubt.line = ""
    if not app.screen.key(key, action) and not do_anywhere(app, action):
        app.refuse(f"{spoken_key(key)} does nothing here. {app.keymap.key('help')} says what you can do.")


def do_anywhere(app: App, action: str) -> bool:
    narrator = app.narrator
    match action:
        case "hush":
            narrator.forget_missed()
        case c.Request.HUSH:
            narrator.interrupt()
            narrator.forget_missed()
        case c.Request.MAIN_MENU:
            app.go_home()
        case "help":
            app.screen.help()
        case "repeat":
            app.screen.repeat()
        case "pardon":
            with narrator.slowly():
                app.screen.repeat()
        case "louder" | "quieter":
            _change_volume(app, 1 if action == "louder" else -1)
        case "earlier" | "later":
            narrator.step_through_history(-1 if action == "earlier" else 1, app.screen.may_hear)
        case "braille":
            narrator.braille_again()
        case "voice":
            app.listen(not app.voice.wanted)
        case "stop listening":
            app.listen(False)
        case "talk":
            app.listen(once=True)
        case _ if action in _STEPS:
            _step(app, *_STEPS[action])
        case _ if action in _SWITCHES:
            _set(app, _SWITCHES[action], not getattr(app.settings, _SWITCHES[action]))
        case _:
            return False
    return True


def _step(app: App, name: str, direction: int) -> None:
    now = getattr(app.settings, name)
    _set(app, name, value := _beyond(now, DESCRIPTORS[name].steps, direction))
    if value == now:
        app.say("That is as far as it goes.")


def _beyond(now: int, steps: Sequence[int], direction: int) -> int:
    return next((step for step in steps[::direction] if (step - now) * direction > 0), now)


def _change_volume(app: App, direction: int) -> None:
    speaker, volume = app.narrator.speaker, _beyond(app.settings.volume, _VOLUMES, direction)
    if speaker and speaker.through_screen_reader:
        app.say("Your screen reader is speaking, so change the volume in its settings, or on the computer.")
    elif volume != app.settings.volume:
        _set(app, "volume", volume)
    else:
        app.say("That is my loudest. For more, turn the computer up." if direction > 0 else "That is my quietest.")


def _set(app: App, name: str, value: object) -> None:
    app.change(**{name: value})
    app.say(f"{DESCRIPTORS[name].label}: {DESCRIPTORS[name].spoken(value)}.")
