"""Ordinary lines that could change a score wrongly are taken rightly, read back, asked about or refused."""

import pytest

from accessible_cards.games.cribbage.words import count_hand
from tests.support.facts import asks, mentions
from tests.support.tables import Sitting


def counting(counting="muggins"):
    """Ann's hand is worth 6, and Tom's 2."""
    sitting = Sitting("cribbage", "Ann,Tom", counting=counting)
    sitting.say("starter 2S; count the hands; 5H KD KC 9S")
    return sitting


def test_a_table_that_disagrees_twice_running_is_offered_its_own_total():
    sitting = Sitting("99")
    assert "?" not in sitting.say("king; six; ace, thirty")
    assert mentions(sitting.say("queen, forty"), "your 40") and sitting.view.offering
    assert mentions(sitting.say("yes"), 40) and sitting.state.total == 40
    assert "?" not in sitting.say("two, fifty; two; two, sixty")


def test_a_king_that_was_turned_up_is_not_asked_for():
    sitting = Sitting("chase-the-ace")
    assert asks(sitting.say("stick; king; stick; Ann has six"), "Tom", "king", "Sue's card")
    assert asks(sitting.say("Tom: king"), "Tom", "king", "Sue's card")
    assert "Ann's card" in sitting.refuses("Ann has two")
    assert "Sue loses a life" in sitting.say("four")


@pytest.mark.parametrize(
    "breaths",
    [
        "fifteen two; fifteen four; and a pair is six",
        "fifteen two; fifteen four; and a pair",
        "fifteen two, fifteen four; and two",
    ],
)
@pytest.mark.parametrize("spoken", [True, False])
def test_a_count_is_over_when_it_has_ended(breaths, spoken):
    sitting = counting()
    sitting.say(breaths, spoken=spoken)
    assert sitting.state.scores == (6, 0)
    assert not spoken or not any("Muggins" in each.text for each in sitting.match.timeline.history)


@pytest.mark.parametrize("ending", ["yes", "that's all", "and the rest won't do"])
def test_a_spoken_count_that_really_ends_short_is_mugged(ending):
    sitting = counting()
    assert asks(sitting.say("two; four", spoken=True), 4, "all")
    assert "Muggins! 2" in sitting.say(ending, spoken=True)
    assert sitting.state.scores == (4, 2)


def test_a_sum_that_is_the_referees_own_is_asked_about_before_it_costs_anything():
    sitting = counting()
    assert asks(sitting.say("fifteen two and a pair"), 4, "all")
    assert sitting.state.scores == (0, 0)


def test_a_score_that_is_overwritten_is_read_back_with_the_old_one():
    assert mentions(Sitting("board").say("Tom 80; Tom has 45"), "Tom", 45, 80)
    assert mentions(Sitting("99").say("Tom has 8"), "Tom", "8 lives", 3)


def test_a_pick_up_said_twice_is_an_echo_and_one_that_is_not_owed_is_queried():
    sitting = Sitting("blackberries")
    sitting.say("2C; pick up two")
    sitting.echoes("pick up two")
    assert "Nothing is owed" in sitting.refuses("pick up four")
    sitting.say("AC; AH; pick up ten")
    sitting.echoes("pick up ten")


@pytest.mark.parametrize("before", ["", "Sue's turn; 9H; "])
def test_last_card_may_come_just_before_the_card(before):
    sitting = Sitting("blackberries")
    sitting.say(f"{before}Ann has two cards; last card; 5H; 3H")
    assert sitting.state.counts[0] == 1


def test_last_card_may_come_first_with_dealt_cards_too():
    sitting = Sitting("blackberries", "Ann", dealt=True, bots=1).rig("5H 9C", "3H 4H 6H")
    assert "Your last card!" in sitting.say("last card; 5H")
    assert sitting.hand("Ann") == "9C"


def test_a_missed_call_that_the_table_reports_costs_one_card_once():
    sitting = Sitting("blackberries", "Grandad,Tom")
    sitting.say("Grandad has two cards; 5H; Grandad didn't say last card; 3H")
    sitting.echoes("Grandad didn't say last card")
    assert sitting.state.counts == (2, 6)


def test_hands_that_one_pack_cannot_hold_are_queried():
    sitting = Sitting("blackberries")
    assert asks(sitting.refuses("Tom has 47 cards"), "anyway")
    sitting.say("yes")
    assert "more than a pack" in sitting.refuses("Ann has 40 cards")
    sitting.say("Tom has 4 cards")


@pytest.mark.parametrize(
    ("line", "points"),
    [
        *((line, 4) for line in ("starter KS, 2H 4H 8H QH", "2H 4H, cut KS, 8H QH", "KS is the starter, 2H 4H 8H QH")),
        ("4C4D5H6SKC", 14),
        ("0S 0H 5D 2C 9S", 6),
    ],
)
def test_a_hand_is_counted_however_it_is_written(line, points):
    assert count_hand(line)[0] == points


@pytest.mark.parametrize("line", ["Tom 15.5", "Tom .5", "Tom 2 1/2", "Tom 4½", "Tom four point five", "Tom 3*20"])
def test_no_part_of_a_number_is_dropped(line):
    reason = Sitting("board").refuses(line)
    assert mentions(reason, "whole numbers") or mentions(reason, "sum")


def test_the_board_gives_no_false_sum():
    assert "making" not in Sitting("board", target=501).say("Ann 360; Ann 180")


def test_a_misdeal_keeps_the_dealer_and_the_scores():
    sitting = Sitting("99")
    sitting.say("nine; bust; king; misdeal")
    assert (sitting.dealer, sitting.turn, sitting.state.total, sitting.state.scores) == ("Ann", "Tom", 0, (3, 2, 3))


@pytest.mark.parametrize("line", ["Player Two's turn", "player 2's turn", "player twos turn"])
def test_a_name_may_end_in_a_number(line):
    sitting = Sitting("99", "Player One,Player Two")
    sitting.say(line)
    assert sitting.turn == "Player Two"
