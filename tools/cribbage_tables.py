"""Makes Cribbage's learned tables: `python -m tools.cribbage_tables`. The same code gives the same tables.

Discards are worked out over every deal of six ranks. Each kept hand's pegging comes from the player's own search.
The board's chances are solved backwards from the last hole, with the spreads of what a deal scores.
"""

import textwrap
from collections import Counter
from itertools import combinations
from math import comb, prod
from pathlib import Path
from random import Random

import numpy as np

from accessible_cards.cards import PACK, Rank
from accessible_cards.games.cribbage.bot import learned
from accessible_cards.games.cribbage.bot.discards import points_by_starter, ranks_of
from accessible_cards.games.cribbage.bot.tables import RANKS, SCALE, rank_sets
from accessible_cards.games.cribbage.scoring import score_hand, total_of
from tools.cribbage_pegging import MOST_PEGGED, dealers_margin, lead_margins, sparring

TARGET = 121
MOST_SHOWN = 60
DEALS = 200_000
PAIRS, KEEPS = rank_sets(2), rank_sets(4)
SIXES = {six: place for place, six in enumerate(six for six in rank_sets(6) if max(Counter(six).values()) <= 4)}
MISJUDGEMENT = {"plain": 0.03, "careful": 0.25}
"""In points. It leaves every hand some chance of being kept."""


def ways(ranks, gone=()):
    return prod(comb(max(4 - gone.count(rank), 0), copies) for rank, copies in Counter(ranks).items())


class Discards:
    """Every deal of six ranks, with its fifteen discards."""

    def __init__(self):
        splits = [(pair, [place for place in range(6) if place not in pair]) for pair in combinations(range(6), 2)]
        self.thrown = np.array([[PAIRS[six[a], six[b]] for (a, b), _ in splits] for six in SIXES])
        self.kept = np.array([[KEEPS[tuple(six[i] for i in rest)] for _, rest in splits] for six in SIXES])
        self.chance = np.array([ways(six) for six in SIXES]) / comb(52, 6)
        self.starters = np.array([[4 - six.count(rank) for rank in RANKS] for six in SIXES]) / 46
        self.scores = np.array([points_by_starter(keep) for keep in KEEPS])
        nobs = np.array([keep.count(Rank.JACK) / 4 for keep in KEEPS])
        self.hand = np.einsum("dos,ds->do", self.scores[self.kept], self.starters) + nobs[self.kept]

    def worth(self, crib_means, margins, dealer):
        crib = np.einsum("dos,ds->do", crib_means[self.thrown], self.starters)
        return self.hand + (crib if dealer else -crib) + margins[self.kept]

    def habits(self, worth, style):
        """How often each four are kept and each two are thrown."""
        appeal = np.exp((worth - worth.max(1, keepdims=True)) / MISJUDGEMENT[style])
        chance = (appeal / appeal.sum(1, keepdims=True) * self.chance[:, None]).ravel()
        return np.bincount(self.kept.ravel(), chance), np.bincount(self.thrown.ravel(), chance)

    def crib_spreads(self, throws):
        """By our two ranks and the starter, the spread of the crib when the other two are thrown so often."""
        spreads = np.zeros((len(PAIRS), len(RANKS), 30))
        for ours, row in PAIRS.items():
            scores = self.scores[[KEEPS[tuple(sorted(ours + theirs))] for theirs in PAIRS]]
            for starter in RANKS:
                weights = throws * readiness_factors(tuple(sorted((*ours, starter))))
                possible = weights > 0
                spreads[row, starter - 1] = np.bincount(scores[possible, starter - 1], weights[possible], 30)
        return spreads / spreads.sum(2, keepdims=True)


def readiness_factors(gone):
    return np.array([ways(pair, gone) / ways(pair) for pair in PAIRS])


def shapes(spreads, weights, step):
    """Typical spreads in order of their means, from many that are pooled where their means are close."""
    bins = np.round(spreads @ np.arange(spreads.shape[1]) / step)
    pooled = [np.average(spreads[bins == each], 0, weights[bins == each]) for each in np.unique(bins)]
    return [trimmed(spread) for spread in pooled]


def trimmed(spread):
    return spread[: np.flatnonzero(spread * SCALE >= 2)[-1] + 1]


