"""Which key does what. Ranks, suits, digits, yes and no are fixed; every other action can be given new keys."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from accessible_cards.cards import Rank, Suit
from accessible_cards.english import capital, listed
from accessible_cards.games import GAMES
from accessible_cards.table.kit.game import Game


class Action(NamedTuple):
    name: str
    keys: tuple[str, ...]
    does: str


_SHARED = (
    Action("previous", ("b", "left", "up"), "previous card or menu item"),
    Action("next", ("n", "right", "down"), "next card or menu item"),
    Action("first", ("home",), "first card or menu item"),
    Action("last", ("end",), "last card or menu item"),
    Action("next playable", ("z",), "next card that can be laid"),
    Action("choose", ("enter", "pad enter"), "lay the card, or choose"),
    Action("mark", ("m",), "mark a card, where several are laid together"),
    Action("go", ("space", "pad plus"), "the move that lays no card, such as can't go or pass"),
    Action("hand", ("h", "tab"), "my hand"),
    Action("sort", ("semicolon",), "sort my hand by suit, or by rank"),
    Action("total", ("c",), "the total or the top card"),
    Action("scores", ("s",), "the scores"),
    Action("turn", ("t",), "whose turn"),
    Action("counts", ("e",), "how many cards each"),
    Action("laid", ("g",), "the cards on the table"),
    Action("hint", ("i",), "a hint"),
    Action("repeat", ("r",), "repeat"),
    Action("pardon", ("f2",), "repeat slowly, and the second time with figures"),
    Action("earlier", ("comma",), "back through the history"),
    Action("later", ("full stop",), "on through the history"),
    Action("undo", ("u", "pad dot"), "undo"),
    Action("redo", ("y",), "redo"),
    Action("player", ("p",), "choose a player: to hear their hand, or as referee or board to put them right"),
    Action("type", ("slash",), "type any command"),
    Action("voice", ("v",), "voice input on or off"),
    Action("talk", ("f4",), "push to talk"),
    Action("hush", ("ctrl",), "hush"),
    Action("slower", ("minus",), "slower speech"),
    Action("faster", ("equals",), "faster speech"),
    Action("quieter", ("f9", "left bracket"), "quieter speech"),
    Action("louder", ("f10", "right bracket"), "louder speech"),
    Action("help", ("f1",), "what I can do now"),
    Action("menu", ("escape",), "the menu of every action, or back out of a menu"),
    Action("braille", ("f3",), "send the last braille again"),
    Action("again", ("f5",), "the same game again"),
    Action("curtain", ("f6",), "screen curtain on or off"),
    Action("smaller", ("f7",), "smaller print"),
    Action("larger", ("f8",), "larger print"),
    Action("big total", ("apostrophe",), "show only the total and the turn, or everything"),
    Action("full screen", ("f11",), "full screen on or off"),
    Action("learn keys", ("f12",), "learn the keys"),
    Action("page up", ("page up",), "previous page of large print"),
    Action("page down", ("page down",), "next page of large print"),
)

DIGITS = {key: str(digit) for digit in range(10) for key in (str(digit), f"pad {digit}")}
RANKS = {key: Rank(int(digit) or 10) for key, digit in DIGITS.items()} | {
    "a": Rank.ACE,
    **dict.fromkeys(("j", "pad slash"), Rank.JACK),
    **dict.fromkeys(("q", "pad star"), Rank.QUEEN),
    **dict.fromkeys(("k", "pad minus"), Rank.KING),
}
SUITS = {key: suit for place, suit in enumerate(Suit, 1) for key in (suit.lower(), f"pad {place}")}
ANSWERS = {"y": "yes", "n": "no"}
PAD_ANSWERS = {"pad 1": "yes", "pad 0": "no"}
PAD_IN_MENUS = {"pad 4": "previous", "pad 8": "previous", "pad 6": "next", "pad 2": "next", "pad dot": "menu"}

SIGNS = {
    **{",": "comma", ".": "full stop", "/": "slash", "-": "minus", "=": "equals", ";": "semicolon"},
    **{"'": "apostrophe", "[": "left bracket", "]": "right bracket", "\\": "backslash", "`": "grave", "#": "hash"},
}
_OTHER_NAMES = {"return": "enter", "esc": "escape", "control": "ctrl", "period": "full stop", "spacebar": "space"}
_KEY_NAMES = {
    *"abcdefghijklmnopqrstuvwxyz",
    *(f"f{number}" for number in range(1, 13)),
    *(key for action in _SHARED for key in action.keys),
    *SIGNS.values(),
    *RANKS,
    *("insert", "delete", "backspace"),
}
_SPELLINGS = {name.replace(" ", ""): name for name in _KEY_NAMES} | _OTHER_NAMES | SIGNS


def actions_in(games: Iterable[Game[Any]]) -> list[Action]:
    """Two games may use one key. Raises ValueError for a key that would mean two things in one game."""
    actions = list(_SHARED)
    for game in games:
        # With no referee to be told a rank, a game may put the digits to better use.
        ranks = RANKS.keys() - (() if game.real_cards else DIGITS)
        taken = {*ranks, *SUITS, "backspace", *(word for action in _SHARED for word in (action.name, *action.keys))}
        for key, line in game.keys:
            if {key, line} & taken or key not in _KEY_NAMES:
                raise ValueError(f"{game.title} cannot have the key {key} for {line}: it is taken, or is no key.")
            taken |= {key, line}
            actions.append(Action(line, (key, f"pad {key}") if key in DIGITS else (key,), f"say {line}"))
    return list(dict.fromkeys(actions))


def _action_named(name: str) -> Action | None:
    return next((action for action in actions_in(GAMES) if _letters(action.name) == _letters(name)), None)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _key_names(written: str) -> list[str]:
    parts = [written] if written.strip() == "," else written.split(",")
    spellings = ("".join(part.lower().split()) for part in parts)
    return [_SPELLINGS.get(spelling, spelling) for spelling in spellings if spelling]


def check_key(action: str, written: str) -> str | None:
    """What is wrong with a line of the settings file, if anything."""
    if not _action_named(action):
        return f"There is no action called {action}."
    for key in _key_names(written) or ["nothing"]:
        if key not in _KEY_NAMES:
            return f"There is no key called {key}."
        if key in RANKS:
            return f"The key {key} is kept for a rank."
    return None


def spoken_key(key: str) -> str:
    return "Control" if key == "ctrl" else capital(key)


class Keymap:
    def __init__(self, chosen: Mapping[str, str], games: Iterable[Game[Any]] = GAMES) -> None:
        """A key that the player has chosen for one action is taken from any other."""
        usual, self._in_one_game = actions_in(games), games is not GAMES
        own = {action.name: _key_names(keys) for name, keys in chosen.items() if (action := _action_named(name))}
        given = {key: action for name, keys in own.items() for action in usual if action.name == name for key in keys}
        kept = [(key, each) for each in usual if each.name not in own for key in each.keys if key not in given]
        self._bound = [*kept, *given.items()]
        self._actions = {key: action.name for key, action in self._bound}

    @property
    def actions(self) -> dict[str, str]:
        return dict(self._actions)

    def action(self, key: str) -> str:
        return self._actions.get(key, "")

    def key(self, action: str) -> str:
        """The key to tell a player about, as it is spoken."""
        return spoken_key(next((key for key, name in self._actions.items() if name == action), "no key"))

    def describe(self, key: str) -> str:
        meanings = [action.does for each, action in self._bound if each == key]
        if key in RANKS and not (meanings and self._in_one_game):
            meanings = [f"the {RANKS[key].word}", *meanings]
        if key in SUITS:
            meanings.append(f"{SUITS[key].word}, when a suit is asked for")
        if answer := (ANSWERS | PAD_ANSWERS).get(key):
            meanings.append(f"{answer}, when a question is open")
        if key == "backspace":
            meanings.append("take back what you typed")
        return f"{spoken_key(key)}: {listed(meanings, 'or') or 'does nothing'}."
