"""A talking scoreboard for any game."""

from accessible_cards.commands import AddPoints
from accessible_cards.games.board.host import BoardHost
from accessible_cards.games.board.referee import BoardReferee
from accessible_cards.games.board.rules import BoardRules
from accessible_cards.language.grammar import Phrase
from accessible_cards.table.game import Game, HouseRule, Section, lives_each
from accessible_cards.table.rules import MOST_LIVES, House


def _explain(house: House) -> list[Section]:
    return [
        Section(
            "Scoring", "Say a name and the points, or that someone loses a life. I read back the score and the lead."
        ),
        Section("Mistakes", "Say undo, or give the right score: the name, has, and the number."),
        Section("Winning", "With a target, the first to reach it wins. With lives, the last player in wins."),
    ]


def _objection(house: House, players: int) -> str | None:
    if house["lives"] == "0":
        return None
    if house["target"] != "0":
        return "The board keeps either points or lives, so give a target or lives but not both."
    return "Lives need two or more players, so add another name." if players < 2 else None


GAME = Game(
    id="board",
    title="The board",
    players=range(1, 21),
    usual_players=2,
    house_rules=(
        HouseRule(
            "target",
            "the score that wins, or 0 for none",
            "0",
            numbers=range(100_001),
            in_words=lambda target: f"The first to {target} wins." if int(target) else "",
        ),
        HouseRule(
            "lives",
            "how many lives each player has, or 0 to keep points",
            "0",
            numbers=range(MOST_LIVES + 1),
            in_words=lives_each,
        ),
    ),
    phrases=(
        Phrase(AddPoints, "{seat} {points:signed} [point|points]", "{points:number} [point|points] (to|for) {seat}"),
        Phrase(AddPoints, "{seat} (fifteen|thirty-one) [for] {points:number}"),
    ),
    rules=BoardRules,
    host=BoardHost,
    referee=BoardReferee,
    explain=_explain,
    objection=_objection,
)
