import pytest

import accessible_cards
from accessible_cards.cli import main
from accessible_cards.games import GAMES
from tests.support.program import objects, run
from tests.support.tables import table_for


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        ("play poker", "choose cribbage"),
        ("dance", "use one of play"),
        ("play", "--help"),
        ("play 99 --bots many", "--help"),
        ("play 99 --bots -1", "--bots 0 or more"),
        ("play 99 --bots 99999999999", "2 to 10 players"),
        ("play 99 --level expert", "easy, normal or hard"),
        ("play 99 --rule lives", "NAME=VALUE"),
        ("play 99 --rule lives=0", "from 1 to 99"),
        ("play 99 --rule colour=red", "use lives"),
        ("play cribbage --bots 2 --rule cards=5", "for two"),
        ("referee 99", "--players Ann,Tom"),
        ("referee 99 --players Ann", "2 to 10 players"),
        ("referee 99 --players Ann,ANN", "another name"),
        (f"referee 99 --players Ann,{'x' * 500}", "24 letters"),
        ("board --players Ann,Tom --target 121 --lives 5", "not both"),
        ("board --players Ann,Tom --target 0", "from 1 up"),
        ("count 5H 5H 5S JC 5C", "twice"),
        ("count 5H 5D", "four cards and then the starter"),
        ("simulate 99 --levels hard", "2 to 10 players"),
        ("simulate 99 --games 0", "--games 1 or more"),
        ("resume --text", "no unfinished game"),
        ("--json", "name a command"),
    ],
)
def test_a_wrong_call_exits_2_with_one_sentence_and_saves_nothing(arguments, mend, cards_home):
    done = run(arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert mend in done.stderr
    assert done.stderr.count("\n") == 1
    assert not list(cards_home.rglob("*.jsonl"))


@pytest.mark.parametrize(
    "name", ["Ninety-Nine", "crib", "Snip Snap Snorum", "CUCKOO", "ranter_go_round", "pass the ace"]
)
def test_other_spellings_and_names_of_games_work(name, capsys):
    assert main(["RULES", *name.split(), "--text"]) == 0
    assert "The aim." in capsys.readouterr().out


def test_the_rules_say_the_house_rules_in_force(capsys):
    main(["rules", "blackberries", "--rule", "Target = 150", "--text"])
    assert "150" in capsys.readouterr().out


def test_count_scores_a_hand_as_players_say_it():
    assert objects("count 5H 5D 5S JC 5C")[0]["points"] == 29
    assert run("count 7h 8d 8s kc 2c").stdout.startswith("Fifteen two, fifteen four, and a pair is six.")


def test_count_takes_one_hand_a_line_and_goes_on_past_a_bad_one():
    replies = objects("count --crib", "2H 4H 8H QH KS\nnonsense\nQS, KS, AS, 2S, starter 8S\n")
    assert [(reply["ok"], reply["points"]) for reply in replies] == [(True, 0), (False, None), (True, 5)]


@pytest.mark.parametrize("game", [game.id for game in GAMES])
def test_simulate_reports_wins_in_the_order_of_the_levels(game):
    levels = ["normal", *["easy"] * (table_for(game) - 1)]
    (result,) = objects(f"simulate {game} --levels {','.join(levels)} --games 3 --seed 1")
    assert (result["games"], len(result["wins"])) == (3, len(levels))
    assert sum(result["wins"]) >= 3 or len(levels) == 1


def test_simulate_shows_progress_and_intervals():
    done = run("simulate 99 --levels hard,easy --games 10 --seed 1")
    assert "10 of 10" in done.stderr
    assert done.stdout.count("95% interval") == 2


def test_the_public_python_names_play_a_game():
    assert accessible_cards.__all__ == ["CardTable"]
    table = accessible_cards.CardTable("99", ["Ann", "Tom"], referee=True, rules={"lives": "1"})
    assert table.opening["turn"] == "Ann"
    assert table.say("nine")["total"] == 99
    assert table.say("bust")["winners"] == ["Ann"]
    assert table.say("play again")["winners"] == []
    dealt = accessible_cards.CardTable("99", bots=3, level="easy", seed=1)
    assert dealt.say(dealt.opening["moves"][0])["ok"]
    with pytest.raises(ValueError, match="no game called"):
        accessible_cards.CardTable("poker")
