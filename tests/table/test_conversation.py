"""What every table does, whatever the game: questions, undo, replacing a move, and corrections."""

import pytest

from accessible_cards.cards import Rank
from accessible_cards.commands import Request, Topic
from accessible_cards.games import BOARD, GAMES
from tests.support.facts import asks, mentions
from tests.support.tables import EVERY_WAY, REFEREED, Sitting, people_for

EVERY_GAME = [game.id for game in GAMES]


@pytest.mark.parametrize(("game", "dealt"), EVERY_WAY)
def test_every_question_is_answered_and_changes_nothing(game, dealt):
    sitting = Sitting(game, dealt=dealt)
    for topic in Topic:
        sitting.echoes(topic)
        assert sitting.said, topic
    asks_who = set(sitting.names) <= set(sitting.view.prompt.choices)
    assert ("Who" if asks_who else sitting.table.seats.name(sitting.view.turn)) in sitting.say("whose turn")


@pytest.mark.parametrize("game", [*REFEREED, "board"])
def test_nonsense_is_refused_with_the_way_on(game):
    sitting = Sitting(game)
    assert "\x1b" not in sitting.refuses("\x1b[2Jflibber")
    assert sitting.view.prompt.help in sitting.refuses("flibber")
    assert sitting.view.prompt.help in sitting.say("help")
    assert "too long" in sitting.refuses("seven " * 200)
    assert "nothing to undo" in sitting.refuses("undo")
    assert "nothing to redo" in sitting.refuses("redo")
    sitting.echoes("")


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_dealt_game_takes_no_corrections(game):
    sitting = Sitting(game, dealt=True)
    for line in ("total is 5", "Tom's turn", "Ann deals", "Tom loses a life", "Tom pegs 4", "Tom is out", "new round"):
        assert "undo" in sitting.refuses(line.replace("Tom", sitting.names[-1]))


@pytest.mark.parametrize("game", REFEREED)
def test_the_referee_takes_another_dealer_and_a_new_round(game):
    sitting = Sitting(game)
    assert sitting.dealer == sitting.names[-1]
    sitting.say("Ann deals")
    assert (sitting.dealer, sitting.turn) == ("Ann", "Ann" if game == "cribbage" else "Tom")
    sitting.say("new round")
    assert sitting.dealer == "Tom"


def test_repeat_says_only_the_last_answer_again():
    sitting = Sitting("99")
    answer = sitting.say("king; seven")
    assert sitting.say("repeat") == sitting.say("repeat") == answer == "Seven. 17. Sue."
    assert sitting.say("Ann's turn; repeat") == "Ann."


def test_undo_and_redo_walk_back_and_forth_until_a_new_move():
    sitting = Sitting("99")
    assert mentions(sitting.say("king; five; undo"), "undone", "five", 10, "Tom")
    assert sitting.pile == ["K"]
    assert mentions(sitting.say("undo; redo; redo"), "redone", "five", 15, "Sue")
    assert sitting.pile == ["K", "5"]
    sitting.say("undo; two")
    sitting.refuses("redo")


def test_a_dealt_undo_returns_to_the_persons_decision_and_keeps_the_shuffle():
    sitting = Sitting("99", "Ann", dealt=True, bots=2)
    before, line = sitting.match.position, sitting.moves[0]
    sitting.say(line)
    after = sitting.match.position
    assert "You take back a move. Rosie's and Walter's moves go too." in sitting.say("undo")
    assert sitting.match.position == before
    sitting.say(line)
    assert sitting.match.position == after


def test_no_and_a_card_replaces_the_move_just_made():
    sitting = Sitting("99")
    sitting.say("king; ace; scores; no, eight")
    assert (sitting.pile, sitting.turn) == (["K", "8"], "Sue")
    sitting.say("undo")
    assert sitting.pile == ["K"]


def test_no_and_a_card_after_a_refusal_is_a_new_move():
    sitting = Sitting("99")
    sitting.say("king; five")
    sitting.refuses("forty")
    sitting.say("no, eight")
    assert sitting.pile == ["K", "5", "8"]


def test_a_replacement_still_replaces_after_its_question_or_refusal():
    sitting = Sitting("blackberries")
    sitting.say("5H; 9H; no, eight; hearts")
    assert (sitting.pile, sitting.turn) == (["5H", "8H"], "Sue")
    sitting.refuses("no, 5H")
    sitting.say("no, 6H")
    assert (sitting.pile, sitting.turn) == (["5H", "6H"], "Sue")


def test_replacing_a_dealt_move_is_announced_to_all():
    sitting = Sitting("99", "Ann,Tom", dealt=True).rig("AH 8H 5H", "2C 3C 4C")
    assert mentions(sitting.say("ace; no, eight"), "Ann", "back", "Ann", "eight")
    assert sitting.pile == ["8H"]


def test_an_open_question_outlasts_refusals_and_other_questions():
    sitting = Sitting("blackberries")
    assert asks(sitting.say("five"), "suit")
    for line in ("flibber", "yes", "Sue: 5C"):
        sitting.refuses(line)
    sitting.say("scores; clubs")
    assert sitting.pile == ["5C"]


def test_spoken_quitting_is_confirmed_and_typed_quitting_is_not():
    sitting = Sitting("99")
    assert sitting.hear("quit").request is Request.QUIT
    assert sitting.hear("quit", spoken=True).request is None
    assert sitting.hear("no").request is None
    sitting.hear("play again", spoken=True)
    assert sitting.hear("yes").request is Request.PLAY_AGAIN


def test_a_finished_game_takes_only_questions_undo_and_play_again():
    sitting = Sitting("99", "Ann,Tom", lives=1)
    sitting.say("nine; bust")
    assert (sitting.winners, sitting.turn) == (["Ann"], None)
    assert "over" in sitting.refuses("seven")
    sitting.say("scores; undo")
    assert sitting.turn == "Tom"
    sitting.say("redo")
    assert sitting.hear("yes").request is Request.PLAY_AGAIN


def test_nobody_speaks_for_a_computer_player():
    assert "computer" in Sitting("99", "Ann", dealt=True, bots=1).refuses("Rosie: my hand")


def test_a_mistyped_move_is_not_read_out_where_cards_are_dealt():
    sitting = Sitting("99", dealt=True)
    sitting.hear("seven of harts")
    assert "harts" not in sitting.text and "seven" not in sitting.text


def test_a_hand_is_not_read_twice_running():
    sitting = Sitting("99", dealt=True)
    assert sitting.private(sitting.turn).count("You hold") == 1


@pytest.mark.parametrize("game", [*GAMES, BOARD], ids=lambda game: game.id)
def test_house_rules_are_explained_in_plain_words(game):
    for rule in (each for each in game.house_rules if each.rank in (None, Rank.KING)):
        texts = set()
        for value in rule.choices or ("7", "8"):
            people = people_for(game.id, 2 if game.id == "cribbage" else 3)
            sitting = Sitting(game.id, people, dealt=not game.real_cards, **{rule.name: value})
            texts.add(rule.in_words(value))
            assert rule.in_words(value) in sitting.say("rules")
            assert (rule.in_words(value) in sitting.say("help")) == (value != rule.default or not rule.in_words(value))
        assert len(texts) == (len(rule.choices) or 2)
        assert all(text.endswith(".") for text in texts if text)


def test_a_long_games_records_do_not_grow():
    sitting = Sitting("cheat")
    sitting.say("; ".join(["two aces"] * 300))
    sizes = [len(str(record)) for record in sitting.session.records]
    assert sizes[300] <= sizes[150]
