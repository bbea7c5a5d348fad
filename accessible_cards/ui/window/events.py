"""The window's events: waiting for one, and keys as the names that `keys` uses.

pygame's own wait wakes every millisecond. On Linux SDL's real one is used instead, and elsewhere a slower poll.
"""

import ctypes
import queue
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import pygame

from accessible_cards.system.log import start_thread
from accessible_cards.ui.app import App, Inbox, Task
from accessible_cards.ui.keys import SIGNS
from accessible_cards.ui.window.braille_keys import ask_for_window_messages, with_missed_keys

# Python only notices Ctrl+C between waits.
_LONGEST_WAIT = 0.25
_BRISK_POLL = 0.003
_LAZY_POLL = 0.012
_BRISK_FOR = 4.0


def _sdl_wait() -> Callable[[None, int], int] | None:
    """Given no place for the event, it waits and leaves the event queued."""
    with suppress(OSError, AttributeError):
        if sys.platform == "linux" and pygame.display.get_driver() in ("x11", "wayland"):
            return ctypes.CDLL(pygame.display.__file__).SDL_WaitEventTimeout
    return None


class Waiter:
    def __init__(self, inbox: Inbox) -> None:
        self._wait = _sdl_wait()
        self._tasks = inbox
        self._last_event = time.monotonic()
        if self._wait:
            self._tasks = queue.SimpleQueue()
            start_thread("window wake-up", lambda: self._relay(inbox))
        ask_for_window_messages()

    def next(self, seconds: float) -> tuple[list[pygame.event.Event], Task | None]:
        """Whatever has arrived, waiting at most this long for something to."""
        task = None
        poll = _BRISK_POLL if time.monotonic() - self._last_event < _BRISK_FOR else _LAZY_POLL
        if self._wait and self._tasks.empty():
            self._wait(None, round(min(seconds, _LONGEST_WAIT) * 1000) + 1)
        with suppress(queue.Empty):
            task = self._tasks.get(block=not self._wait, timeout=min(seconds, poll))
        arrived = with_missed_keys(pygame.event.get())
        events = [event for event in arrived if event.type not in (pygame.MOUSEMOTION, pygame.USEREVENT)]
        if events:
            self._last_event = time.monotonic()
        return events, task

    def _relay(self, inbox: Inbox) -> None:
        with suppress(pygame.error):
            while True:
                self._tasks.put(inbox.get())
                pygame.event.post(pygame.Event(pygame.USEREVENT))


_NAMES = {
    **{getattr(pygame, f"K_KP{digit}"): f"pad {digit}" for digit in range(10)},
    pygame.K_KP_ENTER: "pad enter",
    pygame.K_KP_PLUS: "pad plus",
    pygame.K_KP_MINUS: "pad minus",
    pygame.K_KP_MULTIPLY: "pad star",
    pygame.K_KP_DIVIDE: "pad slash",
    pygame.K_KP_PERIOD: "pad dot",
    pygame.K_RETURN: "enter",
    pygame.K_LCTRL: "ctrl",
    pygame.K_RCTRL: "ctrl",
}
_LEFT_TO_THE_SYSTEM = (
    *(pygame.K_LSHIFT, pygame.K_RSHIFT, pygame.K_LALT, pygame.K_RALT, pygame.K_LGUI, pygame.K_RGUI, pygame.K_MODE),
    *(pygame.K_CAPSLOCK, pygame.K_NUMLOCK, pygame.K_SCROLLLOCK, pygame.K_PRINTSCREEN),
)
_CHORD = pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI


def key_name(event: pygame.event.Event) -> str:
    """Empty for a key that belongs to the system or a screen reader, such as Alt Tab."""
    if event.key in _NAMES and (_NAMES[event.key] == "ctrl" or not getattr(event, "mod", 0) & _CHORD):
        return _NAMES[event.key]
    if event.key in _LEFT_TO_THE_SYSTEM or getattr(event, "mod", 0) & _CHORD:
        return ""
    # On some layouts a digit or a slash needs Shift, so the character counts for more than the key.
    character = getattr(event, "unicode", "")
    name = (
        character if character in SIGNS or (character.isascii() and character.isdigit()) else pygame.key.name(event.key)
    )
    return SIGNS.get(name, name)


def types_a_character(event: pygame.event.Event) -> bool:
    name = key_name(event)
    return len(name) == 1 or name in (*SIGNS.values(), "space") or (name.startswith("pad") and name != "pad enter")


class Steady:
    """A key that has just made a move or a choice does nothing again until it has been still for a moment.

    Keys that only move about are never held back. pygame drops the repeats of a key that is held down.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._key, self._until = "", 0.0

    def take(self, key: str, act: Task) -> None:
        app = self._app
        if key != self._key or app.clock() >= self._until:
            screen, stage = app.screen, app.screen.stage
            act()
            acted = app.screen is not screen or screen.stage != stage or key == "click"
            self._key = key if acted or app.keymap.action(key) == "mark" else ""
        self._until = app.clock() + app.settings.steady_keys / 1000

    def released(self, key: str) -> None:
        """A key can bounce on its way up too, however long it was held."""
        if key == self._key:
            self._until = max(self._until, self._app.clock() + self._app.settings.steady_keys / 2500)


class Keyboard:
    """Tells the text that a key types, once or while it is held down, from text that came with no key."""

    def __init__(self) -> None:
        self._held: set[int] = set()
        self._to_be_typed = ""

    def pressed(self, event: pygame.event.Event) -> None:
        if event.key not in (*_LEFT_TO_THE_SYSTEM, pygame.K_LCTRL, pygame.K_RCTRL, pygame.K_UNKNOWN):
            self._held.add(event.key)
            self._to_be_typed = getattr(event, "unicode", "")

    def released(self, event: pygame.event.Event) -> None:
        self._held.discard(event.key)

    def typed(self, text: str) -> bool:
        # An input method can hold a key's text back until the key is up again.
        awaited, self._to_be_typed = self._to_be_typed, ""
        return bool(self._held) or text.lower() == awaited.lower()
