"""A table talks to seats: questions, repeat and "no, eight" belong to one, and several can act at once."""

import pytest

from accessible_cards.table.kit.view import ONLOOKER
from accessible_cards.table.talking.conversation import Message, Source
from tests.support.facts import mentions
from tests.support.tables import Sitting

ANN, TOM, SUE = range(3)


def asked_which(**how):
    sitting = Sitting("99", calls="totals", **how)
    if how:
        sitting.rig("AH 8H 5H", "3C 4C KC", "2D 3D 4D")
    sitting.say("play an ace; 1")
    return sitting


@pytest.mark.parametrize("how", [{"dealt": True}, {}])
def test_nobody_answers_anothers_question_under_their_own_name(how):
    sitting = asked_which(**how)
    assert "Tom's turn" in sitting.refuses("Ann: play a four")
    sitting.hear("Ann: no")
    sitting.say("Tom: four")
    assert sitting.pile[-1].startswith("4")


def test_a_private_question_is_in_its_own_seats_view_alone():
    sitting = asked_which(dealt=True)
    assert [sitting.table.view(seat).asking for seat in (ANN, TOM, SUE, ONLOOKER)] == [False, True, False, False]
    assert not sitting.hear("four", seat=ANN).ok
    assert sitting.hear("four", seat=TOM).moved


def test_repeat_gives_what_that_seat_last_heard():
    sitting = Sitting("99", dealt=True)
    scores = sitting.say("scores")
    sitting.say("my hand", seat=TOM)
    assert (sitting.say("repeat", seat=ANN), sitting.private("Tom")) == (scores, "")
    assert (sitting.say("repeat", seat=TOM), sitting.private("Tom")[:8]) == ("", "You hold")


def test_a_seat_speaks_only_for_itself_and_its_own_device_is_answered_alone():
    sitting = Sitting("99", dealt=True).rig("AH 8H 5H", "3C 4C KC", "2D 3D 4D")
    for line, ok in (("Ann: my hand", False), ("Ann: ace", False), ("ace", False), ("scores", True), ("eh", False)):
        assert sitting.hear(line, seat=TOM, source=Source.OWN_DEVICE).ok is ok
        assert {each.audience for each in sitting.said} == {TOM}
    assert mentions(sitting.say("ace", seat=ANN, source=Source.OWN_DEVICE), "Ann", "ace")


def test_no_eight_replaces_only_ones_own_move():
    sitting = Sitting("99", dealt=True).rig("AH 8H 5H", "8C 4C KC", "2D 3D 4D")
    sitting.say("ace", seat=ANN)
    assert "no move of yours" in sitting.refuses("no, Tom: eight")
    sitting.hear("flibber, queen", seat=SUE)
    sitting.hear("two", seat=SUE)
    sitting.say("no, eight", seat=ANN)
    assert sitting.pile == ["8H"]


def test_no_eight_is_never_a_second_card_after_a_redo_or_a_resume():
    sitting = Sitting("99")
    sitting.say("seven; undo; redo")
    sitting.refuses("no, eight")
    assert not sitting.replayed().hear(Message("no, eight")).ok


def test_everyone_discards_at_once_and_each_can_have_a_hint():
    sitting = Sitting("cribbage", dealt=True)
    step, last = sitting.view.step, sitting.hidden.waiting[-1]
    sitting.say("hint", seat=last)
    assert sitting.private(sitting.names[last]).startswith("Discard")
    views = [sitting.table.view(seat) for seat in reversed(sitting.hidden.waiting)]
    for view in views:
        assert view.my_turn
        sitting.say(view.moves[0].words(), seat=view.seat, step=step)
    assert sitting.state.starter


def test_the_first_call_wins_and_a_move_on_a_stale_view_is_refused():
    sitting = Sitting("cheat", dealt=True).rig("AH 8H 5H", "3C 4C KC", "2D 3D 4D")
    sitting.say("one ace")
    step = sitting.view.step
    sitting.say("cheat", seat=SUE, step=step)
    for line in ("cheat", "one king", "undo"):
        assert not sitting.hear(line, seat=TOM, step=step).ok
        assert "moved on" in sitting.text
    assert sitting.hear("scores", seat=TOM, step=step).ok


def test_undo_and_redo_name_whose_moves_they_take():
    sitting = Sitting("99", dealt=True).rig("AH 8H 5H", "3C 4C KC", "2D 3D 4D", dealer=TOM)
    assert mentions(sitting.say("two; ace; king; Sue: undo"), "Sue", "takes back", "Ann", "Tom")
    assert mentions(sitting.say("redo"), "Sue", "puts back", "Ann", "Tom")


def test_with_real_cards_a_call_from_a_seat_is_that_seats():
    sitting = Sitting("cheat")
    sitting.say("two fives", seat=SUE)
    assert mentions(sitting.say("cheat", seat=SUE), "Sue calls")
