"""The players' page for each game agrees with the code."""

import pytest

from accessible_cards.games import BOARD, GAMES
from tests.support.tables import ROOT


def row_of(rule):
    name = "card-RANK" if rule.rank else rule.name
    others = ", ".join(f"`{value}`" for value in rule.choices[1:]) or f"{rule.numbers[0]} to {rule.numbers[-1]}"
    return (f"`{name}`", f"`{rule.default}`", others)


@pytest.mark.parametrize("game", [*GAMES, BOARD], ids=lambda game: game.id)
def test_a_page_gives_the_games_table_sizes_and_house_rules(game):
    page = (ROOT / "docs" / "games" / f"{game.id}.md").read_text(encoding="utf-8")
    rows = [
        tuple(cell.strip() for cell in line.split("|")[1:4]) for line in page.splitlines() if line.startswith("| `")
    ]
    assert rows == list(dict.fromkeys(map(row_of, game.house_rules)))
    assert page.startswith(f"# {game.title}\n")
    assert game.table_sizes in page
