"""The first run: four keys to try, then the offers of voice input, a natural voice and a place in the menu."""

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.ui.app import App, Screen
from accessible_cards.ui.controls import do_anywhere, word_list
from accessible_cards.ui.scene import EntryScene
from accessible_cards.ui.screens.menu import ask
from accessible_cards.ui.screens.voices import offer_natural_voice

_LESSONS = (
    ("next", "moves to the next card or menu item"),
    ("choose", "chooses it"),
    ("help", "always tells you what you can do"),
    ("menu", "goes back, or in a game lists every action"),
)


class Tour(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._step = 0

    def arrive(self) -> None:
        self.app.say("Welcome to Accessible Cards.")
        self.app.say(f"Four keys are all you need. Let us try them, or press {self.app.keymap.key('go')} to skip.")
        self.help()

    def help(self) -> None:
        self.app.say(self._lesson())

    def key(self, key: str, action: str) -> bool:
        if action == "go":
            self._finish()
        elif action in (_LESSONS[self._step][0], "choose"):
            self._step += 1
            self.app.say("Good." if action == _LESSONS[self._step - 1][0] else "On to the next.")
            self.help() if self._step < len(_LESSONS) else self._finish()
        elif not do_anywhere(self.app, action):
            self.app.say(f"That was {self.app.keymap.describe(key).partition(':')[0]}. {self._lesson()}")
        return True

    def line(self, text: str, *, spoken: bool) -> None:
        self._finish()

    def click(self, kind: str, index: int) -> None:
        self._finish()

    def body(self) -> EntryScene:
        return EntryScene("Welcome", self._lesson())

    def vocabulary(self) -> Vocabulary:
        return word_list(("skip",))

    def _lesson(self) -> str:
        action, does = _LESSONS[self._step]
        key = self.app.keymap.key(action)
        return f"{key} {does}. Press {key} now."

    def _finish(self) -> None:
        app = self.app
        app.back(quietly=True)
        app.change(toured=True)

        def listen() -> None:
            app.change(listening=True)
            app.listen()
            go_on()

        def go_on() -> None:
            offer_natural_voice(app, lambda: offer_menu_entry(app))

        question = "Would you like to talk to the game too? It needs one download of 290 megabytes."
        app.open(ask(app, question, listen, go_on))


def offer_menu_entry(app: App) -> None:
    from accessible_cards.system import menu_entry

    def add() -> None:
        app.warn(menu_entry.add_to_menu())
        app.screen.arrive()

    if menu_entry.is_in_menu():
        app.screen.arrive()
    else:
        app.open(ask(app, "Shall I put the game among this computer's programs, so it is easy to start?", add))
