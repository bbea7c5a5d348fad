"""The worked games and other projects' cribbage hands in ../shared."""

import csv
import json
from collections import Counter
from itertools import combinations_with_replacement, product
from math import comb, prod

import pytest

from accessible_cards.cards import Card, Rank
from accessible_cards.games.cribbage.scoring import SuitFacts, pips, score_hand, score_play, total_of
from tests.support.cards import from_codes
from tests.support.tables import WORKED, Sitting, shared_case


def rows(name):
    return list(csv.DictReader(shared_case(name), delimiter="\t"))


@pytest.mark.parametrize("game", WORKED)
def test_a_worked_game_replays_exactly(game):
    lines = shared_case(f"tables/{game}.jsonl")
    sitting = Sitting(game, "Ann,Tom" if game == "cribbage" else "Ann,Tom,Sue")
    for case in map(json.loads, lines):
        found = {
            "ok": sitting.hear(case["say"]).ok,
            "turn": sitting.turn,
            "dealer": sitting.dealer,
            "scores": dict(zip(sitting.names, sitting.state.scores, strict=True)),
            "winners": sitting.winners,
            "total": sitting.state.total,
            "pile": sitting.pile,
        }
        assert found | {"ok": True} | case["expect"] == found, case


def test_other_projects_hands_score_the_same():
    for row in rows("cribbage-show.tsv"):
        scored = score_hand(from_codes(row["hand"]), Card.from_code(row["starter"]), crib=row["crib"] == "1")
        assert total_of(scored) == int(row["points"]), row


def test_other_projects_pegging_scores_the_same():
    for row in rows("cribbage-pegging.tsv"):
        ranks = [card.rank for card in from_codes(row["cards"])]
        assert total_of(score_play(ranks, sum(map(pips, ranks)))) == int(row["points"]), row


def ways_to_suit(hand, starter):
    """How many of the ways to give these ranks suits have each flush and nob. By symmetry the starter's is fixed."""
    copies = Counter(hand)
    every = prod(comb(4 - (rank == starter), count) for rank, count in copies.items())
    jacks = 0 if starter is Rank.JACK else copies[Rank.JACK]
    nobs = every * jacks // 4
    ways = Counter({SuitFacts(False, False, True): nobs, SuitFacts(False, False, False): every - nobs})
    if len(copies) == 4:
        for same_as_starter, flushes in ((True, int(starter not in copies)), (False, 3)):
            nob = same_as_starter and bool(jacks)
            ways[SuitFacts(False, False, nob)] -= flushes
            ways[SuitFacts(True, same_as_starter, nob)] += flushes
    return ways


def test_the_whole_distribution_of_hands():
    expected = {int(row["points"]): int(row["hands"]) for row in rows("cribbage-distribution.tsv")}
    found = Counter()
    for hand, starter in product(combinations_with_replacement(Rank, 4), Rank):
        for facts, ways in (+ways_to_suit(hand, starter)).items():
            found[total_of(score_hand([*map(Card, hand)], Card(starter), crib=False, facts=facts))] += 4 * ways
    assert found.total() == 12_994_800
    assert found == +Counter(expected)
