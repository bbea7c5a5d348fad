import pytest

from accessible_cards import CardTable
from accessible_cards.games.hearts.rules import QUEEN
from tests.support.facts import asks, mentions
from tests.support.player import Player
from tests.support.tables import NAMES, Sitting

FOUR = "Ann,Tom,Sue,Bob"
FIRST_TRICK = "Tom: 2C; 5C; AC; 9C"


def referee(lines="", people=FOUR, **rules):
    sitting = Sitting("hearts", people, **rules)
    sitting.say(lines)
    return sitting


def dealt(*hands):
    return Sitting("hearts", FOUR, dealt=True).rig(*hands, leader=0)


@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 120), marks=pytest.mark.slow)])
def test_openspiel_allows_the_same_cards_and_gives_the_same_scores(seeds):
    pytest.importorskip("pyspiel")
    from tests.support.hearts_in_step import check

    assert sum(map(check, seeds)) or len(seeds) < 100, "nobody shot the moon"


@pytest.mark.parametrize(
    ("players", "each", "left_out", "ways"),
    [
        (3, 17, ["2D"], ["left", "right", "", "left"]),
        (4, 13, [], ["left", "right", "across", ""]),
        (5, 10, ["2C", "2D"], ["left", "right", "", "left"]),
    ],
)
def test_the_pack_the_pass_and_the_first_lead_suit_the_table(players, each, left_out, ways):
    sitting = Sitting("hearts", NAMES[:players], dealt=True, target=1000)
    assert [len(hand) for hand in sitting.hidden.hands] == [each] * players
    assert sorted(card.code for card in sitting.hidden.pack) == left_out
    passed = {}
    while sitting.hidden.waiting:
        passed[sitting.view.seat] = sitting.view.moves[0].cards
        sitting.say(sitting.moves[0])
    assert all({*cards} <= {*sitting.hidden.hands[(seat + 1) % players]} for seat, cards in passed.items())
    assert sitting.moves == ["three of clubs" if players == 5 else "two of clubs"]
    real, found = referee(people=NAMES[:players], target=1000), []
    for _ in ways:
        found.append(real.state.way)
        real.say("misdeal; Ann shot the moon")
    assert found == ways


def test_the_first_trick_and_the_lead_of_a_heart_are_guarded():
    sitting = dealt("2C 3H 4D", "QS 5H 6D", "3C 7H 8H", "AH KH QH")
    assert "two of clubs" in sitting.refuses("4D")
    sitting.say("2C")
    assert sitting.moves == ["six of diamonds"] and "first trick" in sitting.refuses("QS")
    sitting.say("6D")
    assert "follow clubs" in sitting.refuses("7H")
    sitting.say("3")
    assert len(sitting.moves) == 3
    sitting = dealt("2C 3H 4D", "AC 5H 6D", "3C 7H 8H", "4C KH QH")
    sitting.say("2C; AC; 3C; 4C")
    assert sitting.moves == ["six of diamonds"] and "cannot be led" in sitting.refuses("5H")


def test_a_pass_is_three_held_cards_which_may_be_spoken_one_at_a_time():
    sitting = Sitting("hearts", "Ann", dealt=True, bots=3)
    first, second, third, *_ = (card.words for card in sitting.view.hand)
    for line in ("pass", first, f"pass {first} and {second}", f"pass {first}, {first} and {second}"):
        sitting.refuses(line)
    sitting.say(f"pass the {first}; {second}", spoken=True)
    assert sitting.view.asking and 0 not in sitting.state.passed
    sitting.say(third, spoken=True)
    sitting.say("what did I pass")
    assert mentions(sitting.private("Ann"), first, second, third)
    sitting.say("what was I passed")
    assert mentions(sitting.private("Ann"), *(card.words for card in sitting.hidden.hands[0][-3:]))


