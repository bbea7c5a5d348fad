"""Keys, phones and seats moved at random: nothing goes wrong, and no hand turns up where it should not."""

from random import Random

import pytest

from accessible_cards.room.places import Place
from accessible_cards.ui.phone.link import Gone
from tests.support.phones import StandInPage, some_move
from tests.support.tables import EVERY_WAY, QUICK, mixed_table, people_for

LINES = ("undo", "redo", "yes", "no", "my hand", "repeat", "history", "hint", "pass", "cheat", "next", "jack seven", "")
KEYS = ("h", "h", "enter", "enter", "z", "m", "n", "space", "u", "y", "r", "comma", "i", "t", "f1")


@pytest.mark.parametrize(("game", "dealt"), EVERY_WAY)
def test_a_muddled_evening(game, dealt, evening, seed=1):
    people, bots = mixed_table(game, 3, 1) if dealt else (people_for(game), 0)
    random, names = Random(seed), people.replace("Sue", "Jack").split(",")
    window = evening(open_hands=seed % 2 == 0).with_phones(game, ",".join(names), dealt=dealt, bots=bots, **QUICK[game])
    pages, room = window.join(*names), window.game.room
    for _ in range(150):
        seat, roll = random.randrange(len(names)), random.random()
        page, name, before, away = pages[seat], names[seat], len(window.speaker.said), room.places.away
        seated = page.view["type"] == "table"
        if roll < 0.05:
            page.seating.take(Gone(page))
        elif roll < 0.15:
            pages[seat] = StandInPage(page.seating, page.phone, name)
        elif roll < 0.2:
            window.speak(random.choice((f"{name} plays at the keyboard", f"the computer plays for {name}")))
        elif roll < 0.3:
            window.app.respond(lambda name=name: window.game.line(f"{name} {random.choice(LINES)}", spoken=False))
        elif roll < 0.5:
            window.press(random.choice(KEYS))
        elif seated and roll < 0.65:
            page.say(random.choice(LINES))
        elif seated and (page.view["due"] or not dealt):
            page.say(some_move(page.view) if dealt else random.choice(("five of clubs", "king", "two fours", "stick")))
        window.wait(0)
        if window.game not in window.app.screens:
            break
        window.app.back_to(window.game)
        if dealt and len(away) == len(room.places.away) == len(names):
            assert not [each.text for each in window.speaker.said[before:] if each.private]
        assert window.game.hand_over.view.seat not in room.places.away or not dealt
        for seat in room.places.at(Place.PHONE):
            held = [card["code"] for card in pages[seat].view["hand"]][: len(room.view(seat).hand)]
            assert held == [card.code for card in room.view(seat).hand]
    assert not [page for page in pages if "went wrong" in page.heard]
