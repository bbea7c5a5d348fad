"""Other families' rules: powers for any rank, the ready styles, and a referee that learns them."""

from random import Random

import pytest

from accessible_cards.cards import Rank
from accessible_cards.commands import SetRule
from accessible_cards.games import find_game
from accessible_cards.room.session import header_of, setup_of
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.setup import SetupError, arrange, house_rules
from accessible_cards.table.play.simulate import simulate
from tests.support.cards import from_codes
from tests.support.tables import NAMES, QUICK, Sitting, retold


def powers(**ranks):
    return {f"card-{rank.removeprefix('_')}": power for rank, power in ranks.items()}


def rules_of(sitting):
    return {name: value for name, value in sitting.table.setup.house.items() if "card-" in name and value != "usual"}


@pytest.mark.parametrize(
    ("power", "call", "total", "turn"),
    [
        ("plain", "queen", 40, "Tom"),
        ("stay", "queen", 30, "Tom"),
        ("reverse", "queen", 30, "Bob"),
        ("skip", "queen", 40, "Sue"),
        ("99", "queen", 99, "Tom"),
        ("minus-ten", "queen", 20, "Tom"),
        ("either-ten", "queen, minus", 20, "Tom"),
        ("either-ten", "queen, plus", 40, "Tom"),
        ("either-ten", "queen, twenty", 20, "Tom"),
        ("either-ten", "queen, minus ten", 20, "Tom"),
        ("either-ten", "queen;plus", 40, "Tom"),
        ("one-or-eleven", "queen, eleven", 41, "Tom"),
        ("one-or-eleven", "queen, one", 31, "Tom"),
        ("one-or-eleven", "queen;one", 31, "Tom"),
        ("one-or-eleven", "queen;forty-one", 41, "Tom"),
        ("one-or-eleven", "forty-one", 41, "Tom"),
    ],
)
def test_each_power_in_99(power, call, total, turn):
    table = Sitting("99", "Ann,Tom,Sue,Bob", **powers(Q=power))
    table.say(f"total is 30;{call}")
    assert (table.state.total, table.turn) == (total, turn)


def test_the_book_style_and_a_power_that_overrides_it():
    table = Sitting("99", style="book", **powers(_9="plain"))
    table.say("ace, eleven;three;nine;four;ten, minus")
    assert (table.state.total, table.turn) == (13, "Sue")
    table.say("king;ten")
    assert table.state.total == 89


def test_a_choice_that_could_be_read_both_ways_is_asked_about():
    table = Sitting("99", style="book")
    assert table.say("jack;ace, eleven").endswith("?") and table.state.total == 10
    table.say("ace as eleven")
    assert table.state.total == 21


def test_a_total_is_asked_about_only_if_the_turn_hangs_on_the_card():
    table = Sitting("99", **powers(J="skip"))
    assert "jack, a queen or a king?" in table.say("total is 30;forty")
    table.say("jack")
    assert table.turn == "Sue"


def test_dealt_choices_are_listed_and_asked_in_private():
    table = Sitting("99", dealt=True, style="book").rig("AS TS 5S", "2C 2D 2H", "6C 6D 6H", total=95)
    assert [move.split()[0] for move in table.moves] == ["ace", "ten"]
    table.rig("AS TS 5S", "2C 2D 2H", "6C 6D 6H", total=50)
    assert len(table.moves) == 5
    assert "eleven" not in table.say("ace") and "eleven" in table.private("Ann")
    table.say("eleven")
    assert table.state.total == 61


def test_catching_up_follows_the_powers():
    table = Sitting("99", "Ann,Tom,Sue,Bob", style="book")
    table.say("five;six;ace, eleven;the six was a three")
    assert (table.state.total, table.turn) == (19, "Ann")
    table.refuses("Tom: two")
    table.say("yes;thirty-two")
    assert table.pile[-2:] == ["A", "2"] and table.state.total == 32


@pytest.mark.parametrize(
    ("lines", "total", "turn"),
    [
        ("five;six;seven;the five was an ace;eleven", 24, "Ann"),
        ("five;six;seven;the five was an ace;one", 14, "Ann"),
        ("five;six;seven;the six was a ten;plus", 22, "Ann"),
        ("five;ace, eleven;no, ace as one", 6, "Sue"),
        ("five;ace, one;no, eleven", 16, "Sue"),
        ("jack;five;ten, plus;no, minus", 5, "Ann"),
        ("five;queen;jacks are minus ten;yes;six;the queen was a jack", 6, "Ann"),
    ],
)
def test_a_choice_or_a_power_is_put_right(lines, total, turn):
    table = Sitting("99", style="book")
    table.say(lines)
    assert (table.state.total, table.turn) == (total, turn)


