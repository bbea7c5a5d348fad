"""Patience."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby, takewhile

from accessible_cards.cards import Card
from accessible_cards.commands import Lay, Query, Topic
from accessible_cards.english import number_words
from accessible_cards.games.patience.bot import choose
from accessible_cards.games.patience.dealing import PatienceDealing
from accessible_cards.games.patience.host import PatienceHost
from accessible_cards.games.patience.rules import PatienceRules
from accessible_cards.games.patience.state import (
    AT_HOME,
    COLUMN_NAMES,
    SPACE,
    WASTE,
    Finish,
    From,
    GiveUp,
    PlayOn,
    Put,
    To,
    Turn,
)
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.slots import SLOTS, Slot
from accessible_cards.table.kit.game import LEVEL_RULE, Feat, Game, GameKey, Section, choice_rule
from accessible_cards.table.kit.rules import House

_COLUMN = "(?:column|col|pile) ?[1-7] "
_HOME = "(?:home|(?:the |its )?foundations?) "
_SPACE = "(?:the |an? )?(?:empty column|empty space|space|gap) "
_MOVE = "[move|put|play|lay|send|take]"
_TO = "(to|on|onto|on to|in|into)"
_COLUMNS_ALOUD = tuple(f"column {number_words(number + 1)}" for number in range(len(COLUMN_NAMES)))


def _place(text: str) -> Card | str:
    if text.startswith(("col", "pile")):
        return COLUMN_NAMES[int(text[-2]) - 1]
    for words, place in ((("home", "foundation"), AT_HOME), (("empty", "space", "gap"), SPACE), (("waste",), WASTE)):
        if any(word in text for word in words):
            return place
    card = SLOTS["card"].read(text)
    assert isinstance(card, Card)
    return card


_BLANKS = {
    "place": Slot(f"(?:{_COLUMN}|{_HOME}|{_SPACE}|{SLOTS['card'].pattern})", _place, ("home", "column", "empty")),
    "named": Slot(f"(?:{_COLUMN}|{_HOME})", _place),
    "source": Slot(f"(?:{_COLUMN}|(?:the )?waste )", _place, (WASTE,)),
}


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
    phrases=(
        Phrase(
            Put,
            f"{_MOVE} {{card}} [goes] {_TO} {{place}}",
            f"{_MOVE} {{card}} [goes] {{place:named}}",
            slots=_BLANKS,
        ),
        Phrase(lambda card: Put(card, AT_HOME), "(move|put|send) {card} up"),
        Phrase(Lay, "move {card}"),
        Phrase(
            From,
            f"{_MOVE} {{source}} {_TO} {{place}}",
            f"{_MOVE} {{source}} {{place:named}}",
            "(move|play) {source}",
            slots=_BLANKS,
        ),
        Phrase(
            Turn,
            "turn",
            "turn the stock",
            "(turn|flip) [over] [the|a|another|the next] [stock|waste|card|cards|one|three|pack] [over|again]",
            "(draw|deal) [a card|another|one|three]",
            "(next|another) card",
        ),
        Phrase(
            partial(Query, Topic.OPTIONS),
            "what can [I] move",
            "[are there] (any|useful|any useful|any more) moves",
            "(is there anything I can|can anything|can I) move [anything]",
        ),
        Phrase(Finish, "finish", "finish (it|it off|off|the game)"),
        Phrase(PlayOn, "play on"),
        Phrase(GiveUp, "give up", "(resign|concede|give in)"),
        Phrase(To, f"[{_TO}] {{place}}", slots=_BLANKS, common=(AT_HOME, *_COLUMNS_ALOUD), doubt=1),
    ),
    keys=(
        *(GameKey(name[-1], name) for name in COLUMN_NAMES),
        GameKey("8", "stock"),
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
