"""Once phones are on, nobody needs the computer."""

import pytest

from accessible_cards.room.plan import Plan
from accessible_cards.room.session import Session
from accessible_cards.ui.phone.link import Gone
from accessible_cards.ui.screens.game.screen import GameScreen
from tests.support.facts import mentions
from tests.support.phones import StandInPage, some_move


def in_turn(pages):
    return sorted(pages, key=lambda page: not page.view["due"])


def test_another_game_with_its_house_rules_needs_another_persons_yes_and_the_first_can_be_resumed(evening):
    window = evening().with_phones("99", "Ann,Tom")
    ann, tom = window.join("Ann", "Tom")
    first, hand = ann.view["game"], ann.view["hand"]
    assert "cannot be" in ann.pick("games", "Play", "99", "House rules", "Lives=many")
    ann.pick(
        "games", "Play", "Cribbage", "House rules", "Target", "61", "Done", "Players", "Ann", "Ann", "Done", "Start"
    )
    assert mentions(tom.view["question"], "Ann", "Cribbage", "61") and ann.view["choices"][-1] == "no"
    ann.say("yes")
    assert ann.view["game"] == first
    tom.say("yes")
    assert "Cribbage, for Tom and Ann" in window.wait(0) and window.game.room.setup.house["target"] == "61"
    assert [card["code"] for card in ann.view["hand"]] == [card.code for card in window.game.room.view(1).hand]
    assert Plan.recalled(window.app.settings.last_game).game.id == "cribbage"
    tom.pick("games", "Resume", "99")
    ann.say("yes")
    assert (ann.view["game"], ann.view["hand"]) == (first, hand)


def test_a_game_can_be_asked_for_by_name(evening):
    ann, tom = evening().with_phones("99", "Ann,Tom").join("Ann", "Tom")
    ann.say("let's play cribbage")
    assert ann.view["title"] == "99"
    tom.say("yes")
    assert (ann.view["title"], len(tom.view["hand"])) == ("Cribbage", 6)


@pytest.mark.parametrize("dealt", [True, False])
def test_dealing_again_in_mid_game_can_be_refused(dealt, evening):
    ann, tom = evening().with_phones("99", "Ann,Tom", dealt=dealt).join("Ann", "Tom")
    game = ann.view["game"]
    ann.say("play again")
    assert "Tom says no" in tom.say("no") and ann.view["game"] == game
    ann.say("play again")
    tom.say("yes")
    assert ann.view["game"] != game


def test_the_first_game_of_the_evening_can_be_the_board_and_a_round_can_be_mended(evening):
    window = evening()
    window.pick("Play with phones")
    ann = StandInPage(window.app.phones.seating, "new")
    assert "players" in ann.pick("games", "Scoreboard", "Start")
    ann.pick(None, "Players", "New name=Ann", "New name=Tom", "Done", "Ready settings", "Hearts", "Start")
    assert "The board, for Ann and Tom" in window.wait(0)
    ann.sit("Ann")
    seen = ann.view
    ann.say("Tom pegs 9")
    assert ann.view["status"] == "Ann to come."
    ann.say("I scored 17", seen)
    assert ann.view["rounds"] == [{"number": 1, "points": [17, 9]}]
    ann.say(ann.view["mend"]["line"].format(seat="Tom", way="minus", number=4, place=1))
    assert ann.view["rounds"] == [{"number": 1, "points": [17, -4]}]


@pytest.mark.parametrize("dealt", [True, False])
@pytest.mark.parametrize(("out", "back"), [("I'll sit this one out", "I\u2019m back"), ("i sit out", "I am back in")])
def test_i_is_the_phones_owner(out, back, dealt, evening):
    window = evening().with_phones("99", "Ann,Tom,Sue", dealt=dealt)
    (sue,) = window.join("Sue")
    sue.say(out)
    assert window.game.room.view().state.company.away == (2,)
    sue.say(back)
    assert not window.game.room.view().state.company.away
    sue.say("I'm leaving")
    assert window.game.room.view().state.company.left == (2,) and not sue.view["minded"]
    sue.say(sue.view["choices"][-1])
    assert not window.game.room.view().state.company.left or "next round" in sue.heard


