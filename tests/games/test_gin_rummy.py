import pytest

from tests.support.facts import asks, mentions
from tests.support.melds import rigged
from tests.support.player import Player, keys_in_answer_to
from tests.support.tables import Sitting

FOUR_LEFT = "AS 2S 3S 7H 7D 7C 9C TC JC 4D"
NO_MELDS = "KH QD 9H 8D 6C 5H 4C 2H 2D AC"


def gin(ann=FOUR_LEFT, tom=NO_MELDS, **how):
    return rigged("gin-rummy", ann, tom, **{"up": "KS", "stock": "KD", "begun": True} | how)


def referee(**rules):
    return Sitting("gin-rummy", "Ann,Tom", **rules)


def test_the_first_card_is_offered_to_each_before_anyone_draws():
    table = gin(begun=False)
    for name in ("Ann", "Tom"):
        assert (table.turn, table.moves) == (name, ["pass", "take"])
        table.refuses("draw")
        table.say("pass")
    assert (table.turn, table.moves) == ("Ann", ["draw"])
    table.refuses("take")
    table.say("draw; discard KD")
    assert (table.turn, table.moves, table.pile) == ("Tom", ["draw", "take"], ["KS", "KD"])


def test_a_card_just_taken_stays_even_for_a_knock():
    table = gin()
    table.say("take")
    assert "just taken" in table.refuses("discard KS")
    assert "just taken" in table.refuses("knock KS")
    table.say("knock")
    assert table.state.scores == (57 - 10, 0)


@pytest.mark.parametrize(
    ("tom", "scores"),
    [
        (NO_MELDS, (53, 0)),
        ("4S 5S 6S 7S 8C QC KC 2H 2D AC", (1, 0)),
        ("4S 5S 5H 5D 8C QC KC 2H 7S AC", (0, 26)),
        ("KH QH JH TH 9H 8H 2C 2D 2H 4H", (0, 25)),
        ("KH QH JH TH 9H 8H 2C 2D 2H 5H", (1, 0)),
    ],
    ids=["plain", "chains", "its own set comes first", "level", "one more"],
)
def test_a_knock_is_scored_after_the_best_laying_off(tom, scores):
    table = gin(tom=tom)
    table.say("draw; knock KD")
    assert (table.state.scores, table.dealer) == (scores, "Ann")


@pytest.mark.parametrize("line", ["knock", "gin", "knock 4D", "4D", "four", "I'm knocking", "four of diamonds and gin"])
def test_gin_allows_no_laying_off(line):
    table = gin(tom="5S 6S 7S 8C KC 2H 2D 2C 3H AC", stock="4S")
    table.say(f"draw; {line}")
    assert table.state.scores == (22 + 25, 0)
    assert table.match.rules.feats(table.state, 0) == {"gins": 1, "undercuts": 0}


def test_a_knock_needs_ten_or_less_and_is_never_forced():
    table = gin("AS 2S 3S 7H 7D 7C 9C 5D 4D 2C", stock="AD")
    table.say("draw")
    assert mentions(table.refuses("knock"), 12)
    table = gin()
    table.say("draw")
    assert mentions(table.refuses("gin"), 4)
    table.say("discard KD")
    assert (table.turn, table.state.scores) == ("Tom", (0, 0))


@pytest.mark.parametrize(("line", "scores"), [("discard KD", (0, 0)), ("knock KD", (53, 0))])
def test_the_hand_ends_with_two_in_the_stock(line, scores):
    table = gin(left=3)
    assert "last draw" in table.say("draw")
    table.say(line)
    assert (table.state.scores, table.state.round) == (scores, 2)


def test_the_hand_is_read_as_melds_and_what_is_left_over():
    table = gin()
    table.say("my melds")
    assert mentions(table.private("Ann"), "spades", "clubs") and "four" not in table.private("Ann")
    table.say("what's left over")
    assert mentions(table.private("Ann"), 4, "four of diamonds")
    assert [each.place for each in table.view.table.cards][:2] == ["", "in a run"]


@pytest.mark.parametrize(("hand", "answer"), [(FOUR_LEFT, "Yes"), (NO_MELDS, "Not now")])
def test_asking_whether_one_can_knock_is_no_knock(hand, answer):
    table = gin(hand, NO_MELDS if hand is FOUR_LEFT else FOUR_LEFT)
    table.say("draw")
    table.echoes("can I knock?")
    assert table.private("Ann").startswith(answer)


@pytest.mark.parametrize(("line", "card"), [("yes", "KS"), ("the king", "KS"), ("no", "KD"), ("pick up; no", "KD")])
def test_the_face_up_card_is_a_question_that_can_be_answered(line, card):
    table = gin()
    table.say(line)
    assert table.hand("Ann").endswith(card)


def test_the_last_scoring_and_the_latest_card_can_be_heard_again():
    table = gin()
    table.say("draw; my hand; what did I draw")
    assert mentions(table.private("Ann"), "king of diamonds")
    assert mentions(table.say("what did Ann draw"), "stock") and "king" not in table.text
    table.say("knock; pass")
    assert mentions(table.say("how did you get that"), "Ann", "four of diamonds", "Tom", "57 less 4")


def test_whether_someone_can_knock_is_their_secret():
    said = [gin(hand, tom).say("draw") for hand, tom in ((FOUR_LEFT, NO_MELDS), (NO_MELDS, FOUR_LEFT))]
    assert said[0] == said[1]


def test_a_rank_alone_is_asked_about_only_where_it_could_be_two_cards():
    table = gin(NO_MELDS, FOUR_LEFT)
    table.say("draw; king")
    assert asks(table.private("Ann")) and table.turn == "Ann"
    table.say("hearts")
    assert table.pile[-1] == "KH"
    table = gin(stock="9D")
    table.say("draw; discard the nine")
    assert table.pile[-1] == "9D"


