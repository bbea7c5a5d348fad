"""A family's own rules, from the menus and the keys, and on their next evening."""

from accessible_cards.room.plan import Plan
from tests.support.facts import mentions
from tests.support.player import Player


def test_a_rule_said_at_the_table_is_remembered_unless_it_is_undone():
    player = Player()
    player.referee("99")
    player.speak("kings are ninety-nine", "jacks skip", "undo")
    player.app.close()
    again = Player()
    assert again.app.settings.house_rules["99"] == {"card-k": "99"}
    assert Plan.recalled(again.app.settings.last_game).rules["card-k"] == "99"
    again.pick("Referee", "99", "Start")
    assert mentions(again.speak("king"), 99)


def test_a_rule_that_the_referee_learnt_is_remembered():
    player = Player()
    player.referee("99")
    player.speak("five", "king, ninety-nine", "king, ninety-nine")
    player.press("y")
    assert player.app.settings.house_rules["99"] == {"card-k": "99"}


def test_one_pack_is_remembered_without_its_number_of_cards():
    player = Player()
    player.referee("cheat")
    player.speak("one pack")
    assert player.app.settings.house_rules["cheat"] == {"packs": "1"}


def test_a_power_is_chosen_in_the_menu_and_read_back():
    player = Player()
    assert mentions(
        player.pick("Play", "Switch", "House rules", "What each card does", "Jack", "Again"), "another turn"
    )
    player.press("escape escape")
    assert "Switch, for" in player.pick("Start")
    house = player.app.screen.room.setup.house
    assert (house["card-j"], house["style"]) == ("again", "switch")


def test_a_cards_choice_is_made_by_keys_in_a_menu():
    player = Player()
    player.referee("99", style="book")
    assert "One or eleven?" in player.press("1")
    player.pick("ace as eleven")
    assert player.state.total == 11


def test_a_dealt_cards_choice_is_made_by_keys_in_a_menu():
    player = Player()
    player.start("99", bots=1, **{f"card-{rank}": "one-or-eleven" for rank in "A23456789TJQK"})
    player.wait(10)
    total = player.state.total
    assert "One or eleven?" in player.press("enter")
    assert mentions(player.press("enter"), "You lay", total + 1)


def test_switch_is_asked_for_by_name_but_the_bare_word_leaves_no_game():
    player = Player()
    player.referee("blackberries")
    assert "Switch" not in player.speak("switch")
    assert "Switch, for" in player.speak("let's play switch", "yes")
