"""The menus inside a game: every action, and what can be said of one player. Each item is a line of words."""

from functools import partial
from typing import TYPE_CHECKING

from accessible_cards import commands as c
from accessible_cards.commands import Request, Topic
from accessible_cards.english import capital
from accessible_cards.table.dialogue import Ask, Echo, Refusal
from accessible_cards.table.events import ignore
from accessible_cards.ui.controls import do_anywhere
from accessible_cards.ui.screens.entry import Entry
from accessible_cards.ui.screens.menu import Item, Menu, closing
from accessible_cards.ui.screens.menus.learning import KeyLearning, rules_menu
from accessible_cards.ui.screens.menus.settings import settings_menu

if TYPE_CHECKING:
    from accessible_cards.ui.screens.game.screen import GameScreen

KEY_LINES = {
    "hand": Topic.HAND,
    "total": Topic.TOTAL,
    "scores": Topic.SCORES,
    "turn": Topic.TURN,
    "counts": Topic.COUNTS,
    "laid": Topic.LAID,
    "hint": Topic.HINT,
    "repeat": Topic.REPEAT,
    "undo": "undo",
    "redo": "redo",
}


def action_menu(game: "GameScreen") -> Menu:
    app, table = game.app, game.table
    own = [key.line for key in table.setup.game.keys]

    def line(words: str, action: str = "") -> Item:
        return Item(capital(words), closing(app, partial(game.controls.say_for_someone, words)), key(action))

    def key(action: str) -> str:
        return app.keymap.key(action) if action and app.has_keys else ""

    def items() -> list[Item]:
        now = dict.fromkeys((*table.prompt.choices, *own))
        found = [line(words, words if words in own else "") for words in now]
        if not table.seats.dealt:
            found.append(Item("A player", lambda: app.open(player_menu(game)), key("player")))
            found += _corrections(
                game, {"Set the total": (c.SetTotal(0), "total is {}"), "New round": (c.NewRound(), "new round")}
            )
        found += [line(words, action) for action, words in KEY_LINES.items()]
        found += map(line, (Topic.OPTIONS, Topic.HISTORY, Request.RESULTS))
        return [
            *found,
            Item("Rules", lambda: app.open(rules_menu(app, table.setup.game, table.setup.house))),
            Item("Voice input", closing(app, lambda: do_anywhere(app, "voice")), key("voice")),
            Item("Settings", lambda: app.open(settings_menu(app))),
            *([Item("Type a command", closing(app, game.controls.type_command), key("type"))] if app.has_keys else []),
            *([Item("Learn the keys", lambda: app.open(KeyLearning(app)), key("learn keys"))] if app.has_keys else []),
            line(Request.PLAY_AGAIN),
            Item("Main menu", game.go_home, help="The game is saved, and you can carry on with it later."),
            Item("Quit", app.quit, help="The game is saved."),
        ]

    return Menu(app, "Actions", items)


def player_menu(game: "GameScreen") -> Menu:
    app, names = game.app, game.table.seats.names

    def open_for(seat: int) -> None:
        app.open(Menu(app, names[seat], lambda: _about_player(game, seat)))

    return Menu(app, "Which player?", lambda: [Item(name, partial(open_for, seat)) for seat, name in enumerate(names)])


def choice_menu(game: "GameScreen", title: str, lines: dict[str, str]) -> Menu:
    items = [Item(name, closing(game.app, partial(game.submit, line))) for name, line in lines.items()]
    return Menu(game.app, title, lambda: items)


def _about_player(game: "GameScreen", seat: int) -> list[Item]:
    name, state = game.table.seats.names[seat], game.table.match.position.state
    calls = [
        Item(f"Says {key.line}", partial(_submit, game, f"{name}: {key.line}")) for key in game.table.setup.game.keys
    ]
    in_lives = bool(game.table.match.rules.lives)
    points: dict[str, tuple[c.Correction, str]] = {
        "Add points": (c.AddPoints(seat, 1), f"{name} pegs {{}}"),
        "Take points off": (c.AddPoints(seat, 0), f"{name} minus {{}}"),
    }
    return calls + _corrections(
        game,
        {
            **({} if in_lives else points),
            "Loses a life": (c.LoseLives((seat,)), f"{name} loses a life"),
            f"Set the {'lives' if in_lives else 'score'}": (c.SetScore(seat, state.scores[seat]), f"{name} has {{}}"),
            "Their turn": (c.SetTurn(seat), f"{name}'s turn"),
            "Deals": (c.SetDealer(seat), f"{name} deals"),
            "Set how many cards": (c.SetCardCount(seat, 1), f"{name} has {{}} cards"),
            "Is out": (c.PutOut(seat), f"{name} is out"),
        },
    ) or [Item("Nothing can be changed now", game.app.back)]


def _corrections(game: "GameScreen", offers: dict[str, tuple[c.Correction, str]]) -> list[Item]:
    """Only those of a kind that the rules would take now. A line ending in or holding `{}` asks for its number."""
    match = game.table.match
    items = []
    for label, (sample, line) in offers.items():
        try:
            match.after(match.position, [c.Said(sample)], ignore)
        except (Refusal, Ask, Echo):
            continue
        items.append(Item(label, partial(_ask_number if "{}" in line else _submit, game, line)))
    return items


def _submit(game: "GameScreen", line: str) -> None:
    game.app.back_to(game)
    game.submit(line)


def _ask_number(game: "GameScreen", line: str) -> None:
    before, _, after = line.rpartition("{}")
    game.app.open(Entry(game.app, "What number?", lambda number: _submit(game, before + number + after), number=True))
