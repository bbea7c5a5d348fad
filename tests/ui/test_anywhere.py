"""Saying what you want, in any menu or game."""

import pytest

from accessible_cards import CardTable
from accessible_cards.room.wishes import wish_in
from accessible_cards.storage.saves import unfinished_saves
from tests.support.player import Player
from tests.support.program import objects, run


def refereed(game="99", players=("Ann", "Tom", "Sue")):
    return CardTable(game, players, referee=True)


@pytest.mark.parametrize(
    ("line", "game", "players"),
    [
        ("play cribbage", "cribbage", "Ann Tom Sue"),
        ("Cribbage", "cribbage", "Ann Tom Sue"),
        ("Right, let's have a game of chase the ace, please", "chase-the-ace", "Ann Tom Sue"),
        ("shall we play hearts?", "hearts", "Ann Tom Sue"),
        ("referee ninety-nine for Bob, Zoë and McKay", "99", "Bob Zoë McKay"),
        ("referee three to thirteen for bob ann and sue", "3-to-13", "Bob Ann Sue"),
        ("keep score for Ann and Tom", "board", "Ann Tom"),
    ],
)
def test_a_game_is_started_by_name(line, game, players):
    reply = refereed().say(line)
    assert (reply["ok"], reply["game"], list(reply["scores"])) == (True, game, players.split())


@pytest.mark.parametrize(
    "talk",
    [
        "I play cribbage",
        "I play whist with Bob",
        "we used to play cribbage",
        "play cribbage with my sister on Tuesdays",
        "shall we play whist after this",
        "don't play cribbage",
        "keep score for a while",
        "oh, patience",
    ],
)
def test_talk_about_a_game_is_no_wish(talk):
    assert wish_in(talk) is None


def test_a_games_own_words_come_first():
    table = refereed("blackberries")
    table.say("5H")
    assert [table.say(line)["game"] for line in ("hearts", "99", "blackberries")] == ["blackberries"] * 3
    table = refereed("cheat")
    table.say("three sevens")
    assert table.say("cheat")["said"] != table.opening["said"]


def test_only_what_is_missing_is_asked_for():
    table = refereed()
    assert table.say("let's play something else")["said"][-1].endswith("Which game?")
    assert table.say("gin")["said"][-1].endswith("Who's playing?")
    reply = table.say("Tom and Sue")
    assert (reply["game"], list(reply["scores"])) == ("gin-rummy", ["Tom", "Sue"])
    table.say("something else")
    assert table.say("hearts")["said"][-1].startswith("Hearts is for")


def test_a_card_drops_the_question():
    table = refereed()
    table.say("play whist")
    assert table.say("seven")["total"] == 7
    assert table.say("Bob and Jim and Ann and Sue")["game"] == "99"


def test_the_game_that_was_left_is_kept_and_so_is_a_new_name():
    lines = "seven\nrename Tom to McTim\nplay cribbage\ncarry on with my game\nMcTim: five\ngoodbye\nfour\n"
    replies = objects("referee 99 --players Ann,Tom", lines)
    assert [each["game"] for each in replies] == ["99"] * 3 + ["cribbage"] + ["99"] * 3
    assert list(replies[3]["scores"]) == ["Ann", "McTim"]
    resumed = objects("resume")[0]
    assert (resumed["total"], list(resumed["scores"])) == (12, ["Ann", "McTim"])


def test_a_new_name_keeps_its_games_in_a_match_and_can_be_undone():
    lines = "Tom 10\nplay again\nrename Tom to Ann\nrename Tom to Tim\nundo\nrename tom to tim\nTim 10\n"
    replies = objects("board --players Ann,Tom --target 10 --match 3", lines)
    assert not replies[3]["ok"]
    assert list(replies[5]["scores"]) == ["Ann", "Tom"]
    assert replies[-1]["match"] == {"won": {"Ann": 0, "Tim": 2}, "winners": ["Tim"]}


def test_typed_in_the_menus():
    lines = (
        "settings\nreferee 99\nAnn, Tom and Sue\nseven\nmain menu\nslow down\ncarry on with my game\nfive\ngoodbye\n"
    )
    said = run("--text", lines).stdout
    assert all(text in said for text in ("Who's playing?", "Speech rate: 150", "Carrying on", "12", "Goodbye."))


def test_spoken_in_mid_game_it_is_confirmed():
    player = Player().referee("99")
    assert player.speak("seven", "play cribbage").endswith("?")
    player.speak("five", "yes")
    assert (player.game.room.setup.game.id, player.state.total) == ("99", 12)
    player.press("escape")
    player.speak("cribbage", "yes")
    assert player.game.room.setup.game.id == player.app.settings.last_game["game"] == "cribbage"
    assert len(unfinished_saves()) == 2
    assert player.speak("goodbye") == "Quit?"
    assert player.app.running
    player.speak("main menu")
    assert len(player.app.screens) == 1


def test_people_are_seated_by_saying_their_names():
    player = Player()
    assert "Who's playing?" in player.speak("keep score")
    assert "Edna and Bill?" in player.speak("Edna and Bill.")
    player.speak("yes")
    assert player.app.screen.room.setup.seats.names == ("Edna", "Bill")


@pytest.mark.parametrize("in_a_game", [False, True])
def test_speech_is_changed_from_anywhere(in_a_game):
    player = Player().start("99") if in_a_game else Player()
    player.speak("Slow down.", "I can't hear you")
    assert (player.app.settings.rate, player.app.settings.volume) == (150, 140)
    player.speaker.slow = True
    assert player.speak("what do I do")
    assert not player.speak("stop")
    assert not player.speaker.busy


def test_a_lone_player_gives_her_name_and_keeps_it():
    player = Player()
    player.speak("my name is Margaret", "play cribbage")
    assert player.app.screen.room.setup.seats.names[0] == "Margaret"
    player.speak("call me later", "call me Peggy", "main menu", "play whist")
    assert player.app.screen.room.setup.seats.names[0] == "Peggy"


@pytest.mark.parametrize("talk", ["call me Peggy", "Tom is called away"])
def test_at_a_shared_table_a_name_changes_only_for_someone_named(talk):
    assert list(refereed().say(talk)["scores"]) == ["Ann", "Tom", "Sue"]


def test_a_wish_to_stop_is_asked_about_and_the_game_last_open_is_the_one_resumed():
    lines = "play cribbage\nplay whist\ncarry on with the cribbage\nI want to stop\nyes\n"
    assert run("--text", lines).stdout.split()[-2:] == ["Quit?", "Goodbye."]
    assert objects("resume")[0]["game"] == "cribbage"


def test_names_said_while_setting_up_are_seated():
    player = Player()
    player.speak("play", "cribbage", "Margaret and my grandson Tom", "start")
    assert player.app.screen.room.setup.seats.names == ("Margaret", "Tom")
