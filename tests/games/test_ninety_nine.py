from contextlib import suppress
from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from accessible_cards.cards import PACK
from accessible_cards.commands import CannotGo, Lay
from accessible_cards.games.ninety_nine import GAME
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.kit.events import ignore
from accessible_cards.table.kit.seats import Seats
from accessible_cards.table.play.match import Match
from accessible_cards.table.play.setup import Setup, house_rules
from tests.support.facts import asks, mentions
from tests.support.tables import NAMES, Sitting


@pytest.mark.parametrize(
    ("lines", "total", "turn"),
    [
        ("ace; two; five; six; seven; eight", 29, "Ann"),
        ("jack; queen; king; three", 30, "Tom"),
        ("king; four", 10, "Ann"),
        ("king; four; five", 15, "Sue"),
        ("seven; nine; nine", 99, "Ann"),
        ("five; ten", 0, "Sue"),
        ("nine; ten; king", 99, "Ann"),
        ("king; eighteen; five, twenty-three; five makes 28", 28, "Tom"),
        ("king; twenty; thirty; twenty", 20, "Tom"),
        ("king; ninety-nine; eighty-nine; ninety-nine", 99, "Tom"),
        ("total is 45; Sue's turn; five", 50, "Ann"),
    ],
)
def test_each_card_and_called_total(lines, total, turn):
    sitting = Sitting("99")
    sitting.say(lines)
    assert (sitting.state.total, sitting.turn) == (total, turn)


def test_with_two_players_a_four_still_passes_the_turn():
    sitting = Sitting("99", "Ann,Tom")
    assert not mentions(sitting.say("four"), "reverse")
    assert (sitting.state.total, sitting.turn) == (0, "Tom")


def test_below_zero_is_a_house_rule():
    sitting = Sitting("99", **{"below-zero": "yes"})
    assert mentions(sitting.say("five; ten"), "minus 5")
    assert (sitting.state.total, sitting.turn) == (-5, "Sue")
    sitting.say("minus fifteen; total is -40")
    assert sitting.state.total == -40
    Sitting("99").refuses("total is -5")


def test_what_cannot_be_is_refused_and_costs_nothing():
    sitting = Sitting("99")
    sitting.say("5H; five; five; five")
    assert "four fives" in sitting.refuses("five")
    assert "Tom's turn" in sitting.refuses("Sue: two")
    assert "Every card goes" in sitting.refuses("can't go")
    sitting.refuses("total is 100")
    sitting.say("nine")
    assert "104" in sitting.refuses("five")


def test_the_table_can_overrule_a_card_already_seen():
    sitting = Sitting("99")
    sitting.say("5H")
    sitting.refuses("5H")
    assert sitting.view.offering
    sitting.say("yes")
    assert (sitting.state.total, sitting.turn) == (10, "Sue")


def test_a_wrong_sum_is_put_right_and_the_card_stands():
    sitting = Sitting("99")
    assert mentions(sitting.say("king; five, sixteen"), 15, "not 16")
    assert (sitting.pile, sitting.state.total, sitting.turn) == (["K", "5"], 15, "Sue")


def test_the_total_just_announced_is_an_echo():
    sitting = Sitting("99")
    sitting.say("king; five")
    sitting.echoes("fifteen")
    sitting.echoes("Ann has three cards")


def test_with_totals_called_an_unchanged_one_is_asked_about():
    sitting = Sitting("99", calls="totals")
    sitting.say("five; seven; play seven")
    assert sitting.pile == ["5", "2", "7"]
    assert asks(sitting.say("fourteen"), "three", "four")
    assert mentions(sitting.say("four"), "reverse")
    assert (sitting.pile[-1], sitting.state.total, sitting.turn) == ("4", 14, "Sue")


def test_a_total_that_no_card_makes_brings_a_missed_card_to_light():
    sitting = Sitting("99")
    sitting.say("king")
    assert "Did I miss a card" in sitting.refuses("twenty-five")
    sitting.say("yes")
    assert (sitting.state.total, sitting.turn) == (25, "Ann")


@pytest.mark.parametrize(("answer", "total", "turn"), [("yes", 23, "Ann"), ("no", 15, "Sue"), ("two", 17, "Ann")])
def test_a_wrong_sum_after_the_microphone_was_shut_is_queried(answer, total, turn):
    sitting = Sitting("99")
    assert asks(sitting.say("king; five, twenty-three", after_a_gap=True), "miss", 23)
    sitting.say(answer)
    assert (sitting.state.total, sitting.turn) == (total, turn)


