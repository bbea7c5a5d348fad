"""Putting right how a name is said: as it is typed in, or later, by a line that works on any screen."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from accessible_cards.english import capital
from accessible_cards.language.normalise import normalise
from accessible_cards.language.sayings import Saying
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.table.play.setup import LONGEST_NAME
from accessible_cards.ui.app import App

_LONGEST_SOUND = 2 * LONGEST_NAME
_MOST_WORDS_HEARD = 2
_ALIKE = 0.6
# "Tom said as much" is only talk.
_NO_NAMES = frozenset(("much", "well", "if", "he", "she", "it", "i", "you", "we", "they", "a", "the", "that", "soon"))


def take_name(app: App, typed: str) -> str:
    """The name alone, from what was typed for a new player."""
    if not ((saying := Saying.read(typed)) and saying.name):
        return typed
    _keep(app, saying)
    return saying.name


def obey(app: App, line: str, at_the_table: Sequence[str] = ()) -> bool:
    """False if the line is not about how a known name is said."""
    saying = Saying.read(line)
    known = {normalise(name): name for name in (*app.settings.names, *at_the_table)}
    if not saying or normalise(saying.name) not in known or _is_talk(saying):
        return False
    say_as(app, known[normalise(saying.name)], saying.sound)
    return True


def say_as(app: App, name: str, sound: str) -> None:
    if len(sound) > _LONGEST_SOUND or "," in sound:
        app.refuse(f"Give just the name as it sounds, in {_LONGEST_SOUND} letters or fewer and with no comma.")
        return
    _keep(app, Saying(name, sound))
    app.say(f"From now on I will say {sound}.")


def listening_for(words: Vocabulary, names: Sequence[str], *, about: str = "") -> Vocabulary:
    """The same words, and "Niamh, said as Neev". With a name that it is `about`, "said as Neev" is enough."""

    def read(text: str) -> str | None:
        if line := words.read(text):
            return line
        saying = Saying.read(text)
        if not saying or _is_talk(saying) or len(saying.sound.split()) > _MOST_WORDS_HEARD:
            return None
        name = about or _name_meant(saying, names)
        return Saying(name, capital(saying.sound)).line if name else None

    return replace(words, read=read)


def _name_meant(saying: Saying, names: Sequence[str]) -> str:
    """Whoever knows the name says it rightly both times, so "Neev said as Neev" is about the likeliest player."""
    heard = normalise(saying.name)
    nearest = max(names, key=lambda name: _likeness(name, heard), default="")
    if _likeness(nearest, heard) >= _ALIKE:
        return nearest
    same_start = [name for name in names if heard and normalise(name)[:1] == heard[:1]]
    if same_start and _likeness(saying.sound, heard) >= _ALIKE:
        return max(same_start, key=lambda name: _likeness(name, heard))
    return ""


def _likeness(name: str, heard: str) -> float:
    return SequenceMatcher(None, normalise(name).strip(), heard.strip()).ratio()


def _is_talk(saying: Saying) -> bool:
    return saying.sound.casefold().split()[0] in _NO_NAMES


def _keep(app: App, saying: Saying) -> None:
    app.change(said_as=app.sayings.with_new(saying).lines)
