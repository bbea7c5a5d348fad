"""What must hold for every game's computer players, at every size of table and under every house rule."""

import re
from dataclasses import replace
from random import Random

import pytest

from accessible_cards.games import GAMES, find_game
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.match import Match
from accessible_cards.table.play.setup import arrange
from accessible_cards.table.play.simulate import simulate
from tests.support.cards import dealt_as
from tests.support.tables import QUICK, table_for

MOST_STEPS = 4000
LONGEST_HINT = 24
SHORT = QUICK | {"blackberries": {"target": "60"}, "cheat": {}, "hearts": {"target": "1"}, "whist": {"target": "1"}}


def tables():
    for game in GAMES:
        short = SHORT[game.id]
        for players in sorted({game.players[0], table_for(game.id), game.players[-1]}):
            yield game, players, short
        for rule in game.house_rules:
            for value in rule.choices[1:] if rule.name not in ("calls", "target") and not rule.rank else ():
                yield game, 2 if game.id == "cribbage" else table_for(game.id, 4), short | {rule.name: value}
    yield find_game("cheat"), 3, {"cards": "3"}
    yield find_game("cheat"), 4, {"cards": "21"}


every_table = pytest.mark.parametrize(
    ("game", "players", "rules"), list(tables()), ids=lambda value: getattr(value, "id", str(value))
)


def seated(game, players, rules, seed, people=()):
    levels = [list(Level)[(seed + seat) % 3] for seat in range(table_for(game.id, players) - len(people))]
    match = Match(arrange(game, people, levels, dealt=True, rules=rules, seed=seed))
    match.begin()
    return match


def decisions(match):
    """Yields the seat at each point where someone must choose. The caller makes the move."""
    for _ in range(MOST_STEPS):
        if match.over:
            return
        if match.automatic():
            match.advance()
        else:
            yield match.position.turn
    pytest.fail("the game did not end")


def with_unseen_cards_changed(hidden, seat, random):
    """Shuffles every card that this seat has neither seen nor been able to follow, and others' memories too."""
    remembered = hidden.memory[seat] if hidden.memory else ()
    face_down = hidden.pile if hidden.face_down else ()
    places = [list(cards) for cards in (*hidden.hands, hidden.pack, hidden.aside, face_down)]
    unseen = [
        (cards, index)
        for owner, cards in enumerate(places)
        for index, card in enumerate(cards)
        if owner != seat and card not in hidden.followed and card not in remembered
    ]
    shuffled = random.sample([cards[index] for cards, index in unseen], len(unseen))
    for (cards, index), card in zip(unseen, shuffled, strict=True):
        cards[index] = card
    *hands, pack, aside, face_down = map(tuple, places)
    memory = tuple(cards if owner == seat else () for owner, cards in enumerate(hidden.memory))
    dealt = dealt_as(hands, pack=pack, aside=aside, pile=face_down or hidden.pile)
    return replace(hidden, zones=hidden.zones | dealt.zones, memory=memory)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_no_level_peeks(game, players, level):
    match, random, changes = seated(game, players, {}, 7), Random(1), 0
    for step, seat in zip(range(40), decisions(match), strict=False):
        state, hidden = match.position.state, match.position.hidden
        other = with_unseen_cards_changed(hidden, seat, random)
        changes += other.places != hidden.places
        choices = [
            game.choose(match.view(seat, Position(state, each)), level, Random(step)) for each in (hidden, other)
        ]
        assert choices[0] == choices[1]
        match.make(choices[0].move, seat)
    assert changes >= 3


@every_table
def test_a_person_who_follows_the_hints_hears_one_short_sentence_and_finishes(game, players, rules):
    match = seated(game, players, rules, 3, ["Ann"])
    for seat in decisions(match):
        if seat:
            match.advance()
            continue
        move, why = match.choosing(seat, Level.HARD)()
        assert re.fullmatch(r"[A-Z][a-z0-9 ,'-]*: [a-z0-9 ,'-]+\.", why), why
        assert len(why.split()) <= LONGEST_HINT or why.startswith("Say"), why
        match.make(move, seat)


@pytest.mark.parametrize("habit", ["first", "last", "any"])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_games_end_whatever_the_person_picks(game, habit):
    if habit == "last" and game.players[-1] == 1:
        habit = "any"  # Alone, a person may move one card to and fro for ever.
    random = Random(2)
    match = seated(game, 3, SHORT[game.id], 1, ["Ann"])
    for seat in decisions(match):
        if seat:
            match.advance()
            continue
        assert match.choosing(seat, Level.HARD)().why
        moves = match.view(seat).moves
        match.make({"first": moves[0], "last": moves[-1], "any": random.choice(moves)}[habit], seat)
    assert match.over


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_same_seed_plays_the_same_games(game):
    rules = {"lives": "1"} if "lives" in SHORT[game.id] else SHORT[game.id]
    levels = [list(Level)[seat % 3] for seat in range(table_for(game.id))]
    first, second = (list(simulate(game, levels, 3, 5, rules)) for _ in range(2))
    assert first == second
    assert all((winners or len(levels) == 1) and set(winners) <= set(range(len(levels))) for winners in first)
