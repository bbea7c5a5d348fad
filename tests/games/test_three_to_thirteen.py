import pytest

from accessible_cards.cards import Rank
from tests.games.test_every_game import assert_cards_conserved
from tests.support.facts import asks, mentions
from tests.support.melds import rigged
from tests.support.player import Player
from tests.support.tables import NAMES, Sitting


def thirteen(**how):
    return rigged("3-to-13", "7H 7D KS", "3S AH KD", "9C TC 2D", **{"up": "7C", "stock": "QS JC"} | how)


@pytest.mark.parametrize(("players", "packs"), [(2, 1), (3, 2), (5, 2), (6, 3), (8, 3)])
def test_the_packs_go_by_the_players(players, packs):
    table = Sitting("3-to-13", NAMES[:players], dealt=True)
    assert len(table.hidden.pack) == table.state.stock == 52 * packs - 3 * players - 1


@pytest.mark.parametrize("line", ["out KS", "out", "discard KS", "king", "I'm out"])
def test_going_out_gives_the_others_one_more_turn(line):
    table = thirteen()
    table.say(f"take; {line}")
    assert table.turn == "Tom"
    table.say("take; discard AH")
    assert table.state.scores == (0, 0, 0)
    table.say("draw; discard QS")
    assert (table.state.scores, table.state.wild, table.dealer) == ((0, 0, 21), Rank.FOUR, "Ann")
    assert list(map(len, table.hidden.hands)) == [4, 4, 4]
    assert [table.match.rules.feats(table.state, seat)["first_out"] for seat in range(3)] == [1, 0, 0]


def test_a_wild_card_that_is_left_over_counts_as_itself_and_a_tie_shares_the_win():
    table = thirteen(rules={"rounds": 1}, scores=(14, 0, 0))
    table.say("take; out; draw; discard QS; draw; discard JC")
    assert (table.state.scores, table.winners) == ((14, 14, 21), ["Ann", "Tom"])


def test_nobody_goes_out_with_a_card_left_over_and_a_card_just_taken_may_go_back():
    table = thirteen()
    table.refuses("out KS")
    table.say("take")
    table.refuses("out 7H")
    table.say("discard 7C")
    assert (table.turn, table.pile) == ("Tom", ["7C"])


def test_an_empty_stock_is_refilled_from_all_but_the_top_discard():
    table = thirteen(left=1)
    table.say("draw; discard QS; draw")
    assert table.pile == ["QS"]
    assert table.state.stock == len(table.hidden.pack) == 104 - 11
    assert_cards_conserved(table)


def test_the_wild_card_is_the_rounds_even_with_one_more_card_in_hand():
    table = thirteen()
    table.say("draw; discard QS; draw; my hand")
    assert "three of spades, which is wild" in table.private("Tom")
    assert mentions(table.say("what's wild"), "Threes")


def test_a_newcomer_brings_a_second_pack_and_only_the_new_face_up_card_is_called():
    table = Sitting("3-to-13", "Ann,Tom", dealt=True, rounds=3)
    table.say("draw; Sue joins")
    while table.state.round == 1:
        table.say(table.moves[0])
    assert table.text.count("is face up") == 1 and table.state.pile[-1].words in table.text
    assert len(table.hidden.pack) == table.state.stock == 104 - 13
    assert table.state.scores[2] == max(table.state.scores[:2])


def test_someone_who_leaves_in_mid_turn_hands_the_turn_on():
    table = thirteen()
    table.say("take; Ann leaves")
    assert (table.turn, table.moves, table.state.stock) == ("Tom", ["draw"], len(table.hidden.pack))


