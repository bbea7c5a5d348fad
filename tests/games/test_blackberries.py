import pytest

from accessible_cards.cards import PACK
from tests.support.cards import from_codes
from tests.support.facts import asks, mentions
from tests.support.tables import Sitting

GAME = "blackberries"


def referee(lines, **rules):
    sitting = Sitting(GAME, **rules)
    sitting.say(lines)
    return sitting


def dealt(*hands, people="Ann,Tom", bots=0, **rules):
    return Sitting(GAME, people, dealt=True, bots=bots, **rules).rig(*hands)


def test_a_card_must_follow_and_the_table_must_insist_to_overrule():
    sitting = referee("5H")
    assert mentions(sitting.refuses("9C"), "nine of clubs", "hearts", "five", "seven")
    assert not sitting.view.offering
    sitting.refuses("yes")
    assert asks(sitting.refuses("9C"), "anyway")
    sitting.say("yes; 9D")
    sitting.refuses("4S")


def test_a_card_already_laid_is_refused():
    assert "seen already" in referee("5H; 5C").refuses("5H")


@pytest.mark.parametrize("line", ["pick up", "draw", "can't go"])
def test_picking_up_takes_all_that_is_owed_and_the_debt_is_gone(line):
    sitting = referee("2H; 2C")
    sitting.refuses("7C")
    sitting.refuses("5C")
    assert mentions(sitting.say(line), "Sue", "four")
    assert (sitting.state.counts, sitting.turn) == ((7, 6, 11), "Ann")
    sitting.say(line)
    assert (sitting.state.counts, sitting.turn) == ((8, 6, 11), "Tom")


def test_a_seven_can_cancel_twos_by_house_rule():
    assert referee("2H; 7C spades; pick up", **{"seven-on-two": "yes"}).state.counts == (7, 6, 8)


@pytest.mark.parametrize("lines", ["7C; hearts", "7C hearts", "seven; clubs; hearts"])
def test_a_seven_names_the_suit(lines):
    sitting = referee(f"5D; {lines}")
    sitting.refuses("5C")
    sitting.say("9H")


def test_jack_may_name_a_suit_and_call_last_card():
    sitting = Sitting(GAME, "Jack,Tom")
    sitting.say("Jack has two cards; 7C; Jack, last card; Jack, hearts; 9H")
    assert (sitting.pile, sitting.state.counts) == (["7C", "9H"], (1, 6))


def test_a_last_seven_must_follow_suit_and_names_none():
    sitting = referee("7D hearts; Tom has one card")
    assert "follow suit" in sitting.refuses("7C")
    assert asks(sitting.say("7H"), "Tom", "out", "Sue") and "suit" not in sitting.text
    assert (sitting.pile[-1], sitting.state.counts[1]) == ("7H", 0)
    sitting.echoes("I'm out")


def test_going_out_with_cards_left_is_queried():
    sitting = referee("5H")
    assert asks(sitting.refuses("out"), "Ann", 7, "out")
    sitting.say("yes; 5C and KD; that's all")
    assert (sitting.state.scores, sitting.turn) == ((0, 20, 0), "Sue")


def test_the_ace_of_hearts_costs_ten_and_pick_up_only_agrees():
    sitting = referee("AH; pick up")
    assert (sitting.state.counts, sitting.turn) == ((7, 17, 7), "Tom")
    assert referee("AH; can't go").state.counts == (7, 18, 7)


def test_the_ace_of_hearts_with_three_cards_to_be_had_says_three():
    assert "Tom picks up three" in referee("Sue has 34 cards; AH").text


def test_the_turn_passes_when_the_packs_last_card_is_picked_up():
    sitting = referee("Sue has 36 cards; 5H; pick up")
    assert (sitting.state.counts[1], sitting.turn) == (8, "Sue")
    assert "nothing" in sitting.say("pick up")
    assert sitting.turn == "Ann"


@pytest.mark.parametrize(
    ("lines", "rule", "left"),
    [
        ("5H, last card", "call", 1),
        ("5H; last card", "call", 1),
        ("7C; hearts, last card", "call", 1),
        ("5H", "call", 2),
        ("5H", "auto", 1),
    ],
)
def test_last_card_must_be_said_before_the_next_move(lines, rule, left):
    assert referee(f"Ann has two cards; {lines}; 9H", **{"last-card": rule}).state.counts[0] == left


