import pytest

from tests.support.facts import asks, mentions
from tests.support.tables import Sitting

GAME = "chase-the-ace"
ALL_STICK = "stick; keep; stick"


def dealt(*hands, pack="", **rules):
    return Sitting(GAME, dealt=True, **rules).rig(*hands, pack=pack)


def test_the_lowest_cards_lose_and_the_deal_moves_left():
    sitting = Sitting(GAME)
    assert asks(sitting.say("swap; change; pass"), "Sue swaps", "Ann")
    sitting.say("ace; king; ace")
    assert (sitting.state.scores, sitting.dealer, sitting.turn) == ((2, 3, 2), "Ann", "Tom")


def test_a_king_blocks_and_is_its_players_turn():
    sitting = Sitting(GAME)
    assert mentions(sitting.say("swap; king"), "Tom", "king", "no swap", "Ann")
    assert sitting.turn == "Sue"
    assert "dealer" in sitting.refuses("king")
    sitting.say("stick")
    assert "turned up a king" in sitting.refuses("Tom: five")


def test_a_king_turned_up_at_once_blocks_too():
    sitting = Sitting(GAME)
    sitting.say("Tom: king")
    assert "blocks" in sitting.refuses("swap")
    sitting.say("stick")
    assert sitting.turn == "Sue"


def test_classic_keeps_the_dealer_until_they_are_out():
    sitting = Sitting(GAME, style="classic", lives=2)
    assert "token" in sitting.say("stick; swap; king; 5; 2")
    assert sitting.dealer == "Sue"
    sitting.say(f"{ALL_STICK}; 5; 6; 2; {ALL_STICK}; 5; 6; 2")
    assert sitting.dealer == "Ann"
    assert mentions(sitting.say("Tom loses a life"), "4 tokens")
    assert sitting.winners == ["Ann"]


@pytest.mark.parametrize(("rule", "winners"), [("redeal", []), ("share", ["Ann", "Tom", "Sue"])])
def test_a_tie_that_would_put_everyone_out(rule, winners):
    sitting = Sitting(GAME, lives=1, **{"final-tie": rule})
    sitting.say(f"{ALL_STICK}; 5; 5; 5")
    assert (sitting.state.scores, sitting.dealer, sitting.winners) == ((1, 1, 1), "Sue", winners)


def test_after_a_cut_the_dealers_name_is_enough():
    sitting = Sitting(GAME, deal="cut")
    assert "Cut" in sitting.say("Tom loses a life")
    sitting.say("Tom")
    assert (sitting.dealer, sitting.turn) == ("Tom", "Sue")


def test_a_swap_is_seen_only_by_the_two_players():
    sitting = dealt("AH", "9C", "5D")
    assert sitting.say("swap") == "Ann swaps with Tom. Tom."
    assert [sitting.private(name) for name in sitting.names] == ["You get a nine.", "You get an ace.", ""]


@pytest.mark.parametrize(("answer", "ann", "turn"), [("king", "AH", "Sue"), ("swap", "KC", "Tom")])
def test_a_family_king_may_block_or_go(answer, ann, turn):
    sitting = dealt("AH", "KC", "5D")
    assert sitting.say("swap") == "Ann swaps with Tom. Tom."
    sitting.say(answer)
    assert (sitting.hand("Ann"), sitting.turn) == (ann, turn)


def test_a_king_that_was_passed_cannot_be_turned_up():
    sitting = dealt("KH", "2C", "5D")
    sitting.say("swap")
    assert "dealt" in sitting.refuses("king")


@pytest.mark.parametrize("card", ["KD", "5D"])
def test_a_refused_king_does_not_tell_the_table_who_holds_one(card):
    sitting = dealt("2H", "3C", card)
    sitting.refuses("Sue: king")
    assert sitting.text == ""


@pytest.mark.parametrize(("style", "loser"), [("family", "Sue"), ("classic", "Tom")])
def test_the_dealers_king_refuses_only_in_the_classic_game(style, loser):
    sitting = dealt("9H", "2C", "KD", style=style)
    assert f"{loser} loses" in sitting.say("stick; swap; stick" if style == "family" else "stick; swap")


@pytest.mark.parametrize(("style", "shown"), [("family", "a king"), ("classic", "a five")])
def test_a_king_from_the_pack_is_kept_only_in_the_family_game(style, shown):
    assert f"Sue shows {shown}" in dealt("9H", "2C", "5D", pack="KS", style=style).say("stick; stick; swap")


def test_stick_keeps_a_king_that_is_asked_for_and_is_among_the_moves():
    sitting = dealt("AH", "KC", "5D")
    sitting.say("swap")
    assert sitting.moves == ["king", "swap", "stick"]
    sitting.say("stick")
    assert (sitting.hand("Tom"), sitting.turn) == ("KC", "Sue")
