"""How Patience's moves are said. A card may go by its colour, and a column by its number or its order."""

from functools import partial

from accessible_cards.cards import Card
from accessible_cards.commands import Asks, Control, Lay, NameSuit, Query, Request, Topic
from accessible_cards.english import number_words
from accessible_cards.games.patience.state import (
    ANY_COLUMN,
    AT_HOME,
    COLUMN_NAMES,
    IT,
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

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_IN_ORDER = f"(?:the )?(?:{'|'.join(_ORDINALS)}|last) column "
_COLUMN = f"(?:column|col|pile) ?[1-7] |{_IN_ORDER}"
_HOME = "home |(?:the |its )?foundations? "
_SPACE = "(?:the |an? )?(?:empty column|empty space|space|gap|column) "
_COLOURED = f"(?:the |an? )?(?:red|black) {SLOTS['rank'].pattern}"
_MOVE = "[move|put|play|lay|send|take]"
_TO = "(to|on|onto|on to|in|into)"
_BY_WORD = {
    **dict(zip(_ORDINALS, COLUMN_NAMES, strict=True)),
    "last": COLUMN_NAMES[-1],
    **dict.fromkeys(("home", "foundation", "foundations"), AT_HOME),
    **dict.fromkeys(("empty", "space", "gap"), SPACE),
    **dict.fromkeys(("it", "that"), IT),
    "waste": WASTE,
    "column": ANY_COLUMN,
}


def _place(text: str) -> object:
    words = text.split()
    if text.startswith(("col", "pile")) and text[-2].isdigit():
        return COLUMN_NAMES[int(text[-2]) - 1]
    if {"red", "black"} & {*words} and isinstance(card := SLOTS["card"].read(f"{words[-1]} "), Card):
        return f"{words[-2]} {card.words}"
    return next((_BY_WORD[word] for word in words if word in _BY_WORD), None) or SLOTS["card"].read(text)


def _one_of(*patterns: str, terms: tuple[str, ...] = ()) -> Slot:
    return Slot(f"(?:{'|'.join(patterns)})", _place, terms)


_BLANKS = {
    "place": _one_of(
        _COLUMN, _HOME, _SPACE, _COLOURED, SLOTS["card"].pattern, terms=("home", "column", "red", "black")
    ),
    "named": _one_of(_COLUMN, _HOME),
    "source": _one_of(_COLUMN, _COLOURED, "(?:the )?waste ", "it ", "that ", terms=(WASTE,)),
    "coloured": _one_of(_COLOURED),
    "ordinal": _one_of(_IN_ORDER),
}
_phrase = partial(Phrase, slots=_BLANKS)
_COLUMNS_ALOUD = tuple(f"column {number_words(number + 1)}" for number in range(len(COLUMN_NAMES)))

PHRASES = (
    _phrase(Put, f"{_MOVE} {{card}} [goes] {_TO} {{place}}", f"{_MOVE} {{card}} [goes] {{place:named}}"),
    _phrase(partial(Put, place=AT_HOME), "(move|put|send) {card} up"),
    _phrase(Lay, "move {card}"),
    _phrase(
        From,
        f"{_MOVE} {{source}} {_TO} {{place}}",
        f"{_MOVE} {{source}} {{place:named}}",
        "(move|play) {source}",
        "{source:coloured}",
    ),
    _phrase(partial(From, place=AT_HOME), "(move|put|send) {source} up"),
    _phrase(
        Turn,
        "turn",
        "turn the stock",
        "(turn|flip) [over] [the|a|another|the next] [stock|waste|card|cards|pack] [over|again]",
        "(draw|deal) [a card|another]",
        "(next|another) [card|one]",
        common=("turn over", "next card"),
    ),
    _phrase(Finish, "finish", "finish (it|it off|off|the game)"),
    _phrase(PlayOn, "play on"),
    _phrase(GiveUp, "give up", "(resign|concede|give in)"),
    _phrase(
        lambda name: Asks("column {number}", (("number", COLUMN_NAMES.index(name) + 1),)),
        "[read|what's in|what is in] {name:ordinal}",
        common=("first column", "last column"),
    ),
    _phrase(
        partial(Query, Topic.OPTIONS),
        "what can [I] move",
        "[are there] (any|useful|any useful|any more) moves",
        "(is there anything I can|can anything|can I) move [anything]",
    ),
    _phrase(
        partial(Query, Topic.LAID),
        "[read|what's on|what is on|describe] the [whole] table",
        "read (everything|all the columns|every column)",
    ),
    _phrase(partial(Query, Topic.COUNTS), "how many [cards] [are] (left|face down)"),
    _phrase(partial(Control, Request.PLAY_AGAIN), "(new|another) deal", "deal again"),
    _phrase(To, f"[{_TO}] {{place}}", common=(AT_HOME, *_COLUMNS_ALOUD), doubt=1),
    _phrase(partial(To, AT_HOME), "(up)", doubt=1),
    _phrase(NameSuit, "the {suit} [one]"),
)