def test_the_keys_draw_discard_and_knock():
    player = Player().start("gin-rummy", seed=3)
    player.press("space space")
    card = player.heard.rpartition("On the ")[2].rstrip(".")
    assert f"You discard the {card}." in player.press("enter")
    while "You can knock" not in player.heard:
        player.press(keys_in_answer_to(player.heard))
    assert "You knock" in player.press("x") and player.view.paused
    assert "You hold 10 cards" in player.press("space")


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        ("Ann knocks with four; Tom holds 21", (17, 0)),
        ("Ann knocks with four; Tom has 21", (17, 0)),
        ("Ann knocks with four; 21; no, 12", (8, 0)),
        ("Ann knocks with four; Tom has 21; no, Tom has 12", (8, 0)),
        ("Ann knocks with four; no, Tom; 21", (0, 17)),
        ("Ann knocks with four; no, five; 21", (16, 0)),
        ("Ann knocks with four; four", (0, 25)),
        ("Ann knocks with four; Tom holds nothing", (0, 29)),
        ("Ann knocks with four; Ann scores 17", (17, 0)),
        ("Tom: knock; ten; Ann holds king of spades", (25, 0)),
        ("knocks with 3; Tom; KS QD 2H", (0, 19)),
        ("Ann gin; Tom holds 5H 6H 7H KS", (35, 0)),
        ("gin; Tom; KS; five of hearts; that's all", (0, 40)),
        ("Ann gin; Tom holds four five six; yes", (40, 0)),
        (f"Ann knocks with {FOUR_LEFT}; Tom holds 4S 5S 6S 7S 8C QC KC 2H 2D AC", (1, 0)),
        ("nobody knocked", (0, 0)),
        ("Ann knocks with four; Tom holds a run of three and a king", (6, 0)),
        ("Ann knocks with four; Tom holds a run of three, four, five of hearts, a set of nines and a king", (6, 0)),
        ("Ann knocks with four; Tom has a pair of kings and a three", (19, 0)),
        ("Ann knocks with four; Tom lays off 5; Tom lays off the five of hearts; Tom has 12 after laying off", (8, 0)),
        ("Ann knocks with four; Tom holds ace to four of spades and a king", (6, 0)),
        ("Ann knocks with a pair of twos; five six seven of hearts and a king", (6, 0)),
        ("Ann knocks with an ace; yes; Tom's got 12 deadwood", (11, 0)),
        ("Ann knocks with four; Tom scores 27", (0, 27)),
        ("Ann is out; zero; twos of diamonds and hearts, nine of hearts", (38, 0)),
    ],
)
def test_the_referee_scores_a_hand_and_passes_the_deal(lines, scores):
    table = referee()
    table.say(lines)
    assert (table.state.scores, table.dealer, table.state.to_tally) == (scores, "Ann", ())


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("scores", "Ann knocks with eleven"),
        ("scores", "Tom holds 21"),
        ("Ann gin", "Ann holds 21"),
        ("Ann gin", "Tom knocks with 3"),
        ("Ann gin", "Tom holds 99"),
        ("Ann gin", "Ann scores 12"),
        ("Ann gin", "Tom holds a wild card and a king"),
        ("Ann knocks with four", "Tom scores 12"),
        ("Ann gin", "Tom holds -4"),
        ("Ann gin", "Tom holds KS KS"),
        ("Ann gin", f"Tom holds {NO_MELDS} KS"),
        ("Ann gin", "new round"),
        (f"Ann knocks with {FOUR_LEFT}", "Tom holds 4D KS"),
    ],
)
def test_the_referee_refuses_what_cannot_be(before, line):
    table = referee()
    table.say(before)
    table.refuses(line)


def test_a_spoken_list_of_cards_may_pause_for_breath():
    table = referee()
    table.say("Ann gin; king of spades, five of hearts; two of clubs, two of hearts", spoken=True)
    assert table.state.scores == (0, 0)
    table.say("that's all")
    assert table.state.scores == (44, 0)


def test_a_card_of_a_spoken_hand_can_be_changed_afterwards():
    table = referee()
    table.say("Ann gin; king of spades, five of hearts; two of clubs, two of hearts; that's all", spoken=True)
    table.say("the king was a nine")
    assert table.state.scores == (43, 0)


def test_the_referee_counts_a_hand_without_scoring_it_and_lets_the_turns_go_by():
    table = referee()
    assert mentions(table.say(f"count {FOUR_LEFT}"), 4)
    for line in ("draw", "take", "discard 5H", "five of hearts"):
        table.echoes(line)


def test_it_is_refereed_by_keys():
    player = Player().referee("gin-rummy", "Ann,Tom", target=40)
    player.press("4 enter")
    player.pick("Tom")
    player.press("2 1 enter 0 enter")
    player.pick("Tom")
    player.press("enter")
    player.pick("Name the cards")
    assert "Tom wins" in player.press("k s 5 h space")
    assert player.state.scores == (0, 57)


def test_a_sample_of_hands_goes_as_in_open_spiel():
    pytest.importorskip("pyspiel")
    from tests.support.gin_in_step import check

    endings, _ = check(20, seed=2)
    assert set(endings) == {"knock", "gin", "undercut", "no knock"}


def test_it_is_refereed_and_played_by_voice():
    player = Player().referee("gin-rummy", "Ann,Tom")
    player.speak("Ann knocks with four.", "Tom holds twenty-one.", "Tom, gin!")
    player.speak("Five, six, seven of hearts and a pair of kings.", "That's all.")
    assert player.state.scores == (17, 45)
    player = Player().start("gin-rummy", seed=3)
    player.speak("Take it.", "What's left over?", "Throw the king of spades.")
    assert "You discard the king of spades" in player.heard
