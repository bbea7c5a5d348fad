"""Results stay right where features meet, and nobody gains by going, coming or looking. Lines are parted by `;`."""

import pytest

from accessible_cards.room.records import results_of
from accessible_cards.room.session import Session
from accessible_cards.storage.saves import unfinished_saves
from accessible_cards.table.talking.conversation import Source
from tests.support.player import Player
from tests.support.program import objects, run
from tests.support.tables import Sitting

FOUR = "Ann,Tom,Sue,Bob"
KING_UP = "stick; swap; king; stick; nine; four"


@pytest.mark.parametrize(
    ("show", "loser"),
    [("king; two", 3), ("two", 3), ("Sue: king; two", 3), ("king; king", 1), ("Bob: king", 1)],
)
def test_a_king_that_was_turned_up_may_be_said_again_in_the_show_or_not(show, loser):
    sitting = Sitting("chase-the-ace", FOUR)
    sitting.say(f"{KING_UP}; {show}")
    assert sitting.state.scores == tuple(3 - (seat == loser) for seat in range(4))


def test_a_last_king_said_again_does_not_begin_the_next_round():
    sitting = Sitting("chase-the-ace", style="classic")
    sitting.say("stick; swap; king; 5; 2; king")
    assert (sitting.state.kings, sitting.turn) == ((), "Ann")


def test_cards_that_were_missed_leave_the_hands_and_peg_for_their_total():
    sitting = Sitting("cribbage", "Ann,Tom")
    sitting.say("5H; four")
    sitting.refuses("twenty")
    assert sitting.say("yes; how many cards") == "Ann, 2 cards. Tom, 3 cards."
    sitting.say("ace; two; ace; three; two")
    assert sitting.state.to_show
    sitting = Sitting("cribbage", "Ann,Tom")
    sitting.say("5H; four")
    sitting.refuses("fifteen")
    sitting.say("yes")
    assert sitting.state.scores == (2, 0)


def test_a_card_after_one_that_went_unheard_is_the_next_players():
    sitting = Sitting("cribbage", "Ann,Tom")
    sitting.say("5H; two")
    sitting.say("six, fifteen", after_a_gap=True)
    sitting.say("yes")
    assert (sitting.state.counts, sitting.state.scores, sitting.turn) == ((2, 3), (2, 0), "Tom")


def test_whoever_misses_a_round_of_blackberries_scores_as_the_worst_and_cannot_win_while_away():
    sitting = Sitting("blackberries")
    sitting.say("Tom sits out; 5H; Ann is out; Sue holds 120")
    assert sitting.state.scores == (0, 120, 120)
    sitting.say("5H; Ann is out; Sue holds 90")
    assert (sitting.state.scores, sitting.winners) == ((0, 210, 210), ["Ann"])


@pytest.mark.parametrize("goes", ["sits out", "leaves"])
def test_a_hand_still_to_be_counted_is_asked_for(goes):
    sitting = Sitting("blackberries")
    assert sitting.say(f"5H; Ann is out; Tom {goes}; Sue holds 20").endswith("Tom's cards?")
    sitting.say("holds 70")
    assert (sitting.state.scores, sitting.state.counts[1]) == ((0, 70, 20), 0)


def test_a_moment_away_is_no_escape_from_twos_or_a_snip():
    sitting = Sitting("blackberries")
    sitting.say("2H; Tom sits out; Tom is back")
    assert sitting.state.counts[1] == 9
    sitting = Sitting("snip-snap-snorum")
    sitting.say("five; Ann sits out; five")
    assert sitting.state.scores == (4, 5, 5)


@pytest.mark.parametrize("goes", ["sits out", "leaves"])
def test_a_card_that_has_been_shown_counts(goes):
    sitting = Sitting("chase-the-ace", FOUR)
    assert "Ann loses a life" in sitting.say(f"stick; stick; stick; stick; two; Ann {goes}; nine; ten; jack")
    assert sitting.state.scores[1:] == (3, 3, 3)


