"""Patience: its rules, what a named card does, what is said, and the players and the solver."""

from dataclasses import replace
from random import Random

import pytest

from accessible_cards import CardTable
from accessible_cards.cards import PACK, Rank, Suit, without
from accessible_cards.games import find_game
from accessible_cards.games.patience.dealing import laid_bare
from accessible_cards.games.patience.layout import HOME, SUITS, TALON, Shift, card_of
from accessible_cards.games.patience.rules import goes_on
from accessible_cards.games.patience.solver import can_win, last_chance
from accessible_cards.games.patience.state import Column, Turn
from accessible_cards.room.plan import Plan
from accessible_cards.room.records import results_of
from accessible_cards.room.session import Session
from accessible_cards.table.kit.position import Position, Step
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.simulate import simulate
from tests.games.test_transcripts import Transcribed
from tests.support.cards import from_codes
from tests.support.facts import mentions
from tests.support.player import Player, keys_in_patience
from tests.support.secrets import scrambled
from tests.support.tables import Sitting


def laid_out(*columns, waste="", stock="", home="", **rules):
    """A column is "face down / face up". Cards that are not mentioned lie under the last column's."""
    sitting = Sitting("patience", dealt=True, deals="any", **rules)
    parts = [[from_codes(codes) for codes in f"/{each}".split("/")[-2:]] for each in (*columns, *[""] * 7)[:7]]
    built = {card.suit: card.rank.value for card in from_codes(home)}
    at_home = [card for card in PACK if card.rank <= built.get(card.suit, 0)]
    waste, stock = from_codes(waste), from_codes(stock)
    rest = without(PACK, [*at_home, *waste, *stock, *(card for part in parts for cards in part for card in cards)])
    parts[len(columns) - 1][0] = rest + parts[len(columns) - 1][0]
    state = replace(
        sitting.state,
        columns=tuple(Column(len(down), up) for down, up in parts),
        home=tuple(built.get(suit, 0) for suit in SUITS),
        scores=(len(at_home),),
        waste=waste,
        unseen=len(stock),
    )
    under = {f"under column {number}": down for number, (down, _) in enumerate(parts, 1)}
    seen = without(PACK, [*stock, *(card for cards in under.values() for card in cards)])
    sitting.match.timeline.steps[:] = [Step(Position(state, sitting.hidden.put(pack=stock, pile=seen, **under)))]
    return sitting


def column(sitting, number):
    return " ".join(card.code for card in sitting.state.columns[number - 1].cards)


def test_json_has_every_zone_and_giving_up_ends_with_no_winner():
    table = CardTable("solitaire", seed=1)
    zones = table.opening["zones"]
    assert set(zones) == {"stock", "waste", *(f"column {n}" for n in range(1, 8)), *(suit.word for suit in Suit)}
    assert [(len(zones[f"column {n}"]), zones[f"column {n}"].count("?")) for n in range(1, 8)] == [
        (n, n - 1) for n in range(1, 8)
    ]
    assert (zones["stock"], zones["waste"], zones["hearts"]) == (["?"] * 24, [], [])
    reply = table.say("give up")
    assert (reply["game"], reply["turn"], reply["winners"], reply["moves"]) == ("patience", None, [], [])