def test_a_card_is_corrected_to_a_wild_one_and_back():
    table = Sitting("crazy-eights")
    assert "Tom name?" in table.say("5H;6H;9H;the six of hearts was the eight of clubs")
    table.say("hearts")
    assert (table.pile, table.turn) == (["5H", "8C", "9H"], "Ann")
    table.say("the eight of clubs was the two of hearts")
    assert (table.pile, table.turn) == (["5H", "2H", "9H"], "Ann")


def test_a_round_is_not_scored_under_two_rules():
    table = Sitting("blackberries")
    table.say("five of hearts;Ann is out;Tom holds 8")
    assert "old rules" in table.refuses("we play crazy eights")


def test_the_powers_in_force_are_told():
    table = Sitting("99", **powers(K="plain"))
    assert "A king adds 10" in table.text
    assert "aces are one or eleven" in (told := table.say("we play by the book").lower()) and "kings" not in told
    assert table.say("which cards are special").lower() in told
    assert "misses a turn" in table.say("do threes skip")
    assert "cannot play that rule" in table.refuses("kings are wild")


def test_switch():
    table = Sitting("switch", "Ann,Tom,Sue,Bob")
    assert table.text.startswith("Switch")
    assert "Tom misses" in table.say("eight of hearts") and table.turn == "Sue"
    table.say("king of hearts;ace of hearts, clubs")
    assert (table.turn, table.state.counts) == ("Ann", (7, 6, 6, 7))
    table.refuses("seven of spades")
    table.say("two of clubs;pick up")
    assert (table.turn, table.state.counts[3]) == ("Sue", 9)
    table.say("clockwise")
    assert table.turn == "Ann"


@pytest.mark.parametrize(
    ("game", "rules", "points"),
    [("blackberries", {}, 98), ("crazy-eights", {}, 63), ("switch", {}, 49), ("blackberries", powers(A="plain"), 49)],
)
def test_each_styles_points(game, rules, points):
    assert Sitting(game, **rules).match.rules.pack.sum_of(from_codes("AH 2C 8D KS")) == points


def test_another_turn_leaves_time_to_call_last_card():
    table = Sitting("blackberries", "Ann,Tom", dealt=True, **powers(J="again")).rig("JH 5H", "2C 3C 4C")
    table.say("jack of hearts")
    assert table.turn == "Ann" and "last card" in table.moves
    table.say("last card;five of hearts")
    assert table.state.scores == (0, 32)


def test_a_debt_is_answered_only_by_a_card_that_goes():
    table = Sitting("blackberries", **powers(_3="pick-up-two"))
    table.say("two of hearts")
    table.refuses("three of clubs")
    table.say("three of hearts")
    assert table.state.owed == 4


@pytest.mark.parametrize(
    ("sequence", "taken"), [("any", list(Rank)), ("up", [Rank.ACE]), ("neighbour", [Rank.ACE, Rank.QUEEN, Rank.KING])]
)
def test_sequences_in_cheat(sequence, taken):
    def takes(rank):
        table = Sitting("cheat", sequence=sequence)
        table.say("two kings")
        return table.hear(f"two {rank.plural}").ok

    assert list(filter(takes, Rank)) == taken


def test_any_rank_starts_a_pile_or_follows_a_missed_claim():
    table = Sitting("cheat", sequence="up")
    table.say("two kings;Tom: cheat;lie;two fives")
    table.refuses("Ann: two nines")
    table.say("yes")
    assert table.state.claim.rank is Rank.NINE
    table.refuses("two nines")


@pytest.mark.parametrize("sequence", ["up", "neighbour"])
def test_hard_beats_easy_in_sequence(sequence):
    rules = {"sequence": sequence, "packs": "1"}
    assert list(simulate(find_game("cheat"), [Level.HARD, Level.EASY], 8, 1, rules)).count((0,)) > 4


def test_one_pack():
    for table in (Sitting("cheat", dealt=True, packs=1), said := Sitting("cheat", dealt=True)):
        table.say("one pack")
        assert len({card for hand in table.hidden.hands for card in hand}) == sum(table.state.counts) == 52
    said.say("undo")
    assert sum(said.state.counts) == 104
    assert "one to four" in Sitting("cheat", packs=1).refuses("five kings")
    with pytest.raises(SetupError, match="52"):
        Sitting("cheat", packs=1, cards=60)


