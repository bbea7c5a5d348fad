"""A journal's records: undo and redo replay, and a damaged one is refused whole."""

import json
from dataclasses import dataclass, make_dataclass
from typing import NamedTuple

import pytest

from accessible_cards.cards import PACK, Card
from accessible_cards.table.kit.rules import State
from accessible_cards.table.play.codec import difference, patched
from accessible_cards.table.play.timeline import Timeline
from accessible_cards.table.talking.conversation import Message
from tests.support.facts import mentions
from tests.support.tables import Sitting


def test_undo_and_redo_outlast_a_replay():
    sitting = Sitting("99")
    sitting.say("king; five; no, six; two; undo; undo; redo")
    table = sitting.replayed()
    assert any(mentions(each.text, "total", 16) for each in table.reopen())
    assert table.hear(Message("redo")).ok
    assert table.match.position.state.total == 18


def test_history_outlasts_a_replay_and_keeps_its_secrets():
    sitting = Sitting("99", "Ann,Tom", dealt=True)
    history = sitting.replayed().hear(Message("Tom: history")).said
    assert {each.audience for each in history} == {None, 1}


@pytest.mark.parametrize(
    "damage",
    [
        {"state": {"turn": 7}},
        {"state": {"total": "five"}},
        {"state": {"pile": ["ZZ"]}},
        {"state": {"scores": [1]}},
        {"state": {"colour": "red"}},
        {"state": None},
        {"said": [["Hello", 9]]},
        {"said": [7]},
        {"undo": 5},
        {"redo": True},
    ],
)
def test_a_damaged_record_changes_nothing(damage):
    timeline = Sitting("99").match.timeline
    before = list(timeline.steps), list(timeline.history)
    with pytest.raises(ValueError, match=r"\w"):
        timeline.replay({"line": "five", "by": 0, "state": {}, "said": []} | damage)
    assert (timeline.steps, timeline.history) == before


class Trick(NamedTuple):
    winner: int
    cards: tuple[tuple[int, Card], ...]


@dataclass(frozen=True, kw_only=True)
class Nested(State):
    tricks: tuple[Trick, ...] = ()
    last: Trick | None = None


def test_nested_records_and_pairs_are_saved_and_read():
    trick = Trick(1, ((0, PACK[3]), (1, PACK[20])))
    state = Nested(scores=(0, 0), dealer=0, turn=1, tricks=(trick,), last=trick)
    read = patched(Nested, None, json.loads(json.dumps(difference(None, state))))
    assert (read, type(read.last), type(read.last.cards[0][1])) == (state, Trick, Card)


def test_a_state_that_could_not_be_read_back_is_refused_when_it_is_first_saved():
    with pytest.raises(TypeError, match="cannot hold"):
        difference(None, make_dataclass("Odd", [("seen", set[int])])({1}))


def test_records_of_every_version_in_one_journal_pass_through_the_chain_of_upgrades():
    def renamed(fields):
        return {name.replace("points", "halves"): value for name, value in fields.items()}

    def doubled(fields):
        return {name: value for name, value in fields.items() if name != "halves"} | {"total": 2 * fields["halves"]}

    timeline = Timeline(State, Sitting("99").table.seats, (renamed, doubled))
    for record in (
        {"line": "", "state": {"scores": [0, 0, 0], "dealer": 0, "turn": 1, "points": 1}},
        {"line": "", "state": {"points": 2}},
        {"line": "", "state": {"turn": 2}, "version": 2},
        {"undo": 2},
        {"line": "", "state": {"halves": 5}, "version": 2},
        {"line": "", "state": {"turn": 0}, "version": 3},
    ):
        timeline.replay({"said": []} | record)
    assert [(step.position.state.total, step.position.state.turn) for step in timeline.steps] == [
        (2, 1),
        (10, 1),
        (10, 0),
    ]