@pytest.mark.parametrize("at_a_time", [1, 3])
def test_the_stock_comes_round_in_the_same_order_and_stays_face_down(at_a_time):
    table = CardTable("patience", seed=2, rules={"turn": str(at_a_time)})
    passes = [[table.say("turn")["zones"] for _ in range(24 // at_a_time + 1)] for _ in range(2)]
    assert passes[0] == passes[1]
    assert [len(zones["waste"]) for zones in passes[0]] == [*range(at_a_time, 25, at_a_time), 0]
    assert passes[0][-1]["stock"] == ["?"] * 24


@pytest.mark.parametrize(
    "line",
    [
        *("5H", "five of hearts", "five", "5h to column 2", "5H to 6S", "put the five on the six", "5H to 2"),
        *("move the five of hearts onto the six of spades", "column one to column two", "5H COLUMN TWO"),
        *("red five", "red five on the black six", "first column to the second column", "5H to a column"),
    ],
)
def test_a_card_in_the_middle_of_a_run_takes_those_on_it(line):
    sitting = laid_out("6C 5H 4S", "6S", "KD")
    assert mentions(sitting.say(line), "five of hearts", "six of spades", "six of clubs")
    assert (column(sitting, 1), column(sitting, 2)) == ("6C", "6S 5H 4S")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("5H to 6D", "takes a black five"),
        ("5H to column 5", "Only a king"),
        ("5H", "It needs a black six"),
        ("4S home", "Spades need the ace"),
        ("4S", "on the five of hearts. It has nowhere else"),
        ("9C", "1 from the top"),
        ("7D", "has not turned up"),
        ("QS", "has not turned up"),
        ("6D to 7S", "has not turned up"),
        ("4S to column 1", "already"),
        ("6D to 5H", "under the four of spades"),
        ("jack", "No jack"),
        ("column 8", "1 to 7"),
        ("finish", "face up"),
    ],
)
def test_a_refusal_gives_its_reason_and_tells_of_no_hidden_card(line, reason):
    assert reason in laid_out("7D/5H 4S", "6D", "KD", waste="9C 8C", stock="QS").refuses(line)


def test_a_move_says_what_it_turned_up_and_a_card_can_come_back_from_home():
    sitting = laid_out("JD/3H", "4S", "KD", home="2H")
    assert mentions(sitting.say("3H home"), "home", "jack of diamonds")
    assert sitting.state.scores == (3,)
    assert sitting.say("3H").endswith("?")
    sitting.say("yes")
    assert (column(sitting, 2), sitting.state.scores) == ("4S 3H", (2,))


@pytest.mark.parametrize(("answer", "left"), [("home", "6S"), ("yes", "6S"), ("6S", "6S 5H"), ("column 2", "6S 5H")])
def test_it_asks_where_a_card_that_may_be_needed_should_go(answer, left):
    sitting = laid_out("KD", "6S", "QD", waste="5H", home="4H")
    before = sitting.match.position
    assert sitting.say("5H").endswith("?") and sitting.match.position == before
    sitting.say(answer)
    assert (column(sitting, 2), sitting.state.waste) == (left, ())


def test_it_does_not_ask_where_the_choice_cannot_matter():
    assert laid_out("6S", "6C", "QD", waste="5H").hear("5H").moved
    assert laid_out("QD", waste="KH").hear("KH").moved
    spare = laid_out("6S", "QD", waste="5H", home="4H 4C 4S 4D")
    spare.say("5H")
    assert spare.state.scores == (17,)


@pytest.mark.parametrize("answer", ["five of diamonds", "diamonds", "the diamond"])
def test_a_rank_that_two_cards_could_answer_to_is_asked_about(answer):
    sitting = laid_out("9D/5H", "9C/5D", "6S", "QD")
    assert sitting.say("five").endswith("?")
    sitting.say(answer)
    assert column(sitting, 3) == "6S 5D"


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("can I move the five of hearts?", "can go on the six of spades"),
        ("where does the five go", "can go on the six of spades"),
        ("can I play the nine of clubs", "nowhere to go"),
        ("what goes on the six of spades", "a red five"),
        ("what's under the five of hearts", "1 face down"),
        ("what's next for hearts", "two of hearts has not turned up"),
        ("where are the queens", "queen of diamonds is in column 3"),
        ("any spaces", "column 4"),
        ("third column", "queen of diamonds"),
        ("read the table", "Column 7: empty"),
        ("1 to 2", "Column 1 to column 2?"),
    ],
)
def test_a_question_is_answered_and_moves_nothing(line, answer):
    sitting = laid_out("9D/5H", "6S", "QD", waste="9C", home="AH")
    sitting.echoes(line)
    assert answer in sitting.text


