"""Loose talk does what its plain wording does, and chatter does nothing."""

import json
from random import Random

import pytest

from accessible_cards.games import BOARD, GAMES
from tests.support.tables import Sitting, shared_case
from tests.support.talk import POSITIONS, changes_a_game, outcome, sat_down, written_cases

CASES = list(written_cases())


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}: {case['line']}")
def test_a_line_does_the_same_typed_and_through_the_recogniser(case):
    assert outcome(case)[0] == "right", outcome(case)
    if (
        line := sat_down(case["game"], case["before"], case.get("players"), case["rules"])
        .table.vocabulary()
        .loose(case["line"])
    ):
        assert outcome(case | {"line": line})[0] == "right", line
    else:
        assert not case.get("means") and not case["answer"]


@pytest.mark.parametrize(("kind", "floor"), [("CABNC", 0.85), ("written", 0.75)])
def test_the_shared_lines_are_understood_and_none_does_something_else(kind, floor):
    cases = [case for case in map(json.loads, shared_case("talk/lines.jsonl")) if case["source"].startswith(kind)]
    results = [outcome(case)[0] for case in cases]
    assert results.count("right") >= floor * len(results)
    assert "wrong" not in results


@pytest.mark.parametrize("position", POSITIONS)
def test_the_shared_remarks_change_no_game(position):
    assert changes_a_game(position, shared_case("talk/remarks.txt")) == []


def test_a_probable_move_is_asked_about_and_the_question_soon_lapses():
    sitting = Sitting("99")
    assert sitting.say("I'll wallop a queen down") == "Was that a queen?"
    assert sitting.say("what are we on; aye") == "Queen. 10. Tom."
    sitting.say("I'll wallop a king down; no")
    sitting.say("I'll wallop a king down")
    sitting.refuses("lovely weather")
    sitting.refuses("yes")
    assert sitting.pile == ["Q"]


def test_with_dealt_cards_a_probable_move_is_asked_about_in_private():
    sitting = Sitting("99", "Ann,Tom", dealt=True).rig("QH 8H 5H", "2C 3C 4C")
    assert (sitting.say("I'll wallop a queen down"), sitting.private("Ann")) == ("", "Was that a queen?")
    sitting.refuses("Tom: yes")
    assert sitting.say("yes").startswith("Ann lays a queen.")


def test_a_line_that_is_not_understood_gets_a_few_words():
    sitting = Sitting("99")
    assert sitting.hear("flibber").idle
    assert sitting.text == "I did not understand that. Try help."


def test_several_calls_are_all_taken_or_none_and_wait_for_a_question_among_them():
    sitting = Sitting("cribbage", "Ann,Tom")
    sitting.say("starter 3S; seven")
    sitting.refuses("fourteen, forty")
    assert sitting.say("fourteen, twenty-four, twenty-six").endswith("Ten, jack, queen or king?")
    sitting.say("a queen")
    assert sitting.pile == ["7", "7", "Q", "2"]
    sitting.say("no, three")
    assert sitting.pile == ["7", "7", "Q", "3"]


def test_scores_in_one_breath_are_undone_as_one():
    sitting = Sitting("board")
    sitting.say("Ann 3; Ann 10, Tom 5, Sue 2; undo")
    assert sitting.state.scores == (3, 0, 0)


def test_nothing_is_taken_between_hang_on_and_carry_on():
    sitting = Sitting("99")
    sitting.say("king; hang on a minute")
    for line in ("six", "undo", "Tom loses a life", "I'll wallop a queen down"):
        sitting.refuses(line)
    assert sitting.view.paused
    assert sitting.say("what are we on") == "The total is 10."
    assert sitting.say("right, carry on") == "Tom."
    assert sitting.say("six") == "Six. 16. Sue."


@pytest.mark.parametrize(
    ("said", "goes_on"),
    [
        *((said, True) for said in ("twenty", "seven of", "fifteen two", "two, four", "Tom has", "no")),
        *((said, False) for said in ("seven of hearts", "six in the box", "fifteen two and no more")),
    ],
)
def test_the_recogniser_is_told_when_a_pause_may_be_only_a_breath(said, goes_on):
    sitting = sat_down("cribbage", ["starter 3S", "count the hands", "5H 6H 7H 8C"], None, {"counting": "own"})
    assert Sitting("99").table.vocabulary().unfinished("twenty-three") is False
    assert sitting.table.vocabulary().unfinished(said) is goes_on


@pytest.mark.parametrize("game", [*(game for game in GAMES if game.real_cards), BOARD], ids=lambda game: game.id)
def test_no_jumble_of_table_talk_brings_a_fault_and_a_refusal_changes_nothing(game):
    random, sitting, taken = Random(game.id), Sitting(game.id), 0
    lines = [case["line"].split() for case in CASES]
    own = [case["line"].split() for case in CASES if case["game"] == game.id] or lines
    for _ in range(400):
        one, other = random.choice(own), random.choice(lines)
        line = " ".join(one[: random.randint(1, 9)] + other[random.randint(0, 9) :])
        before = sitting.match.position
        reply = sitting.hear("undo" if sitting.match.over else "carry on" if sitting.view.paused else line)
        assert reply.ok or sitting.match.position == before, line
        assert sitting.said or reply.request, line
        taken += reply.moved
    assert taken > 10 or own is lines


@pytest.mark.parametrize("line", ["Jack, play", "Jack: stick", "Jack, hurry", "You lead, Jack"])
def test_a_player_called_jack_is_not_laid_by_being_spoken_to(line):
    sitting = Sitting("99", "Jack,Tom")
    sitting.hear(line)
    assert sitting.state.total == 0
