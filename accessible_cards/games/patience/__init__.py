"""Patience."""

from collections.abc import Iterable
from itertools import groupby, takewhile

from accessible_cards.games.patience.bot import choose
from accessible_cards.games.patience.dealing import PatienceDealing
from accessible_cards.games.patience.host import PatienceHost
from accessible_cards.games.patience.phrases import PHRASES
from accessible_cards.games.patience.rules import PatienceRules
from accessible_cards.games.patience.state import COLUMN_NAMES, WASTE
from accessible_cards.table.kit.game import LEVEL_RULE, Feat, Game, GameKey, Section, choice_rule
from accessible_cards.table.kit.rules import House


def _explain(house: House) -> list[Section]:
    turned = "one card" if house["turn"] == "1" else "three cards"
    return [
        Section("The aim", "Send every card home. Each suit is built there from its ace up to its king."),
        Section(
            "The columns",
            "There are seven columns, of one to seven cards, with only the top one face up. "
            "A card goes on the next higher of the other colour: a red five on a black six.",
        ),
        Section(
            "The stock",
            f"The other 24 cards are turned onto the waste, {turned} at a time, and the top one may be played. "
            "When the stock is empty the waste is turned over, as often as you like.",
        ),
        Section(
            "Moving",
            "Any face-up card in a column may move, and takes those on it along. "
            "A face-down card turns up when it is uncovered. Only a king goes to an empty column. "
            "A card may come back from home.",
        ),
        Section(
            "The end",
            "When every column card is face up and the rest is certain, I offer to finish. "
            "You can ask, can I still win, at any time, or give up.",
        ),
    ]


def _streak(won: Iterable[int]) -> int:
    return sum(takewhile(bool, reversed(list(won))))


def _longest_streak(won: Iterable[int]) -> int:
    return max((sum(run) for _, run in groupby(won)), default=0)


GAME = Game(
    id="patience",
    title="Patience",
    other_names=("klondike", "solitaire"),
    players=range(1, 2),
    usual_players=1,
    real_cards=False,
    house_rules=(
        choice_rule(
            "turn",
            "how many cards of the stock are turned at a time",
            {"1": "The stock turns one card at a time.", "3": "The stock turns three cards at a time."},
        ),
        choice_rule(
            "deals",
            "whether every deal can be won",
            {"winnable": "Every deal can be won.", "any": "Some deals cannot be won."},
        ),
        choice_rule(
            LEVEL_RULE,
            "how hard a winnable deal is",
            {
                "normal": "A deal may be easy or hard.",
                "easy": "The first useful move is always good enough.",
                "hard": "Always making the first useful move will not win.",
            },
            applies=lambda house: house["deals"] == "winnable",
        ),
    ),
    phrases=PHRASES,
    keys=(
        *(GameKey(name[-1], name) for name in COLUMN_NAMES),
        GameKey("8", WASTE),
        GameKey("9", "what's home"),
        GameKey("0", "tops"),
        GameKey("w", "can I still win"),
        GameKey("f", "finish"),
        GameKey("delete", "give up"),
    ),
    feats=(
        Feat("came out", _streak, "{} in a row now".format),
        Feat("came out", _longest_streak, "best streak {}".format),
    ),
    rules=PatienceRules,
    host=PatienceHost,
    dealing=PatienceDealing,
    explain=_explain,
    choose=choose,
)