@pytest.mark.parametrize(("answer", "left"), [("yes", 1), ("no", 2)])
def test_a_call_that_may_have_gone_unheard_is_asked_about(answer, left):
    sitting = referee("Ann has two cards; 5H")
    assert asks(sitting.say("9H", after_a_gap=True), "Ann", "last card")
    sitting.say(answer)
    assert (sitting.state.counts[0], sitting.turn) == (left, "Sue")


@pytest.mark.parametrize(
    "tally",
    [
        "AH; 2C; KD; AS; 7S",
        "AH 2C KD; Sue: AS and 7S",
        "Tom holds 90; Sue holds 8",
        "Sue holds 8; 90",
        "ace, two and king; yes; Sue holds AS and seven",
    ],
)
def test_the_others_add_what_they_hold(tally):
    sitting = referee(f"Ann has one card; Tom has three cards; Sue has two cards; 5H; {tally}")
    assert (sitting.state.scores, sitting.dealer, sitting.state.counts) == ((0, 90, 8), "Ann", (7, 8, 7))


def test_going_out_on_a_two_is_paid_for_and_nothing_carries_over():
    sitting = referee("Ann has one card; 2H")
    assert "Tom picks up two" in sitting.text
    sitting.say("Tom holds 50; Sue holds 40; 9S; pick up")
    assert sitting.state.counts == (7, 7, 8)


@pytest.mark.parametrize(("rest", "winners"), [("Sue holds 5", ["Ann"]), ("new round", ["Ann", "Sue"])])
def test_the_lowest_wins_once_the_target_is_reached(rest, winners):
    assert referee(f"5H; Ann is out; Tom holds 200; {rest}").winners == winners


@pytest.mark.parametrize("free", ["no", "yes"])
def test_picking_up_by_choice_is_a_house_rule(free):
    sitting = dealt("5H 6H 8H", "9H 9C 9D", **{"free-pick-up": free})
    sitting.say("5H")
    assert sitting.hear("pick up").ok == (free == "yes")


def test_a_bare_rank_is_the_one_that_goes_or_is_asked_about_in_private():
    sitting = dealt("5H 6H 6C", "9H 9C 9D")
    sitting.say("5H; nine")
    assert sitting.pile == ["5H", "9H"]
    sitting = dealt("5H 5C 6C", "9H 9C 9D")
    assert sitting.say("five") == ""
    sitting.say("clubs")
    assert sitting.pile == ["5C"]


def test_a_computer_player_leaves_time_for_last_card():
    sitting = dealt("5H 6H", "9H 9C 9D", people="Ann", bots=1)
    sitting.say("5H")
    assert sitting.moves == ["last card", "pass"]
    assert "did not say last card" in sitting.say("pass")


def test_last_card_is_still_offered_when_another_person_is_next():
    sitting = dealt("5H 6H", "9H 9C 9D")
    sitting.say("5H")
    assert sitting.moves == ["last card", "nine of hearts"]
    sitting.say("last card; 9H")
    assert sitting.hand("Ann") == "6H"


def test_an_empty_pack_is_refilled_from_under_the_top_card():
    rest = " ".join(card.code for card in PACK if card not in from_codes("5H 2H 9C 9D"))
    sitting = dealt("5H 9C 9D", f"2H {rest}")
    assert mentions(sitting.say("5H; 2H; pick up"), "Ann", "one", "all there is")
    assert (sitting.hand("Ann"), sitting.pile) == ("9C 9D 5H", ["2H"])


@pytest.mark.parametrize(
    "lines",
    [
        "Tom has two cards; Ann is out; 5C; KD",
        "Ann is out; Tom has two cards; 5C; KD",
        "Ann is out; 5C; KD; Sue: 9S",
        "Ann is out; AC AD AS 3C 3D 3H 8C",
    ],
)
def test_a_hand_is_added_up_once_its_end_is_clear_though_play_was_skipped(lines):
    sitting = referee(f"5H; {lines}")
    assert (sitting.state.scores, sitting.turn) == ((0, 20, 0), "Sue")


@pytest.mark.parametrize("cards", ["ace; five", "ace and five"])
def test_an_ace_needs_no_suit_once_the_ace_of_hearts_is_on_the_pile(cards):
    assert referee(f"AH; Tom has two cards; Ann is out; {cards}").state.scores == (0, 6, 0)


@pytest.mark.parametrize(("card", "held"), [("AH", 17), ("2H", 9)])
def test_pick_up_only_agrees_when_the_round_ended_on_a_penalty(card, held):
    sitting = referee(f"Ann has one card; {card}")
    sitting.echoes("pick up")
    assert sitting.state.counts[1] == held
