"""Sends each key in a game to whatever it means just now, and offers the same things as buttons."""

from functools import partial
from typing import TYPE_CHECKING

from accessible_cards.cards import Rank, Suit
from accessible_cards.commands import Request
from accessible_cards.english import capital
from accessible_cards.table.dialogue import Wants
from accessible_cards.ui.app import Task
from accessible_cards.ui.keys import ANSWERS, DIGITS, PAD_ANSWERS, RANKS
from accessible_cards.ui.screens.entry import Entry
from accessible_cards.ui.screens.game.actions import KEY_LINES, action_menu, choice_menu, player_menu
from accessible_cards.ui.screens.game.help import keys_for_always, keys_for_now
from accessible_cards.ui.screens.game.keypad import CARD_WANTS, MARKING_WANTS
from accessible_cards.ui.screens.menus.learning import KeyLearning

if TYPE_CHECKING:
    from accessible_cards.ui.screens.game.screen import GameScreen


_RANK_KEYS = "a234567890jqk"


class GameControls:
    def __init__(self, game: "GameScreen") -> None:
        self._game = game
        self._app = game.app
        self._table = game.table

    def key(self, key: str, action: str) -> bool:
        game, table = self._game, self._table
        # An offer leaves the pad's digits free for the next card.
        answers = ANSWERS | ({"pad enter": "yes"} if table.offering else PAD_ANSWERS)
        if table.paused and key in RANKS and not table.seats.dealt:
            game.run_past_pause()
            if not game.keypad.key(key, action):
                self.help()
        elif table.paused and action in ("choose", "go", "next"):
            game.submit(table.prompt.space)
        elif game.asks_yes_or_no and key in answers and not game.keypad.pending:
            game.submit(answers[key])
        elif game.keypad.key(key, action) or self._choice_key(key):
            pass
        elif task := self._tasks().get(action):
            task()
        else:
            return table.seats.dealt and game.hand.key(key, action)
        return True

    def help(self) -> None:
        table, app = self._table, self._app
        if self._game.waiting:
            app.say(f"{table.prompt.text} {keys_for_now(table, app.keymap)}")
        else:
            self._game.submit("whose turn")
        app.say(keys_for_always(table, app.keymap))

    def buttons(self) -> list[tuple[str, Task]]:
        game, table = self._game, self._table
        lines = ("yes", "no") if table.offering else table.prompt.choices if game.waiting else ()
        buttons: list[tuple[str, Task]] = [(capital(line), partial(self.say_for_someone, line)) for line in lines]
        if table.seats.dealt and not game.privacy.is_open_to(table.person):
            buttons.append(("My hand", partial(game.submit, "my hand")))
        elif table.seats.dealt and game.hand.marking:
            buttons.append(("Lay", partial(self.key, "", "choose")))
        elif not table.seats.dealt and game.waiting:
            buttons += [(label, partial(self.key, key, action)) for label, key, action in self._keys_on_screen()]
        return [*buttons, ("Menu", self._open_actions)]

    def _keys_on_screen(self) -> list[tuple[str, str, str]]:
        """A referee's keys as buttons: each one's label, key and action."""
        wants, pending = self._table.prompt.wants, self._game.keypad.pending
        enter = [("Enter", "", "choose")] if pending else []
        if pending and wants in CARD_WANTS:
            return [*((capital(suit.word), suit.lower(), "") for suit in Suit), *enter]
        if wants in (*CARD_WANTS, Wants.CLAIM):
            return [("10" if rank is Rank.TEN else rank.code, _RANK_KEYS[rank - 1], "") for rank in Rank]
        if wants in (Wants.NUMBER, Wants.NAME):
            return [*((digit, digit, "") for digit in "1234567890"), *enter]
        return []

    def say_for_someone(self, line: str) -> None:
        """A key cannot tell who pressed it, so when several people could be calling, ask."""
        hidden, seats, prompt = self._table.match.position.hidden, self._table.seats, self._table.prompt
        callers = [seats.names[seat] for seat in hidden.waiting if seat in seats.people] if hidden else []
        if len(callers) > 1 and prompt.wants is Wants.CALL and line in prompt.choices and line != prompt.space:
            self._app.open(choice_menu(self._game, "Who calls?", {name: f"{name}: {line}" for name in callers}))
        else:
            self._game.submit(line)

    def type_command(self) -> None:
        self._app.open(Entry(self._app, "Command?", self._game.submit))

    def _tasks(self) -> dict[str, Task]:
        game, table, app = self._game, self._table, self._app
        tasks: dict[str, Task] = {
            **{action: partial(game.submit, line) for action, line in KEY_LINES.items()},
            **{key.line: partial(self.say_for_someone, key.line) for key in table.setup.game.keys},
            "go": self._say_space,
            "menu": self._open_actions,
            "type": self.type_command,
            "learn keys": lambda: app.open(KeyLearning(app)),
            # As if spoken, so that a slip of the finger in mid-game is asked about first.
            "again": partial(game.submit, Request.PLAY_AGAIN, spoken=True),
        }
        if not table.seats.dealt:
            tasks |= {"player": lambda: app.open(player_menu(game)), "choose": self._open_actions}
        elif table.prompt.wants not in (*CARD_WANTS, *MARKING_WANTS):
            tasks["choose"] = self._offer_choices
        return tasks

    def _open_actions(self) -> None:
        self._app.open(action_menu(self._game))

    def _choice_key(self, key: str) -> bool:
        """Where the move is one of a few words, the pad picks by number, and a rank key picks its own word."""
        prompt = self._table.prompt
        if prompt.wants not in (Wants.CHOICE, Wants.CALL) or key not in RANKS:
            return False
        by_number = dict(enumerate(prompt.choices, 1)) if key.startswith("pad") and key in DIGITS else {}
        line = by_number.get(RANKS[key].value, RANKS[key].word)
        if line in prompt.choices:
            self.say_for_someone(line)
        return line in prompt.choices

    def _offer_choices(self) -> None:
        prompt = self._table.prompt
        if self._game.waiting and prompt.choices:
            lines = sorted(prompt.choices, key=lambda line: line != prompt.space)
            title = prompt.text if prompt.text.endswith("?") else "Which move?"
            self._app.open(choice_menu(self._game, title, {capital(line): line for line in lines}))
        else:
            self.help()

    def _say_space(self) -> None:
        table = self._table
        if not self._game.waiting:
            self._game.submit("whose turn")
        elif table.prompt.space:
            self._game.submit(table.prompt.space)
        else:
            self._app.refuse(f"You cannot pass just now. {keys_for_now(table, self._app.keymap)}")