@pytest.mark.parametrize("rule", ["redeal", "share"])
def test_nobody_wins_by_a_tie_that_they_sat_out(rule):
    sitting = Sitting("chase-the-ace", lives=1, **{"final-tie": rule})
    sitting.say("Sue sits out; stick; stick; five; five")
    assert (sitting.state.scores, sitting.winners) == ((1, 1, 1), [])


@pytest.mark.parametrize(("then", "winners"), [("Tom is back", ["Tom"]), ("Tom leaves", ["Sue"])])
def test_a_win_waits_for_its_winner_to_come_back_or_leave(then, winners):
    sitting = Sitting("board")
    assert "while Tom is sitting out" in sitting.say("Tom 9; Sue 4; Tom sits out; game over")
    assert "Tom is back" in sitting.refuses("Ann 20")
    assert (sitting.winners, sitting.replayed().match.position) == ([], sitting.match.position)
    sitting.say(f"Tom is back; undo; {then}")
    assert sitting.winners == winners


def test_someone_called_back_must_show_that_they_are_there_before_they_win():
    sitting = Sitting("99", lives=1)
    sitting.say("Sue sits out; Ann is out; Tom is out")
    assert sitting.winners == []
    assert "no winner" in sitting.say("Sue leaves") and sitting.turn is None
    sitting.say("undo; undo; Sue's turn; nine; can't go")
    assert sitting.winners == ["Sue"]


def test_a_swapped_card_is_not_dodged_by_sitting_out():
    sitting = Sitting("chase-the-ace")
    sitting.say("stick; swap; Sue sits out; stick; five; six; ace")
    assert sitting.state.scores == (3, 3, 2)


def test_the_last_round_on_the_board_is_neither_cancelled_nor_cut_short_unasked():
    board = Sitting("board", target=100, wins="lowest")
    assert board.say("Ann 50, Tom 20, Sue 90; Sue 15; Sue leaves; Ann 0; new round").endswith("?")
    board.say("no; Tom 5")
    assert board.winners == ["Tom"]


def test_an_earlier_card_can_be_changed_past_someone_sitting_out():
    sitting = Sitting("99")
    sitting.say("king; eight; Tom sits out; the eight was a seven")
    assert (sitting.state.total, sitting.state.company.away) == (17, (1,))


def test_a_missed_round_on_the_board_follows_a_mended_score():
    board = Sitting("board", wins="lowest")
    board.say("Sue sits out; Ann 30, Tom 4; Ann had 13 in round one")
    assert board.state.scores == (13, 4, 13)


@pytest.mark.parametrize(
    ("game", "lines", "score"),
    [
        ("99", "Tom is out; Tom leaves; Tom joins; new round", 0),
        ("99", "Tom has 1; Tom leaves; Tom joins; new round", 1),
        ("99", "Tom leaves; Ann has 2; Tom joins; new round", 2),
        ("blackberries", "Tom has 190; Sue has 20; Tom leaves; Tom joins; new round", 190),
        ("board", "Tom minus 5; Tom leaves; Tom joins", -5),
    ],
)
def test_leaving_and_joining_again_gains_nothing(game, lines, score):
    sitting = Sitting(game)
    sitting.say(lines)
    assert sitting.state.scores[1] == score


def test_someone_who_is_out_has_lost_even_if_they_leave(evening):
    evening.start("99", "Ann,Tom,Sue")
    evening.say("Tom is out; Tom leaves; Sue is out")
    assert results_of("Tom")[1] == "99: played 1, won 0."


def test_a_match_is_kept_between_games_until_it_is_over():
    objects("board --players Ann,Tom,Sue --target 10 --match 3", "Ann 10\nquit\n")
    opening, second, won = objects("resume", "play again\nAnn 10\n")
    assert opening["match"] == second["match"] == {"won": {"Ann": 1, "Tom": 0, "Sue": 0}, "winners": []}
    assert "by 1 game to 0" in " ".join(opening["said"])
    assert won["match"]["winners"] == ["Ann"] and unfinished_saves() == []


