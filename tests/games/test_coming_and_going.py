"""People sit out, come back, join and leave."""

from random import Random

import pytest

from accessible_cards.games import GAMES
from accessible_cards.kits.melds.state import Melding
from accessible_cards.table.talking.conversation import Source
from tests.games.test_every_game import assert_cards_conserved, assert_views_keep_secrets
from tests.support.facts import asks, mentions
from tests.support.tables import NAMES, QUICK, REFEREED, Sitting, mixed_table, table_for

REFEREED_LINES = ("stick", "swap", "king", "can't go", "pick up", "hearts", "cheat", "honest", "lie", "pass", "out")


def comes_or_goes(sitting, random):
    name, other = random.choices(sitting.table.seats.names, k=2)
    newcomer = random.choice(NAMES[:8])
    lines = [f"{name} sits out", f"{name} is back", f"{other} is back", f"{name} leaves", f"{newcomer} joins"]
    return random.choice([*lines, f"{newcomer} joins after {name}", "undo", "redo"])


def take(sitting, line):
    before = sitting.match.position
    assert sitting.hear(line).ok or sitting.match.position == before, line
    sitting.names = sitting.table.seats.names
    if sitting.view.offering or sitting.view.asking:
        sitting.hear("no")
    if not sitting.state.stopped:
        assert sitting.match.rules.is_playing(sitting.state, sitting.state.turn), line
    assert set(sitting.state.winners).isdisjoint(sitting.state.company.left)


def assert_resumes_exactly(sitting):
    assert sitting.replayed().match.timeline.steps == sitting.match.timeline.steps


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", [game.id for game in GAMES])
def test_a_dealt_game_ends_keeps_its_cards_and_secrets_and_resumes(game, seed):
    people, bots = mixed_table(game, 3, seed % 2)
    sitting, random = Sitting(game, people, dealt=True, bots=bots, seed=seed, **QUICK[game]), Random(seed)
    for turn in range(3000):
        if sitting.state.stopped:
            break
        if turn < 80 and random.random() < 0.3:
            take(sitting, comes_or_goes(sitting, random))
            assert_views_keep_secrets(sitting)
        else:
            assert sitting.match.position.turn not in sitting.state.company.away
            needs_a_plan = isinstance(sitting.state, Melding)
            take(sitting, sitting.any_move(random) if needs_a_plan else random.choice(sitting.moves))
        assert_cards_conserved(sitting)
    assert sitting.state.stopped
    assert_resumes_exactly(sitting)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", [*REFEREED, "board"])
def test_a_refereed_game_always_has_someone_to_play_and_resumes(game, seed):
    sitting, random = Sitting(game, NAMES[: table_for(game, 4)], **QUICK.get(game, {})), Random(seed)
    for _ in range(120):
        card, name = random.choice("A23456789JQK") + random.choice("CDHS"), random.choice(sitting.names)
        lines = [card, card, card, "two fives", f"{name} 9", f"{name} is out", random.choice(REFEREED_LINES)]
        take(sitting, comes_or_goes(sitting, random) if random.random() < 0.3 else random.choice(lines))
        take(sitting, "undo" if sitting.state.stopped else random.choice(("scores", "who's winning", "who won")))
    assert_resumes_exactly(sitting)


def test_someone_who_sits_out_is_passed_over_and_keeps_their_lives():
    sitting = Sitting("99")
    assert mentions(sitting.say("five; Tom sits out"), "Tom", "out")
    assert sitting.turn == "Sue"
    assert "sitting out" in sitting.refuses("Tom: six")
    sitting.say("nine; can't go")
    assert sitting.state.scores[1] == sitting.match.rules.lives
    assert mentions(sitting.say("two; Tom's back"), "Tom", "back", "3 cards")
    sitting.say("two")
    assert (sitting.state.total, sitting.turn) == (4, "Tom")


def test_someone_who_missed_the_deal_waits_for_the_next():
    sitting = Sitting("blackberries")
    assert "from the next round" in sitting.say("Tom sits out; new round; 5H; Tom is back")
    assert sitting.state.counts[1] == 0
    sitting.say("new round")
    assert sitting.state.counts[1] >= 7


def test_those_sitting_out_are_called_back_when_too_few_are_left():
    sitting = Sitting("99", lives=1)
    assert "Tom must come back" in sitting.say("Tom sits out; nine; can't go")


def test_a_newcomer_waits_for_the_round_and_is_level_with_the_worst():
    sitting = Sitting("99", lives=3)
    assert mentions(sitting.say("nine; ZOË joins after Ann"), "Zoë", "next round")
    assert sitting.turn == "Tom"
    assert mentions(sitting.say("can't go"), "Zoë", "after Ann", "2 lives")
    assert sitting.say("five").endswith("Tom.")
    assert mentions(sitting.say("scores"), "Ann", 3, "Zoë", 2, "Tom", 2, "Sue", 3)
    assert "Zoë" in sitting.table.seats.names
    sitting.say("undo; undo; undo")
    assert sitting.table.seats.names == ("Ann", "Tom", "Sue")


def test_the_worst_score_is_the_highest_where_the_lowest_wins():
    sitting = Sitting("blackberries")
    sitting.say("Tom has 60; new round; Dave joins")
    assert sitting.state.scores == (0, 60, 0, 60)


@pytest.mark.parametrize(
    ("game", "people", "line", "reason"),
    [
        ("99", "Ann,Tom", "tom joins", "Two players are called Tom"),
        ("99", "Ann,Tom", "Tom leaves", "that would make 1"),
        ("99", "Ann,Tom", "Tom sits out", "leave 1 player"),
        ("99", "Ann,Tom", "Undo joins", "own words"),
        ("blackberries", ",".join(NAMES[:7]), "Dave joins", "that would make 8"),
        ("cribbage", "Ann,Tom,Sue", "Tom sits out", "every hand"),
    ],
)
def test_what_cannot_be_gets_its_reason(game, people, line, reason):
    assert reason in Sitting(game, people).refuses(line)


@pytest.mark.parametrize("dealt", [False, True])
def test_a_newcomer_in_mid_cribbage_is_offered_the_next_game(dealt):
    sitting = Sitting("cribbage", "Ann,Tom", dealt=dealt)
    for _ in range(2):
        sitting.say(sitting.moves[0] if dealt else "new round")
    assert asks(sitting.refuses("Sue joins"), "mid-game", "Sue", "next game")
    sitting.say("yes; play again")
    assert sitting.room.setup.seats.names == ("Ann", "Tom", "Sue")


def test_the_computer_minds_a_dealt_hand_and_says_what_it_did():
    sitting = Sitting("99", "Ann,Tom", dealt=True)
    sitting.say("Tom sits out")
    for _ in range(2):
        assert sitting.turn == "Ann"
        sitting.say(sitting.moves[0])
    assert "moves for you. Tom lays" in sitting.say("Tom is back")
    assert sitting.private("Tom").startswith("You hold")


def test_a_spoken_newcomer_is_asked_about_and_a_phone_speaks_only_for_itself():
    sitting = Sitting("99", dealt=True)
    assert asks(sitting.say("dave is joining us", spoken=True), "Dave")
    assert "Dave joins" in sitting.say("yes")
    assert not sitting.hear("Tom leaves", seat=0, source=Source.OWN_DEVICE).ok
    assert sitting.hear("Tom sits out", seat=1, source=Source.OWN_DEVICE).ok
