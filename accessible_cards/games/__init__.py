"""The games. A new one is a folder here and a line in `GAMES`."""

from dataclasses import replace
from functools import cache
from typing import Any

from accessible_cards.english import listed
from accessible_cards.games import (
    blackberries,
    board,
    chase_the_ace,
    cheat,
    cribbage,
    gin_rummy,
    hearts,
    ninety_nine,
    patience,
    snip_snap_snorum,
    three_to_thirteen,
    whist,
)
from accessible_cards.language.grammar import Grammar
from accessible_cards.language.normalise import printable
from accessible_cards.language.phrases import SHARED
from accessible_cards.language.talk import Talk
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.table.kit.game import Game
from accessible_cards.table.play.setup import SetupError, squashed

GAMES: list[Game[Any]] = [
    cribbage.GAME,
    ninety_nine.GAME,
    snip_snap_snorum.GAME,
    chase_the_ace.GAME,
    blackberries.GAME,
    cheat.GAME,
    patience.GAME,
    hearts.GAME,
    whist.GAME,
    gin_rummy.GAME,
    three_to_thirteen.GAME,
]
BOARD: Game[Any] = board.GAME
FIRST_GAME: Game[Any] = ninety_nine.GAME
"""The quickest to learn."""


def on_offer() -> list[Game[Any]]:
    """With the styles that go by names of their own."""
    return [*GAMES, *blackberries.STYLES]


def find_game(name: str) -> Game[Any]:
    for game in on_offer():
        if squashed(name) in map(squashed, (game.id, game.title, *game.other_names)):
            return game
    ids = listed((game.id for game in on_offer()), "or")
    raise SetupError(f"There is no game called {printable(name)}, so choose {ids}.")


@cache
def _every_games_talk() -> Talk:
    phrases = dict.fromkeys((*SHARED, *(phrase for game in GAMES for phrase in game.own_phrases)))
    return Talk(tuple(phrases))


def every_games_grammar() -> Grammar:
    return _every_games_talk().grammar


def every_games_vocabulary() -> Vocabulary:
    talk = _every_games_talk()
    return replace(talk.vocabulary(), loose=talk.sure_line)
