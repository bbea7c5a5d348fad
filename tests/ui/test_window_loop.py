"""The window's own events, on SDL's dummy display."""

import secrets

import pygame
import pytest

from accessible_cards.games import GAMES
from accessible_cards.ui.window import loop as window
from accessible_cards.ui.window.braille_keys import with_missed_keys
from tests.support.facts import mentions
from tests.support.player import Player, keys_in_answer_to
from tests.support.tables import QUICK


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
    assert mentions(Player().pick("Resume", "99"), "total", 10)


def test_system_chords_are_left_alone_and_shifted_digits_count(run):
    player = Player().referee("99")
    run(player, key(pygame.K_k, "", pygame.KMOD_LALT), key(pygame.K_LEFTPAREN, "5", pygame.KMOD_SHIFT))
    assert player.state.total == 5


def text(characters):
    return [pygame.Event(pygame.TEXTINPUT, text=character) for character in characters]


def up(code):
    return pygame.Event(pygame.KEYUP, key=code)


@pytest.mark.parametrize(
    "events",
    [
        [key(pygame.K_k, "k"), *text("k"), up(pygame.K_k)],
        [key(pygame.K_k, "k"), *text("kkkk"), up(pygame.K_k)],
        [key(pygame.K_k, "k"), up(pygame.K_k), *text("k")],
        [key(pygame.K_LSHIFT), *text("K"), up(pygame.K_LSHIFT)],
        [key(pygame.K_q, "q", pygame.KMOD_LALT), *text("q"), up(pygame.K_q), *text("k")],
        [key(pygame.K_F1), up(pygame.K_F1), *text("k")],
        [pygame.Event(pygame.TEXTINPUT, text="jack"), *text("ék")],
    ],
    ids=["a key", "held down", "text comes late", "a capital", "after a chord", "after a key with no text", "a word"],
)
def test_one_press_is_one_move_whether_it_comes_as_a_key_as_text_or_as_both(run, events):
    player = Player().referee("99")
    run(player, *events)
    assert player.state.total == 10


def test_a_line_is_typed_corrected_and_cancelled_with_text_alone(run):
    player = Player().referee("99")
    run(player, *text("/kinx<g!/five*"))
    assert player.state.total == 10


def test_the_signs_that_stand_in_for_keys_are_still_typed_by_the_keyboard(run):
    said = run(Player().referee("99"), *text("/"), key(pygame.K_1, "!", pygame.KMOD_SHIFT), *text("!"))
    assert said[-2] == "!"


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_whole_game_is_played_from_the_menu_with_text_alone(run, game, cards_home, monkeypatch):
    rules = "".join(f"{name} = {value}\n" for name, value in QUICK[game.id].items())
    (cards_home / "settings.ini").write_text(f"[house rules: {game.id}]\n{rules}")
    monkeypatch.setattr(secrets, "randbits", lambda bits: 1)
    player = Player()
    loop = window.WindowLoop(player.app, None)

    def braille(characters):
        for event in text(characters):
            heard = player._after(lambda event=event: loop._take(event))
        return heard

    assert "Enter chooses" in braille("?")
    for name in ("Play", game.title, "Start"):
        for _ in player.app.screen.items:
            if braille("n").startswith((f"{name}.", f"{name}:")):
                break
        braille("!")
    for _ in range(2000):
        if not (keys := keys_in_answer_to(player.heard, game.id)):
            break
        braille("".join({"enter": "!", "space": " ", "home": "b"}.get(each, each) for each in keys.split()))
    assert any(" win" in each.text for each in player.speaker.said[-8:])


def test_windows_keys_with_no_scan_code_are_pressed_once(run):
    def message(code, scan=0):
        return pygame.Event(pygame.SYSWMEVENT, msg=0x100, wparam=code, lparam=scan << 16 | 1)

    enter, f1, left, space, character = 0x0D, 0x70, 0x25, 0x20, 0xE7
    events = [message(enter), message(left), key(pygame.K_LEFT), message(enter, scan=28), message(space), message(f1)]
    events += [message(character, scan=ord("7")), key(pygame.K_KP_MULTIPLY)]
    pressed = [event.key for event in with_missed_keys(events) if event.type != pygame.KEYUP]
    assert pressed == [pygame.K_RETURN, pygame.K_LEFT, pygame.K_F1]


@pytest.mark.parametrize(
    ("held", "gap", "total"), [(0.03, 0.05, 5), (2, 0.02, 5), (0.08, 0.08, 10)], ids=["shaking", "let go", "a pair"]
)
def test_a_key_that_bounces_lays_one_card_and_a_deliberate_pair_lays_two(run, held, gap, total):
    player = Player().referee("99")
    loop = window.WindowLoop(player.app, None)
    for event, wait in ((key(pygame.K_5, "5"), held), (up(pygame.K_5), gap), (key(pygame.K_5, "5"), 0)):
        loop._take(event)
        player.now += wait
    assert player.state.total == total
