import pytest

from accessible_cards.cards import Card
from tests.support.orca import Orca, why_no_orca
from tests.support.phones import table_with_phones


@pytest.mark.slow
@pytest.mark.real_time
def test_orca_reads_a_turn_and_keeps_its_place_when_another_moves():
    if reason := why_no_orca():
        pytest.skip(reason)
    with table_with_phones("play 99 --players Ann,Tom --seed 1") as table, Orca() as orca:
        assert table.last["turn"] == "Ann"
        orca.open(table.last["phones"])
        orca.finds_heading("Who are you")
        for name in ("Menu", "No speech", "No screen reader"):
            orca.display.press("shift+Tab")
            orca.hears(name)
        for name in ("No speech", "Menu", "Ann push button", "Tom push button"):
            orca.display.press("Tab")
            orca.hears(name)
        orca.display.press("Return")
        orca.hears("Welcome, Tom")
        orca.hears("You hold")
        for name in ("Menu", "The table", "What is happening", "Your hand"):
            orca.display.press("Tab")
            orca.hears(name)
        card = orca.hears(r"(\w+) of \w+(?= push button)")
        table.say(table.last["moves"][0])
        assert Card.from_code(table.last["hand"][0]).words == card[0]
        orca.hears("Ann lays a")
        orca.hears("Your turn")
        orca.display.press("Return")
        orca.hears(f"Tom lays an? {card[1]}")
        orca.hears("You draw")
        assert table.say("")["turn"] == "Ann"
        print(orca.speech)
