"""What the game does with what the recogniser hands it."""

import pytest

from accessible_cards.voice.events import HearsOverSpeech, Sure, TalkedOver, Unsure
from tests.support.facts import asks, mentions
from tests.support.player import Player


@pytest.fixture
def player():
    player = Player()
    player.press("v")
    return player


def test_a_game_is_set_up_played_and_left_by_voice_alone(player):
    player.speak("Referee.", "ninety-nine", "players", "Grandma", "new name", "Tango", "Oscar", "Mike", "done", "done")
    assert mentions(player.speak("start"), 99, "Grandma", "Tom")
    assert mentions(player.speak("seven"), 7, "Tom")
    player.speak("menu", "settings", "speech", "speech rate", "two hundred", "back", "back", "back")
    assert player.app.settings.rate == 200
    assert asks(player.speak("quit"), "quit") and player.app.running
    player.speak("yes")
    assert not player.app.running


@pytest.mark.parametrize(("answer", "total"), [("yes", 18), ("no", 10), ("ace", 11), ("no, ace", 11)])
def test_an_unsure_card_is_asked_about(player, answer, total):
    player.referee("99").speak("king")
    assert asks(player.speak("eight", sure=False), "eight")
    assert player.state.total == 10
    player.speak(answer)
    assert player.state.total == total


def test_a_doubt_can_be_answered_by_key_and_does_not_last(player):
    player.referee("99").speak("eight", sure=False)
    player.press("y")
    assert (player.state.total, player.state.turn) == (8, 1)
    player.speak("five", sure=False)
    player.wait(60)
    assert player.speak("yes") == ""


def test_no_eight_replaces_the_move(player):
    player.referee("99").speak("ace", "no, eight")
    assert (player.state.total, len(player.state.pile)) == (8, 1)


@pytest.mark.parametrize(("pause", "total"), [(1, 8), (3, 9)])
def test_a_no_just_before_a_card_belongs_to_it(player, pause, total):
    player.referee("99").speak("ace", "no")
    player.wait(pause)
    player.speak("eight")
    assert player.state.total == total


def test_echoes_and_stray_answers_get_silence(player):
    player.referee("99").speak("king", "five")
    assert player.speak("fifteen") == player.speak("yes") == player.speak("no", sure=False) == ""


def test_someone_who_spoke_over_the_referee_is_asked_again(player):
    player.app.hear(TalkedOver())
    assert asks(player.speaker.said[-1].text, "again")


def test_it_asks_before_a_penalty_that_it_may_have_talked_over(player):
    player.referee("blackberries", "Ann,Tom").speak("Ann has two cards", "five of hearts")
    assert asks(player.speak("six of hearts"), "Ann", "last card")
    player.speak("yes")
    assert player.state.counts == (1, 6)


def test_several_people_are_warned_that_a_spoken_discard_is_overheard(player):
    assert "overhear" in player.start("cribbage", "Ann,Tom").heard
    assert "overhear" not in player.start("cribbage").heard


def test_stop_listening_lets_the_screen_reader_speak_again(player):
    assert player.speaker.options.microphone_on
    player.speak("stop listening")
    assert not player.speaker.options.microphone_on


def test_a_continuation_replaces_the_move_that_its_first_word_made(player):
    player.referee("99").speak("king", "seven")
    player.app.hear(Sure("seven, seventeen", continues="seven"))
    assert (player.state.total, len(player.state.pile), player.state.turn) == (17, 2, 2)


def test_a_doubtful_continuation_is_asked_about_and_is_still_not_the_next_players(player):
    player.referee("99").speak("king", "seven")
    player.app.hear(Unsure("seventeen", continues="seven"))
    player.speak("yes")
    assert (player.state.total, len(player.state.pile)) == (17, 2)


def test_a_continuation_of_a_question_takes_nothing_back(player):
    player.referee("99").speak("king", "total")
    player.app.hear(Sure("five", continues="total"))
    assert player.state.total == 15


@pytest.mark.parametrize(("number", "digits"), [("thirteen", "one three"), ("thirty", "three zero")])
def test_a_question_about_thirteen_or_thirty_gives_the_digits(player, number, digits):
    assert player.referee("99").speak(number, sure=False) == f"Was that {number}, {digits}?"


@pytest.mark.parametrize(("trusted", "still_queued"), [(True, "Five"), (False, "King")])
def test_a_card_called_over_the_game_cuts_it_short(player, trusted, still_queued):
    player.referee("99").app.hear(HearsOverSpeech(trusted))
    player.speaker.slow = True
    player.speak("king")
    player.app.hear(Sure("five"))
    assert player.speaker.current.text.startswith(still_queued)


def test_a_line_that_is_both_hedged_and_hard_to_hear_is_asked_about_once(player):
    player.referee("99").app.hear(Unsure("perhaps queen"))
    assert asks(player.speaker.said[-1].text, "queen")
    player.speak("yes")
    assert player.state.total == 10
