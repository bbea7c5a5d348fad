import pytest

from tests.support.facts import asks, mentions
from tests.support.tables import Sitting


def dealt(people="Ann,Tom,Sue", bots=0):
    return Sitting("cheat", people, dealt=True, bots=bots).rig("7H 7D 2C", "5H 5H 9C", "KS QS")


@pytest.mark.parametrize(
    ("verdict", "loser"),
    [
        *((word, "Sue") for word in ("honest", "yes", "true")),
        *((word, "Ann") for word in ("lie", "no", "false", "he cheated")),
    ],
)
def test_the_cheat_or_the_mistaken_accuser_picks_up(verdict, loser):
    sitting = Sitting("cheat")
    assert asks(sitting.say("five sevens; Sue calls cheat"), "Sue", "Ann", "honest")
    sitting.refuses("one two")
    assert mentions(sitting.say(verdict), f"{loser} picks up")
    assert sitting.turn == "Tom"
    sitting.refuses("Tom: cheat")


def test_an_unnamed_call_is_asked_about_unless_only_one_could_have_made_it():
    sitting = Sitting("cheat", "Ann,Tom,Jack")
    assert asks(sitting.say("one two; cheat"), "who")
    assert "own claim" in sitting.refuses("Ann")
    assert mentions(sitting.say("Jack"), "Jack calls")
    assert mentions(Sitting("cheat", "Ann,Tom").say("one two; cheat"), "Tom calls")


@pytest.mark.parametrize("line", ["nine sevens", "zero sevens", "can't go", "pass", "cheat", "out", "Tom: two aces"])
def test_what_cannot_be_is_refused(line):
    Sitting("cheat").refuses(line)


def test_a_real_claim_can_be_called_until_the_next():
    sitting = Sitting("cheat")
    assert asks(sitting.say("two aces; pass; Sue: cheat"), "Ann", "honest")


@pytest.mark.parametrize(
    ("then", "winners"),
    [("pass", ["Ann"]), ("two twos", ["Ann"]), ("Tom: cheat; honest", ["Ann"]), ("Tom: cheat; lie; one two", [])],
)
@pytest.mark.parametrize("claim", ["two aces; I'm out", "two aces, out", "two aces; Ann is out"])
def test_the_claim_that_empties_a_hand_can_still_be_called(claim, then, winners):
    sitting = Sitting("cheat")
    sitting.say(claim)
    assert not sitting.winners
    sitting.say(then)
    assert sitting.winners == winners


@pytest.mark.parametrize(
    ("line", "loser"),
    [
        ("two sevens", "Tom"),
        ("lay 7H 7D as two sevens", "Tom"),
        ("lay 7H 2C as two sevens", "Ann"),
        ("lay 7H 7D as one seven", "Ann"),
        ("lay 7H as two sevens", "Ann"),
    ],
)
def test_a_claim_is_honest_only_in_both_rank_and_number(line, loser):
    assert f"{loser} picks up" in dealt().say(f"{line}; cheat")


def test_the_number_laid_is_secret_while_the_claim_can_be_called():
    sitting = dealt()
    assert sitting.say("lay 7H 2C as five kings") == "Ann claims five kings. Cheat or pass?"
    assert "Ann, 3 cards" in sitting.say("how many cards")
    assert "Ann, 1 card" in sitting.say("pass; how many cards")
    assert (sitting.state.stood, sitting.state.miscounted) == ((1, 0, 0), (1, 0, 0))


def with_seven_cards(people="Ann,Tom,Sue", bots=0):
    return Sitting("cheat", people, dealt=True, bots=bots).rig("7H 2C 3C 4C 5C 6C 8C", "5H 5H 9C", "KS QS")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("lay 7H 2C 3C 4C as one seven", "Ann claims one seven."),
        ("lay 7H 2C 3C 4C 5C as one seven", "Ann claims one seven. Ann lays a thick wad!"),
        ("lay 7H 2C 3C 4C 5C 6C as one seven", "Ann claims one seven. Ann lays a thick wad!"),
        ("lay 7H 2C 3C 4C 5C as two sevens", "Ann claims two sevens."),
        ("lay 7H as eight sevens", "Ann claims eight sevens."),
    ],
)
def test_the_table_notices_more_than_three_cards_over_the_claim_but_not_how_many(line, said):
    sitting = with_seven_cards()
    assert sitting.say(line) == f"{said} Cheat or pass?"
    assert sitting.state.counts[0] == 7


def test_a_lone_player_is_told_that_their_wad_was_noticed_and_is_called():
    said = with_seven_cards("Ann", bots=2).say("lay 7H 2C 3C 4C 5C as one seven")
    assert "You lay a thick wad!" in said
    assert "You were cheating." in said


def test_a_wad_stays_with_its_claim():
    sitting = with_seven_cards()
    sitting.say("lay 7H 2C 3C 4C 5C as one seven")
    assert mentions(sitting.say("what was the last claim"), "Ann", "one seven", "wad")
    assert sitting.table.view(1).table.headline == "One seven, with a thick wad"
    sitting.say("two fives")
    assert sitting.table.view(1).table.headline == "Two fives"
    sitting.say("undo")
    assert sitting.table.view(1).table.headline == "One seven, with a thick wad"


def test_a_dealt_hand_emptied_by_a_lie_comes_back_if_called():
    sitting = dealt()
    assert "Ann has no cards left" in sitting.say("lay 7H 7D 2C as three sevens")
    sitting.refuses("two fives")
    sitting.say("Sue: cheat")
    assert (sitting.winners, sitting.hand("Ann")) == ([], "7H 7D 2C")


def test_cards_that_are_not_held_are_refused_in_private():
    sitting = dealt()
    for line in ("three sevens", "lay 7H 7H as two sevens", "lay KS as one king"):
        assert "do not hold" in sitting.refuses(line)
        assert sitting.text == ""


def test_a_named_pass_leaves_the_others_their_chance():
    sitting = dealt()
    sitting.say("two sevens; Tom: pass")
    assert sitting.turn == "Sue"
    assert "Sue calls cheat" in sitting.say("cheat")


def test_the_next_claim_lets_the_chance_go_and_one_undo_brings_it_back():
    sitting = dealt()
    sitting.say("two sevens")
    before = sitting.match.position
    sitting.refuses("two kings")
    assert "Tom claims two fives" in sitting.say("two fives")
    sitting.say("undo")
    assert sitting.match.position == before


def test_computer_players_wait_for_the_persons_call():
    sitting = dealt("Ann", bots=2)
    sitting.say("one seven")
    assert sitting.moves == ["cheat", "pass"]


def test_short_packs_are_dealt_unevenly():
    assert sorted(Sitting("cheat", dealt=True, cards=10).state.counts) == [3, 3, 4]
