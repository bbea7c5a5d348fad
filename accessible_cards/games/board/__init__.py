"""A talking scoreboard for any game."""

import re
from functools import partial

from accessible_cards.commands import AddPoints
from accessible_cards.games.board.host import BoardHost
from accessible_cards.games.board.referee import BoardReferee, GameOver, NotPartners, Partners, Rescore
from accessible_cards.games.board.rules import BoardRules
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.slots import Slot
from accessible_cards.table.kit.game import Game, HouseRule, Section, choice_rule, lives_each
from accessible_cards.table.kit.rules import MOST_LIVES, House

_TIMES = {"double": 2, "treble": 3, "triple": 3}
_TERM = r"(?:(?:double|treble|triple) )?\d{1,6} "


def _sum(text: str) -> int | None:
    """Terms added up, or else a count as it is said at a peg board, whose last figure is the score."""
    if (
        re.fullmatch(r"(?:15 1?[02468] )+(?:.* )?\d+ |15 1?[02468] ", text)
        and "plus" not in text
        and " and " not in text.rpartition(" is ")[2]
    ):
        return int(text.split()[-1])
    if found := re.fullmatch(r"(minus |- )?([1-9]) ([1-9]\d|(?:oh|0) \d) ", text):
        # "One forty", as at darts.
        return (-1 if found[1] else 1) * (100 * int(found[2]) + int(found[3].split()[-1]))
    if not re.fullmatch(
        rf"(?:minus |- )?{_TERM}(?:(?:and|plus|minus|-) {_TERM}|(?=double|treble|triple){_TERM})*", text
    ):
        return None
    terms = re.findall(r"(minus |- )?(double|treble|triple)? ?(\d+) ", text)
    return sum((-1 if minus else 1) * _TIMES.get(times, 1) * int(number) for minus, times, number in terms)


_SUM = Slot(r"(?>(?:\d{1,6}|double|treble|triple|and|plus|minus|-|a|oh|pair|run|is) )*?\d{1,6} ", _sum, ("double 4",))


def _partners(seats: tuple[int, ...]) -> Partners | None:
    return Partners(seats) if len(set(seats)) > 1 else None


def _explain(house: House) -> list[Section]:
    return [
        Section(
            "Scoring", "Say a name and the points, or that someone loses a life. I read back the score and the lead."
        ),
        Section("Mistakes", "Say undo, or give the right score: the name, has, and the number."),
        Section(
            "Rounds", "A round is one score from each player. Say: read round 3. Or mend one: Tom had 12 in round 3."
        ),
        Section("Winning", f"{_how_to_win(house)} Say game over, and whoever leads wins.".strip()),
    ]


def _how_to_win(house: House) -> str:
    if house["lives"] != "0":
        return "The last player in wins."
    if house["start"] != "0":
        return "The first down to exactly 0 wins. A score that would go below 0 counts for nothing."
    if house["wins"] == "lowest":
        ending = "" if house["target"] == "0" else f", after the round in which someone reaches {house['target']}"
        return f"The lowest score wins{ending}. Whoever sits a round out scores as the worst who played it."
    return "" if house["target"] == "0" else f"The first to reach {house['target']} wins."


def _objection(house: House, players: int) -> str | None:
    if house["start"] != "0" and (house["target"], house["lives"]) != ("0", "0"):
        return "A count down ends at 0, so give a start with no target and no lives."
    if house["lives"] == "0":
        return None
    if house["wins"] == "lowest":
        return "With lives the last player in wins, so leave out wins=lowest."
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
            in_words=lambda target: f"The game is to {target}." if int(target) else "",
        ),
        HouseRule(
            "lives",
            "how many lives each player has, or 0 to keep points",
            "0",
            numbers=range(MOST_LIVES + 1),
            in_words=lives_each,
        ),
        choice_rule(
            "wins",
            "whether the highest or the lowest score wins",
            {"highest": "The highest score wins.", "lowest": "The lowest score wins, at the end of a round."},
            applies=lambda house: house["lives"] == house["start"] == "0",
        ),
        HouseRule(
            "start",
            "the score to count down from, or 0 to count up",
            "0",
            numbers=range(100_001),
            in_words=lambda start: f"Scores count down from {start}, and exactly 0 wins." if int(start) else "",
        ),
    ),
    presets={
        "Cribbage": {"target": "121"},
        "Hearts": {"target": "100", "wins": "lowest"},
        "Rummy": {"target": "100"},
        "Scrabble": {},
        "Dominoes": {"target": "100"},
        "Darts": {"start": "501"},
    },
    phrases=(
        Phrase(AddPoints, "{seat} {points:signed} [point|points]", "{points:signed} [point|points] (to|for) {seat}"),
        Phrase(AddPoints, "{seat} (fifteen|thirty-one) for {points:number}"),
        Phrase(partial(AddPoints, points=2), "{seat} thirty-one two"),
        Phrase(AddPoints, "{seat} [pegs|scores] {points:sum}", slots={"sum": _SUM}, doubt=1),
        Phrase(_partners, "{seats:seats_with_and} are (partners|a team|a pair|together|playing together)"),
        Phrase(lambda seat, other: _partners((seat, other)), "{seat} (partners|is partnering|is with) {other:seat}"),
        Phrase(
            lambda seats: NotPartners(seats) if seats[1:] else None, "{seats:seats_with_and} (are not|aren't) partners"
        ),
        Phrase(AddPoints, "(we|you|I) (missed|forgot) {seat}'s {points:number} [point|points]"),
        Phrase(GameOver, "[the] game [is|s] over", "[the] game's over"),
        Phrase(
            Rescore,
            "{seat} (had|scored|got|pegged) {points:signed} in round {number}",
            "[in] round {number} {seat} [had|scored|got] {points:signed}",
            "change {seat}'s [score in] round {number} [score] to {points:signed}",
        ),
    ),
    rules=BoardRules,
    host=BoardHost,
    referee=BoardReferee,
    explain=_explain,
    objection=_objection,
)
