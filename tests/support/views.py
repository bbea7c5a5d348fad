"""What one seat sees, set up by hand for the computer players' tests."""

from dataclasses import replace

from accessible_cards.games import find_game
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.match import Match
from accessible_cards.table.play.setup import arrange
from tests.support.cards import dealt_as, from_codes


def view_of(game, hand, scores, *, rules=None, remembered="", waiting=(), face_down=0, **state):
    """Seat 0's view on its turn. The last seat deals unless `dealer` says otherwise."""
    players = len(scores)
    match = Match(arrange(find_game(game), (), [Level.HARD] * players, dealt=True, rules=rules))
    state = match.rules.state_type(**{"scores": scores, "dealer": players - 1, "turn": 0, **state})
    hands = (from_codes(hand), *(from_codes("8D"),) * (players - 1))
    hidden = dealt_as(hands, pack=from_codes("6D 6C 6H 6S"), pile=state.pile)
    hidden = replace(hidden, waiting=waiting, face_down=face_down)
    return match.view(0, Position(state, hidden.remembering(0, from_codes(remembered))))