def test_same_again_goes_on_with_the_match_and_then_begins_another():
    run("board --players Ann,Tom --target 10 --match 3", "Ann 10\nquit\n")
    assert "Game 2 of a match" in run("--text", "same again\nAnn 9\nquit\n").stdout
    assert "Ann wins the match" in run("--text", "same again\nAnn 1\nquit\n").stdout
    assert "Game 1 of a match, the best of 3" in run("--text", "same again\nquit\n").stdout


def test_speech_and_json_give_the_match_to_the_same_people(evening):
    evening.start("board", "Ann,Tom,Sue", 4, target="10")
    data = evening.say("Ann 10; play again; Ann 10; Ann leaves; play again; Tom 10; play again; Sue 10")
    assert data["match"]["winners"] == ["Tom", "Sue"] and "Tom and Sue share the match." in data["said"]


def test_a_game_of_a_match_is_dropped_only_after_a_yes_or_by_a_program():
    arguments, lines = "board --players Ann,Tom --match 3", "Ann 4\nplay again\n"
    assert run(arguments, lines).stdout.rstrip().endswith("?")
    assert objects(arguments, lines)[-1]["scores"] == {"Ann": 0, "Tom": 0}


@pytest.mark.parametrize("lines", ["Sue minus 1; Ann 0", "Ann 0; Sue minus 1; no"])
def test_points_off_are_not_taken_for_the_next_rounds_score(lines):
    board = Sitting("board", target=100, wins="lowest")
    assert board.say(f"Ann 5, Tom 5, Sue 5; {lines}; Tom 100").endswith("Sue to come.")
    board.say("Sue 20")
    assert (board.state.scores, board.winners) == ((5, 105, 24), ["Ann"])


@pytest.mark.parametrize(("line", "winner"), [("Ann 15, Tom 4", "Ann"), ("Ann 15, Tom 110", "Tom")])
def test_scores_in_one_breath_may_end_the_game(line, winner):
    board = Sitting("board", target=100)
    board.say(f"Ann 90; {line}")
    assert board.winners == [winner] and board.state.scores[1] > 0


def test_the_boards_games_are_in_the_results():
    said = objects("board --players Ann,Tom", "Ann 30\nTom 30\ngame over\nresults\n")[-1]["said"]
    assert said.count("The board: played 1, won 1.") == 2


@pytest.mark.parametrize(
    ("rules", "says"),
    [({"start": 501}, "exactly 0"), ({"wins": "lowest"}, "lowest score wins"), ({"lives": 3}, "last")],
)
def test_the_board_reads_its_own_rule(rules, says):
    text = Sitting("board", **rules).say("rules")
    assert says in text and "highest" not in text and "first to reach" not in text


@pytest.mark.parametrize("name", ["Sue", "Sur"])
def test_someone_waiting_to_join_can_be_withdrawn(name):
    sitting = Sitting("cribbage", "Ann,Tom")
    sitting.say("5H; seven")
    sitting.refuses(f"{name} joins")
    assert "Nobody called Bob" in sitting.say("yes") + sitting.refuses("Bob leaves")
    assert "Cribbage, for Ann and Tom." in sitting.say(f"{name} leaves; Ann is on 121; play again")


def test_a_move_can_be_replaced_from_before_a_newcomer_sat_down():
    sitting = Sitting("chase-the-ace", "Ann,Tom", dealt=True, seed=1)
    assert "Tom swaps with the pack" in sitting.say("stick; Sue joins; stick; no, swap")


def test_a_finished_game_answers_which_way_it_is_going():
    assert "end" in Sitting("99", "Ann,Tom").say("Tom is out; which way are we going")


def at_one_keyboard(game, people="Ann,Tom", **more):
    return Sitting(game, people, dealt=True, trusted=False, **more)


