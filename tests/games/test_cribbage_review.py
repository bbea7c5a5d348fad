"""Club Cribbage: the scores after each deal, and the review at the end."""

import re
from dataclasses import replace
from random import Random

import pytest

from accessible_cards.table.kit.position import Position, Step
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.talking.conversation import Message, Source
from tests.support.facts import mentions, numbers_in
from tests.support.tables import Sitting, retold

NOT_YET = "game is over"
# Tom deals. Ann leads a five, and Tom passes up the fifteen.
DEAL = "starter 2 of clubs; 5 of hearts; 9 of clubs; 3 of spades; king of diamonds; 4 of hearts"
DEAL += "; 8 of spades; 7 of diamonds; queen of clubs"


def finished(people="Ann", bots=1, seed=3, **rules):
    return Sitting("cribbage", people, dealt=True, bots=bots, seed=seed, target=61, **rules).play_out(Random(seed))


def totals(text):
    return [sum(map(int, re.findall(r"(-?\d+) from", each))) for each in text.split(". ") if " scored " in each]


def test_both_scores_follow_each_deal():
    table = Sitting("cribbage", "Ann,Tom")
    assert "Scores" not in table.text
    table.say(DEAL)
    said = table.say("Tom pegs 6")
    anns, toms = table.state.scores
    assert mentions(said, "scores", "Ann", anns, "Tom", toms, "Ann's deal")


def test_the_end_of_a_game_mentions_the_review_after_the_skunk():
    assert mentions(Sitting("cribbage", "Ann,Tom").say("Ann pegs 121"), "Tom", "double skunked", "review")


def test_there_is_no_review_before_the_end_or_once_the_end_is_undone():
    too_soon = Sitting("cribbage", "Ann", dealt=True, bots=1).say("review")
    assert NOT_YET in too_soon and not numbers_in(too_soon)
    table = finished()
    review = table.say("review")
    assert table.say("undo; review") == too_soon
    assert table.say("redo; review") == review


def test_other_games_say_that_they_have_none():
    assert mentions(Sitting("99").say("review"), "no review")


def test_it_is_the_same_in_any_words_from_a_phone_and_after_resuming():
    table = finished()
    review = table.say("review")
    assert review.count("In deal") == 3
    for line in ("How did I do?", "review the game", "where did I go wrong"):
        assert table.say(line) == review
    reply = table.replayed().hear(Message("review", seat=0, source=Source.OWN_DEVICE))
    assert " ".join(each.text for each in reply.said) == review


@pytest.mark.parametrize(
    ("people", "bots", "rules"),
    [("Ann", 1, {"cards": 5}), ("Ann,Tom", 0, {"counting": "muggins"}), ("Ann", 2, {}), ("Ann,Tom", 2, {})],
)
def test_each_sides_points_add_up_to_its_score(people, bots, rules):
    table = finished(people, bots, **rules)
    review = table.say("review")
    assert totals(review) == list(table.state.scores[: 3 if len(table.names) == 3 else 2])
    assert "corrections" not in review
    assert ("muggins" in review) == ("counting" in rules)


def test_following_the_hints_costs_nothing():
    table = Sitting("cribbage", "Ann", dealt=True, bots=1, seed=4, target=61)
    while not table.match.over:
        table.say(table.match.choosing(0, Level.HARD)().move.words())
    assert mentions(table.say("review"), "nothing costly")


def test_a_costly_discard_is_named_with_the_better_one():
    table = Sitting("cribbage", "Ann,Tom", dealt=True)
    table.rig("5H 5D 5S JC 2D 9C", "AH 3C 7D 8S QH KS", pack="4C", scores=(120, 120))
    table.match.timeline.steps[:] = [Step(Position(table.state, replace(table.hidden, waiting=(0, 1))))]
    table.say("Ann: discard 5H 5D")
    review = table.play_out(Random(1)).say("review")
    assert mentions(review, "Ann", "five of diamonds", "five of hearts", "Tom's crib", "discarding")


def test_a_refereed_game_is_reviewed_as_far_as_it_was_heard():
    table = Sitting("cribbage", "Ann,Tom")
    review = table.say(f"{DEAL}; Tom pegs 6; Tom is on 121; review")
    assert re.search(r"Tom scored \d+ from hands, 6 from cribs, \d+ from pegging and \d+ from corrections", review)
    assert re.search(r"count at 5, Tom laid the nine\. The (queen|king) was about .* better, making fifteen\.", review)
    assert totals(review) == list(table.state.scores)


def test_a_hand_that_was_not_all_heard_is_not_judged():
    review = Sitting("cribbage", "Ann,Tom").say("starter 2; 5; 9; 3; king; new round; Tom is on 121; review")
    assert "In deal" not in review


def test_a_referee_finds_the_same_points_as_the_dealer():
    dealt, referee = finished("Ann,Tom", 0), Sitting("cribbage", "Ann,Tom", target=61)
    referee.say(f"{dealt.names[dealt.match.timeline.steps[0].position.state.dealer]} deals")
    for lines, _ in retold(dealt):
        for line in lines:
            referee.say(line.removeprefix(f"{referee.turn}: "))
    assert referee.say("review").split(". ")[:2] == dealt.say("review").split(". ")[:2]
