"""Gin Rummy, played move for move beside OpenSpiel's, which is dealt the same cards.

`Hand.differences` counts each time that the two sets of rules part. Any other disagreement fails an assertion.
"""

from collections import Counter
from random import Random

import pyspiel
from pyspiel import gin_rummy as theirs

from accessible_cards.cards import PACK
from accessible_cards.commands import Pass
from accessible_cards.games import find_game
from accessible_cards.games.gin_rummy.rules import BONUS, Knock
from accessible_cards.kits.melds.state import Discard, Draw, Take
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.match import Match
from accessible_cards.table.play.setup import arrange

GAME = pyspiel.load_game("gin_rummy")
UTILS = theirs.GinRummyUtils(13, 4, 10)
NUMBERS = {card: UTILS.card_int(card.rank.code + card.suit.lower()) for card in PACK}
CARDS = {number: card for card, number in NUMBERS.items()}
PASS, KNOCK = theirs.PASS_ACTION, theirs.KNOCK_ACTION
FIRST_MOVES = {theirs.DRAW_STOCK_ACTION: Draw(), theirs.DRAW_UPCARD_ACTION: Take(), PASS: Pass()}
ACTIONS = {move: action for action, move in FIRST_MOVES.items()}
TAKEN_BACK = "OpenSpiel allows the card just taken to be discarded"
LAST_KNOCK = "OpenSpiel allows a knock with the last discard, once the stock is down to two"
LEVEL_HANDS = "OpenSpiel gives no undercut when the hands are level"


class Hand:
    def __init__(self, match, differences):
        self.match, self.differences = match, differences
        state, hidden = match.position.state, match.position.hidden
        self.seats = (state.turn, state.dealer)
        self.other = GAME.new_initial_state()
        for card in (*hidden.hands[state.turn], *hidden.hands[state.dealer], *state.pile):
            self.do(NUMBERS[card])

    def do(self, action):
        self.other.apply_action_with_legality_check(action)

    def play(self, choose):
        """`choose` is given this hand and our view of it. Gives how the hand ended."""
        match, before = self.match, self.match.position.state.scores
        while not match.automatic():
            view = match.view(match.position.turn)
            assert self.seats[self.other.current_player()] == view.seat
            assert self._their_moves(view) == set(view.moves)
            move, next_card = choose(self, view), match.position.hidden.pack[0]
            match.make(move, view.seat)
            for action in _actions(move, next_card):
                self.do(action)
        if match.position.state.settled:
            assert self.other.current_phase() == theirs.Phase.WALL
            self.differences[LAST_KNOCK] += KNOCK in self.other.legal_actions()
            self.do(PASS)
        else:
            match.advance()
            self._lay_down()
        return self._compare_scores(before)

    def _their_moves(self, view):
        actions = self.other.legal_actions()
        if not view.state.drawn:
            return {FIRST_MOVES[action] for action in actions}
        moves = {Discard(CARDS[action]) for action in actions if action != KNOCK}
        if KNOCK in actions:
            moves |= {Knock(CARDS[action]) for action in self.other.child(KNOCK).legal_actions()}
        self.differences[TAKEN_BACK] += view.state.must_keep is not None
        return {move for move in moves if move.card != view.state.must_keep}

    def _lay_down(self):
        """OpenSpiel is told our arrangements, which it must accept and be unable to better."""
        state, rules = self.match.position.state, self.match.rules
        knocker, other = (
            rules.arranged(state, seat, state.shown[seat]) for seat in (state.ended_by, 1 - state.ended_by)
        )
        assert knocker.points == UTILS.min_deadwood([NUMBERS[card] for card in knocker.cards])
        self._meld(knocker)
        assert other.points == _least_after_laying_off(self.other)
        if knocker.points:
            waiting = {NUMBERS[card] for card in other.laid_off}
            while waiting:
                self.do(card := min(waiting & {*self.other.legal_actions()}))
                waiting.remove(card)
            self.do(PASS)
        self._meld(other)

    def _meld(self, hand):
        for meld in hand.melds:
            cards = [NUMBERS[card] for card in meld.cards]
            # OpenSpiel has no meld of more than five.
            while cards:
                size = 3 if len(cards) > 5 else 5
                self.do(theirs.MELD_ACTION_BASE + UTILS.meld_to_int(cards[:size]))
                cards = cards[size:]
        self.do(PASS)

    def _compare_scores(self, before):
        state = self.match.position.state
        assert self.other.is_terminal()
        expected = [max(self.other.returns()[self.seats.index(seat)], 0) for seat in (0, 1)]
        if state.ended_by is not None and not any(expected):
            self.differences[LEVEL_HANDS] += 1
            expected[1 - state.ended_by] = BONUS
        assert [after - was for was, after in zip(before, state.scores, strict=True)] == expected
        if state.ended_by is None:
            return "no knock"
        return "gin" if not state.knocked_with else "knock" if expected[state.ended_by] else "undercut"


def _actions(move, next_card):
    if move in ACTIONS:
        return (ACTIONS[move], NUMBERS[next_card]) if move == Draw() else (ACTIONS[move],)
    return (KNOCK, NUMBERS[move.card]) if isinstance(move, Knock) else (NUMBERS[move.card],)


def _least_after_laying_off(other):
    as_it_is = UTILS.min_deadwood(other.hands()[other.current_player()])
    lay_offs = () if other.finished_layoffs() else (each for each in other.legal_actions() if each != PASS)
    return min([as_it_is, *(_least_after_laying_off(other.child(each)) for each in lay_offs)])


def new_game(seed):
    match = Match(arrange(find_game("gin-rummy"), (), [Level.NORMAL] * 2, dealt=True, seed=seed))
    match.begin()
    return match


def play_game(match, choose, differences):
    """Gives how each hand ended."""
    endings = [Hand(match, differences).play(choose)]
    while not match.over:
        match.advance()
        endings.append(Hand(match, differences).play(choose))
    return endings


def check(hands, seed):
    """Wholly random players would hardly ever knock, so only some of the moves are random, and how many varies."""
    endings, differences, random = Counter(), Counter(), Random(seed)
    while endings.total() < hands:
        whims = random.choice((0.05, 0.2, 0.5))

        def choose(hand, view, whims=whims):
            move = hand.match.choosing(view.seat, Level.NORMAL)().move
            if random.random() < whims:
                return random.choice(view.moves)
            holds_on = isinstance(move, Knock) and random.random() < 0.5
            return Discard(move.card) if holds_on else move

        endings[Hand(new_game(random.getrandbits(48)), differences).play(choose)] += 1
    return endings, differences


def simple_bots_move(hand, view):
    """Where it would throw back the card that it took, it makes the best move that our rules allow."""
    bot = pyspiel.make_simple_gin_rummy_bot(GAME.get_parameters(), hand.other.current_player())
    action = bot.step(hand.other)
    if action in FIRST_MOVES:
        return FIRST_MOVES[action]
    move = Knock(CARDS[bot.step(hand.other.child(KNOCK))]) if action == KNOCK else Discard(CARDS[action])
    return move if move in view.moves else view.moves[0]
