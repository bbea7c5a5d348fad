"""The page, in real Chromium at the size of a phone."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from accessible_cards.games import GAMES
from accessible_cards.storage.settings import Settings, change_settings
from accessible_cards.ui.window.large_print.look import THEMES
from tests.support.phones import AXE, cards_in, marked_for, table_with_phones
from tests.support.tables import QUICK, people_for

pytestmark = pytest.mark.slow

SHORT = {
    "cribbage": "target=61 --seed 3",
    "99": "lives=1 --seed 8",
    "snip-snap-snorum": "lives=1 --seed 8",
    "chase-the-ace": "lives=1 --seed 3",
    "blackberries": "target=10 --seed 1",
    "cheat": "cards=12 --seed 3",
    "hearts": "target=1 --seed 1",
    "whist": "target=1 --seed 1",
}


def quick_tap(phone, within, label):
    """Playwright's own click waits for the page to be still, which makes a whole game too slow."""
    phone.page.evaluate(
        """([within, label]) => [...document.querySelectorAll(`${within} button:not([aria-disabled])`)]
            .find((each) => each.checkVisibility() && each.textContent.includes(label)).click()""",
        [within, label],
    )


def tap_a_move(phone):
    """Gives once the table has taken it."""
    view = phone.view
    goes = [card["name"] for card in view["hand"] if card["goes"]]
    if marking := marked_for(view):
        for place in range(marking["slots"][0]["least"]):
            quick_tap(phone, "#hand", view["hand"][place]["name"])
        quick_tap(phone, "#actions", marking["label"])
    elif goes:
        quick_tap(phone, "#hand", goes[0])
    elif view["chance"] and view["step"] % 7 == 0:
        quick_tap(phone, "#actions", view["choices"][0].capitalize())
    elif any("Say king to turn it up" in line["text"] for line in view["lines"]):
        quick_tap(phone, "#actions", "King")
    else:
        quick_tap(
            phone, "#actions", (view["space"] if view["space"] in view["choices"] else view["choices"][0]).capitalize()
        )
    phone.until(lambda: phone.view["step"] > view["step"])


def saved_records(home):
    (save,) = (home / "saves").rglob("*.jsonl")
    return [json.loads(line)["record"] for line in save.read_text(encoding="utf-8").splitlines()[1:]]


def assert_no_secrets(messages, seat, records):
    """By the save alone: since the message before, each card was in this seat's hand, face up, or said to it.

    Some games name cards without suits, so no sentence that was for another seat may be there either.
    """
    state, zones, knowable = {}, {}, []
    for record in records:
        state, zones = state | record["state"], zones | record.get("hidden", {}).get("zones", {})
        audible = [text for text, audience in record["said"] if audience in (None, seat)]
        knowable.append(cards_in(json.dumps([state, zones[f"hand {seat}"], audible])))
    last, checked = 0, 0
    for message in messages:
        step = message.get("step", 0)
        sent = cards_in(json.dumps(message))
        assert sent <= set().union(*knowable[max(last - 1, 0) : step]), message
        said = [each for record in records[last:step] for each in record["said"]]
        own = {text for text, audience in said if audience in (None, seat)}
        assert not [text for text, _ in said if text not in own and text in str(message)], message
        last, checked = step or last, checked + len(sent)
    assert checked


@pytest.mark.parametrize("game", [game.id for game in GAMES if game.players[-1] > 1])
def test_three_phones_and_the_keyboard_finish_a_game_and_no_phone_is_sent_anothers_card(game, phone, cards_home):
    people, short = people_for(game, 4), SHORT.get(game) or "=".join(*list(QUICK[game].items())[:1])
    with table_with_phones(f"play {game} --players {people} --rule {short}") as table:
        phones = {name: phone(table.last["phones"], name) for name in people.split(",")[1:]}
        said = []
        while not table.say("")["winners"]:
            said += table.last["said"]
            if turn := phones.get(table.last["turn"]):
                turn.until(lambda turn=turn: turn.view["due"] and turn.view["step"] == len(saved_records(cards_home)))
                tap_a_move(turn)
            else:
                assert table.say(table.last["moves"][-1 if game == "cheat" else 0])["ok"], table.last
        assert {f"{name} has joined." for name in phones} <= set(said)
        for each in phones.values():
            expect(each.log).to_contain_text("Play again?")
    for seat, each in enumerate(phones.values(), 1):
        assert_no_secrets(each.messages, seat, saved_records(cards_home))


def hand_of(phone):
    return [card["name"] for card in phone.view["hand"]]


