"""A game that is defined here and nowhere else plays, saves, resumes and passes the suite over every game."""

from dataclasses import dataclass, replace

import pytest

from accessible_cards.announcements import Announcement, Sound
from accessible_cards.cards import Card
from accessible_cards.commands import Lay, Move
from accessible_cards.games import GAMES
from accessible_cards.language.grammar import Phrase
from accessible_cards.room.records import results_of
from accessible_cards.table.dealing import Dealing
from accessible_cards.table.dialogue import Prompt, Refusal, Wants
from accessible_cards.table.events import Public, ScoreChanged
from accessible_cards.table.game import Choice, Feat, Game, GameKey, Section
from accessible_cards.table.host import Host
from accessible_cards.table.rules import Rules, State
from accessible_cards.ui.keys import Keymap
from tests.games import test_every_game as suite
from tests.support.player import Player
from tests.support.tables import every_set_up


@dataclass(frozen=True)
class Trick:
    cards: tuple[tuple[int, Card], ...] = ()
    doubled: bool = False


@dataclass(frozen=True, kw_only=True)
class Tricks(State):
    trick: Trick = Trick()
    taken: tuple[Trick, ...] = ()


class Double(Move):
    WORDS = "double"


class Played(Public):
    seat: int
    card: Card | None


class TricksRules(Rules[Tricks]):
    state_type = Tricks

    def fresh_round(self, state):
        return replace(state, trick=Trick(), taken=())

    def play(self, state, seat, move, tell):
        self.expect_turn(state, seat)
        if not isinstance(move, Lay) and (move != Double() or state.trick.doubled):
            raise Refusal("Lay a card.", public=True)
        tell(Played(seat, getattr(move, "card", None)))
        if move == Double():
            return replace(state, trick=replace(state.trick, doubled=True))
        trick = replace(state.trick, cards=(*state.trick.cards, (seat, move.card)))
        if len(trick.cards) < len(self.seats):
            return replace(state, trick=trick, turn=self.next_turn(state, seat))
        taker = max(trick.cards, key=lambda laid: (laid[1].suit is trick.cards[0][1].suit, laid[1].rank))[0]
        state = self.scored(state, taker, state.scores[taker] + 1 + trick.doubled)
        tell(ScoreChanged(taker, 1 + trick.doubled, state.scores))
        if state.scores[taker] >= 7:
            return self.win(state, [taker], tell)
        state = replace(state, trick=Trick(), taken=(*state.taken, trick), turn=taker)
        return self.next_round(state, tell) if len(state.taken) == TricksDealing.HAND_SIZE else state

    def feats(self, state, seat):
        return {"points": state.scores[seat]}


class TricksDealing(Dealing[Tricks]):
    HAND_SIZE = 3

    def _candidates(self, state, hidden, seat):
        return (*super()._candidates(state, hidden, seat), Double())

    def _play(self, state, hidden, seat, move, tell):
        self.rules.expect_turn(state, seat)
        if isinstance(move, Lay):
            move = Lay(self.held(hidden.hands[seat], move.card))
            hidden = hidden.laid(seat, (move.card,))
        return self.rules.play(state, seat, move, tell), hidden


class TricksHost(Host[Tricks]):
    SUITS_MATTER = True

    def prompt(self, view):
        return Prompt(Wants.SUITED_CARD, self.call_on(view.turn), "Name a card, or say double.", ("double",))

    def summary(self, state):
        return f"Trick {len(state.taken) + 1}."

    def announce(self, event):
        if not isinstance(event, Played):
            return super().announce(event)
        cue = self.cue(Sound.LAY, event.seat)
        return self.laying(event.seat, event.card, "", cue) if event.card else Announcement("Doubled!")


TRICKS = Game(
    id="tricks",
    title="Tricks",
    players=range(2, 5),
    usual_players=3,
    house_rules=(),
    phrases=(Phrase(Double, "double"),),
    keys=(GameKey("x", "double"),),
    feats=(Feat("points", max, "most points {}".format),),
    rules=TricksRules,
    host=TricksHost,
    dealing=TricksDealing,
    explain=lambda house: [Section("The aim", "Take tricks. The first to 7 wins.")],
    choose=lambda view, level, random: Choice(view.moves[0], "Lay your first card: any will do."),
)


@pytest.fixture(scope="module", autouse=True)
def game():
    GAMES.append(TRICKS)
    yield TRICKS
    GAMES.remove(TRICKS)


@pytest.fixture(scope="module", params=list(every_set_up([TRICKS])))
def played(request):
    return suite.play(request)


globals().update({name: test for name, test in vars(suite).items() if name.startswith("test_") and "leak" not in name})


def test_it_is_chosen_from_the_menu_played_by_its_own_key_saved_and_resumed():
    player = Player(guided=("tricks",))
    player.pick("Play", "Tricks", "Start")
    player.game = player.app.screen
    player.press("enter")
    assert player.press("x").startswith("Doubled!")
    left = player.view
    player.app.close()
    player = Player()
    player.pick("Resume", "Tricks")
    player.game = player.app.screen
    assert (player.view.state, player.view.hand) == (left.state, left.hand)
    assert player.state.taken
    while not player.view.over:
        player.press("enter")
    assert results_of("You")[1].startswith("Tricks: played 1")


def test_a_key_belongs_to_its_game_and_a_clash_is_an_error():
    assert [Keymap({}, [game]).action("x") for game in GAMES[-3:]] == ["", "cheat", "double"]
    for keys in ([("h", "double")], [("k", "double")], [("x", "double"), ("x", "treble")], [("x", "hint")]):
        with pytest.raises(ValueError, match="Tricks cannot have the key"):
            Keymap({}, [replace(TRICKS, keys=tuple(GameKey(*each) for each in keys))])