def test_nobody_leaves_between_a_going_out_and_its_scoring():
    table = thirteen()
    table.say("take; out; Sue leaves; draw; discard QS")
    assert table.state.company.left == (2,) and table.state.scores[1] == 14
    assert table.state.stock == len(table.hidden.pack)


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        ("Ann is out; Tom holds 15; Sue holds 4", (0, 15, 4)),
        ("Ann is out; Sue has 4; no, 14; 15", (0, 15, 14)),
        ("Ann is out; no, Tom is out; 4; 15", (15, 0, 4)),
        ("Ann is out; Tom: 3S AH KD; Sue holds 3H 9C 9D", (0, 14, 0)),
        ("out; Sue; Tom is out too; KS; QS; JH", (30, 0, 0)),
        ("Ann is out; Tom holds KS 2H; that's all; Sue pegs 4", (0, 12, 4)),
        ("Ann is out; Tom and Sue 10 each", (0, 10, 10)),
        ("Ann is out; ten each", (0, 10, 10)),
        ("Ann 0; Tom 5; Sue 7", (0, 5, 7)),
        ("Ann is out; Tom and Sue are out too", (0, 0, 0)),
        ("Ann is out; Tom holds a wild, a king and an ace; everyone's out", (0, 14, 0)),
        ("Tom sits out; Ann is out; Sue holds 9", (0, 9, 9)),
        ("Ann is out; Tom sits out; Tom holds 20; Sue holds 9", (0, 20, 9)),
    ],
)
def test_the_referee_scores_a_round_and_calls_the_next(lines, scores):
    table = Sitting("3-to-13")
    assert mentions(table.say(lines), "Ann deals", "Fours")
    assert table.state.scores == scores


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("scores", "Tom holds 15"),
        ("scores", "round 12"),
        ("round eleven", "new round"),
        ("scores", "twos are wild"),
        ("Ann is out", "Ann holds 5"),
        ("Ann is out", "Tom holds 31"),
        ("Ann is out", "Tom holds 2H 5H 9D KS"),
        ("Ann is out", "Tom holds 5H 5H 5H"),
        ("Ann is out; Tom holds 5", "Tom holds 6"),
        ("Ann is out; Tom holds 5", "misdeal"),
        ("Ann is out; KS", "Sue holds 6"),
    ],
)
def test_the_referee_refuses_what_cannot_be(before, line):
    table = Sitting("3-to-13")
    table.say(before)
    table.refuses(line)


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        ("Tom's 15 was 25", (0, 25, 4)),
        ("Sue's hand was 9", (0, 15, 9)),
        ("Sue's two was a king", (0, 15, 12)),
        ("those two were the wrong way round", (0, 4, 15)),
    ],
)
def test_an_earlier_hand_can_be_put_right(lines, scores):
    table = Sitting("3-to-13")
    table.say(f"Ann is out; Tom holds 15; Sue holds AH AS 2D; {lines}")
    assert (table.state.scores, table.state.wild) == (scores, Rank.FOUR)


def test_a_table_that_has_lost_track_is_asked_for_the_round_and_the_dealer():
    table = Sitting("3-to-13")
    table.say("we've lost track; seven; Tom")
    assert (table.state.wild, table.dealer, table.view.asking) == (Rank.SEVEN, "Tom", False)
    assert mentions(table.say("Ann is out; 5H; we missed a nine; where were we"), "Tom", "five of hearts", "nine")


@pytest.mark.parametrize(("line", "spoken"), [("three", False), ("three of spades", True)])
def test_a_wild_card_is_not_thrown_on_a_slip(line, spoken):
    table = thirteen()
    table.say("draw; discard QS; draw")
    table.say(line, spoken=spoken)
    assert asks(table.private("Tom"), "wild") and table.turn == "Tom"
    table.say("yes")
    assert table.pile[-1] == "3S"


def test_a_misdeal_keeps_the_round_and_the_table_can_set_it():
    table = Sitting("3-to-13")
    table.say("misdeal")
    assert (table.state.wild, table.dealer) == (Rank.THREE, "Sue")
    table.say("kings are wild; Ann is out; 5; 6")
    assert table.winners == ["Ann"]


def test_it_is_refereed_by_keys():
    player = Player().referee("3-to-13", rounds=1)
    player.press("enter")
    player.pick("Tom is out")
    assert "Tom wins" in player.press("1 5 enter 4 enter")
    assert player.state.scores == (4, 0, 15)