@pytest.mark.parametrize("line", ["play it", "put it on the six", "move that to column two"])
def test_it_is_the_card_just_turned(line):
    sitting = laid_out("9D/5D", "6S", "QD", stock="5H")
    sitting.say(f"next; {line}")
    assert column(sitting, 2) == "6S 5H"


def test_undo_says_what_is_back_and_no_reply_is_silent():
    sitting = laid_out("9D/5H", "6S", "QD")
    assert "Column 1: 1 face down, five of hearts." in sitting.say("5H; undo")
    assert sitting.say("hang on; carry on") and nearly_out().say("QS home; no")


def test_a_hint_that_has_no_time_to_find_a_plan_still_makes_a_useful_move(monkeypatch):
    monkeypatch.setattr("accessible_cards.games.patience.bot.shortest_plans", lambda layout, most: ([], False))
    sitting = laid_out("5H", "6S", "KD")
    assert sitting.match.choosing(0, Level.HARD)().move in sitting.state.useful


def test_it_says_when_the_stock_can_bring_nothing_new_and_when_nothing_can_win():
    assert "nothing new" not in laid_out("9D/6S", "QD", stock="5H 8C").say("turn; turn; turn")
    said = laid_out("9D/6S", "7H", "QD", stock="2H 9C").say("turn; turn; turn")
    assert "nothing new" in said and "six of spades can move" in said
    stuck = laid_out("9D/6S", "QD", stock="2H 9C")
    assert mentions(stuck.say("turn; turn; turn"), "nothing new", "give up")
    assert stuck.moves[0] == "give up"
    # Three at a time, the five never comes to the top.
    assert "nothing new" in laid_out("9D/6S", "QD", stock="5H 8C 2D", turn=3).say("turn; turn")


def nearly_out(**rules):
    return laid_out("KS/QS", "KH", stock="KC KD QC QD", home="JC JD QH JS", **rules)


def test_it_offers_once_to_finish():
    sitting = nearly_out()
    assert sitting.say("QS home").endswith("finish?")
    assert "?" not in sitting.say("no") + sitting.say("turn")
    sitting.say("finish")
    assert (sitting.winners, sitting.state.scores) == (["Ann"], (52,))
    sitting.say("undo; undo; undo; yes")
    assert sitting.winners == ["Ann"]


def test_three_at_a_time_it_offers_only_once_the_rest_is_certain():
    sitting = nearly_out(turn=3)
    assert "?" not in sitting.say("QS home")
    assert sitting.say("turn; turn").endswith("finish?")


def lost_by_plain_play():
    for seed in range(20):
        sitting = Sitting("patience", dealt=True, seed=seed, turn=3, level="hard")
        while not sitting.state.stuck and (sitting.state.useful or not sitting.state.layout.stock_is_spent):
            sitting.match.make((*sitting.state.useful, Turn())[0], 0, by=0)
        if "No," in sitting.say("can I still win"):
            return sitting
    raise AssertionError


def test_can_i_still_win_offers_to_go_back_to_where_you_could():
    sitting = lost_by_plain_play()
    lost = sitting.match.position
    assert sitting.text.endswith("?")
    sitting.say("no")
    assert sitting.match.position == lost
    sitting.say("give up; can I still win; yes")
    assert sitting.say("can I still win").startswith("Yes")
    sitting.say("redo; undo")
    assert sitting.match.position == lost


def test_a_deal_can_be_started_again():
    sitting = Sitting("patience", dealt=True, seed=1)
    start = sitting.match.position
    assert sitting.say("turn; AC; restart").endswith("?")
    sitting.say("yes")
    assert sitting.match.position == start and "five of hearts" in sitting.private("Ann")


def test_each_level_is_simulated_alone_on_the_same_deals():
    game, rules = find_game("patience"), {"turn": "3"}
    alone = [bool(won) for won in simulate(game, [Level.EASY], 4, 3, rules)]
    assert list(simulate(game, [Level.EASY] * 2, 4, 3, rules)) == [(0, 1) * won for won in alone]
    assert set(alone) == {True, False}


