import random
import re

import pytest

from accessible_cards.announcements import Sound
from accessible_cards.games import GAMES
from accessible_cards.ui.keys import RANKS, actions_in
from accessible_cards.ui.screens.game.hand_keys import HandCursor
from tests.support.cards import from_codes
from tests.support.facts import mentions
from tests.support.player import Player, keys_in_answer_to
from tests.support.tables import EVERY_WAY, QUICK, mixed_table, people_for

IDS = [game.id for game in GAMES]


def play_until(player, prompt):
    for _ in range(5000):
        if prompt in player.heard:
            return
        player.press(keys_in_answer_to(player.heard))
    raise AssertionError(player.heard)


@pytest.mark.parametrize("game", IDS)
def test_a_guided_game_teaches_the_first_hand_and_then_lets_go(game):
    player = Player().start(game, guided=True, **QUICK[game])
    assert player.heard.startswith("I will guide you")
    assert "My advice:" in player.heard
    while not player.view.over:
        player.press("space") if player.view.paused else player.speak(player.view.moves[0].words())
    assert player.app.settings.guided == (game,)


def test_a_turn_names_the_card_that_enter_would_lay():
    player = Player().start("99")
    for _ in range(3):
        rank = player.heard.rpartition("On the ")[2].rstrip(".")
        assert re.match(rf"You lay an? {rank}\.", player.press("enter"))


def test_focus_and_marks_stay_on_their_cards():
    cursor = HandCursor()
    cursor.update(from_codes("2C 5H 5H KS"))
    cursor.move_to(2)
    cursor.toggle_mark()
    cursor.update(from_codes("AD 2C 3C 5H 5H KS"))
    assert (cursor.focus, cursor.marked, cursor.is_marked(3)) == (4, from_codes("5H"), False)


def test_a_cue_marks_a_card_that_can_be_laid():
    player = Player().start("blackberries", seed=2)
    play_until(player, "Playable")
    playable = len(player.view.moves)
    player.speaker.cues.clear()
    player.press("n " * len(player.game.controls.hand.cursor.cards))
    assert [cue.sound for cue in player.speaker.cues] == [Sound.PLAYABLE] * playable


def test_a_claim_is_a_rank_marks_and_enter_or_another_claim():
    player = Player().start("cheat", "Ann", bots=1)
    play_until(player, "Your turn.")
    cards = player.game.controls.hand.cursor.cards
    rank = max((card.rank for card in cards), key=[card.rank for card in cards].count)
    key = next(key for key in RANKS if RANKS[key] is rank)
    assert mentions(player.press(key, "m m enter"), "claim", f"two {rank.plural}?")
    assert mentions(player.press("5 k"), "claim", "five kings", "laid", f"two {rank.plural}")


def test_the_time_to_call_starts_when_the_speech_ends():
    player = Player(call_time=5).start("cheat", bots=1)
    play_until(player, "Cheat or pass?")
    player.speaker.slow = True
    player.press("r")
    assert player.wait(60) == ""
    player.speaker.finish()
    assert player.wait(0) == player.wait(4.9) == ""
    assert "Nobody calls." in player.wait(0.2)


@pytest.mark.parametrize("reason", ["wait for me", "screen reader", "a menu is open", "focus is lost"])
def test_a_call_can_wait_for_ever(reason):
    player = Player(call_time=0 if reason == "wait for me" else 5).start("cheat", bots=1)
    play_until(player, "Cheat or pass?")
    player.speaker.through_screen_reader = reason == "screen reader"
    player.app.has_focus = reason != "focus is lost"
    if reason == "a menu is open":
        player.press("escape")
    step = player.view.step
    player.wait(1), player.wait(1000), player.wait(1000)
    assert player.view.step == step


def test_computer_players_move_one_at_a_time_at_the_chosen_pace():
    player = Player().start("99", bots=2)
    player.app.change(pace=2)
    assert player.press("enter").count(" lay") == 1
    assert player.wait(1.9) == ""
    assert player.wait(0.2).count("lays") == 1
    assert player.wait(2.1).count("lays") == 1


def test_a_hand_is_neither_spoken_nor_shown_until_its_owner_asks():
    player = Player().start("99", "Ann,Tom")
    for _ in range(4):
        before = len(player.speaker.said)
        player.press("n enter 5 z r comma comma comma g f1")
        assert not [each for each in player.speaker.said[before:] if each.private]
        assert player.app.scene().body.hand == ()
        assert player.press("tab").startswith("You hold")
        assert len(player.app.scene().body.hand) == 3
        player.press("z enter")
        assert player.app.scene().body.hand == ()
        assert not [caption for caption in player.app.scene().captions if "You " in caption]


def test_open_hands_need_no_hand_over_and_the_curtain_shows_nothing():
    player = Player(open_hands=True).start("99", "Ann,Tom")
    assert len(player.app.scene().body.hand) == 3
    player.press("f6")
    assert (vars(player.app.scene().body), player.app.scene().captions) == ({}, ())


def test_the_coach_speaks_after_a_discard_only_when_wanted():
    plain, coached = (Player(coach=on).start("cribbage").press("m n m enter") for on in (False, True))
    assert len(coached) > len(plain)


@pytest.mark.parametrize(("game", "dealt"), [*EVERY_WAY, ("board", False)])
def test_no_run_of_keys_brings_a_fault_or_silence(game, dealt):
    chance = random.Random(game)
    keys = [key for action in actions_in(GAMES) for key in action.keys if action.name != "voice"] + [
        *RANKS,
        "d",
        "backspace",
    ]
    keys += ["enter", "space"] * 12
    people, bots = mixed_table(game, 2, 1) if dealt else (people_for(game, 2), 0)
    player = Player().start(game, people, dealt=dealt, bots=bots, **QUICK.get(game, {}))
    for _ in range(600):
        key = chance.choice(keys)
        if len(player.app.screens) == 1:
            # The keys may have chosen Quit, which would stop the computer players.
            player.app.running = True
            player.press("f5")
        heard = player.press(key.replace(" ", "_"))
        assert heard or key in ("ctrl", "f3", "f4") or player.view.paused, key


@pytest.mark.parametrize("keys", ["", "h"])
def test_a_joining_can_be_undone_while_the_newcomer_has_the_keyboard(keys):
    player = Player().start("99", "Ann,Tom")
    player.press("slash")
    player.type(f"Sue joins after {('Ann', 'Tom')[player.state.dealer]}")
    assert "When only Sue" in player.press("y")
    assert "Undone: Sue joins" in player.press(f"{keys} u y")
    assert player.press("h").startswith("You hold")


def test_changing_the_marks_withdraws_the_claim_that_was_offered():
    player = Player().start("cheat", "Ann", bots=1)
    play_until(player, "Your turn.")
    held = len(player.view.hand)
    player.press("home m enter end m")
    assert player.press("enter").startswith("Claim two")
    player.press("enter")
    assert len(player.view.hand) != held - 1


def test_a_request_for_a_yes_is_repeated_by_help_and_answered_by_the_pad():
    player = Player().start("99", "Ann,Tom")
    player.press("h z enter u")
    assert "yes or no?" in player.press("f1")
    player.press("pad_1")
    assert not player.state.pile