def test_names_wait_for_the_code_and_stay_text(phone):
    with table_with_phones("play 99 --players Ann,<b>Tom</b>") as table:
        address, _, code = table.last["phones"].partition("?code=")
        new = phone(address)
        box = new.page.get_by_role("textbox", name="code")
        box.fill("no")
        box.press("Enter")
        expect(new.log).to_contain_text("That is not the code.")
        assert "Ann" not in new.page.content() and not new.messages
        box.fill(code)
        new.press("Join", "<b>Tom</b>")
        expect(new.hand).to_have_count(3)
        expect(new.hand.first).to_have_accessible_name(re.compile(f"^{hand_of(new)[0]}"))
        expect(new.page.get_by_role("heading", level=1)).to_have_text("99: <b>Tom</b>")
        headings = new.page.get_by_role("heading", level=2).all_inner_texts()
        assert headings[:3] == ["What is happening", "Your hand", "What you can do"]
        assert new.page.locator("b").count() == 0


def test_the_focus_and_marks_stay_put_when_others_move(phone):
    with table_with_phones("play cribbage --players Ann,Tom --seed 1") as table:
        ann, tom = (phone(table.last["phones"], name) for name in ("Ann", "Tom"))
        ann.hand.nth(3).click()
        ann.page.evaluate("window.held = document.activeElement")
        tap_a_move(tom)
        expect(ann.log).to_contain_text("Tom discards")
        assert ann.page.evaluate("window.held === document.activeElement")
        expect(ann.hand.nth(3)).to_have_attribute("aria-pressed", "true")
        ann.hand.nth(0).click()
        ann.press("Discard the marked cards")
        expect(ann.hand).to_have_count(4)
        assert ann.focus == "Discard the marked cards"


def test_a_phone_returns_after_a_reload_and_after_a_restart_and_is_remembered_next_evening(phone):
    with table_with_phones("play 99 --players Ann,Tom --seed 1") as table:
        address = table.last["phones"].partition("?")[0]
        tom = phone(table.last["phones"], "Tom")
        tom.page.reload()
        expect(tom.log).to_contain_text("missed nothing")
        tom.page.goto("about:blank")
        tom.requests.clear()
        for _ in range(2):
            table.say(table.last["moves"][0] if table.last["moves"] else "")
    port = urlsplit(address).port
    with table_with_phones("resume", port):
        tom.page.goto(address)
        expect(tom.log).to_contain_text(re.compile("While you were away: Ann lays"))
    expect(tom.log).to_contain_text("cannot be reached")
    with table_with_phones("play blackberries --players Sue,Tom", port) as table:
        expect(tom.page.get_by_role("heading", level=1)).to_have_text("Blackberries: Tom")
        assert "Tom has joined." in table.say("")["said"]


def test_it_speaks_for_itself_with_a_swipe_for_the_next_card_and_a_double_tap_to_lay(phone):
    with table_with_phones("play 99 --players Ann --bots 1 --seed 1") as table:
        ann = phone(table.last["phones"])
        ann.press(re.compile("^No screen reader"), "Ann")
        expect(ann.hand).to_have_count(3)
        cards, step = hand_of(ann), ann.view["step"]
        ann.until(lambda: ann.page.evaluate("spoken.at(-1)") == f"On {cards[0]}.")
        touch = ann.context.new_cdp_session(ann.page)
        for across, down, words in (70, 0, cards[1]), (0, 70, "Can't go"), (0, -70, cards[0]):
            for place, kind in enumerate(("touchStart", "touchMove", "touchMove", "touchEnd")):
                finger = {"x": 100 + place * across, "y": 300 + place * down}
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger] * (place < 3)})
            ann.until(lambda words=words: ann.page.evaluate("spoken.at(-1)") == f"{words}.")
        ann.hand.nth(2).tap()
        ann.until(lambda: ann.focus == cards[2])
        assert ann.view["step"] == step
        # The page's clock is held, so that a busy machine cannot part the two taps.
        ann.page.clock.install(time=0)
        ann.page.clock.pause_at(60)
        for _ in range(2):
            ann.page.touchscreen.tap(200, 20)
        ann.until(lambda: ann.view["step"] > step)
        assert cards[2] not in hand_of(ann) and cards[0] in hand_of(ann)
        ann.until(lambda: ann.page.evaluate("spoken.some((text) => text.startsWith('You lay')) && sounds && buzzes"))