@pytest.mark.parametrize(
    ("game", "line", "rule"),
    [
        ("99", "Kings are 99", {"card-k": "99"}),
        ("99", "in our house a king makes ninety-nine", {"card-k": "99"}),
        ("99", "nines are worth nine", {"card-9": "plain"}),
        ("99", "jacks are minus ten", {"card-j": "minus-ten"}),
        ("99", "tens are plus or minus ten", {"card-10": "either-ten"}),
        ("99", "a king is ninety-nine", {"card-k": "99"}),
        ("99", "jacks and queens skip", {"card-j": "skip", "card-q": "skip"}),
        ("99", "queens count as zero", {"card-q": "stay"}),
        ("blackberries", "we play eights are wild", {"card-8": "wild"}),
        ("blackberries", "jacks miss a turn", {"card-j": "skip"}),
        ("blackberries", "aces change direction", {"card-a": "reverse"}),
        ("blackberries", "threes make you pick up two", {"card-3": "pick-up-two"}),
    ],
)
@pytest.mark.parametrize("dealt", [False, True])
def test_a_rule_is_said_before_the_first_card(game, line, rule, dealt):
    table = Sitting(game, "Ann" if dealt else None, dealt=dealt, bots=2 * dealt)
    assert "House rule" in table.say(line)
    assert rules_of(table) == rule
    table.say("we play the usual rules")
    assert not rules_of(table)
    table.echoes("we play the usual rules")


@pytest.mark.parametrize("game", ["99", "blackberries"])
def test_every_powers_standard_line_gives_it(game):
    game = find_game(game)
    for rule in (each for each in game.house_rules if each.rank):
        for value in rule.choices[1:]:
            reading = game.talk().grammar.readings(rule.line(value))[0]
            assert reading.command == SetRule(rule.name, value, rule.line(value))


def test_a_rule_is_saved_undone_and_kept_for_the_next_game():
    table = Sitting("blackberries")
    table.say("jacks skip;new round")
    assert table.replayed().setup.house["card-j"] == table.match.next_setup().house["card-j"] == "skip"
    table.say("undo;undo;jack of clubs")
    assert table.turn == "Tom" and not rules_of(table)


def test_once_play_has_begun_a_dealt_game_refuses_and_a_referee_asks():
    dealt = Sitting("99", dealt=True)
    dealt.say(dealt.moves[0])
    assert "begun" in dealt.refuses("kings are ninety-nine")
    real = Sitting("99")
    assert real.say("five;king;kings are ninety-nine").endswith("?") and not rules_of(real)
    real.say("yes")
    assert (real.state.total, real.turn) == (99, "Sue")


def test_someone_who_has_seen_their_hand_needs_anothers_yes():
    table = Sitting("blackberries", dealt=True, trusted=False)
    assert table.say("Ann: eights are wild").endswith("yes or no?") and not rules_of(table)
    table.say("Tom: yes")
    assert rules_of(table) == {"card-8": "wild"}


@pytest.mark.parametrize(
    ("game", "lines", "rule", "total", "turn"),
    [
        ("99", "five;king, ninety-nine;king, ninety-nine", {"card-k": "99"}, 99, "Sue"),
        ("99", "five;king, ninety-nine;ninety-nine", {"card-k": "99"}, 99, "Sue"),
        ("99", "five;king, ninety-nine;no, king, ninety-nine", {"card-k": "99"}, 99, "Sue"),
        ("99", "five;king, ninety-nine;total is 99", {"card-k": "99"}, 99, "Sue"),
        ("99", "king, ninety-nine;five;king, ninety-nine", {"card-k": "99"}, 99, "Ann"),
        ("99", "five;king;total is 99;total is 99", {"card-k": "99"}, 99, "Sue"),
        ("99", "seven;nine, sixteen;five, twenty-one", {"card-9": "plain"}, 21, "Ann"),
        ("99", "seven;nine, sixteen;twenty-one", {"card-9": "plain"}, 21, "Ann"),
        ("blackberries", "eight of hearts;spades;spades", {"card-8": "wild"}, None, "Tom"),
        ("blackberries", "three of hearts;pick up two;pick up two", {"card-3": "pick-up-two"}, None, "Sue"),
        ("99", "king;total is 99;ten;ten;king;total is 99", {"card-k": "99"}, 99, "Tom"),
        ("99", "total is 95;king, ninety-nine;king, ninety-nine", {"card-k": "99"}, 99, "Tom"),
        ("99", "eight;king makes eight;six;king, fourteen", {"card-k": "stay"}, 14, "Tom"),
        ("99", "total is 50;jack, minus;jack, minus", {"card-j": "minus-ten"}, 40, "Tom"),
        ("99", "total is 50;ace, eleven;ace, eleven", {"card-a": "one-or-eleven"}, 61, "Tom"),
        ("99", "jack;Sue's turn;five;jack;Sue's turn", {"card-j": "skip"}, 25, "Sue"),
        ("99", "jack;Sue: five;no;Sue: five", {"card-j": "skip"}, 15, "Ann"),
        ("99", "jack;Sue: five;no;yes;jack;Sue: six", {"card-j": "skip"}, 31, "Ann"),
        ("blackberries", "jack of clubs;Ann's turn;jack of hearts;Ann's turn", {"card-j": "again"}, None, "Ann"),
        ("blackberries", "five of hearts;8 of clubs, spades;8 of clubs, spades", {"card-8": "wild"}, None, "Sue"),
    ],
)
def test_the_referee_learns(game, lines, rule, total, turn):
    table = Sitting(game)
    *earlier, last = lines.split(";")
    for line in earlier:
        table.hear(line)
        assert "your rule" not in table.text
    table.hear(last)
    assert "your rule" in table.text and not rules_of(table)
    table.say("yes")
    assert (rules_of(table), table.state.total, table.turn) == (rule, total, turn)
    assert table.replayed().setup.house == table.table.setup.house


