import pytest

from accessible_cards.cards import Card
from accessible_cards.games.cribbage.scoring import score_hand, spoken_count, total_of
from accessible_cards.games.cribbage.state import Phase
from tests.support.cards import from_codes
from tests.support.facts import asks, mentions
from tests.support.tables import Sitting

# With the six, Ann's 4 5 5 K is worth 16.
PLAY = "6S; 5H; 9C; 5D; 8D; 4C; 2H; KS; AD"


def referee(lines, people="Ann,Tom", **rules):
    sitting = Sitting("cribbage", people, **rules)
    sitting.say(lines)
    return sitting


@pytest.mark.parametrize(
    ("hand", "starter", "crib", "points"),
    [
        ("2C 4D 8H QS", "JH", False, 0),
        ("2H 4H 8H QS", "KH", False, 0),
        ("2H 4H 8H QH", "KS", False, 4),
        ("2H 4H 8H QH", "KS", True, 0),
        ("QS KS AS 2S", "8S", True, 5),
        ("4C 6D 7H KS", "QC", False, 0),
        ("5H 5D 5S JC", "5C", False, 29),
        ("2H 4H 8H", "KS", False, 3),
        ("2H 4H 8H", "KH", False, 4),
    ],
)
def test_a_hands_worth(hand, starter, crib, points):
    assert total_of(score_hand(from_codes(hand), Card.from_code(starter), crib=crib)) == points


@pytest.mark.parametrize(
    ("hand", "count"),
    [
        ("7H 8C KD KS 2C", "Fifteen two, and a pair is four."),
        (
            "9H TH JH 9C 6H",
            "Fifteen two, fifteen four, a pair is six, two runs of three is twelve, and one for his nob is thirteen.",
        ),
        ("2C 4D 8H QS KH", "No score."),
    ],
)
def test_the_count_is_spoken_as_players_say_it(hand, count):
    *cards, starter = from_codes(hand)
    assert spoken_count(score_hand(cards, starter, crib=False)) == count


@pytest.mark.parametrize(
    ("play", "scores", "said"),
    [
        ("6; 5; 6; 5", (0, 0), "Five. 22. Ann."),
        ("K; 9; 4; 5; 3", (5, 0), "Thirty-one for two, and a run of three is five."),
        ("4; 6; 5", (5, 0), "Fifteen two, and a run of three is five."),
        ("4; 4; 4; 4", (6, 14), "Four alike for twelve."),
        ("Q; K; A", (0, 0), "Ace. 21. Tom."),
    ],
)
def test_pegging_gives_every_reason(play, scores, said):
    sitting = referee(f"2S; {play}")
    assert sitting.state.scores == scores
    assert said in sitting.text


def test_the_dealer_on_119_wins_at_once_when_a_jack_is_cut():
    sitting = referee("Tom has 120; cut JH")
    assert (sitting.winners, sitting.state.scores) == (["Tom"], (0, 121))
    assert referee("Tom has 119; JH").winners == ["Tom"]


def test_after_31_the_next_player_leads_and_nothing_carries_over():
    sitting = referee("2S; K; 9; 4; 3; 5")
    assert (sitting.turn, sitting.state.total, sitting.pile) == ("Tom", 0, [])
    sitting.echoes("thirty-one for two")
    sitting.say("5")
    assert (sitting.turn, sitting.state.total, sitting.state.scores) == ("Ann", 5, (5, 0))


def test_go_is_said_once_and_the_last_card_pegs_one():
    sitting = referee("2S; K; Q; 5; go; 3")
    assert "32" in sitting.refuses("4")
    assert mentions(sitting.say("go"), "one for the go", "Ann")
    assert (sitting.turn, sitting.state.total, sitting.state.scores) == ("Tom", 0, (1, 0))
    sitting.echoes("one for the go")
    assert "Every card goes" in sitting.refuses("go")


@pytest.mark.parametrize(
    ("loser", "said"), [(60, "is double skunked"), (61, "is skunked"), (90, "is skunked"), (91, "")]
)
def test_skunks(loser, said):
    text = referee(f"Ann has {loser}; Tom has 121").text
    assert said in text if said else "skunk" not in text


def test_the_referee_counts_the_hands_that_it_heard_and_asks_for_the_crib():
    sitting = referee(PLAY)
    assert sitting.turn == "Tom" and asks(sitting.text, "Tom's crib")
    before = sitting.state.scores
    sitting.say("JS; QH QC; 3H")
    assert (sitting.state.scores[1] - before[1], sitting.dealer, sitting.turn) == (3, "Ann", "Ann")


def test_the_show_stops_when_the_first_hand_reaches_the_target():
    sitting = referee(f"Ann has 110; Tom has 119; {PLAY}")
    assert (sitting.winners, sitting.state.scores) == (["Ann"], (121, 120))


@pytest.mark.parametrize("outcome", ["Tom pegs 6", "Tom pegs 6; new round"])
def test_the_cribs_outcome_is_enough(outcome):
    sitting = referee(f"{PLAY}; {outcome}")
    assert (sitting.state.scores[1], sitting.dealer) == (referee(PLAY).state.scores[1] + 6, "Ann")