def test_an_undo_asks_someone_who_is_sitting_out_and_says_what_it_would_do(evening):
    window = evening().with_phones("99", "Ann,Tom,Sue")
    first, second, third = in_turn(window.join("Ann", "Tom", "Sue"))
    first.say(some_move(first.view))
    second.say("I'll sit out")
    assert mentions(first.say("undo"), second.view["name"], "sit out", "yes or no")
    assert "yes" in second.view["choices"] and "yes" not in third.view["choices"]


def test_a_phone_that_wakes_hears_the_open_question_and_the_asker_hears_that_it_has_lapsed(evening):
    first, second = in_turn(evening().with_phones("99", "Ann,Tom").join("Ann", "Tom"))
    first.say(some_move(first.view))
    second.seating.take(Gone(second))
    first.say("undo")
    woken = StandInPage(second.seating, second.phone, game=second.view["game"], seen=second.view["seen"])
    assert "yes or no?" in woken.heard and "missed nothing" not in woken.heard
    woken.say(some_move(woken.view))
    assert "dropped" in first.heard


def test_a_late_yes_under_anothers_question_deals_no_new_game(evening):
    window = evening().with_phones("99", "Ann,Tom,Sue", dealt=False, lives=1)
    ann, tom, sue = window.join("Ann", "Tom", "Sue")
    ann.say("Tom loses a life")
    ann.say("Sue loses a life")
    game = sue.view["game"]
    tom.say("undo")
    seen = sue.view
    assert seen["over"] and not seen["choices"]
    sue.say("yes")
    ann.say("no")
    assert "has gone" in sue.say("yes", seen) and sue.view["game"] == game


def test_after_resuming_nobody_without_a_phone_is_asked_about_her_own_entry(evening):
    window = evening().with_phones("99", "Tom,Ann", dealt=False)
    window.join("Ann")[0].say("king")
    window.app.close()
    window = evening()
    window.app.start_phones()
    window.app.open(GameScreen(window.app, Session.resume_latest()))
    assert "Undone" in window.join("Ann")[0].say("undo")


def test_no_call_is_lost_to_a_locked_phone_and_another_phone_can_move_the_game_on(evening):
    window = evening(call_time=5).with_phones("cheat", "Ann,Tom,Sue", cards=24)
    layer, quick, locked = in_turn(window.join("Ann", "Tom", "Sue"))
    locked.seating.take(Gone(locked))
    layer.say(some_move(layer.view))
    quick.say("pass")
    window.wait(0)
    assert "Nobody calls" not in window.wait(600)
    assert quick.view["choices"] == [f"the computer plays for {locked.view['name']}"]
    quick.say(quick.view["choices"][0])
    window.wait(0)
    assert not window.view.prompt.is_a_chance


def test_last_card_is_offered_before_the_card_is_laid_and_only_to_its_player(evening):
    pages = evening().with_phones("blackberries", "Ann,Tom").join("Ann", "Tom")
    for _ in range(200):
        due = in_turn(pages)[0]
        assert all(len(page.view["hand"]) <= 2 for page in pages if "last card" in page.view["choices"])
        if len(due.view["hand"]) == 2 and any(card["goes"] for card in due.view["hand"]):
            break
        due.say(some_move(due.view))
    assert "last card" in due.view["choices"]
    due.say("last card")
    assert "last card!" in due.say(some_move(due.view))


def test_a_question_leaves_the_keypad_and_a_referees_phone_can_put_things_right(evening):
    window = evening().with_phones("99", "Ann,Tom", dealt=False)
    ann, tom = window.join("Ann", "Tom")
    keypad = ann.view["offers"]
    ann.say("king")
    tom.say("undo")
    assert ann.view["question"] and ann.view["offers"] == keypad
    ann.pick("right", "Tom", "Loses a life")
    assert window.state.scores == (3, 2)


def test_a_phone_gives_a_card_a_power_in_its_menu_or_by_saying_it(evening):
    window = evening().with_phones("99", "Ann,Tom")
    ann, tom = window.join("Ann", "Tom")
    ann.say("kings are ninety-nine")
    tom.say("yes")
    window.wait(0)
    assert window.game.room.setup.house["card-k"] == window.app.settings.house_rules["99"]["card-k"] == "99"
    ann.pick("games", "Play", "Crazy Eights", "House rules", "What each", "Jack", "Skip", "Done", "Done", "Start")
    assert mentions(tom.view["question"], "Crazy Eights", "jacks skip")
    tom.say("yes")
    window.wait(0)
    assert window.game.room.setup.house["card-j"] == window.app.settings.house_rules["crazy-eights"]["card-j"] == "skip"