def test_everyone_can_choose_their_pass_at_once():
    sitting = Sitting("hearts", FOUR, dealt=True)
    views = [sitting.table.view(seat) for seat in (2, 0, 3, 1)]
    for view in views:
        sitting.say(view.moves[0].words(), seat=view.seat, step=view.step)
    assert all({*view.moves[0].cards} <= {*sitting.hidden.hands[(view.seat + 1) % 4]} for view in views)


def test_by_keys_each_turn_starts_on_the_cards_that_go():
    player = Player().start("hearts", seed=3, target=20)
    assert "You pass" in player.press("m n m n m enter")
    while not player.view.over and player.state.round == 1:
        goes = [move.card for move in player.view.moves]
        assert list(player.view.hand[: len(goes)]) == goes
        if player.state.pile:
            assert mentions(player.heard, player.state.led.word, "winning")
        assert goes[-1].words in player.press("n " * (len(goes) - 1) + "enter")


def test_programs_see_this_trick_and_the_tricks_taken():
    table = CardTable("hearts", FOUR.split(","), referee=True)
    *_, reply = map(table.say, f"{FIRST_TRICK}; QS".split("; "))
    assert (reply["pile"], reply["turn"], reply["zones"]["trick"]) == (["QS"], "Ann", ["QS"])
    assert reply["tricks"] == {"Ann": 0, "Tom": 0, "Sue": 0, "Bob": 1}
    *_, reply = map(table.say, ("2S", "3S", "4S"))
    assert not any(reply["scores"].values())
    assert mentions(table.say("last trick")["said"][0], "Bob", QUEEN.words, "four of spades")


@pytest.mark.parametrize(
    "lines", ["Tom: 2C", "Tom; two of clubs", "2C; Tom", "Tom to lead; 2C", "Ann; Tom, two of clubs"]
)
def test_the_referee_learns_who_leads(lines):
    sitting = referee(lines)
    assert (sitting.pile, sitting.turn) == (["2C"], "Sue")


def test_a_whole_trick_is_called_in_one_breath():
    assert referee("Tom: 2C 5C AC 9C").state == referee(FIRST_TRICK).state


def test_a_suit_that_was_not_followed_is_asked_about_once():
    sitting = referee("Tom: 2C; 5D; AC; 9C; 3C; 4C; 6C")
    before = sitting.state
    assert (
        asks(sitting.say("7C"))
        and mentions(sitting.text, "Sue", "clubs", "five of diamonds")
        and sitting.state == before
    )
    sitting.say("yes; 8C")
    assert sitting.pile == ["8C"]


