from random import Random
from statistics import mean

import pytest

from accessible_cards.cards import PACK
from accessible_cards.commands import Lay
from accessible_cards.games.cribbage.bot import choose, tables
from accessible_cards.games.cribbage.bot.belief import FRESH, Crowd, count_of, likely_opponents, opponents_turns
from accessible_cards.games.cribbage.bot.discards import options
from accessible_cards.games.cribbage.bot.hints import coach
from accessible_cards.games.cribbage.bot.pegging import lay_values
from accessible_cards.games.cribbage.scoring import LIMIT, pips, score_hand, score_play, total_of
from accessible_cards.games.cribbage.state import Discard, Phase
from accessible_cards.table.kit.seats import Level
from tests.support.cards import from_codes
from tests.support.facts import mentions
from tests.support.views import view_of

ALL_UNSEEN = dict.fromkeys(range(1, 14), 4)


def dealt(hand, scores=(0, 0), **state):
    return view_of("cribbage", hand, scores, waiting=(0,), hands=((),) * (len(scores) + 1), **state)


def answering(hand, lead, scores):
    pile = from_codes(lead)
    state = {"phase": Phase.PLAY, "starter": from_codes("QS")[0], "total": pips(pile[0].rank), "unbroken": 1}
    return view_of(
        "cribbage", hand, scores, dealer=0, remembered="KH KS", counts=(4, 3), pile=pile, hands=((), pile, ()), **state
    )


def hard(view):
    return choose(view, Level.HARD, Random(1))


def thrown(view):
    return sorted(card.rank for card in hard(view).move.cards)


@pytest.mark.parametrize("hand", ["JH 5H 4H 6H 5C KD", "7C 7D 7H 7S AC JD"])
def test_a_hand_is_valued_exactly_over_the_46_starters(hand):
    view = dealt(hand)
    starters = [card for card in PACK if card not in view.hand]
    for option in options(view):
        assert option.hand == pytest.approx(mean(total_of(score_hand(option.kept, s, crib=False)) for s in starters))


def test_fives_go_in_our_crib_or_our_partners_but_not_theirs():
    assert thrown(dealt("5C 5D AH AS 7C 7D", dealer=0)) == [5, 5]
    assert 5 not in thrown(dealt("5C 5D AH AS 7C 9D", dealer=1))
    partners, theirs = (options(dealt("5C 7H 8S 8C KD", (0,) * 4, dealer=dealer))[0].crib for dealer in (2, 1))
    assert partners > 5 > -5 > theirs


def test_two_holes_from_home_it_keeps_cards_to_peg_with():
    assert 1 in thrown(dealt("AC 4D TH JS QC QD", dealer=0))
    assert not {1, 4} & set(thrown(dealt("AC 4D TH JS QC QD", (119, 119), dealer=0)))


def test_it_pairs_when_it_holds_the_third_or_can_peg_out():
    assert hard(answering("4C 4D 5H 6S", "4H", (0, 0))).move.card.rank == 4
    assert mentions(hard(answering("3C 9D TH JS", "3H", (119, 100))).why, "three", "wins")


def test_it_sets_up_its_partner_but_not_an_opponent():
    def laid(counts):
        state = {"phase": Phase.PLAY, "starter": from_codes("QS")[0], "hands": ((),) * 5}
        return hard(view_of("cribbage", "5C 9D", (0,) * 4, counts=counts, **state)).move.card.rank

    assert laid((2, 0, 3, 0)) == 5
    assert laid((2, 3, 0, 0)) == 9


def test_counts_score_as_the_rules_do():
    random = Random(1)
    for _ in range(2000):
        laid = tuple(random.choices(range(1, random.choice((6, 9, 14))), k=random.randint(0, 6)))
        if (total := sum(map(pips, laid))) < LIMIT and all(laid.count(rank) < 4 for rank in laid):
            count = count_of(laid)
            for rank in range(1, count.highest + 1):
                assert count.points[rank] == total_of(score_play((*laid, rank), total + pips(rank)))


def test_a_go_shows_that_the_opponent_has_no_low_card():
    turns = list(opponents_turns((10, 4), (13,), dealer=False))
    assert [(count.total, rank) for count, rank in turns] == [(10, 13), (24, None)]
    assert min(held[0] for held, _ in likely_opponents(turns, ALL_UNSEEN, False, 512).holdings) == 8


def test_a_fifteen_not_taken_makes_a_five_unlikely():
    def fives(turns):
        return likely_opponents(turns, ALL_UNSEEN, False, 1000).holders[5][0].bit_count()

    assert fives([(count_of((13,)), 9)]) * 3 < fives([(count_of((2,)), 9)])


def test_the_search_scores_a_known_ending():
    holders = [[int(rank == 7), 0] for rank in range(14)]
    values = lay_values(FRESH, (8, 9), Crowd((1, 0), holders, [((7,), 1)], 1), lambda us, them: 10 * us + them, (9, 9))
    assert values == {8: 42, 9: 40}


def test_the_board_favours_the_dealer_and_whoever_needs_less():
    chances = tables.dealers_chances()
    assert 0.54 < chances[120][120] < 0.58
    assert all(row[need] <= row[need + 1] + 1e-3 for row in chances for need in range(120))


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("5C 5D", "That was the best discard."),
        ("5 5", "That was the best discard."),
        ("7H 9D", "Best was to discard the two fives: "),
    ],
)
def test_the_coach_names_the_best_discard(cards, expected):
    assert coach(dealt("5C 5D 7H 8S 8C 9D", dealer=0), Discard(from_codes(cards))).startswith(expected)


def test_the_coach_minds_the_score_near_the_end():
    advice = coach(dealt("AC 4D TH JS QC QD", (119, 119), dealer=0), Discard(from_codes("AC 4D")))
    assert advice.startswith("That was good for points, but at this score discarding the ")


def test_the_coach_says_by_how_much():
    view = dealt("5C 5D 7H 8S 8C 9D", dealer=0)
    points = {option.thrown: option.points for option in options(view)}
    loss = points[from_codes("5C 5D")] - points[from_codes("7H 9D")]
    assert f" {loss:.1f}".removesuffix(".0") + " points better" in coach(view, Discard(from_codes("9D 7H")))


@pytest.mark.parametrize("move", [Lay(PACK[4]), Discard(from_codes("AC 2C")), Discard(from_codes("5C"))])
def test_the_coach_is_silent_unless_a_discard_was_made(move):
    assert coach(dealt("5C 5D 7H 8S 8C 9D"), move) is None
