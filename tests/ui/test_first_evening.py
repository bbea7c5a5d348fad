"""A newcomer with no manual: the first question, the wait for the model, silence, and menus that are soon heard."""

import pytest

from accessible_cards.games import GAMES
from accessible_cards.ui.screens.tour import first_run
from accessible_cards.voice.events import Listening
from tests.support.player import Player
from tests.support.program import run


@pytest.fixture
def newcomer(monkeypatch):
    def newcomer(*, model):
        monkeypatch.setattr("accessible_cards.system.menu_entry.is_in_menu", lambda: True)
        monkeypatch.setattr("accessible_cards.voice.whisper.model.model_is_present", lambda options: model)
        player = Player()
        first_run(player.app)
        player.press("space")
        return player

    return newcomer


def test_one_key_chooses_to_talk_for_good(newcomer):
    player = newcomer(model=True)
    assert "What would you like?" in player.speak("no thank you")
    assert "Say discard" in player.speak("teach me cribbage")
    assert "Enter" not in player.heard
    assert Player().app.settings.listening


def test_there_is_a_game_to_play_while_the_model_comes(newcomer):
    player = newcomer(model=False)
    assert "Enter lays it" in player.heard
    assert "I can hear you now" in player._after(lambda: player.app.hear(Listening(True)))
    assert player.speak("my hand").startswith("You hold")


def test_silence_on_her_turn_brings_one_reminder():
    player = Player().start("99")
    assert not player.wait(15)
    player.press("s")
    assert not player.wait(15)
    assert "Enter lays it" in player.wait(10)
    assert not player.wait(600)


def test_nobody_is_reminded_at_a_real_table_or_in_a_pause():
    assert not Player().referee("99").wait(600)
    player = Player().start("99")
    player.speak("pause")
    assert not player.wait(600)


@pytest.mark.parametrize("dealt", [True, False])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_games_menus_are_short(game, dealt):
    dealt = dealt or not game.real_cards
    people = "" if dealt else ",".join(("Ann", "Tom", "Sue", "Bob")[: game.usual_players])
    player = Player().start(game.id, people, dealt=dealt)
    for path in ((), ("Ask",), ("More",), *([] if dealt else [("Put something right",)])):
        player.app.back_to(player.game)
        player.press("escape")
        player.pick(*path)
        answers = () if dealt else player.view.prompt.choices
        assert len(player.app.screen.items) - len(answers) <= 10, player.app.screen.body()


def test_a_terminal_skips_the_computers_play_once_the_person_is_out():
    lines = "can't go\nnine\nace\ntwo\nthree\nfour\nfive\nsix\nseven\neight\nten\njack\nqueen\nking\n" * 8
    said = run("--text play 99 --seed 5 --players Ken --rule lives=1", lines).stdout
    assert 0 < len(said.partition("and are out")[2].partition("wins")[0].split()) < 20


def test_each_shown_card_has_its_players_name():
    player = Player().referee("chase-the-ace")
    player.speak("stick", "stick", "stick", "nine", "four")
    assert [(row.label, *row.cards[0].code) for row in player.game.body().rows] == [("Ann", "9"), ("Tom", "4")]
    player.speak("five")
    assert [row.label for row in player.game.body().rows] == ["Ann had", "Tom had", "Sue had"]


@pytest.mark.parametrize(("mode", "offered"), [("Play.", False), ("Referee", True)])
def test_calls_are_a_house_rule_only_with_real_cards(mode, offered):
    player = Player()
    player.pick(mode, "Cribbage", "House rules")
    assert ("Calls" in (item.name for item in player.app.screen.items)) == offered


def test_the_four_keys_can_discard():
    player = Player().start("cribbage")
    player.press("enter n enter")
    assert len(player.view.hand) == 6
    player.press("enter")
    assert len(player.view.hand) == 4


def test_a_lesson_is_not_used_up_by_a_menu_or_a_pause():
    player = Player().start("cribbage", guided=True)
    again = player.press("escape escape")
    assert player.press("escape escape") == again
    assert "Lay cards in turn" not in again + player.speak("pause", "carry on")