def shows(discards, worths):
    """The joint spread of the dealer's and the other's show, and each one's hand alone, with real suits."""
    random, joint, hands = Random(1), np.zeros((MOST_SHOWN, MOST_SHOWN)), np.zeros((2, 30))
    best = [worth.argmax(1) for worth in worths]
    splits = list(combinations(range(6), 2))
    for _ in range(DEALS):
        starter, *cards = random.sample(PACK, 13)
        crib, points = [], []
        for dealer, six in enumerate((sorted(cards[:6]), sorted(cards[6:]))):
            thrown = [six[place] for place in splits[best[dealer][SIXES[ranks_of(six)]]]]
            points.append(total_of(score_hand([card for card in six if card not in thrown], starter, crib=False)))
            hands[dealer, points[-1]] += 1 / DEALS
            crib += thrown
        joint[points[1] + total_of(score_hand(crib, starter, crib=True)), points[0]] += 1 / DEALS
    return joint, hands


def board(pegged, shown):
    """The dealer's chance by the two needs. Both arguments are joint spreads with the dealer's points first."""
    edge = MOST_SHOWN
    size = edge + TARGET + 1
    after_show, after_play, before = (np.zeros((size, size)) for _ in range(3))
    after_show[: edge + 1, edge + 1 :] = after_play[: edge + 1, edge + 1 :] = 1
    after_play[: edge + 1, : edge + 1] = 0.5

    def expected(table, spread, dealer, other):
        return (table[dealer : dealer - len(spread) : -1, other : other - len(spread) : -1] * spread).sum()

    for both in range(2, 2 * TARGET + 1):
        holes = [(edge + need, edge + both - need) for need in range(max(1, both - TARGET), min(both, TARGET + 1))]
        for dealer, other in holes:
            heels = 1 if dealer - edge <= 2 else expected(after_play, pegged, dealer - 2, other)
            before[dealer, other] = (12 * expected(after_play, pegged, dealer, other) + heels) / 13
            after_show[other, dealer] = 1 - before[dealer, other]
        for dealer, other in holes:
            after_play[dealer, other] = expected(after_show, shown, dealer, other)
    return before[edge + 1 :, edge + 1 :]


def text(rows):
    lines = (" ".join(str(round(number * SCALE)) for number in row) for row in rows)
    return "\n" + ";\n".join(textwrap.fill(line, 119) for line in lines) + "\n"


def learn_discards(discards, margins):
    """Cribs depend on what is thrown and throws on what cribs are worth, so the two are settled together."""
    plain_keeps, plain_throws = discards.habits(discards.hand, "plain")
    means = np.zeros((2, len(PAIRS), len(RANKS)))
    for _ in range(3):
        worths = [discards.worth(means[dealer], margins[dealer], dealer) for dealer in (0, 1)]
        keeps, throws = zip(*(discards.habits(worth, "careful") for worth in worths), strict=True)
        spreads = np.array([discards.crib_spreads((throws[1 - ours] + plain_throws) / 2) for ours in (0, 1)])
        means = spreads @ np.arange(30)
    # Relative to chance, and scaled to keep some digits.
    readiness = np.array([plain_keeps, *keeps]) / [ways(keep) for keep in KEEPS] * comb(52, 4) / 100
    spreads = spreads.reshape(-1, 30)
    found = {
        "CRIB_MEANS": text(means.reshape(-1, len(RANKS))),
        "CRIB_SHAPES": text(shapes(spreads, np.ones(len(spreads)), 1)),
        "KEEPS": text(np.maximum(readiness, 1 / SCALE)),
    }
    return found, worths, np.array(keeps)


def main():
    discards = Discards()
    _, _, keeps = learn_discards(discards, np.zeros((2, len(KEEPS))))
    joint, spreads = sparring(keeps)
    means = spreads @ np.arange(MOST_PEGGED)
    margins = means[:, 0] - means[:, 1]
    found, worths, keeps = learn_discards(discards, margins)
    learned.KEEPS = found["KEEPS"]
    leads = [lead_margins(keep) for keep in KEEPS]
    found["LEADS"] = text([[max(each, key=each.get) / SCALE for each in leads]])
    margins = np.array([[max(each.values()) for each in leads], [dealers_margin(keep) for keep in KEEPS]])
    totals = means.sum(1)
    found["PEGGING"] = text((totals[dealer] + sign * margins[dealer]) / 2 for dealer in (0, 1) for sign in (1, -1))
    for dealer, name in enumerate(("PONE_PEGGING_SHAPES", "DEALER_PEGGING_SHAPES")):
        found[name] = text(
            shapes(np.vstack([spreads[dealer, 0], spreads[1 - dealer, 1]]), keeps[[dealer, 1 - dealer]].ravel(), 1)
        )
    shown, hands = shows(discards, worths)
    found["HAND_SHAPES"] = text(map(trimmed, hands))
    found["BOARD"] = text(board(joint, shown))
    heading = '"""Made by `python -m tools.cribbage_tables`, in ten-thousandths. `tables` reads them."""\n'
    body = "".join(f'\n{name} = """{table}"""\n' for name, table in found.items())
    Path(learned.__file__).write_text(heading + body, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
