"""Every game and the board can be refereed by keys alone."""

import json

import pytest

from accessible_cards.cards import Rank
from tests.support.facts import asks, mentions
from tests.support.player import Player
from tests.support.tables import WORKED, shared_case

RANK_KEYS = {rank.word: key for rank, key in zip(Rank, "a234567890jqk", strict=True)}
WORD_KEYS = {"can't go": "space", "go": "space", "pick up": "space", "stick": "space", "swap": "w", "last card": "l"}
WORD_KEYS |= {"out": "o", "true": "y", "false": "n", "one": "1", "sixes": "6"} | RANK_KEYS
WORD_KEYS |= {f"{word}s": key for word, key in RANK_KEYS.items()} | {"of": "", "starter": ""}
WORD_KEYS |= {suit: suit[0] for suit in ("clubs", "diamonds", "hearts", "spades")}


@pytest.mark.parametrize("game", WORKED)
def test_the_shared_table_is_refereed_by_keys(game):
    player = Player().referee(game, "Ann,Tom" if game == "cribbage" else "Ann,Tom,Sue")
    for case in map(json.loads, shared_case(f"tables/{game}.jsonl")):
        say = case["say"]
        if say.endswith(": cheat"):
            player.press("x")
            player.pick(say.partition(":")[0])
        else:
            player.press(WORD_KEYS.get(say) or " ".join(WORD_KEYS[word] for word in say.split()))
        while player.view.paused:
            player.press("space")
        if "scores" in case["expect"]:
            assert list(player.state.scores) == list(case["expect"]["scores"].values()), case
    assert [player.game.room.setup.seats.names[seat] for seat in player.state.winners] == case["expect"]["winners"]


def test_99_with_corrections():
    player = Player().referee("99", "Ann,Tom", lives=2, calls="totals")
    player.press("k 5")
    assert (player.state.total, player.state.turn) == (15, 0)
    player.press("u y escape")
    player.pick("Put something right", "Set the total")
    assert mentions(player.type("95"), 95) and player.state.total == 95
    assert "would make 105" in player.press("q")
    player.press("space p")
    assert "Tom wins" in player.pick("Ann", "Loses a life")


def test_snip_snap_snorum():
    assert "Tom wins" in Player().referee("snip-snap-snorum", "Ann,Tom", lives=1).press("7 7")


def test_chase_the_ace_takes_k_as_a_move_and_then_as_a_card():
    player = Player().referee("chase-the-ace", lives=1)
    assert "No swap for Ann" in player.press("w k")
    assert "Tom wins" in player.press("space 2 2")


def test_blackberries_asks_for_suits_and_takes_a_sum():
    player = Player().referee("blackberries", "Ann,Tom", target=20)
    assert asks(player.press("7"), "seven") and not player.state.pile
    assert asks(player.press("c"), "suit")
    assert mentions(player.press("h"), "hearts", "Tom")
    player.press("p")
    player.pick("Ann", "Is out")
    player.press("p")
    player.pick("Tom", "Add points")
    assert "Ann wins" in player.type("45")


def test_cheat_takes_a_claim_either_way_and_asks_who_called():
    player = Player().referee("cheat")
    assert mentions(player.press("3 7"), "three sevens", "Tom")
    assert mentions(player.press("q m m enter"), "two queens?")
    assert mentions(player.press("enter"), "two queens", "Sue")
    assert mentions(player.press("x"), "who")
    assert asks(player.pick("Sue"), "Tom", "honest")
    assert "Sue wins" in player.press("n 1 k o space")


def test_cribbage_waits_after_each_hand_and_takes_cards_without_suits():
    player = Player().referee("cribbage", "Ann,Tom", target=61)
    player.press("k enter " + " ".join(f"{rank} enter" for rank in "aa22aa2"))
    heard = player.press("2 enter")
    assert "Ann's hand" in heard
    assert "Tom's hand" not in heard
    assert "Tom's hand" in player.press("space")
    player.press("p")
    player.pick("Tom", "Add points")
    assert "Tom wins" in player.type("60")


def test_the_board_by_player_first_or_for_the_player_in_turn():
    player = Player().referee("board", "Ann,Tom", target=21)
    player.press("p")
    player.pick("Tom", "Add points")
    assert "Tom leads by 12" in player.type("12")
    assert player.press("2") == "Ann, 2"
    assert "Ann wins" in player.press("9 backspace 1 enter")
    player.press("u")
    assert player.state.scores == (0, 12)


def test_the_board_asks_whose_lives_once():
    player = Player().referee("board", "Ann,Tom", lives=3)
    player.press("slash")
    assert player.type("31").count("31 for whom?") == 1


def test_the_number_pad_alone_gives_pictures_suits_undo_and_menus():
    player = Player().referee("blackberries", "Ann,Tom")
    player.press("pad_star pad_3")
    assert player.state.pile[-1].code == "QH"
    player.press("pad_slash pad_3")
    assert player.state.pile[-1].code == "JH"
    assert player.press("pad_minus pad_dot") == "Cancelled."
    assert mentions(player.press("pad_plus"), "Ann", "picks up")
    assert player.press("pad_dot").startswith("Undone")
    assert player.press("pad_enter pad_2").startswith("Last card")
    assert player.press("pad_dot") == "Ann."


def test_slash_types_any_command():
    player = Player().referee("99")
    player.press("slash")
    player.type("five makes 5")
    assert (player.state.total, player.state.turn) == (5, 1)


def test_coming_and_going_by_keys():
    player = Player().referee("99", "Ann,Tom,Sue")
    player.press("escape")
    player.pick("More", "Coming and going", "Tom sits out")
    assert set(player.state.company.away) == {1}
    player.press("escape")
    player.pick("More", "Coming and going", "Someone joins")
    assert "Zoë joins, after Sue" in player.type("Zoë")
    player.press("p")
    player.pick("Zoë", "Loses a life")
    assert player.state.scores[3] == player.state.scores[0] - 1


def test_the_review_has_a_key_and_a_menu_item():
    player = Player().referee("cribbage", "Ann,Tom")
    assert mentions(by_key := player.press("f"), "review", "over")
    player.press("escape")
    assert by_key in player.pick("Ask", "Review")


def test_a_question_takes_over_from_a_half_named_card():
    player = Player().referee("blackberries")
    player.press("5 h 9 f5 y")
    assert not player.state.pile


def test_a_stray_pad_digit_sends_nobody_home():
    player = Player().referee("board")
    for line in ("Ann 9", "Ann sits out", "game over"):
        player.speak(line)
    player.press("pad_2")
    assert player.state.company.left == ()
