"""Several people at one computer: no hand until its owner has been named and has asked."""

from tests.support.facts import asks
from tests.support.player import Player


def hand_of(player, name):
    return player.game.room.view(player.game.room.setup.seats.names.index(name)).hand


def shown(player):
    return tuple(each.card for each in player.game.body().hand)


def test_a_chance_to_call_opens_nobodys_hand_until_they_are_named():
    player = Player().start("cheat", "Ann,Tom,Sue", seed=5, cards=9)
    assert asks(player.press("h enter enter"), "cheat", "pass")
    assert player.press("h").startswith("Whose hand?")
    for name in ("Sue", "Ann"):
        assert player.pick(name) == f"When only {name} can see and hear, press H."
        assert shown(player) == ()
        assert player.press("h").startswith("You hold")
        assert shown(player) == hand_of(player, name)
        assert player.press("h").startswith("Whose hand?")
        assert shown(player) == ()


def test_nobodys_hand_is_read_while_the_computers_move():
    player = Player(pace=5).start("99", "Ann,Tom", bots=2)
    while player.game.room.view().turn != 1:
        player.press("h z enter") if player.view.my_turn else player.wait(6)
    player.press("h z enter")
    assert player.press("h").startswith("Whose hand?")


def test_a_name_that_was_cut_off_before_it_began_calls_nobody():
    player = Player().start("99", "Ann,Tom")
    player.speaker.slow = True
    player.press("h z enter")
    assert player.press("h").startswith("When only")
    assert player.press("h").startswith("You hold")


def test_a_hand_is_had_out_of_turn_by_key_or_by_name_and_then_put_away():
    player = Player().start("99", "Ann,Tom")
    due, other = ("Ann", "Tom") if player.view.turn == 0 else ("Tom", "Ann")
    player.press("p")
    player.pick(other)
    player.press("h")
    assert shown(player) == hand_of(player, other)
    assert f"It is {due}'s turn" in player.press("enter")
    assert player.press("h") == f"When only {due} can see and hear, press H."
    assert player.speak(f"{other}, my hand").startswith(f"For {other} alone. You hold")
    assert player.speak("my hand").startswith(f"When only {due}")


def test_a_refusal_that_would_give_a_hand_away_is_covered_and_can_be_repeated():
    player = Player().start("99", "Ann,Tom")
    refusal = player.press("space")
    assert refusal.startswith("That cannot be done. When only")
    assert player.press("r") == refusal
    assert not [each for each in player.speaker.said if each.private]


def test_the_game_goes_on_behind_a_menu_and_its_news_waits():
    player = Player().start("99", bots=2)
    player.app.change(pace=2)
    player.press("enter escape")
    assert player.wait(0) == player.wait(3) == player.wait(3) == ""
    assert player.view.my_turn
    heard = player.press("escape")
    assert heard.count("lays") == 2
    assert "Your turn." in heard
