"""Louder, pardon, and the total as large as the screen."""

import pygame
import pytest

from accessible_cards import CardTable
from accessible_cards.english import with_figures
from accessible_cards.ui.scene import BigTotalScene, Scene
from accessible_cards.ui.window.large_print.look import Look
from accessible_cards.ui.window.large_print.painter import paint
from tests.support.facts import mentions, numbers_in
from tests.support.player import Player


def at_forty(**settings):
    player = Player(**settings).referee("99")
    player.press("k k k k")
    return player


def test_louder_and_quieter_work_by_key_and_by_word_on_any_screen():
    player = Player()
    assert numbers_in(player.speak("louder")) == [player.speaker.options.volume] == [140]
    player.referee("99")
    assert numbers_in(player.speak("speak up")) == [player.speaker.options.volume] == [200]
    assert mentions(player.press("f10"), "loudest", "computer") and player.speaker.options.volume == 200
    player.press("f9 left_bracket")
    player.speak("too loud")
    assert player.speaker.options.volume == Player().app.settings.volume == 70


def test_a_screen_readers_volume_is_not_the_games_to_change():
    player = Player()
    player.speaker.through_screen_reader = True
    assert "screen reader" in player.press("f10")
    assert player.app.settings.volume == 100


def test_pardon_is_slow_and_the_second_time_gives_figures():
    player = at_forty()
    assert player.speak("pardon") == "King. 40. Tom."
    assert player.speaker.said[-1].slowly
    assert player.press("f2") == "King. Forty: four, oh. Tom."
    assert player.press("r") == "King. 40. Tom."
    assert not player.speaker.said[-1].slowly
    player.press("a")
    assert player.speak("pardon") == "Ace. 41. Sue."


def test_no_piece_of_a_longer_number_is_given_figures_of_its_own():
    assert with_figures("It cost 0.25, 12.5 or 1,200. 40.") == "It cost 0.25, 12.5 or 1,200. Forty: four, oh."


def test_pardon_is_slow_in_a_menu():
    player = Player()
    assert player.speak("pardon").startswith("Accessible Cards.")
    assert player.speaker.said[-1].slowly


def test_a_program_gets_the_figures_too():
    table = CardTable("99", ["Ann", "Tom"], referee=True)
    table.say("total is 14")
    assert [table.say("pardon")["said"][0] for _ in range(2)] == [
        "The total is 14.",
        "The total is fourteen: one, four.",
    ]


def test_the_big_total_shows_nothing_else_and_a_click_opens_the_menu():
    player = at_forty()
    assert mentions(player.press("apostrophe"), "big total", "on")
    assert player.app.scene().body == BigTotalScene("40", "Tom")
    player.game.click("button", -1)
    assert player.app.screen.title == "Actions"


@pytest.mark.parametrize("size", [(1280, 720), (480, 800), (40, 30)])
@pytest.mark.parametrize("total", ["8", "minus 10", "Three sevens, by Humphrey", ""])
def test_the_big_total_fills_the_screen_and_stays_on_it(size, total):
    surface = pygame.Surface(size)
    painted = paint(surface, Scene(BigTotalScene(total, "Penelope"), ("A caption.",)), Look())
    texts = [box for box in painted.boxes if box.mark.kind == "text"]
    assert all(surface.get_rect().contains(box.rect) for box in texts)
    if min(size) > 100:
        assert [box.mark.text for box in texts] == [each for each in (total, "Penelope") if each]
        assert texts[0].rect.height > 0.55 * size[1] or texts[0].rect.width > 0.85 * size[0]
        assert not total or not texts[0].rect.colliderect(texts[1].rect)
