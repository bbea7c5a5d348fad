"""A guided first hand: the gist of the rules, then the keys and a suggestion at each turn."""

from typing import TYPE_CHECKING

from accessible_cards.table.dialogue import Wants
from accessible_cards.table.seats import Level
from accessible_cards.ui.screens.game.help import keys_for_now

if TYPE_CHECKING:
    from accessible_cards.ui.screens.game.screen import GameScreen

_OPENING_SECTIONS = 2
_MOST_TURNS = 10


class Guide:
    def __init__(self, game: "GameScreen") -> None:
        self._game = game
        setup = game.table.setup
        self._untold = list(setup.game.explain(setup.house))
        self._taught: set[Wants] = set()
        self._turns = 0
        self.finished = False

    def introduce(self) -> None:
        self._game.app.tell(f"I will guide you through your first hand of {self._game.table.setup.game.title}.")
        for _ in range(_OPENING_SECTIONS):
            self._tell_a_rule()

    def before_prompt(self) -> None:
        game, app = self._game, self._game.app
        self._turns += 1
        all_told = game.table.match.position.state.round > 1 and not self._untold
        if game.table.match.over or all_told or self._turns > _MOST_TURNS:
            self.finished = True
            hint = f"press {app.keymap.key('hint')}" if app.has_keys else "say hint"
            app.tell(f"That ends the guided hand. Whenever you want advice, {hint}.")
            app.change(guided=tuple(dict.fromkeys((*app.settings.guided, game.table.setup.game.id))))
        elif self._turns > 1:
            self._tell_a_rule()

    def after_prompt(self) -> None:
        game, table = self._game, self._game.table
        if table.prompt.wants not in self._taught:
            self._taught.add(table.prompt.wants)
            game.app.say(keys_for_now(table, game.app.keymap) if game.app.has_keys else table.prompt.help)
        if game.my_turn and game.privacy.is_open_to(table.person):
            game.whisper(f"My advice: {table.match.choice(table.person, Level.HARD).why}")

    def _tell_a_rule(self) -> None:
        if self._untold:
            self._game.app.tell(self._untold.pop(0).text)
