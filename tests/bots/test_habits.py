"""The habits that the manual promises of each level, in the five short games."""

from dataclasses import replace
from random import Random

import pytest

from accessible_cards.cards import PACK, Card, Rank, Suit
from accessible_cards.games import find_game
from accessible_cards.games.chase_the_ace.rules import Stick, Swap
from accessible_cards.games.cheat.dealing import is_honest
from accessible_cards.games.cheat.rules import Call, Claimed
from accessible_cards.table.kit.seats import Level
from tests.support.cards import from_codes
from tests.support.facts import mentions
from tests.support.views import view_of


def hint(game, view):
    return find_game(game).choose(view, Level.HARD, Random(1)).why


def moves(game, view, level, times=200):
    return [find_game(game).choose(view, level, Random(seed)).move for seed in range(times)]


def test_99_saves_special_cards():
    view = view_of("99", "KH TS 2C", (3, 3, 3), total=20, counts=(3, 3, 3))
    assert mentions(hint("99", view), "king", "saves", "ten")


def test_99_jumps_to_99_when_it_knows_that_the_next_player_is_stuck():
    view = view_of("99", "KH 9S 2C", (3, 3), total=20, counts=(3, 3))
    theirs = from_codes("5D 6D 7D")
    pack = sorted((card for card in PACK if card not in view.hand + theirs), key=lambda card: card.rank != 3)
    view = replace(view, known_hands=((), theirs), pack=(Card.from_code("QC"), *(c for c in pack if c.code != "QC")))
    assert mentions(hint("99", view), "nine", "makes 99")


def test_snorum_lays_the_card_that_cannot_be_matched():
    view = view_of("snip-snap-snorum", "4H 9S", (5, 5, 5), counts=(2, 2, 2), pile=from_codes("9C 9D 2C 9H 3C"))
    assert mentions(hint("snip-snap-snorum", view), "nine", "nobody", "match")


def test_snorum_snips():
    view = view_of("snip-snap-snorum", "3H 9S", (5, 5, 5), counts=(2, 2, 1), pile=from_codes("3C"), last_seat=2)
    assert mentions(hint("snip-snap-snorum", view), "three", "snip")


def chase(card, players, **state):
    return view_of("chase-the-ace", card, (3,) * players, counts=(1,) * players, **state)


def test_chase_sticks_on_less_at_a_bigger_table():
    assert hint("chase-the-ace", chase("5H", 2)).startswith("Swap")
    assert hint("chase-the-ace", chase("5H", 12)).startswith("Stick")


def test_chase_remembers_what_it_passed_on():
    view = chase("3H", 3, dealer=1, asked_by=2, swappers=(2,), remembered="2C")
    assert mentions(hint("chase-the-ace", view), "stick", "passed", "two")


def test_chase_dealer_swaps_a_high_card_that_is_sure_to_lose():
    view = chase("TH", 2, dealer=0, asked_by=1, swappers=(1,), remembered="QC")
    assert mentions(hint("chase-the-ace", view), "swap", "ten", "queen")


def test_chase_easy_has_a_whim_one_turn_in_three():
    made = moves("chase-the-ace", chase("QH", 3), Level.EASY, 1200)
    assert made.count(Swap()) / len(made) == pytest.approx(1 / 6, abs=0.03)
    assert set(moves("chase-the-ace", chase("QH", 3), Level.NORMAL)) == {Stick()}


def blackberries(hand, next_holds=6):
    counts = (len(hand.split()), next_holds, 6)
    return view_of("blackberries", hand, (0, 0, 0), counts=counts, pile=from_codes("9C"), suit=Suit.CLUBS)


@pytest.mark.parametrize(
    ("hand", "next_holds", "expected"),
    [
        ("3C KC 4D 5S", 6, ("king of clubs", "cost", 15)),
        ("3C 7C 4D 5S", 6, ("three of clubs", "saves", "seven")),
        ("2C KC 4D 5S", 1, ("two of clubs", "nearly out")),
        ("7H 4D", 6, ("seven of hearts", "diamonds", "last card", "nothing else")),
    ],
)
def test_blackberries_hints(hand, next_holds, expected):
    assert mentions(hint("blackberries", blackberries(hand, next_holds)), *expected)


def test_blackberries_only_easy_forgets_last_card():
    called = {level: {move.last for move in moves("blackberries", blackberries("3C 4D"), level)} for level in Level}
    assert called == {Level.EASY: {True, False}, Level.NORMAL: {True}, Level.HARD: {True}}


def cheat(hand, **state):
    state = {"counts": (len(hand.split()), 30, 30), "caught": (0, 0, 0), "cleared": (0, 0, 0), **state}
    return view_of("cheat", hand, (0, 0, 0), **state)


def claimed(hand, count, rank, **state):
    return cheat(hand, claims=(Claimed(2, count, Rank(rank)),), open=True, waiting=(0, 1), face_down=1, **state)


def test_cheat_bluffs_about_rank_and_about_number():
    hands = ("2C 5D 9C 9D 9H KC KD", "2C 3C 4C 5D 6D 9C 9D 9H KC KD")
    claims = [claim for hand in hands for claim in moves("cheat", cheat(hand), Level.HARD)]
    lies = [claim for claim in claims if not is_honest(claim, claim.cards)]
    assert {len(claim.cards) == claim.count for claim in lies} == {True, False}
    assert len(lies) < len(claims)


def test_cheat_remembers_the_cards_that_it_laid():
    view = claimed("5C 5D 9C", 3, 5, remembered="5H 5H 5S 5S")
    assert mentions(hint("cheat", view), "call cheat", "six", "eight fives")


@pytest.mark.parametrize("record", [{"caught": (0, 0, 3)}, {"stood": (0, 0, 3), "miscounted": (0, 0, 3)}])
def test_cheat_calls_a_known_liar_more(record):
    views = (claimed("5C 9C", 2, 4, **each) for each in ({"stood": (0, 0, 1), "miscounted": (0, 0, 0)}, record))
    trusted, liar = (moves("cheat", view, Level.HARD) for view in views)
    assert liar.count(Call()) > trusted.count(Call()) + 50
