"""Whatever is said to a table, in whatever order: no exception, no stuck game, and a refusal changes nothing."""

from random import Random

import pytest

from accessible_cards.cards import PACK, Rank, Suit
from accessible_cards.commands import Topic
from accessible_cards.games import BOARD, GAMES
from tests.support.tables import NAMES, REFEREED, Sitting, every_set_up

TALK = (
    *("can't go", "go", "pick up", "pass", "stick", "swap", "king", "snip", "snap", "snorum", "last card", "cheat"),
    *("out", "honest", "lie", "yes", "yes", "no", "muggins", "that's all", "next", "undo", "redo", "", "new round"),
    *("count the hands", "fifteen two", "thirty-one for two", "nineteen", "one for the go", "hearts, last card"),
)
CORRECTIONS = (
    *("total is {number}", "{name}'s turn", "{name} deals", "{name} loses a life", "{name} pegs {few}", "{name}"),
    *("{name} has {few}", "{name} has {number}", "{name} has {few} cards", "{name} is out", "{name} minus {few}"),
    *("{name} holds {number}", "{name} and {other} lose {few} lives", "{name} {number}", "{name} has no cards"),
)
MOVES = (
    *("{card}", "{card}", "{card}", "{rank}", "{rank}", "{number}", "{rank}, {number}", "{suit}", "{card} {suit}"),
    *("{few} {ranks}", "starter {card}", "{card} and {rank}", "discard {card}", "{card}, last card", "{rank} snip"),
)


def random_line(random, sitting):
    blanks = {
        "name": random.choice(sitting.names),
        "other": random.choice(sitting.names),
        "number": random.choice((random.randint(-3, 130), (sitting.state.total or 0) + random.randint(0, 11))),
        "few": random.randint(0, 5),
        "card": random.choice(PACK).words,
        "rank": random.choice(list(Rank)).word,
        "ranks": random.choice(list(Rank)).plural,
        "suit": random.choice(list(Suit)).word,
    }
    choices = sitting.view.prompt.choices or MOVES
    kind = random.choices((TALK, CORRECTIONS, MOVES, tuple(Topic), choices), (4, 2, 9, 1, 3))[0]
    opening = random.choices(("", "{name}: ", "no, "), (12, 2, 1))[0]
    return (opening + random.choice(kind)).format(**blanks)


def assert_sound(sitting):
    state, rules = sitting.state, sitting.match.rules
    assert min(state.counts, default=0) >= 0
    assert sitting.table.setup.game is BOARD or min(state.scores) >= 0
    assert sitting.match.over or rules.is_in(state, sitting.match.position.turn)
    assert all(each.text.strip() and "None" not in each.text for each in sitting.said)
    assert sitting.said and sitting.view.prompt.text


def can_go_on(sitting):
    """Some plain line, with no correction, moves the game on."""
    lines = [
        *sitting.view.prompt.choices,
        "can't go",
        "holds 9",
        "one ace",
        "nineteen",
        *(card.words for card in PACK),
    ]
    if sitting.table.setup.game is BOARD:
        lines = [f"{sitting.turn} has 1"]
    return any(sitting.hear(line).moved for line in lines)


def fuzz(sitting, random, lines):
    for _ in range(lines):
        line = random_line(random, sitting)
        if sitting.match.over and line.endswith("yes"):
            continue
        before = sitting.match.position, len(sitting.match.timeline.steps), sitting.view.prompt
        reply = sitting.hear(line, after_a_gap=random.random() < 0.3, spoken=random.random() < 0.3)
        if sitting.room.setup != sitting.table.setup:
            return  # The line started another game.
        if not reply.moved:
            assert (sitting.match.position, len(sitting.match.timeline.steps)) == before[:2], line
        # A call out of turn raises a question that takes the place of one about catching up.
        if not reply.ok and not (sitting.view.offering and " turn, not " in reply.said[0].text):
            assert sitting.view.prompt == before[2], line
        if not reply.request:
            assert_sound(sitting)
        if sitting.match.over and random.random() < 0.5:
            sitting.say("undo")
        elif sitting.table.seats.dealt and not sitting.match.over and random.random() < 0.3:
            sitting.say(sitting.any_move(random))
    sitting.table.vocabulary()
    assert sitting.match.over or can_go_on(sitting) or sitting.moves
    assert sitting.replayed().match.timeline.steps == sitting.match.timeline.steps


SET_UPS = [*every_set_up(), ("board", 3, {"lives": "3"}), ("board", 1, {"target": "121"}), ("board", 5, {})]


@pytest.mark.parametrize("game", [*REFEREED, "board"])
@pytest.mark.slow
def test_a_referee_survives_anything(game):
    for seed, (name, players, rules) in enumerate(SET_UPS):
        if name == game:
            fuzz(Sitting(name, NAMES[:players], **rules), Random(seed), 200)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
@pytest.mark.slow
def test_a_dealer_survives_anything(game):
    for seed, (name, players, rules) in enumerate(SET_UPS):
        if name == game.id and players <= 4:
            fuzz(Sitting(name, NAMES[:players], dealt=True, seed=seed, **rules), Random(seed), 70)
