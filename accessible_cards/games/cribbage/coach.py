from accessible_cards.commands import Move
from accessible_cards.games.cribbage.state import Cribbage
from accessible_cards.table.dealing import View


def coach(view: View[Cribbage], move: Move) -> str | None:
    return None
