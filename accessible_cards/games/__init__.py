"""The games. A new one is a folder here and a line in `GAMES`."""

from functools import cache
from typing import Any

from accessible_cards.english import listed
from accessible_cards.games import blackberries, board, chase_the_ace, cheat, cribbage, ninety_nine, snip_snap_snorum
from accessible_cards.language.grammar import Grammar
from accessible_cards.language.normalise import printable
from accessible_cards.language.phrases import SHARED
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.table.game import Game
from accessible_cards.table.setup import SetupError, squashed

GAMES: list[Game[Any]] = [
    cribbage.GAME,
    ninety_nine.GAME,
    snip_snap_snorum.GAME,
    chase_the_ace.GAME,
    blackberries.GAME,
    cheat.GAME,
]
BOARD: Game[Any] = board.GAME


def find_game(name: str) -> Game[Any]:
    for game in GAMES:
        if squashed(name) in map(squashed, (game.id, game.title, *game.other_names)):
            return game
    ids = listed((game.id for game in GAMES), "or")
    raise SetupError(f"There is no game called {printable(name)}, so choose {ids}.")


@cache
def every_games_grammar() -> Grammar:
    return Grammar(dict.fromkeys((*SHARED, *(phrase for game in GAMES for phrase in game.phrases))))


def every_games_vocabulary() -> Vocabulary:
    grammar = every_games_grammar()
    return Vocabulary(grammar.standard_line, grammar.common_phrases())
