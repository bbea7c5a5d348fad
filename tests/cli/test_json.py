import json

import pytest

from accessible_cards.cli import main
from accessible_cards.games import GAMES
from accessible_cards.voice.events import Sure, Unsure
from tests.support.facts import asks, mentions
from tests.support.program import JsonGame, objects, run
from tests.support.tables import WORKED, shared_case

FIELDS = {
    "game",
    "zones",
    "ok",
    "said",
    "private",
    "turn",
    "dealer",
    "winners",
    "scores",
    "total",
    "pile",
    "hand",
    "moves",
    "heard",
}
REFEREE = "referee 99 --players Ann,Tom"


@pytest.mark.parametrize("game", WORKED)
def test_the_shared_table_replays_exactly(game):
    cases = [json.loads(line) for line in shared_case(f"tables/{game}.jsonl")]
    players = "Ann,Tom" if game == "cribbage" else "Ann,Tom,Sue"
    _, *replies = objects(f"referee {game} --players {players}", "".join(f"{case['say']}\n" for case in cases))
    for case, reply in zip(cases, replies, strict=True):
        expected = {"ok": True} | case["expect"]
        assert {field: reply[field] for field in expected} == expected, case


def test_there_is_one_whole_object_for_every_line():
    lines = [
        "king",
        "",
        "   ",
        "gibberish",
        "x" * 100_000,
        "\x1b[2J\x00",
        "scores",
        "faster",
        "results",
        "menu",
        "five",
    ]
    replies = objects(REFEREE, "\n".join(lines))
    assert [reply["ok"] for reply in replies] == [True] * 4 + [False] * 3 + [True] * 5
    assert all(set(reply) == FIELDS and reply["said"] for reply in replies)
    assert (replies[-1]["total"], replies[-1]["pile"], replies[-1]["turn"]) == (15, ["K", "5"], "Ann")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_lines_are_read_however_they_were_saved(encoding, line_end):
    saved = line_end.join(["Zoë: KING", "I\u2019ll play the five", ""]).encode(encoding)
    assert [reply["total"] for reply in objects("referee 99 --players Zoë,Tom", saved)] == [0, 10, 15]


def test_a_line_that_is_not_utf8_is_refused_with_the_cause():
    saved = "Zoë: king\nfive\n".encode("cp1252")
    _, refused, taken = objects("referee 99 --players Zoë,Tom", saved)
    assert (refused["ok"], refused["total"], taken["total"]) == (False, 0, 5)
    assert "not UTF-8" in refused["said"][0]
    assert "not UTF-8" in run("referee 99 --players Zoë,Tom", saved).stdout
    assert "not UTF-8" in objects("count", saved)[0]["said"][0]


@pytest.mark.parametrize(("line", "total"), [("", 0), ("5", 5)])
def test_a_very_short_first_line_is_answered_without_waiting_for_more(line, total):
    with JsonGame(REFEREE) as table:
        assert table.say(line)["total"] == total


@pytest.mark.parametrize("game", [game.id for game in GAMES])
def test_a_dealt_game_can_be_played_to_its_end_from_its_moves(game):
    with JsonGame(f"play {game} --seed 3") as table:
        assert table.last["private"].get("You") or table.last["zones"]["column 7"][-1] != "?"
        last = table.play_to_the_end()
    assert (last["turn"], last["moves"], last["hand"]) == (None, [], [])


def test_a_seed_deals_the_same_cards_and_play_again_deals_others():
    first, again = objects("play 99 --seed 7", "play again\n")
    assert first == objects("play 99 --seed 7")[0]
    assert again["hand"] != first["hand"]
    assert again["scores"].keys() == first["scores"].keys()


def test_a_refusal_that_tells_of_a_hand_is_private():
    with JsonGame("play 99 --players Ann,Tom --seed 1") as table:
        turn, held = table.last["turn"], {code[0] for code in table.last["hand"]}
        reply = table.say(next(rank for rank in "A23456" if rank not in held))
    assert not reply["ok"]
    assert reply["said"] == ["That was refused."]
    assert "not hold" in reply["private"][turn][0]


def test_quit_ends_it_and_resume_carries_on_with_the_history_and_undo():
    assert len(objects(REFEREE, "king\nfive\nquit\nseven\n")) == 4
    opened, history, undone = objects("resume", "history\nundo\n")
    assert (opened["total"], opened["turn"]) == (15, "Ann")
    assert any(mentions(each, "king", 10) for each in history["said"])
    assert undone["total"] == 10


def test_a_finished_game_is_not_resumed_but_is_in_the_results():
    objects(f"{REFEREE} --rule lives=1", "nine\ncan't go\n")
    assert run("resume --json").returncode == 2
    assert any(mentions(each, 99, "played 1", "won 1") for each in objects(REFEREE, "results\n")[1]["said"])


def test_undoing_the_last_move_takes_the_result_back():
    replies = objects(f"{REFEREE} --rule lives=1", "nine\ncan't go\nundo\nresults\n")
    assert sum(mentions(each, "no finished games") for each in replies[-1]["said"]) == 2


def test_the_coach_stays_on_for_another_game(cards_home):
    (cards_home / "settings.ini").write_text("coach = on\n")
    with JsonGame("play cribbage --seed 1") as table:
        table.say("play again")
        assert "best" in " ".join(table.say(table.last["moves"][0])["private"]["You"]).lower()


def test_an_unsure_answer_to_an_offer_is_asked_for_again(monkeypatch, capsys):
    heard = [Sure("king"), Sure("forty"), Unsure("yes")]
    monkeypatch.setattr("accessible_cards.cli.launch._speech_in", lambda *_: heard)
    assert main([*REFEREE.split(), "--json", "--hear", "table.wav"]) == 0
    (question,) = capsys.readouterr().err.splitlines()
    assert asks(question, "yes", "no")


def test_the_board_takes_points_and_lives():
    assert objects("board --players Ann,Tom --target 10", "Tom 4\nTom -2\nAnn pegs 10\n")[-1]["winners"] == ["Ann"]
    assert objects("board --players Ann,Tom --lives 2", "Tom loses a life\n")[-1]["scores"] == {"Ann": 2, "Tom": 1}


def test_json_opens_no_window_sound_or_model():
    done = run("play 99 --json", PYTHONPROFILEIMPORTTIME="1")
    assert "accessible_cards.room.session" in done.stderr
    assert not {"pygame", "pyttsx3", "numpy"} & {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
