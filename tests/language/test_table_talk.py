"""Loose talk does what its plain wording does, and chatter does nothing."""

import json
from functools import partial
from random import Random

import pytest

from accessible_cards.cards import Card
from accessible_cards.commands import Asks, Move
from accessible_cards.games import BOARD, GAMES
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.phrases import SHARED
from accessible_cards.language.talk import Talk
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


def test_at_most_one_shared_remark_in_a_hundred_changes_a_game():
    remarks = shared_case("talk/remarks.txt")
    taken = [line for position in POSITIONS for line in changes_a_game(position, remarks)]
    assert len(taken) <= len(remarks) * len(POSITIONS) / 100, taken


def test_a_probable_move_is_asked_about_and_the_question_soon_lapses():
    sitting = Sitting("99")
    assert sitting.say("perhaps queen") == "Was that a queen?"
    assert sitting.say("what are we on; aye") == "Queen. 10. Tom."
    sitting.say("perhaps king; no")
    sitting.say("perhaps king")
    sitting.refuses("lovely weather")
    sitting.refuses("yes")
    assert sitting.pile == ["Q"]


def test_with_dealt_cards_a_probable_move_is_asked_about_in_private():
    sitting = Sitting("99", "Ann,Tom", dealt=True).rig("QH 8H 5H", "2C 3C 4C")
    assert (sitting.say("perhaps queen"), sitting.private("Ann")) == ("", "Was that a queen?")
    sitting.refuses("Tom: yes")
    assert sitting.say("yes").startswith("Ann lays a queen.")


def test_a_line_that_is_not_understood_is_told_what_is_awaited():
    sitting = Sitting("99")
    assert sitting.hear("flibber").idle
    assert sitting.text == "I did not understand that. Name a card that keeps the total to 99 or less, or say can't go."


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
    for line in ("six", "undo", "Tom loses a life", "perhaps queen"):
        sitting.refuses(line)
    assert sitting.view.paused
    assert sitting.say("what are we on") == "The total is 10."
    assert sitting.say("right, carry on").endswith("Tom.")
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


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("er, take eleven away from Sue, would you", (0, 0, -11)),
        ("that's forty apiece for Ann and Sue", (40, 0, 40)),
        ("right, everybody except Sue gets 13", (13, 13, 0)),
        ("we'll have five each", (5, 5, 5)),
        ("give Tom twelve hundred", (0, 1200, 0)),
        ("Ann one forty", (140, 0, 0)),
        ("Sue scored two sixty", (0, 0, 260)),
    ],
)
def test_the_boards_signs_exceptions_and_scales_are_acted_on_unasked(line, scores):
    board = Sitting("board")
    board.say(line)
    assert board.state.scores == scores


def test_a_game_that_the_model_never_met_has_loose_talk_from_its_phrases():
    class Rummage(Move):
        WORDS = "rummage for {card}"
        card: Card

    asks = Phrase(partial(Asks, "how deep is the barrel"), "how deep is the barrel")
    talk = Talk((Phrase(Rummage, Rummage.WORDS), asks, *SHARED), ("Ann", "Tom"), "barrels")
    for line, meant in (
        ("er, I'll rummage for the nine of clubs, love", "rummage for nine of clubs"),
        ("so how deep is that barrel now?", "how deep is the barrel"),
        ("I'll lead the queen of spades", "queen of spades"),
    ):
        assert next(talk.senses(line)).first.line(talk.names) == meant
    assert not any(sense.sure for sense in talk.senses("I wouldn't rummage for the nine of clubs"))


@pytest.mark.parametrize("line", ["can I knock?", "could I throw the five of hearts?", "may I discard 5H"])
def test_asking_whether_a_move_may_be_made_does_not_make_it(line):
    sitting = Sitting("gin-rummy", "Ann,Tom", dealt=True)
    sitting.say("pass; pass; draw")
    assert not sitting.hear(line).moved


def test_calls_that_each_name_a_player_are_taken_in_order():
    whole, parts = Sitting("gin-rummy", "Ann,Tom"), Sitting("gin-rummy", "Ann,Tom")
    whole.say("Ann knocks with four, Tom has 21")
    parts.say("Ann knocks with four; Tom has 21")
    assert whole.state.scores == parts.state.scores == (17, 0)
