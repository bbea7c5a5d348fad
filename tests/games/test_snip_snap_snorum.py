import pytest

from tests.support.facts import mentions
from tests.support.tables import Sitting

GAME = "snip-snap-snorum"


@pytest.mark.parametrize(
    "lines", ["ten; ten; ten; ten", "ten; snip; snap; snorum", "ten; ten, snip; ten snap; TS snorum!"]
)
def test_a_full_chain_by_card_or_by_cry(lines):
    sitting = Sitting(GAME)
    assert mentions(sitting.say(lines), "snorum", "Sue", 3, 2)
    assert (sitting.state.scores, sitting.turn) == ((4, 3, 2), "Tom")
    assert "four tens" in sitting.refuses("ten")


def test_a_cry_just_made_is_an_echo():
    sitting = Sitting(GAME)
    sitting.say("ten; ten")
    sitting.echoes("Snip!")
    sitting.echoes("ten, snip")


def test_a_cry_that_cannot_be_is_refused():
    sitting = Sitting(GAME)
    assert "no card to match" in sitting.refuses("snip")
    sitting.say("ten")
    assert "would be snip" in sitting.refuses("snorum")
    sitting.refuses("can't go")


def test_jack_may_cry_snip_on_any_rank():
    sitting = Sitting(GAME, "Ann,Jack,Sue")
    sitting.say("ten; Jack snip")
    assert sitting.pile == ["T", "T"]


def test_a_player_who_goes_out_stops_and_the_chain_goes_on():
    sitting = Sitting(GAME, "Ann,Tom,Sue,Al", lives=1)
    sitting.say("ten; snip; snap")
    assert (sitting.state.scores, sitting.turn) == ((0, 0, 1, 1), "Al")
    sitting.say("two")
    assert sitting.turn == "Sue"


def test_a_chain_does_not_outlast_its_round():
    sitting = Sitting(GAME, "Ann,Tom")
    assert "No shuffle" in sitting.say("A; 2; 3; 4; 5; 6; 7; 8; 9; 9")
    sitting.echoes("snip")
    sitting.say("9")
    assert (sitting.state.scores, sitting.dealer) == ((4, 5), "Ann")


def test_the_last_two_can_share_the_win():
    sitting = Sitting(GAME, lives=1, winners=2)
    sitting.say("ten; snip")
    assert sitting.winners == ["Tom", "Sue"]


@pytest.mark.parametrize(("last", "shuffled"), [("9D", True), ("8D", False)])
def test_the_pack_is_shuffled_only_after_a_snorum(last, shuffled):
    sitting = Sitting(GAME, "Ann,Tom", dealt=True, lives=9).rig("9H 9S", f"9C {last}")
    sitting.say(f"9H; 9C; 9S; {last}")
    assert ([card.code for card in sitting.hidden.pack[-4:]] != ["9H", "9C", "9S", last]) == shuffled


def test_corrections_keep_the_round_going():
    sitting = Sitting(GAME)
    sitting.say("ten; Sue loses a life; Tom has no cards")
    assert (sitting.state.scores, sitting.turn) == ((5, 5, 4), "Sue")
    sitting.say("Sue is out; Tom's turn; two")
    assert sitting.turn == "Ann"
