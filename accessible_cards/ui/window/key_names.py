"""pygame's key events as the names that `keys` uses."""

import pygame

from accessible_cards.ui.keys import SIGNS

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
