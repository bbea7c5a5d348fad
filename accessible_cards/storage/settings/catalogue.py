"""Every setting, with what a menu, the settings file and the manual say about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from accessible_cards.storage.settings.kinds import Choice, Items, Number, Setting, Switch, Text

REMEMBERED = "remembered"
"""The group of things that the game keeps for itself, which no menu offers."""

_SECONDS: dict[str, Any] = {"unit": "seconds", "other_units": ("s", "sec", "secs")}
_PER_CENT: dict[str, Any] = {"unit": "per cent", "other_units": ("%", "percent")}


def _setting(default: Any, kind: type[Setting], group: str, label: str, help: str, **more: Any) -> Any:
    described = kind(default=default, group=group, label=label, help=help, **more)
    return field(default=default, metadata={"setting": described})


# fmt: off
@dataclass(frozen=True)
class Settings:
    voice: str = _setting(
        "", Text, "speech", "Voice", "The voice that the game speaks with. Cori and John are natural voices.",
        empty="the usual voice")
    rate: int = _setting(
        175, Number, "speech", "Speech rate", "How fast the game speaks.",
        low=80, high=450, step=25, unit="words a minute", other_units=("wpm", "words per minute"))
    volume: int = _setting(
        100, Number, "speech", "Speech volume", "How loudly the game speaks.",
        low=20, high=200, step=10, **_PER_CENT)
    sound_volume: int = _setting(
        60, Number, "speech", "Sound volume", "How loud the sounds of the cards and the table are.",
        low=0, high=100, step=10, **_PER_CENT)
    detail: str = _setting(
        "normal", Choice, "speech", "Detail", "How much the game says about each move.",
        choices=("brief", "normal", "teaching"))
    screen_reader: bool = _setting(
        True, Switch, "speech", "Use screen reader", "Speak through your screen reader when it is running.")
    private_device: str = _setting(
        "", Text, "speech", "Private speech device",
        "The headphones on which your own cards are spoken, so that others do not hear them.",
        empty="the main speaker")
    braille_cards: str = _setting(
        "words", Choice, "speech", "Braille cards",
        "Write cards in braille as words, or in two cells as on a braille pack.",
        choices=("words", "rank-first", "suit-first"))

    pace: float = _setting(
        1.0, Number, "play", "Pace", "How long a computer player waits before it moves.",
        low=0, high=10, step=0.5, **_SECONDS)
    call_time: int = _setting(
        5, Number, "play", "Time to call",
        "How long you have to call out of turn, once the announcement has ended.",
        low=0, high=60, step=5, zero=("wait", "wait for me"), **_SECONDS)
    level: str = _setting(
        "normal", Choice, "play", "Level", "How well the computer players play.",
        choices=("easy", "normal", "hard"))
    steady_keys: int = _setting(
        100, Number, "play", "Steady keys", "After a move or a choice, how long the same key or a click is ignored.",
        low=0, high=1000, step=100, unit="milliseconds", other_units=("ms",))
    coach: bool = _setting(
        False, Switch, "play", "Coach", "In a game that has a coach, hear what your best choice was.")
    open_hands: bool = _setting(
        False, Switch, "play", "Open hands", "Speak and show hands with no hand-over, for small children.")

    curtain: bool = _setting(
        False, Switch, "screen", "Screen curtain", "Blank the screen so that nobody can see your cards.")
    theme: str = _setting(
        "white-on-black", Choice, "screen", "Theme", "The colours of the text and its background.",
        choices=("white-on-black", "yellow-on-black", "black-on-white", "black-on-cream"))
    text_size: int = _setting(
        40, Number, "screen", "Text size", "How large the print is.",
        low=24, high=120, step=8, unit="pixels", other_units=("px",))
    four_colours: bool = _setting(
        False, Switch, "screen", "Four colours", "Give each suit a colour of its own.")
    big_total: bool = _setting(
        False, Switch, "screen", "Big total", "In a game, show only the total and the turn, as large as the screen.")
    full_screen: bool = _setting(
        False, Switch, "screen", "Full screen", "Fill the whole screen with the game.")

    listening: bool = _setting(
        False, Switch, "voice input", "Listening", "Listen for spoken commands from the start.")
    listen_mode: str = _setting(
        "always", Choice, "voice input", "When to listen",
        "Listen all the time, only after the wake word, or only after a key.",
        choices=("always", "wake-word", "push-to-talk"))
    wake_word: str = _setting(
        "dealer", Text, "voice input", "Wake word", "The word that you say before a command.")
    microphone: str = _setting(
        "", Text, "voice input", "Microphone", "The microphone to listen with.", empty="the usual microphone")
    headphones: bool = _setting(
        False, Switch, "voice input", "Headphones",
        "The microphone cannot hear the game, so you may talk over it.")
    extra_pause: float = _setting(
        0.0, Number, "voice input", "Extra pause",
        "How much longer to wait for the rest of a command, for someone who speaks slowly.",
        low=0, high=2, step=0.5, **_SECONDS)
    learn_voices: bool = _setting(
        False, Switch, "voice input", "Learn voices",
        "Learn from your answers and corrections. It keeps measurements of your voices, and never any sound.")
    model_folder: str = _setting(
        "", Text, "voice input", "Model folder", "A folder that holds a speech model of your own.",
        empty="the downloaded model")

    toured: bool = _setting(
        False, Switch, REMEMBERED, "Toured", "Whether you have heard the first tour.")
    guided: tuple[str, ...] = _setting(
        (), Items, REMEMBERED, "Guided", "The games whose guided first hand you have played.")
    recent: tuple[str, ...] = _setting(
        (), Items, REMEMBERED, "Recent", "The games that you have played, the latest first. Menus offer them first.")
    names: tuple[str, ...] = _setting(
        (), Items, REMEMBERED, "Names", "The players that the menu offers.")
    said_as: tuple[str, ...] = _setting(
        (), Items, REMEMBERED, "Said as", "How names are said, such as: Niamh said as Neev.")
    by_suit: tuple[str, ...] = _setting(
        (), Items, REMEMBERED, "By suit", "The players who have asked for their hands in order of suit.")
    by_rank: tuple[str, ...] = _setting(
        (), Items, REMEMBERED, "By rank", "The players who have asked for their hands in order of rank.")

    house_rules: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Game id, then the rule's name, then its value."""
    last_game: Mapping[str, str] = field(default_factory=dict)
    """What "same again" needs. Its names are lower case."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """An action's name in lower case, then the names of its keys as the user wrote them."""
# fmt: on


DESCRIPTORS: Mapping[str, Setting] = {
    each.name: replace(each.metadata["setting"], name=each.name) for each in fields(Settings) if each.metadata
}
"""Every setting that has a single line in the file, by name."""

SETTINGS: tuple[Setting, ...] = tuple(each for each in DESCRIPTORS.values() if each.group != REMEMBERED)
"""The settings that menus offer, in order."""
