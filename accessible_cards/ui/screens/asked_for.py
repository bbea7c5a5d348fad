"""A game asked for by name from the menus, which asks only for what is missing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from accessible_cards.english import listed
from accessible_cards.language.people import people_in
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.room.another_game import save_for, take_up
from accessible_cards.room.wishes import WHO_IS_PLAYING, Resume, Start, plan_for, strangers_in
from accessible_cards.storage.saves import Save, SaveError
from accessible_cards.table.kit.game import Game
from accessible_cards.table.play.setup import SetupError
from accessible_cards.ui.app import App
from accessible_cards.ui.controls import obey_anywhere
from accessible_cards.ui.options import habits
from accessible_cards.ui.screens.entry import Entry
from accessible_cards.ui.screens.game.screen import GameScreen
from accessible_cards.ui.screens.menu import ask
from accessible_cards.ui.screens.new_game import games_menu, start_game, usual_plan


def grant(app: App, wish: Start | Resume, *, spoken: bool) -> None:
    if isinstance(wish, Start):
        _start(app, wish, spoken=spoken)
    elif save := save_for(wish):
        resume(app, save)
    else:
        app.refuse(f"There is no unfinished game{f' of {wish.game.title}' if wish.game else ''}.")


def resume(app: App, save: Save) -> None:
    try:
        session = take_up(save)
    except SaveError as error:
        app.refuse(str(error))
        return
    app.close_screens()
    app.open(GameScreen(app, session))


def _start(app: App, wish: Start, *, spoken: bool) -> None:
    def with_game(game: Game[Any]) -> None:
        _start(app, replace(wish, game=game), spoken=spoken)

    def with_people(people: tuple[str, ...], spoken: bool) -> None:
        _start(app, replace(wish, people=people), spoken=spoken)

    dealt = wish.dealt is not False
    if not wish.game:
        app.open(games_menu(app, "Which game?", with_game, dealt=dealt))
        return
    try:
        plan = plan_for(wish, usual_plan(app, wish.game, dealt=dealt).people, dealt, habits(app.settings))
    except SetupError as error:
        app.open(_WhoIsPlaying(app, str(error), with_people))
        return

    def start() -> None:
        start_game(app, plan, guided=wish.guided or app.is_new(plan))

    if spoken and strangers_in(wish, app.settings.names):
        again = _WhoIsPlaying(app, WHO_IS_PLAYING, with_people)
        app.open(ask(app, f"{plan.game.title}, for {listed(plan.people)}?", start, lambda: app.open(again)))
    else:
        start()


class _WhoIsPlaying(Entry):
    def __init__(self, app: App, title: str, seat: Callable[[tuple[str, ...], bool], None]) -> None:
        super().__init__(app, title, self._take)
        self._seat, self._spoken = seat, False

    def arrive(self) -> None:
        self.app.say(f"{self.title} Name everyone, going clockwise.")

    def line(self, text: str, *, spoken: bool) -> None:
        self._spoken = spoken
        if text in ("back", "cancel", "no"):
            self.app.back()
        elif not obey_anywhere(self.app, text, spoken=spoken, bare_names=False):
            super().line(text, spoken=False)

    def vocabulary(self) -> Vocabulary:
        return self.listening_for_people(("back", "cancel"))

    def _take(self, text: str) -> None:
        if not (people := people_in(text, self.app.settings.names)):
            raise ValueError("Give just the names, such as: Ann, Tom and Sue.")
        self._seat(people, self._spoken)
