"""How well and how fast the computer plays Hearts and Whist: python -m benchmarks.tricks"""

import argparse
import time
from math import sqrt
from random import Random
from statistics import mean, stdev

import pyspiel

from accessible_cards.commands import Lay
from accessible_cards.games import find_game
from accessible_cards.games.hearts.rules import PASSED, PassCards
from accessible_cards.table.play.match import Match
from accessible_cards.table.play.setup import arrange
from accessible_cards.table.play.simulate import simulate
from benchmarks.opponents import EASY, HARD, NORMAL, Timed, percentile_95, rate
from tests.support.hearts_in_step import CARDS, InStep
from tests.support.one_trick import TRICKS

HEARTS, WHIST = find_game("hearts"), find_game("whist")
EXPLORATION = 10


def with_interval(values):
    margin = 1.96 * stdev(values) / sqrt(len(values))
    return f"{mean(values):.2f} ({mean(values) - margin:.2f} to {mean(values) + margin:.2f})"


def points_taken(seed, play):
    """In one deal against three normal players, from the first seat: ISMCTS crashes if it passes from another."""
    deal, random, seat = InStep(seed), Random(seed), 0
    while not deal.over:
        view = deal.view
        play(deal, random) if view.seat == seat else deal.make(HEARTS.choose(view, NORMAL, random).move)
    return deal.position.state.scores[seat]


class Ismcts:
    """OpenSpiel's own, in C++. Its simulations are adjusted as it goes, so that it thinks for so long in a deal."""

    def __init__(self, seconds_a_deal):
        self.allowed, self.seconds, self.simulations, self.deals = seconds_a_deal, 0, [], 0

    def points(self, seed):
        count = round(self.allowed * sum(self.simulations) / self.seconds) if self.seconds else 300
        self.simulations.append(count)
        self.bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), EXPLORATION, count)
        return points_taken(seed, self._play)

    def _play(self, deal, random):
        view, cards, started = deal.view, [], time.thread_time()
        for _ in range(PASSED if view.waiting else 1):
            allowed = deal.theirs.legal_actions()
            deal.theirs.apply_action(action := self.bot.step(deal.theirs) if allowed[1:] else allowed[0])
            cards.append(CARDS[action])
        self.seconds += time.thread_time() - started
        deal.make(PassCards(tuple(cards)) if view.waiting else Lay(cards[0]), they_know=True, seat=view.seat)


def hearts(deals, rival_deals, seed):
    timed, seeds, points = Timed(HEARTS), range(seed * 100_000, seed * 100_000 + deals), {}
    for level in (EASY, NORMAL, HARD):

        def play(deal, random, level=level):
            deal.make(timed.game.choose(deal.view, level, random).move)

        points[level] = [points_taken(each, play) for each in seeds]
        print(f"Hearts, {level} against three normal, {deals} deals: {with_interval(points[level])}", flush=True)
    rival = Ismcts(sum(timed.seconds) / deals)
    print(f"  a decision: 95th percentile {percentile_95(timed.seconds):.0f} ms; {rival.allowed:.2f} s a deal")
    if theirs := [rival.points(each) for each in seeds[:rival_deals]]:
        gaps = [their - our for their, our in zip(theirs, points[HARD], strict=False)]
        print(f"Hearts, ISMCTS on {len(theirs)} of those deals: {with_interval(theirs)}")
        print(f"  more than hard: {with_interval(gaps)}")
        print(f"  {rival.seconds / len(theirs):.2f} s a deal, {mean(rival.simulations):.0f} simulations a move")


def by_the_book(view):
    """Second hand low, third hand high, and lead the longest suit: its top card if that is a winner, else its lowest.

    Fourth hand wins as cheaply as it can. Anyone with none of the suit trumps, and nobody beats a partner needlessly.
    """
    state = view.state
    cards = sorted((move.card for move in view.moves), key=lambda card: (card.suit is state.trumps, card.rank.ace_high))
    if not state.pile:
        suit = max(([each for each in cards if each.suit is card.suit] for card in cards), key=len)
        seen = {card.rank.ace_high for card in state.gone if card.suit is suit[0].suit}
        return Lay(suit[-1] if seen.issuperset(range(suit[-1].rank.ace_high + 1, 15)) else suit[0])

    def strength(card):
        return card.suit is state.trumps, card.suit is state.led, card.rank.ace_high

    best, following = max(state.pile, key=strength), cards[0].suit is state.led
    winning = [card for card in cards if strength(card) > strength(best)]
    if following and len(state.pile) < 3:
        return Lay(winning[-1] if winning and len(state.pile) == 2 else cards[0])
    return Lay(winning[0] if winning and state.pile[-2:-1] != (best,) else cards[0])


def whist(games, seed):
    timed = Timed(WHIST, by_the_book)
    wins = sum(0 in winners for winners in simulate(timed.game, (HARD, EASY) * 2, games, seed, {}))
    print(f"Whist, hard against the book, {games} games: {rate(wins, games)}")
    print(f"  a decision: 95th percentile {percentile_95(timed.seconds):.0f} ms", flush=True)
    wins = sum(0 in winners for winners in simulate(WHIST, (NORMAL, EASY) * 2, games, seed, {}))
    print(f"Whist, normal against easy, {games} games: {rate(wins, games)}")


def one_trick(deals, seed):
    """Each is the trick's margin in a deal: points more than hard's mean, or tricks more than half."""
    for game, levels in ((HEARTS, (EASY, HARD, HARD, HARD)), (WHIST, (EASY, HARD) * 2)):
        for name, trick in TRICKS[game.id].items():
            margins, played = [], Timed(game, trick).game
            for deal in range(deals):
                match = Match(
                    arrange(played, (), levels, dealt=True, rules={"target": "1"}, seed=seed * 100_000 + deal)
                )
                match.begin()
                while not match.over:
                    match.advance()
                state = match.position.state
                hearts = state.scores[0] - mean(state.scores[1:])
                margins.append(hearts if game is HEARTS else state.tricks_of((0, 2)) - len(state.past) / 2)
            print(f"{game.title}, {name}, {deals} deals: {with_interval(margins)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hearts", type=int, default=200, help="deals against three normal players")
    parser.add_argument("--ismcts", type=int, default=100, help="how many of those OpenSpiel's ISMCTS plays too")
    parser.add_argument("--whist", type=int, default=40, help="games against a pair who play by the book")
    parser.add_argument("--one-trick", type=int, default=30, help="deals for each player with one trick")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if asked.hearts:
        hearts(asked.hearts, asked.ismcts, asked.seed)
    if asked.whist:
        whist(asked.whist, asked.seed)
    if asked.one_trick:
        one_trick(asked.one_trick, asked.seed)


if __name__ == "__main__":
    main()
