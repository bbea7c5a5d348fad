"""Hearts in step with OpenSpiel's, a referee that we did not write: python -m tests.support.hearts_in_step [DEALS]

OpenSpiel plays one deal for four, draws the way of passing by lot, and takes a pass one card at a time. Its return is
26 less the score. No rule of play differs.
"""

import sys
from dataclasses import replace
from random import Random

import pyspiel

from accessible_cards.cards import Card
from accessible_cards.commands import Lay, Said
from accessible_cards.games import find_game
from accessible_cards.games.hearts.rules import ALL_POINTS, PASSED, PassCards
from accessible_cards.table.kit.events import ignore
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.match import Match
from accessible_cards.table.play.setup import arrange

THEIR_GAME = pyspiel.load_game("hearts")
THEIR_WAYS = ("", "left", "across", "right")
CARDS = [Card.from_code(rank + suit) for rank in "23456789TJQKA" for suit in "CDHS"]


class InStep:
    """One deal, in both. The seed also decides which way the cards are passed."""

    def __init__(self, seed):
        self.match = Match(arrange(find_game("hearts"), (), [Level.NORMAL] * 4, dealt=True, seed=seed))
        self.match.begin()
        first = self.match.position
        state = self.match.rules.fresh_round(replace(first.state, round=1 + seed % 4))
        self.position = self.match.dealing.afresh(state, replace(first.hidden, waiting=()), ignore)
        self.theirs = THEIR_GAME.new_initial_state()
        self.theirs.apply_action(THEIR_WAYS.index(state.way))
        for cards in zip(*self.position.hidden.hands, strict=True):
            self._tell_them(cards)

    @property
    def over(self):
        return self.theirs.is_terminal()

    @property
    def view(self):
        """Of the seat that OpenSpiel waits for."""
        return self.match.view(self.theirs.current_player(), self.position)

    def make(self, move, *, they_know=False, seat=None):
        seat = self.theirs.current_player() if seat is None else seat
        self.position = self.match.after(self.position, [Said(move, seat)], ignore)
        if not they_know:
            self._tell_them(move.cards if isinstance(move, PassCards) else [move.card])

    def _tell_them(self, cards):
        for card in cards:
            self.theirs.apply_action(CARDS.index(card))


def check(seed):
    """Gives whether the moon was shot. One deal in five has a greedy seat, or that would hardly ever happen."""
    deal, random = InStep(seed), Random(seed)
    while not deal.over:
        view, allowed = deal.view, [CARDS[action] for action in deal.theirs.legal_actions()]
        assert view.turn == view.seat, seed
        assert set(allowed) == ({*view.hand} if view.waiting else {move.card for move in view.moves}), seed
        if view.waiting:
            deal.make(PassCards(tuple(random.sample(allowed, PASSED))))
        else:
            deal.make(Lay(random.choice(allowed) if seed % 5 else allowed[0 if view.seat else -1]))
    assert list(deal.position.state.scores) == [ALL_POINTS - each for each in deal.theirs.returns()], seed
    return bool(deal.position.state.moons)


if __name__ == "__main__":
    deals = int(sys.argv[1]) if sys.argv[1:] else 3000
    moons = sum(map(check, range(deals)))
    print(f"{deals} deals had the same turns, legal moves and scores. The moon was shot in {moons}.")
