"""The window's own events, on SDL's dummy display."""

import pygame
import pytest

from accessible_cards.ui.window import loop as window
from tests.support.player import Player


@pytest.fixture
def run(monkeypatch):
    """Runs the loop over some events, and then closes the window."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    opened = window.open_window()

    def run(player, *events):
        for event in (*events, pygame.Event(pygame.QUIT)):
            pygame.event.post(event)
        window.WindowLoop(player.app, opened).run()
        return [each.text for each in player.speaker.said]

    yield run
    opened.destroy()


def key(code, character="", mod=0):
    return pygame.Event(pygame.KEYDOWN, key=code, unicode=character, mod=mod)


def test_closing_the_window_says_goodbye_and_frees_the_save(run):
    assert run(Player().referee("99"), key(pygame.K_k, "k"))[-1] == "Goodbye."
    assert "The total is 10." in Player().pick("Resume", "99")


def test_system_chords_are_left_alone_and_shifted_digits_count(run):
    player = Player().referee("99")
    run(player, key(pygame.K_k, "", pygame.KMOD_LALT), key(pygame.K_LEFTPAREN, "5", pygame.KMOD_SHIFT))
    assert player.state.total == 5
