"""Catching up, mixed at random with undo, sitting out and resuming, in every game that can be refereed."""

from random import Random

import pytest

from accessible_cards.games import BOARD, GAMES
from accessible_cards.table.talking.catching_up.replay import Replay
from accessible_cards.table.talking.meaning import Interpreter
from tests.support.tables import Sitting

CATCHING_UP = (
    "we've lost track",
    "we missed one",
    "we missed {name}'s {card}",
    "I forgot to say my {rank}",
    "the {rank} was a {card}",
    "{name}'s card was the {card}",
    "take out the last card",
    "those two were the wrong way round",
    "change a card",
    "where were we",
    "the top card is the {card}",
    "the starter was the {card}",
    "we're going the other way",
    "{name} and {other} are partners",
)
ANSWERS = ("yes", "yes", "no", "{name}", "{number}", "{card}", "hearts", "I don't know")
BETWEEN = (
    "undo",
    "{name} sits out",
    "{name} is back",
    "{name}'s turn",
    "Zoe joins",
    "new round",
    "{name} loses a life",
)
PLAY = ("{card}", "{card}", "{rank}", "{name}: {card}", "{name} {number}", "two {rank}s", "{name} is out", "holds 12")
RANKS = ("ace", "two", "three", "four", "five", "seven", "nine", "ten", "jack", "king")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", [each for each in (*GAMES, BOARD) if each.real_cards], ids=lambda each: each.id)
def test_the_calls_that_are_kept_always_lead_to_the_game_as_it_stands(game, seed):
    random = Random(seed)
    names = ["Ann", "Tom", "Sue", "Bob"][: max(game.players[0], min(game.players[-1], 3))]
    sitting = Sitting(game.id, names)
    for _ in range(120):
        view, rank = sitting.view, random.choice(RANKS)
        lines = random.choices((CATCHING_UP, BETWEEN, PLAY, view.prompt.choices or PLAY), (3, 1, 6, 3))[0]
        lines = ANSWERS if (view.asking or view.offering) and random.random() < 0.8 else lines
        card = f"{rank} of {random.choice(('clubs', 'hearts'))}"
        name, other = random.sample(names, 2)
        line = random.choice(lines).format(name=name, other=other, rank=rank, card=card, number=random.randrange(32))
        if view.over and not view.asking:
            line = "undo"
        before = sitting.match.position
        assert sitting.hear(line).ok or sitting.match.position == before, line
        replay = Replay(sitting.match, Interpreter(sitting.match, None))
        again = replay.outcome(0, replay.calls)
        assert (again.misfit, again.position) == (None, sitting.match.position), line
    assert sitting.replayed().match.position == sitting.match.position
