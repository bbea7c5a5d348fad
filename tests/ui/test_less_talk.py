"""What a good dealer would not say twice, and a hand in its owner's order."""

import pytest

from accessible_cards.cards import by_rank, by_suit
from tests.support.player import Player


def test_the_hand_over_is_explained_twice_and_then_is_just_the_name():
    player = Player().start("99", "Ann,Tom")
    calls = [player.heard, *(player.press("h z enter") for _ in range(4))]
    assert ["When only" in each for each in calls] == [True, True, False, False, False]
    assert calls[-1].endswith(("Ann.", "Tom."))
    assert player.press("n").startswith("When only")
    assert player.press("h").startswith("You hold")


@pytest.mark.parametrize("detail", ["normal", "teaching"])
def test_a_cribbage_hand_is_read_again_only_for_a_learner(detail):
    player = Player(detail=detail).start("cribbage", seed=3)
    assert "You hold" in player.press("m n m enter")
    assert ("You hold" in player.press("z enter")) == (detail == "teaching")


def test_a_guided_hand_is_a_learners():
    player = Player().start("cribbage", guided=True)
    player.press("m n m enter")
    assert "You hold" in player.press("z enter")


def test_a_hand_is_sorted_for_the_keys_and_the_voice_and_the_next_game():
    player = Player().start("cribbage", "Ann")
    usual = player.view.hand
    assert usual == by_rank(usual) != by_suit(usual)
    assert player.speak("sort by suit").startswith("By suit. You hold 6 cards. ")
    assert tuple(each.card for each in player.game.body().hand) == by_suit(usual)
    later = Player().start("cribbage", "Ann")
    assert "You hold 6 cards. " in later.heard
    assert later.press("semicolon").startswith("By rank. You hold six of hearts, seven ")
    assert later.view.hand == usual


def test_sorting_is_one_persons_own_and_opens_no_other_hand():
    player = Player().start("blackberries", "Ann,Tom")
    room, first = player.game.room, player.game.room.person
    player.press("h semicolon")
    assert room.view(first).hand == by_rank(room.view(first).hand)
    assert room.view(1 - first).hand == by_suit(room.view(1 - first).hand)
    assert all(each.private for each in player.speaker.said if "You hold" in each.text)


def test_cribbage_says_when_nothing_fits_and_names_no_card_to_lay():
    player = Player().start("cribbage", seed=3)
    assert player.press("m n m enter z enter z enter").endswith("Your turn. Nothing fits: say go.")


def test_the_only_card_that_goes_is_named_once():
    player = Player().start("blackberries", seed=3)
    assert player.press("z enter z enter z enter h").endswith("Your turn. Playable: nine of diamonds.")


def test_how_to_lie_is_explained_twice():
    player, offers = Player().start("cheat", seed=3), []
    while len(offers) < 3:
        offers += [player.press("enter")] if "Your turn" in player.heard else []
        player.press("enter" if player.heard.startswith("Claim") else "space")
    assert ["another number" in each for each in offers] == [True, True, False]