def test_the_windows_keys_play_a_turn_of_cheat_and_the_room_need_not_be_repeated(phone):
    with table_with_phones("play cheat --players Ann,Tom --rule cards=12 --seed 1") as table:
        first = table.last["turn"]
        layer, caller = (phone(table.last["phones"], name) for name in sorted(("Ann", "Tom"), key=first.__ne__))
        for _ in range(2):
            caller.press(re.compile("^Repeat what the room hears"))
        for key in ("n", "n"):
            layer.page.keyboard.press(key)
        assert layer.focus == hand_of(layer)[1]
        for key in ("m", "Enter", "Tab", "Enter", "8", "k"):
            layer.page.keyboard.press(key)
        expect(layer.log).to_contain_text(f"{first} claims eight kings.")
        expect(caller.log).to_contain_text("Cheat or pass?")
        expect(caller.log).not_to_contain_text("eight kings")
        caller.page.keyboard.press("x")
        expect(layer.log).to_contain_text(f"{first} was cheating.")


def test_with_real_cards_it_is_a_silent_keypad_and_shows_the_total(phone):
    with table_with_phones("referee 99 --players Ann,Tom") as table:
        tom = phone(table.last["phones"])
        tom.press(re.compile("^No screen reader"), "Tom", "King")
        expect(tom.page.locator("#headline")).to_have_text("10")
        assert table.say("five")["total"] == 15
        expect(tom.log).to_contain_text("15")
        assert not [text for text in tom.page.evaluate("spoken") if "15" in text]
    with table_with_phones("referee cribbage --players Ann,Tom") as table:
        tom.page.goto(table.last["phones"])
        tom.press("Five", "Hearts")
        expect(tom.log).to_contain_text("five of hearts", ignore_case=True)
    with table_with_phones("board --players Ann,Tom") as table:
        tom.page.goto(table.last["phones"])
        tom.press("Score for Ann", "2", "6", "Add")
        expect(tom.page.locator("#headline")).to_have_text("26 : 0")
        tom.type("Tom 4")
        expect(tom.page.locator("#headline")).to_have_text("26 : 4")


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: npm install, in .ci/page")
def test_every_screen_passes_axe_in_every_theme_and_reflows_at_320_pixels_with_400_per_cent_text(phone):
    def check(screen):
        page = ann.page
        page.evaluate(AXE.read_text(encoding="utf-8"))
        for name, theme in THEMES.items():
            page.evaluate("(name) => document.documentElement.dataset.theme = name", name)
            colours = page.evaluate(
                "(({backgroundColor, color}) => [backgroundColor, color])(getComputedStyle(document.documentElement))"
            )
            assert colours == [f"rgb{theme.ground}", f"rgb{theme.ink}"]
            found = page.evaluate("axe.run({rules: {'color-contrast-enhanced': {enabled: true}}})")["violations"]
            assert not found, (screen, name)
        page.evaluate("document.documentElement.style.fontSize = '400%'")
        spilling = "[...document.querySelectorAll('html, button, p')].some((e) => e.scrollWidth > e.clientWidth + 1)"
        assert not page.evaluate(spilling) and page.evaluate("document.documentElement.scrollWidth") <= 320, screen
        page.evaluate("document.documentElement.style.fontSize = ''")

    with table_with_phones("play cribbage --players Ann,Tom --seed 1") as table:
        ann = phone(table.last["phones"].partition("?")[0], width=320)
        ann.button("Join").wait_for()
        check("the code")
        ann.page.goto(table.last["phones"])
        ann.button("Ann").wait_for()
        check("the names")
        ann.press("Ann")
        ann.hand.first.click()
        check("marking")
    with table_with_phones("play blackberries --players Ann --seed 1") as table:
        ann.page.goto(table.last["phones"])
        ann.hand.filter(has_text="does not go").first.wait_for()
        check("laying")
    with table_with_phones("board --players Ann,Tom") as table:
        ann.page.goto(table.last["phones"])
        ann.press("Score for Ann", "2")
        check("the keypad")
    ann.page.locator("#trouble").wait_for()
    check("the table has gone")


def test_the_pages_own_voice_says_a_name_as_it_is_said_and_a_key_sorts_the_hand(phone):
    change_settings(Settings(), said_as=("Niamh said as Neev",))
    with table_with_phones("play cribbage --players Niamh,Tom --seed 1") as table:
        tom = phone(table.last["phones"], "Tom")
        tom.press("Speak for itself: off")
        tom.type("scores")
        tom.until(lambda: "Neev has 0" in tom.page.evaluate("spoken.join(' ')"))
        assert "Niamh has 0" in tom.log.inner_text()
        tom.hand.first.focus()
        tom.page.keyboard.press(";")
        tom.until(lambda: "By suit" in tom.heard)
        suits = [re.search(r" of (\w+)", name)[1] for name in tom.hand.all_text_contents()]
        assert suits == sorted(suits)
        assert not tom.faults