def test_a_rule_that_was_denied_is_not_asked_about_again():
    table = Sitting("99")
    table.say("five;king, ninety-nine;king, ninety-nine;no")
    assert "your rule" not in table.say("king, ninety-nine") + table.say("total is 99")
    assert not rules_of(table)


def test_a_missed_call_is_not_taken_for_a_power():
    table = Sitting("99")
    for total in (21, 42):
        table.say("jack")
        table.hear("Sue: five")
        assert "your rule" not in table.text
        table.say(f"yes;{total}")


@pytest.mark.parametrize(
    ("game", "rules", "reason"),
    [
        ("99", {f"card-{rank.word}": "stay" for rank in Rank}, "every card would go"),
        ("99", {f"card-{rank.word}": "99" for rank in Rank if rank > 1}, "stay on 99"),
        ("99", {f"card-{rank.word}": "minus-ten" for rank in Rank if rank > 4}, "too few cards add"),
        ("blackberries", {f"card-{rank.word}": "pick-up-two" for rank in Rank}, "nobody would go out"),
    ],
)
def test_powers_that_would_never_end_a_round_are_refused(game, rules, reason):
    with pytest.raises(SetupError, match=reason):
        Sitting(game, **rules)


def test_the_last_straw_is_refused_at_the_table():
    table = Sitting("blackberries")
    table.say("threes are pick up two;fours are pick up two;fives are pick up two")
    assert "four ranks" in table.refuses("sixes are pick up two")


@pytest.mark.parametrize("style", ["family", "book"])
def test_the_ready_styles_suit_every_table(style):
    for players in find_game("99").players:
        assert arrange(find_game("99"), (), [Level.EASY] * players, dealt=True, rules={"style": style})


def test_rules_are_read_as_typed_and_a_style_is_saved_under_its_name():
    house = house_rules(find_game("99"), {"Card-K": "ninety-nine", "card-ten": "Either Ten", "CARD_2": "minus-10"})
    assert (house["card-k"], house["card-10"], house["card-2"]) == ("99", "either-ten", "minus-ten")
    setup = arrange(find_game("Crazy Eights"), NAMES[:2], dealt=True)
    assert setup_of(header_of(setup)) == setup and setup.house["style"] == "crazy-eights"


def any_powers(game, players, random):
    rules = find_game(game).house_rules
    while True:
        chosen = random.sample([each for each in rules if each.rank], random.randint(1, len(Rank)))
        house = {each.name: random.choice(each.choices) for each in (*chosen, find_game(game).house_rule("style"))}
        if not find_game(game).objection(house_rules(find_game(game), house), players):
            return house


@pytest.mark.parametrize("game", ["99", "blackberries"])
@pytest.mark.parametrize("seed", range(6))
def test_any_powers_play_to_the_end_and_the_referee_agrees(game, seed):
    random, players = Random(seed), 2 + seed % 4
    house = QUICK[game] | any_powers(game, players, random)
    dealt = Sitting(game, NAMES[:players], dealt=True, seed=seed, **house).play_out(random)
    real = Sitting(game, dealt.names, **house)
    real.say(f"{dealt.names[dealt.match.timeline.steps[0].position.state.dealer]} deals")
    for lines, state in retold(dealt):
        for line in lines:
            real.say(line)
        assert (real.state.scores, real.state.total) == (state.scores, state.total)
    assert real.winners == dealt.winners != []