@pytest.mark.parametrize(("lines", "card"), [("Tom: 2C", "2C"), ("Tom", "3C")])
def test_an_impossible_card_is_refused_until_the_table_insists(lines, card):
    sitting = referee(lines)
    sitting.refuses(card)
    sitting.say("yes")
    assert sitting.pile[-1] == card
    assert "already" in sitting.refuses(card)


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        ("Ann 13, Tom 4, Sue 9, Bob 0", (13, 4, 9, 0)),
        ("Bob none, Sue took nine, Tom four and Ann thirteen points", (13, 4, 9, 0)),
        ("Ann 13; Tom 4; Sue 9; Bob 0", (13, 4, 9, 0)),
        ("Ann 13, Tom 13; yes", (13, 13, 0, 0)),
        ("Ann pegs 13; Tom has 4; Tom 5; Sue 8; yes", (13, 5, 8, 0)),
        ("score the deal; 13; 4; 8; yes", (13, 4, 8, 1)),
        (f"{FIRST_TRICK}; Ann 13, Tom 4, Sue 9, Bob 0", (13, 4, 9, 0)),
        ("Ann got the queen and two hearts; three hearts; Sue takes the rest", (15, 3, 8, 0)),
        ("score the deal; the queen and four hearts; Tom took one heart; 0; yes", (17, 1, 0, 8)),
        (f"{FIRST_TRICK}; QS; 2S; 3S; 4S; Bob took the queen; 5S; Tom takes the rest", (0, 13, 0, 13)),
        ("Sue shot the moon; no, Tom shot the moon", (26, 0, 26, 26)),
        ("Sue shot the moon; no, Tom", (26, 0, 26, 26)),
        ("Ann 13, Tom 13, Sue 0, Bob 0; no, Ann 13, Tom 4, Sue 9, Bob 0", (13, 4, 9, 0)),
        ("score the deal; 13; five; no, four; 9; yes", (13, 4, 9, 0)),
        ("Tom shot the moon", (26, 0, 26, 26)),
        ("Ann 0, Tom 26, Sue 0, Bob 0", (26, 0, 26, 26)),
        ("Ann 26, Tom 0, Sue 26, Bob 26", (26, 0, 26, 26)),
        ("everyone but Tom 26", (26, 0, 26, 26)),
    ],
)
def test_an_outcome_scores_the_deal(lines, scores):
    sitting = referee(lines)
    assert (sitting.state.scores, sitting.dealer, sitting.state.way) == (scores, "Ann", "right")


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "Ann 13, Tom 4, Sue 8, Bob 0"),
        ("", "Ann 7, Tom 7, Sue 6, Bob 6"),
        ("", "Ann 13, Ann 4, Sue 9, Bob 0"),
        ("", "Ann 26, Tom 26, Sue 0, Bob 0"),
        ("Ann 13; Tom 4; Sue 8", "Bob 0"),
        ("Ann 20", "Tom 14"),
        ("Ann 20", "Tom has 45"),
        (f"{FIRST_TRICK}; QS; 2S; 3S; 4S", "Tom shot the moon"),
        (FIRST_TRICK, "new round"),
    ],
)
def test_an_outcome_that_cannot_be_is_refused(before, line):
    sitting = referee(before)
    sitting.refuses(line)
    assert not any(sitting.state.scores)


def test_cards_that_do_not_make_26_are_not_scored():
    sitting = referee("Ann: 2C")
    cards = [rank + suit for suit in "CDSH" for rank in "23456789TJQKA"]
    for card in [*cards[1:-1], "2C"]:
        if not sitting.hear(card).moved:
            sitting.say("yes")
    assert mentions(sitting.text, 25, 26) and not any(sitting.state.scores)
    sitting.say("Ann 13, Tom 4, Sue 9, Bob 0")
    assert sitting.state.scores == (13, 4, 9, 0)


def test_the_game_ends_only_with_a_deal_and_a_tie_shares():
    sitting = referee(f"{FIRST_TRICK}; Ann is on 100")
    assert not sitting.winners
    sitting.say("Ann 13, Tom 13, Sue 0, Bob 0")
    assert sitting.winners == ["Sue", "Bob"]


def test_sitting_out_waits_for_the_deal_and_then_scores_as_the_worst():
    sitting = referee(f"{FIRST_TRICK}; Bob sits out; Ann 13, Tom 4, Sue 7, Bob 2")
    assert "two of diamonds" in sitting.text
    sitting.refuses("Ann 13, Tom 4, Bob 9")
    sitting.say("Ann 3, Tom 20, Sue 3")
    assert sitting.state.scores == (16, 24, 10, 22)


def test_a_dealt_hand_is_played_out_for_someone_who_leaves():
    sitting = Sitting("hearts", FOUR, dealt=True)
    hands = sitting.hidden.hands
    sitting.say("Bob leaves")
    assert sitting.state.round == 1 and {*sitting.hidden.hands[0]} == {*hands[0]}
    while sitting.state.round == 1:
        sitting.say(sitting.moves[0])
    assert sitting.state.company.left == (3,)
    assert [len(hand) for hand in sitting.hidden.hands] == [17, 17, 17, 0]


def test_it_is_refereed_by_keys():
    player = Player().referee("hearts", FOUR)
    player.press("enter")
    player.pick("Tom")
    assert "Bob takes" in player.press("2 c 5 c a c 9 c")
    player.press("u u u u u space 1 3 enter 4 enter 9 enter y")
    assert player.state.scores == (13, 4, 9, 0)