def a_move_each(sitting):
    for _ in sitting.names:
        sitting.say(sitting.moves[0])


def a_wrong_call(sitting):
    sitting.say(f"{sitting.moves[0]}; cheat")


@pytest.mark.parametrize(
    ("game", "look", "again"),
    [
        ("chase-the-ace", a_move_each, "no, swap"),
        ("cribbage", a_move_each, "undo"),
        ("cheat", a_wrong_call, "undo"),
        ("99", lambda sitting: sitting.say(sitting.moves[0]), "undo"),
        ("99", lambda sitting: None, "Bob joins"),
    ],
)
@pytest.mark.parametrize("from_a_phone", [False, True])
def test_choosing_again_after_a_look_needs_another_persons_yes(game, look, again, from_a_phone):
    sitting = at_one_keyboard(game)
    look(sitting)
    timeline, before = sitting.match.timeline, sitting.match.position
    seat = timeline.steps[-timeline.since_decision(None)].by or 0
    how = {"seat": seat, "source": Source.OWN_DEVICE} if from_a_phone else {}
    assert sitting.say(again, **how).endswith("yes or no?")
    if from_a_phone or again != "Bob joins":
        assert not sitting.hear(f"{sitting.names[seat]}: yes", **how).moved
    assert "Nothing changes" in sitting.say("no") and sitting.match.position is before
    sitting.say(again, **how)
    assert sitting.hear(f"{sitting.names[1 - seat]}: yes").moved and sitting.match.position != before


def test_a_bad_deal_is_not_thrown_in_without_a_yes():
    sitting = at_one_keyboard("blackberries")
    assert sitting.say("play again").endswith("yes or no?")
    assert "Blackberries, for Ann and Tom." in sitting.say("yes")


def test_an_undo_that_teaches_nothing_or_harms_nobody_is_not_asked_about():
    sitting = at_one_keyboard("chase-the-ace")
    assert sitting.say("stick") and sitting.hear("undo").moved
    alone = at_one_keyboard("99", "Ann", bots=1)
    assert alone.say(alone.moves[0]) and alone.hear("undo").moved


def test_the_keys_ask_too_and_the_computer_players_wait_for_the_answer():
    player = Player(pace=2).start("99", "Ann,Tom", bots=1)
    while not player.view.waits_for_person:
        player.wait(3)
    pile = len(player.state.pile)
    player.press("h z enter")
    assert "yes or no?" in player.press("u") and player.wait(9) == ""
    player.press("y")
    assert len(player.state.pile) == pile


def test_a_shuffle_that_was_seen_is_not_used_for_another_deal():
    def next_deal(sitting):
        while sitting.state.round == 1:
            sitting.say(sitting.moves[0])
        return {card for hand in sitting.hidden.hands for card in hand}

    sitting = Sitting("cribbage", "Ann", dealt=True, bots=1, seed=3)
    while sitting.state.starter:
        sitting.say("undo")
    sitting.say("Sue joins")
    seen = {card for hand in sitting.hidden.hands for card in hand}
    sitting.say("undo")
    dealt = next_deal(sitting)
    assert len(dealt & seen) < 8
    sitting.say("undo")
    assert next_deal(sitting) == dealt


def test_a_game_left_unfinished_is_not_followed_twice_by_the_same_deal():
    objects("play 99 --seed 4", "play again\n")
    session = Session.resume(next(save for save in unfinished_saves() if save.header["seed"] == 4))
    session.again().close()
    session.close()
    assert len({save.header["seed"] for save in unfinished_saves()}) == 3


def test_the_table_is_told_when_a_hand_is_asked_for_out_of_turn():
    sitting = at_one_keyboard("99")
    other = "Ann" if sitting.turn == "Tom" else "Tom"
    assert sitting.say(f"{other}: my hand") == f"For {other} alone."
    assert sitting.say(f"{sitting.turn}: my hand") == ""
