"""What the page promises, in WebKit, which is Safari's engine, and in Chromium."""

import sys

import pytest

from tests.support.browsers import in_chromium, in_webkit
from tests.support.phones import OUT_OF_VIEW, PATIENCE, cards_in, table_with_phones
from tests.support.program import JsonGame
from tests.support.rig import wait_until

pytestmark = pytest.mark.slow
PLACES = """() => [...document.querySelectorAll("#pad button")].map((each) => each.getBoundingClientRect())
    .map(({ x, y }) => [x, y])"""


@pytest.fixture(scope="module", params=[in_chromium, in_webkit], ids=["chromium", "webkit"])
def engine(request):
    with request.param() as running:
        yield running


@pytest.fixture
def ann(engine):
    engine.fresh(390, 844)
    return engine


def first_card(screen):
    return screen.js("() => document.querySelector('#hand button').dataset.words")


def test_a_double_tap_takes_one_seat_and_lays_one_card_and_the_news_is_announced_once(ann):
    with table_with_phones("play 99 --players Ann --bots 1 --seed 1") as table:
        ann.sit(table.last["phones"], "Ann")
        ann.tap_again()
        for laid in (1, 2):
            ann.tap(first_card(ann))
            assert wait_until(lambda laid=laid: ann.text("#log").count("You lay") == laid, PATIENCE)
            ann.tap_again()
            ann.shows("You lay", "#voices")
            assert ann.text("#voices").count("You lay") == 1
            assert " ".join(table.say("")["said"]).count("You lay") == 1
        live = "() => [...document.querySelectorAll('[aria-live=polite]')].map((each) => each.attributes.length)"
        assert ann.js(live) == [1, 1]


def test_the_keypad_keeps_its_place_under_a_question_and_a_double_tap_names_no_suit(ann):
    with table_with_phones("referee blackberries --players Ann,Tom") as table:
        ann.sit(table.last["phones"], "Ann")
        places = ann.js(PLACES)
        ann.tap("Queen")
        ann.tap_again()
        ann.shows("Queen of?", "#status")
        ann.tap("Clubs")
        ann.shows("ueen of clubs", "#log")
        ann.tap("Menu", "Another game", "Scoreboard", "Start")
        ann.shows("yes or no?", "#status")
        assert ann.js(PLACES) == places


def test_with_thirty_cards_the_news_a_refusal_and_the_calls_are_in_view_together(ann):
    with table_with_phones("play cheat --players Ann,Tom,Sue --rule cards=90 --seed 1") as table:
        name = next(each for each in ("Ann", "Tom") if each != table.last["turn"])
        ann.sit(table.last["phones"], name)
        table.say(table.last["moves"][0])
        ann.shows("claims", "#news")
        ann.tap("Menu", "Ask a question", "Redo")
        assert wait_until(lambda: ann.text("#news .refusal"), PATIENCE)
        assert ann.js("() => [document.querySelectorAll('#hand button').length, scrollY]") == [30, 0]
        assert not ann.js(OUT_OF_VIEW, "#news p:nth-last-child(-n + 2), #status, #hand button, #doing button")
        ann.tap("Cheat")
        ann.shows("calls cheat", "#news")


def test_at_400_per_cent_the_size_button_stays_put_and_the_answer_to_a_tap_comes_into_view(engine):
    engine.fresh(320, 568)
    with table_with_phones("play blackberries --players Ann --seed 1") as table:
        engine.sit(table.last["phones"], "Ann")
        engine.tap("Menu", "Settings", "Larger text")
        point = engine.point
        for _ in range(4):
            engine.tap_again()
        engine.shows("400%", "#panel-note")
        engine.tap("Larger text")
        assert engine.point == point
        engine.tap("Back", "Back", engine.js("() => document.querySelector('#hand .stuck').dataset.words"))
        engine.shows("does not go", "#brought")
        assert not engine.js(OUT_OF_VIEW, "#brought")
        under_the_finger = "([x, y]) => document.elementsFromPoint(x, y).some((each) => each.matches('.stuck'))"
        assert engine.js(under_the_finger, list(engine.point))
        for tool, words in ("Hint", "Lay"), ("Undo", "nothing to undo"), ("Hint", "Lay"):
            engine.tap(tool)
            engine.shows(words, "#brought")
            engine.js("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert not engine.js(OUT_OF_VIEW, "#brought")


def test_a_phone_is_the_same_by_either_address_and_a_hand_leaves_with_its_seat(ann):
    with table_with_phones("play cribbage --players Ann,Tom --seed 1") as table:
        ann.sit(table.last["phones"], "Ann")
        hand = cards_in(ann.text("#hand"))
        ann.open(table.last["phones"].partition("?")[0].replace("127.0.0.1", "localhost"))
        ann.shows("Cribbage: Ann", "#title")
        assert cards_in(ann.text("#hand")) == hand and ann.js("() => location.hostname") == "localhost"
        ann.tap("Hint", "Menu", "Whose phone", "Give up this seat", "Yes")
        ann.shows("no seat now", "#log")
        assert not cards_in(ann.js("() => document.body.outerHTML"))


def test_a_phone_that_joined_by_the_number_is_known_by_the_name_when_the_number_has_gone(ann):
    named = "from accessible_cards.ui.phone.address import Invitation as I; I.at.__defaults__ = ('localhost',)"
    command = sys.executable, "-c", f"{named}; from accessible_cards.cli import main; main()"
    with JsonGame("play 99 --players Ann,Tom --phones 127.0.0.1:0", command) as table:
        ann.sit(table.last["phones"], "Ann")
    with JsonGame("resume --phones 127.0.0.1:0") as table:
        ann.open(table.last["phones"].partition("?")[0].replace("127.0.0.1", "localhost"))
        ann.shows("99: Ann", "#title")
        # Had it needed to call at the number, it would have come back from there.
        assert ann.js("() => document.referrer") == ""


def test_the_next_game_is_chosen_on_the_phone(ann):
    with table_with_phones("play 99 --players Ann,Tom --seed 1") as table:
        ann.sit(table.last["phones"], "Ann")
        ann.tap("Menu", "Another game", "Scoreboard", "Start")
        ann.shows("Tom, yes or no?", "#status")
        assert table.say("yes")["game"] == "board"
        ann.tap("Score for Tom")
        ann.tap_again()
        ann.tap("7")
        ann.tap_again()
        ann.tap("Add")
        ann.shows("Tom has 77", "#news")
