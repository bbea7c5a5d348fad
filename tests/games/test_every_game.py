"""What holds in every game, at every table size, under every house rule."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from accessible_cards.cards import PACK, Rank
from accessible_cards.commands import Topic
from accessible_cards.games import GAMES
from accessible_cards.table.dealing import Position
from tests.support.tables import NAMES, QUICK, Sitting, every_set_up, retold

SET_UPS = list(every_set_up())
IDS = [f"{game}-{players}-{'-'.join(rules.values())}" for game, players, rules in SET_UPS]
OTHER_MOVES = ("can't go", "pass", "stick", "swap", "king", "hearts", "clubs", "last card", "muggins", "out")
SAME_MOVE = {"can't go": "pick up", "pass": "swap", "stick": "king"}


def assert_cards_conserved(sitting):
    hidden = sitting.hidden
    cards = Counter((*hidden.pack, *hidden.pile, *hidden.aside, *(card for hand in hidden.hands for card in hand)))
    assert cards == Counter(sitting.match.dealing.full_pack())


@pytest.fixture(scope="module", params=SET_UPS, ids=IDS)
def played(request):
    game, players, rules = request.param
    sitting = Sitting(game, NAMES[:players], dealt=True, seed=request.param_index, **rules)
    return sitting.play_out(Random(request.param_index), lambda: assert_cards_conserved(sitting))


def visits(played, count):
    """Fresh tables at some of the points where a person had to act."""
    steps = played.match.timeline.steps
    places = [place for place, step in enumerate(steps) if step.by is not None]
    for place in Random(0).sample(places, min(count, len(places))):
        sitting = Sitting(played.table.setup.game.id, played.names, dealt=True, **played.table.setup.house)
        sitting.match.timeline.steps[:] = steps[:place]
        yield sitting


def scrambled(position, kept_seats, random):
    """The same position, but for the cards that these seats cannot see. Kings stay put: a rule may show one."""
    hidden = position.hidden
    places = [list(hand) for hand in hidden.hands] + [list(hidden.pack)]
    slots = [
        (cards, index)
        for seat, cards in enumerate(places)
        for index, card in enumerate(cards)
        if seat not in kept_seats and card not in hidden.followed and card.rank is not Rank.KING
    ]
    moved = random.sample([cards[index] for cards, index in slots], len(slots))
    for (cards, index), card in zip(slots, moved, strict=True):
        cards[index] = card
    return Position(position.state, replace(hidden, hands=tuple(map(tuple, places[:-1])), pack=tuple(places[-1])))


def overheard(sitting, position, line, listener):
    """Whether the line is taken at this position, and what this seat hears of it."""
    steps = sitting.match.timeline.steps
    kept = list(steps)
    steps[-1] = replace(steps[-1], position=position)
    reply = sitting.table.hear(line)
    if sitting.table.question:
        sitting.table.hear("no")
    steps[:] = kept
    return reply.ok, [each.text for each in reply.said if each.audience in (None, listener)]


def test_it_ends_with_a_winner_and_every_card(played):
    assert played.winners
    assert_cards_conserved(played)
    assert played.moves == []


def test_its_journal_replays_to_the_same_game(played):
    timeline = played.replayed().match.timeline
    assert timeline.steps == played.match.timeline.steps
    assert [each.text for each in timeline.history] == [each.text for each in played.match.timeline.history]


def test_retold_to_the_referee_it_gives_the_same_scores(played):
    referee = Sitting(played.table.setup.game.id, played.names, **played.table.setup.house)
    referee.say(f"{played.names[played.match.timeline.steps[0].position.state.dealer]} deals")
    for lines, state in retold(played):
        for line in lines:
            referee.say(line)
        if state.round == referee.state.round and state.dealer != referee.state.dealer:
            assert played.table.setup.house["deal"] == "cut"
            referee.say(f"{played.names[state.dealer]} deals")
    assert (referee.state.scores, referee.winners) == (played.state.scores, played.winners)


def test_every_offered_move_is_accepted_and_undo_restores(played):
    for sitting in visits(played, 2):
        before = sitting.match.position
        assert sitting.moves
        for line in sitting.moves:
            sitting.say(line)
            after = sitting.match.position
            assert after != before
            sitting.say("undo")
            assert sitting.match.position == before
            sitting.say("redo")
            assert sitting.match.position == after
            sitting.say("undo")


def test_no_move_is_missing_from_those_offered(played):
    for sitting in visits(played, 2):
        before, offered = sitting.match.position, sitting.moves
        cards = {*sitting.hidden.hands[before.turn], *PACK[::9]}
        lines = [*(card.words for card in sorted(cards)), *OTHER_MOVES]
        # Cheat has too many ways to lay cards to offer them all.
        for line in ("cheat", "pass", "out") if played.table.setup.game.id == "cheat" else lines:
            if sitting.table.hear(f"{sitting.turn}: {line}").moved:
                ways = {line, SAME_MOVE.get(line), f"discard {line}", line.partition(" of ")[0]}
                assert ways & {*offered, *(each.partition(" of ")[0] for each in offered if line == "king")}, line
                sitting.table.hear("undo")
            assert sitting.match.position == before


def test_no_question_or_hint_depends_on_what_a_seat_cannot_see(played):
    for sitting in visits(played, 1):
        position = sitting.match.position
        for seat in {position.turn, (position.turn + 1) % len(sitting.names)}:
            other = scrambled(position, {seat}, Random(seat))
            views = [sitting.match.dealing.view(each.state, each.hidden, seat) for each in (position, other)]
            assert views[0] == views[1]
            for topic in set(Topic) - {Topic.REPEAT, Topic.RULES}:
                line = f"{sitting.names[seat]}: {topic}"
                assert overheard(sitting, position, line, seat) == overheard(sitting, other, line, seat)


def test_nothing_public_depends_on_a_hand_or_the_pack(played):
    for sitting in visits(played, 2):
        position, name = sitting.match.position, sitting.turn
        others_hidden = scrambled(position, {position.turn}, Random(1))
        for line in sitting.moves[:4]:
            assert overheard(sitting, position, line, None) == overheard(sitting, others_hidden, line, None)
        all_hidden = scrambled(position, (), Random(2))
        for line in ("my hand", "hint", "what can I play", *OTHER_MOVES, *(card.code for card in PACK[::9])):
            one, other = (overheard(sitting, each, f"{name}: {line}", None) for each in (position, all_hidden))
            if not (one[0] or other[0]) or line in ("my hand", "hint", "what can I play"):
                assert one == other, line


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
@pytest.mark.parametrize("people", [1, 2])
def test_a_game_with_computer_players_ends_and_tells_them_nothing(game, people):
    sitting = Sitting(game.id, NAMES[:people], dealt=True, bots=2, seed=people, **QUICK[game.id])
    sitting.play_out(Random(0), lambda: assert_cards_conserved(sitting))
    assert {each.audience for each in sitting.match.timeline.history} <= {None, *range(people)}
