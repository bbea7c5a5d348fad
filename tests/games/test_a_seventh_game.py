"""Games from outside the product play by keys, by words and on the page, and pass the suite over every game."""

import sys
from dataclasses import dataclass, replace

import pytest

from accessible_cards import CardTable
from accessible_cards.announcements import Announcement, Sound
from accessible_cards.cards import Card
from accessible_cards.commands import Lay, Move
from accessible_cards.games import GAMES, find_game
from accessible_cards.language.grammar import Phrase
from accessible_cards.room.records import results_of
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Prompt, Refusal
from accessible_cards.table.kit.events import Public, ScoreChanged
from accessible_cards.table.kit.game import Choice, Feat, Game, GameKey, Section
from accessible_cards.table.kit.host import Host
from accessible_cards.table.kit.offers import A_CARD, Offer
from accessible_cards.table.kit.rules import Rules, State
from accessible_cards.table.kit.zones import Hidden
from accessible_cards.ui.keys import Keymap
from tests.games import test_every_game as suite
from tests.games.toys import ladder, pairs
from tests.support.phones import BrowserPhone, chromium
from tests.support.player import Player
from tests.support.program import JsonGame
from tests.support.tables import Sitting, every_set_up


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
        return Prompt(self.call_on(view.turn), (Offer("double"), self.a_card(A_CARD)), "Name a card, or say double.")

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


TOYS = [pairs.GAME, ladder.GAME, TRICKS]


@pytest.fixture(scope="module", autouse=True)
def _listed():
    GAMES.extend(TOYS)
    yield
    del GAMES[-len(TOYS) :]


@pytest.fixture(params=TOYS, ids=lambda game: game.id)
def game(request):
    return request.param


@pytest.fixture(scope="module", params=list(every_set_up(TOYS)), ids=lambda each: f"{each[0]}-{each[1]}")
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
    assert [Keymap({}, [game]).action("x") for game in (find_game("cheat"), *TOYS)] == ["cheat", "", "", "double"]
    for keys in ([("h", "double")], [("k", "double")], [("x", "double"), ("x", "treble")], [("x", "hint")]):
        with pytest.raises(ValueError, match="Tricks cannot have the key"):
            Keymap({}, [replace(TRICKS, keys=tuple(GameKey(*each) for each in keys))])


def test_partners_share_a_score_and_a_win_and_have_questions_of_their_own():
    table = CardTable("pairs", ["Ann", "Tom", "Sue", "Bob"], seed=1)
    assert table.say("oh, what are trumps?")["said"] == ["Trumps are diamonds."]
    reply = table.say("my trumps")
    assert (reply["said"], list(reply["private"])) == ([], [reply["turn"]])
    while reply["turn"]:
        reply = table.say(reply["moves"][0])
        assert reply["zones"] == {"trick": reply["pile"]} and reply["game"] == "pairs"
    assert reply["winners"] in (["Ann", "Sue"], ["Tom", "Bob"])
    assert [reply["scores"][name] for name in reply["winners"]] == [4, 4]


def test_tricks_are_played_and_refereed_by_keys():
    player = Player().start("pairs", bots=3)
    while not player.view.over:
        player.press("z enter")
    assert len(player.state.winners) == 2
    player = Player().referee("pairs", "Ann,Tom,Sue,Bob")
    player.press("escape")
    player.pick("Put something right", "Set trumps", "Spades")
    assert "Sue takes the trick" in player.press("k h 2 h 2 s 3 h")
    player.press("escape")
    assert player.pick("Ask", "What's trumps") == "Trumps are spades."
    assert player.press("s") == "Ann and Sue, 1. Tom and Bob, 0."


def test_a_tableau_is_played_by_words_and_ends_with_no_winner():
    table = CardTable("ladder", seed=1)
    zones = table.opening["zones"]
    assert (zones["column 3"][:2], zones["stock"], zones["home"]) == (["?"] * 2, ["?"] * 4, [])
    zones = table.say(f"{zones['column 3'][-1]} to home")["zones"]
    assert len(zones["home"]) == zones["column 3"].count("?") == 1
    *_, last = [table.say("turn the stock") for _ in range(5)]
    assert (last["turn"], last["winners"]) == (None, [])
    with pytest.raises(ValueError, match="cannot be refereed"):
        CardTable("ladder", ["Ann"], referee=True)


def test_a_tableau_is_played_by_keys_shown_in_large_print_and_resumed():
    player = Player(guided=("ladder",))
    player.pick("Play", "Ladder", "Start")
    player.game = player.app.screen
    assert player.press("n").endswith("Column 2.")
    assert player.press("enter").startswith("Where to?")
    assert "goes to home" in player.pick("Home")
    rows = {row.label: len(row.cards) for row in player.app.scene().body.rows}
    assert rows == {"Column 1": 1, "Column 2": 1, "Column 3, 2 face down": 1, "Stock, 4 face down": 0, "Home": 1}
    zones = player.view.zones
    player.app.close()
    player = Player()
    player.pick("Resume", "Ladder")
    player.game = player.app.screen
    assert player.view.zones == zones
    assert "no winner" in player.press("space " * 5)
    assert results_of("You")[1] == "Ladder: played 1, won 0."


def test_the_suite_notices_a_covered_card_that_is_let_out(monkeypatch):
    sitting, shown_to = Sitting("ladder", "Ann", dealt=True), Hidden.shown_to

    def leaky(hidden, seat):
        return tuple(zone._replace(face_up=hidden[zone.name]) for zone in shown_to(hidden, seat))

    suite.assert_views_keep_secrets(sitting)
    monkeypatch.setattr(Hidden, "shown_to", leaky)
    with pytest.raises(AssertionError):
        suite.assert_views_keep_secrets(sitting)


def with_the_toy(name):
    imports = f"from tests.games.toys.{name} import GAME; from accessible_cards import cli, games"
    program = f"{imports}; games.GAMES.append(GAME); cli.main()"
    return JsonGame(f"play {name} --seed 1 --phones 127.0.0.1:0", (sys.executable, "-c", program))


@pytest.mark.slow
def test_both_are_played_to_the_end_on_the_page():
    with chromium() as browser:
        with with_the_toy("pairs") as table:
            phone = BrowserPhone(browser, table.last["phones"], "You")
            phone.press("Menu", "Ask a question", "What's trumps")
            phone.until(lambda: "Trumps are diamonds." in phone.heard)
            while goes := [card["name"] for card in phone.view["hand"] if card["goes"]]:
                step = phone.view["step"]
                phone.press(goes[0])
                phone.until(lambda step=step: phone.view["step"] > step)
            assert len(table.say("")["winners"]) == 2 and not phone.faults
        with with_the_toy("ladder") as table:
            phone = BrowserPhone(browser, table.last["phones"], "You")
            assert any(zone["name"] == "stock" and zone["covered"] == 4 for zone in phone.view["zones"])
            phone.hand.last.click()
            phone.press("Home")
            phone.until(lambda: "goes to home" in phone.heard)
            for _ in range(5):
                step = phone.view["step"]
                phone.press("Turn the stock")
                phone.until(lambda step=step: phone.view["step"] > step)
            assert (phone.view["headline"], table.say("")["turn"], phone.faults) == ("No winner", None, [])