@pytest.mark.parametrize("outcome", ["can't go", "bust", "Ann loses a life", "Ann loses a life; new round"])
def test_a_lost_life_starts_a_new_round_at_0_and_clockwise(outcome):
    sitting = Sitting("99")
    sitting.say(f"nine; four; {outcome}; five")
    assert (sitting.state.scores, sitting.dealer, sitting.state.total, sitting.turn) == ((2, 3, 3), "Ann", 5, "Sue")


def test_a_player_who_is_out_never_draws_deals_or_moves_again():
    sitting = Sitting("99", dealt=True, lives=1).rig("KH KS KD", "2C 3C 4C", "5C 6C 7C", total=99)
    sitting.say("can't go")
    assert (sitting.dealer, sitting.hand("Ann")) == ("Tom", "")
    assert "Ann is out" in sitting.refuses("Ann: king")

    def ann_stays_out():
        assert "Ann" not in (sitting.turn, sitting.dealer)
        assert sitting.hand("Ann") == ""

    sitting.play_out(Random(0), ann_stays_out)


def test_a_dealt_refusal_gives_its_player_alone_the_reason_and_the_way_on():
    sitting = Sitting("99", "Ann,Tom", dealt=True).rig("3H TH KH", "2C 3C 4C", total=94)
    reason = sitting.refuses("king")
    assert mentions(reason, 104, "three", "ten") and not mentions(reason, 104, "king")
    assert "do not hold a five" in sitting.refuses("five")
    assert "a card that goes" in sitting.refuses("can't go")
    assert sitting.text == ""


def test_the_pile_is_turned_over_so_that_the_first_card_laid_is_drawn_next():
    sitting = Sitting("99", NAMES[:10], dealt=True, seed=1)
    first = None
    while sitting.hidden.pack:
        sitting.say(sitting.moves[0])
        first = first or sitting.pile[0]
        sitting.match.timeline.steps[-1] = lowered(sitting.match.timeline.steps[-1])
    name = sitting.turn
    sitting.say(sitting.moves[0])
    assert sitting.hand(name).endswith(first)


def lowered(step):
    """The same step with a total of 0, so that the round outlasts the pack."""
    return replace(step, position=replace(step.position, state=replace(step.position.state, total=0)))


def test_between_rounds_the_pile_and_then_the_hands_go_under_the_pack():
    sitting = Sitting("99", "Ann,Tom", dealt=True).rig("9H 2H 5H", "KC QC JC", pack="AS")
    sitting.say("nine; can't go")
    assert [card.code for card in sitting.hidden.pack[-7:]] == ["9H", "2H", "5H", "AS", "KC", "QC", "JC"]


def test_a_thousand_seeded_games_end_with_every_card_accounted_for():
    for seed in range(1000):
        random, players = Random(seed), 2 + seed % 9
        setup = Setup(GAME, Seats(NAMES[:players], (None,) * players, True), house_rules(GAME, {"lives": "1"}), seed)
        dealing = Match(setup).dealing
        position = dealing.begin(ignore)
        for _ in range(2000):
            if position.state.winners:
                break
            position = any_move(dealing, position, random)
        hidden = position.hidden
        assert len(position.state.winners) == 1
        assert sorted(chain(hidden.pack, hidden.pile, *hidden.hands)) == sorted(PACK)


def any_move(dealing, position, random):
    for move in (*map(Lay, random.sample(position.hidden.hands[position.turn], 3)), CannotGo()):
        with suppress(Refusal):
            return dealing.play(position.state, position.hidden, position.turn, move, ignore)
    raise AssertionError("no move was taken")


def test_the_table_can_insist_that_someone_cannot_go():
    sitting = Sitting("99")
    sitting.say("king")
    assert asks(sitting.refuses("can't go"), 10, "life")
    sitting.say("yes")
    assert (sitting.state.scores, sitting.state.total, sitting.dealer) == ((3, 2, 3), 0, "Ann")


def test_whoever_reports_a_lost_life_keeps_their_own():
    sitting = Sitting("99")
    sitting.say("Ann: Tom loses a life")
    assert sitting.state.scores == (3, 2, 3)
