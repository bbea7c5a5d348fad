from random import Random
from typing import Any

from accessible_cards.table.dealing import View
from accessible_cards.table.game import Choice
from accessible_cards.table.seats import Level


def choose(view: View[Any], level: Level, random: Random) -> Choice:
    move = random.choice(view.moves)
    return Choice(move, f"Try {move.words()}.")