def test_it_says_so_when_it_is_unsure(monkeypatch):
    monkeypatch.setattr("accessible_cards.games.patience.host.can_win", lambda layout: can_win(layout, effort=4))
    assert "not sure" in Sitting("patience", dealt=True).say("can I still win")


def every_move(layout):
    """With none of the solver's short cuts."""
    loose = [(card, source) for source, run in enumerate(layout.up) for card in run]
    loose += [(card, TALON) for card in layout.waste_top]
    loose += [(4 * rank + suit, HOME) for suit, rank in enumerate(layout.home) if rank]
    yield layout.turn()
    for number, source in loose:
        card = card_of(number)
        for target, run in enumerate(layout.up):
            if goes_on(card, card_of(run[-1])) if run else card.rank is Rank.KING:
                yield layout.after(Shift(number, source, target))
        if layout.goes_home(number) and (source == TALON or layout.up[source][-1] == number):
            yield layout.after(Shift(number, source, HOME))


def won_by_trying_everything(start, most):
    seen, waiting = set(), [start]
    while waiting and len(seen) < most:
        if (layout := waiting.pop()).is_certain:
            return True
        if layout not in seen:
            seen.add(layout)
            waiting += every_move(layout)
    return None if waiting else False


def turning_points(seed, turn):
    """Where a plainly played game was lost, and where it ended."""
    position = Sitting("patience", dealt=True, seed=seed, turn=turn, deals="any").match.position
    layouts = [laid_bare(position.state, position.hidden)]
    while (useful := (last := layouts[-1]).useful()) or not last.stock_is_spent:
        layouts.append(last.after(useful[0]) if useful else last.turn())
    first_doubtful = -(last_chance(layouts) or len(layouts))
    return [] if last.is_certain else [each for each in (layouts[first_doubtful], last) if can_win(each, 500) is False]


@pytest.mark.slow
def test_what_the_solver_calls_lost_cannot_be_won_by_any_moves():
    lost = [layout for seed in range(10) for layout in turning_points(seed, 1 + seed % 2 * 2)]
    verdicts = [won_by_trying_everything(layout, 1000) for layout in lost]
    assert True not in verdicts and verdicts.count(False) >= 3


@pytest.mark.parametrize("turn", ["1", "3"])
@pytest.mark.parametrize("level", Level)
def test_a_deal_can_be_won_and_is_as_hard_as_its_level(level, turn):
    match = Session.start(
        Plan(find_game("patience"), True, level=level, rules={"turn": turn}).setup(5), saved=False
    ).table.match
    assert can_win(laid_bare(match.position.state, match.position.hidden))
    while not match.over:
        match.make(match.choosing(0, Level.EASY)().move, 0)
    assert level is Level.NORMAL or bool(match.position.state.winners) == (level is Level.EASY)


@pytest.mark.parametrize("turn", [1, 3])
def test_no_hint_changes_when_the_face_down_cards_do(turn):
    sitting, changed = Sitting("patience", dealt=True, seed=4, turn=turn), 0
    for step in range(50):
        position = sitting.match.position
        other = scrambled(position, 0, Random(step))
        changed += other.hidden.places != position.hidden.places
        assert sitting.match.view(0, other) == sitting.match.view(0, position)
        sitting.match.make(sitting.match.choosing(0, Level.HARD)().move, 0)
    assert changed == 50


def win_or_give_up(evening, win):
    while (view := evening.room.view(0)).moves:
        data = evening.say(view.moves[0].words() if win else "give up")
    return data


def test_results_keep_wins_and_streaks_and_a_match_can_be_lost(evening):
    evening.start("patience", "Ann", 3, dealt=True, level="easy")
    ends = []
    for win in (True, True, False, False, True):
        ends.append(win_or_give_up(evening, win))
        evening.say("play again")
    assert [each["match"]["winners"] for each in ends] == [[], ["Ann"], [], [], []]
    assert "It is lost" in " ".join(ends[3]["said"]) and ends[4]["match"]["won"] == {"Ann": 1}
    assert results_of("Ann")[1] == "Patience: played 5, won 3, 1 in a row now, best streak 2."


