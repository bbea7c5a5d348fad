"""A journal's records: undo and redo replay, and a damaged one is refused whole."""

import pytest

from tests.support.tables import Sitting


def test_undo_and_redo_outlast_a_replay():
    sitting = Sitting("99")
    sitting.say("king; five; no, six; two; undo; undo; redo")
    table = sitting.replayed()
    assert "The total is 16." in [each.text for each in table.reopen()]
    assert table.hear("redo").ok
    assert table.match.position.state.total == 18


def test_history_outlasts_a_replay_and_keeps_its_secrets():
    sitting = Sitting("99", "Ann,Tom", dealt=True)
    history = sitting.replayed().hear("Tom: history").said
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