@pytest.mark.parametrize(("answers", "points"), [("no; no", 0), ("no; yes", 1), ("yes; no", 4), ("yes; yes", 6)])
def test_without_suits_it_asks_only_what_could_change_the_count(answers, points):
    sitting = referee("queen; 2; 7; 4; 7; 8; A; go; go; J; 9")
    before = sitting.state.scores[0]
    assert asks(sitting.text, "Ann's hand", "one suit")
    sitting.say(answers)
    assert sitting.state.scores[0] - before == points
    assert asks(sitting.text, "Tom's crib")


def test_a_card_already_seen_is_refused_with_an_offer_to_correct_the_earlier_one():
    sitting = referee("6S; 5H")
    assert "starter" in sitting.refuses("6S")
    assert "earlier" in sitting.refuses("5H")
    sitting.say("diamonds")
    assert sitting.pile == ["5D", "5H"]
    sitting.say("5; 5")
    assert "four fives" in sitting.refuses("5")


def test_called_totals_become_cards():
    sitting = referee("2S; seven; fifteen two")
    sitting.echoes("fifteen two")
    assert "I make it 22, not 23" in sitting.say("seven, twenty-three")
    assert "pegs 2, not 3" in sitting.say("seven, twenty-nine for three")
    assert mentions(sitting.say("thirty-one for two"), "two", "thirty-one", "two")


def test_it_asks_which_card_only_when_it_matters():
    sitting = referee("2S; king")
    assert asks(sitting.say("twenty"), "ten", "jack", "queen", "king")
    assert referee("2S; king; twenty for two").pile == referee("2S; king; twenty; king").pile == ["K", "K"]
    assert referee("2S; 9; eighteen and a pair is two").pile == ["9", "9"]
    assert "make it" not in referee("2S; 6; six for two").text
    assert referee("five; four; nine", calls="totals").pile == ["4", "5"]


@pytest.mark.parametrize(
    ("counting", "count", "gains"),
    [
        ("own", "twelve", (12, 0)),
        ("own", "fifteen two and a pair is four", (4, 0)),
        ("own", "nineteen", (0, 0)),
        ("muggins", "fifteen two, fifteen four", (4, 12)),
        ("muggins", "sixteen", (16, 0)),
    ],
)
def test_counting_ones_own_hand(counting, count, gains):
    sitting = referee(PLAY, counting=counting)
    before = sitting.state.scores
    sitting.refuses("twenty")
    sitting.say(count)
    assert tuple(new - old for new, old in zip(sitting.state.scores, before, strict=True)) == gains
    assert ("missed" in sitting.text) == (gains[0] < 16)


def test_partners_share_a_score_and_the_win():
    sitting = referee("Ann has 120; 2S; 7; 4; 4", "Ann,Tom,Sue,Al")
    assert (sitting.state.scores, sitting.winners) == ((121, 0, 121, 0), ["Ann", "Sue"])


def test_five_card_gives_three_for_last_and_plays_one_count():
    assert referee("Ann deals", cards=5).state.scores == (0, 3)
    sitting = referee("2S; KH; QD; 9C; go; go", cards=5)
    assert (sitting.match.rules.target, sitting.state.scores) == (61, (4, 0))
    assert asks(sitting.text, "Ann's hand", "one more")


@pytest.mark.parametrize(
    ("people", "held", "thrown"), [("Ann,Tom", 6, 2), ("Ann,Tom,Sue", 5, 1), ("Ann,Tom,Sue,Al", 5, 1)]
)
def test_the_crib_gets_four_cards_in_secret(people, held, thrown):
    sitting = Sitting("cribbage", people, dealt=True)
    for name in sitting.names:
        hand = sitting.hand(name).split()
        assert len(hand) == held
        sitting.refuses(f"{name}: discard {' '.join(hand[: thrown + 1])}")
        assert Card.from_code(hand[0]).words not in sitting.say(f"{name}: discard {' and '.join(hand[:thrown])}")
    assert len(sitting.hidden.aside) == 4


def test_a_computer_player_with_only_a_king_at_25_says_go():
    sitting = Sitting("cribbage", "Ann", dealt=True, bots=1)
    sitting.rig("5H AH", "KS", phase=Phase.PLAY, starter=Card.from_code("2C"), total=20, turn=0)
    assert "Rosie says go" in sitting.say("five")
    assert "a card that goes" in sitting.refuses("go")


def test_a_card_called_with_its_total_and_reasons_is_laid():
    sitting = Sitting("cribbage", "Ann,Tom")
    sitting.say("KS; seven; seven, fourteen and a pair is two")
    assert (sitting.state.total, sitting.state.scores) == (14, (0, 2))


def test_the_table_can_insist_on_a_go():
    sitting = Sitting("cribbage", "Ann,Tom")
    sitting.say("KS; seven")
    assert asks(sitting.refuses("go"), 7, "anyway")
    sitting.say("yes")
    assert (sitting.turn, sitting.state.total) == ("Ann", 7)


def test_the_crib_can_be_named_as_the_crib_and_counted_as_nineteen():
    sitting = Sitting("cribbage", "Ann,Tom", counting="own")
    sitting.say("KS; 2H; 2C; 4D; 4C; 6S; 6C; AH; 3D; zero; zero; the crib is 2D 4H 8C QD; I have nineteen")
    assert sitting.dealer == "Ann"