def at_the_keys(*columns, **more):
    player = Player().start("patience")
    player.game.room._table.match.timeline.steps[:] = laid_out(*columns, **more).match.timeline.steps
    player.game.room._table.match.timeline.step += 1
    return player


def test_z_steps_through_the_useful_moves_and_enter_makes_the_one_named():
    player = at_the_keys("KD", "6S", "QD", waste="5H", home="4H")
    heard = [player.press("z") for _ in range(3)]
    assert heard == ["Five of hearts to six of spades.", "Five of hearts home.", heard[0]]
    assert player.press("z enter").startswith("Five of hearts home.")


def test_enter_on_a_card_asks_by_a_menu_that_can_be_left():
    player = at_the_keys("KD", "6S", "QD", waste="5H", stock="9C", home="4H")
    assert player.press("enter").startswith("Home, or on the six of spades?")
    assert player.pick("Six").startswith("Five of hearts on the six")
    assert player.press("u enter escape space").startswith("Nine of clubs.")


def test_enter_does_what_a_hint_said_and_moves_no_card_that_was_not_named():
    player = at_the_keys("2D/6S", "7H", "9C/9H", "QD", waste="8S", stock="3C 4C")
    for keys in ("7 enter", "9 enter", "0 enter"):
        assert player.press(keys).startswith("Six of spades to seven of hearts. Eight of spades to")
    assert player.press("8 enter").startswith("Eight of spades on")
    assert player.press("u 8 i enter").startswith("Six of spades on")
    assert player.press("i enter") == "Three of clubs."
    before = player.state
    assert player.press("enter").startswith("No useful move") and player.state == before


def test_a_digit_reads_a_column_and_goes_to_it():
    player = at_the_keys("9D 9C/5H 4S", "2D/6S", "7H", "QD")
    assert player.press("pad_1") == "Column 1: 2 face down, five of hearts, four of spades."
    assert player.press("2 enter").startswith("Six of spades on the seven of hearts.")
    assert player.press("7") == "Column 7: empty."
    scene = player.app.scene().body
    assert [pile.heading for pile in scene.piles] == ["Stock", *"1234567", "Home"]
    assert [each.card.code for pile in scene.piles for each in pile.cards if each.index == scene.focus] == ["5H"]


@pytest.mark.parametrize("turn", [1, 3])
def test_a_game_is_won_by_ear_in_under_1500_words(turn):
    player = Player(detail="brief").start("patience", level="easy", turn=turn)
    while keys := keys_in_patience(player.heard):
        player.press(keys)
    assert player.state.winners
    assert sum(len(each.text.split()) for each in player.speaker.said) < 1500


def test_by_voice_a_card_is_named_and_giving_up_is_confirmed():
    player = Player().start("patience")
    assert player.speak("ace of clubs").startswith("Ace of clubs home.")
    assert player.speak("column three").startswith("Column 3")
    assert player.speak("give up").endswith("?") and not player.view.over
    player.speak("yes")
    assert player.view.over


def test_a_spoken_ten_moves_no_card_unasked_since_it_may_have_been_turn():
    assert laid_out("9D/TH", "QD", stock="5H").say("ten", spoken=True) == "Five of hearts. That was the last."
    sitting = laid_out("9D/TH", "JS", "QD", stock="5H")
    assert sitting.say("ten", spoken=True).endswith("?")
    assert sitting.say("no").startswith("Five of hearts.") and column(sitting, 2) == "JS"


def test_a_game_sounds_as_stored():
    game = Transcribed("patience", dealt=True, seed=1, level="easy")
    game.say("column three; what can I play; hint")
    while not game.match.over:
        game.say("yes" if game.state.offering else game.moves[0])
    game.compare("patience-dealt")
