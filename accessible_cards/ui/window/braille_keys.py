"""Key presses from a braille display, which a screen reader sends with no key of the keyboard behind them.

SDL gives no key-down for those. Letters, signs and Space still come as text. On Windows the rest, such as Enter, are
in the window's own messages, and on every system a sign can stand in for each of them.
"""

import ctypes
import itertools
import sys
from contextlib import suppress

import pygame

from accessible_cards.ui.keys import SIGNS

STAND_INS = {"!": "enter", "*": "escape", "?": "f1", "<": "backspace"}

_WM_KEYDOWN = 0x100
_VK_PACKET = 0xE7
_SCAN_CODE_AND_REPEAT = 0x40FF0000
_WINDOWS_KEYS = {
    **{0x08: pygame.K_BACKSPACE, 0x09: pygame.K_TAB, 0x0D: pygame.K_RETURN, 0x1B: pygame.K_ESCAPE},
    **{0x21: pygame.K_PAGEUP, 0x22: pygame.K_PAGEDOWN, 0x23: pygame.K_END, 0x24: pygame.K_HOME},
    **{0x25: pygame.K_LEFT, 0x26: pygame.K_UP, 0x27: pygame.K_RIGHT, 0x28: pygame.K_DOWN},
    **{0x2D: pygame.K_INSERT, 0x2E: pygame.K_DELETE, 0x11: pygame.K_LCTRL},
    **{0x6F + number: getattr(pygame, f"K_F{number}") for number in range(1, 13)},
}


def key_for(character: str) -> str:
    """Empty for a character that no key is named after."""
    if character.isascii() and character.isalnum():
        return character.lower()
    return "space" if character == " " else SIGNS.get(character, "")


def ask_for_window_messages() -> None:
    if sys.platform == "win32":
        # pygame's own set_allowed does not reach SDL's switch for these.
        with suppress(OSError, AttributeError):
            ctypes.CDLL("SDL2.dll").SDL_EventState(pygame.SYSWMEVENT, 1)


def with_missed_keys(events: list[pygame.event.Event]) -> list[pygame.event.Event]:
    """Windows' messages are taken out, and each key that SDL passed over is pressed and let go in their place."""
    kept = []
    none = pygame.Event(pygame.NOEVENT)
    for (before, event), after in zip(itertools.pairwise([none, *events]), [*events, none][1:], strict=True):
        if event.type != pygame.SYSWMEVENT:
            # A character's code can be left where the scan code goes, and SDL then names some other key.
            if not (event.type == pygame.KEYDOWN and _windows_key(before) == _VK_PACKET):
                kept.append(event)
        elif (key := _WINDOWS_KEYS.get(_windows_key(event))) and not event.lparam & _SCAN_CODE_AND_REPEAT:
            # SDL does know a few such keys, and then its own event comes next.
            kinds = () if after.type == pygame.KEYDOWN else (pygame.KEYDOWN, pygame.KEYUP)
            kept += [pygame.Event(kind, key=key, mod=pygame.key.get_mods()) for kind in kinds]
    return kept


def _windows_key(event: pygame.event.Event) -> int:
    return int(event.wparam) if getattr(event, "msg", 0) == _WM_KEYDOWN else 0
