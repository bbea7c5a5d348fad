"""The first run: talk or keys, and then the offers of a natural voice and a place in the computer's menu."""

from accessible_cards.games import FIRST_GAME
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.ui.app import App, Screen
from accessible_cards.ui.controls import do_anywhere, obey_anywhere, word_list
from accessible_cards.ui.options import voice_options
from accessible_cards.ui.scene import EntryScene, MenuScene
from accessible_cards.ui.screens.menu import ask
from accessible_cards.ui.screens.new_game import start_game, usual_plan
from accessible_cards.ui.screens.voices import offer_natural_voice

_TALK_OR_KEYS = "Would you like to talk to me, or use the keys?"
_LESSONS = (
    ("next", "moves to the next card or menu item"),
    ("choose", "chooses it"),
    ("help", "always tells you what you can do"),
    ("menu", "goes back, or in a game opens the menu"),
)


def first_run(app: App) -> None:
    """Someone who began with a game, while the model came, has the offers next time."""
    make_offers(app) if app.settings.listening else app.open(Welcome(app))


class Welcome(Screen):
    def __init__(self, app: App) -> None:
        from accessible_cards.voice.whisper.model import model_is_present

        super().__init__(app)
        self._must_download = not model_is_present(voice_options(app.settings))

    def arrive(self) -> None:
        self.app.say("Welcome to Accessible Cards.")
        self.help()

    def help(self) -> None:
        self.app.say(_TALK_OR_KEYS)
        self.app.say("To talk, press the space bar, the long key nearest you. For the keys, press Enter.")
        if self._must_download:
            self.app.say("Talking needs one download, of 290 megabytes.")

    def key(self, key: str, action: str) -> bool:
        if key in ("space", "y", "t"):
            self._talk()
        elif key in ("enter", "pad enter", "n", "k"):
            self._keys()
        elif not do_anywhere(self.app, action):
            self.help()
        return True

    def line(self, text: str, *, spoken: bool) -> None:
        self._keys() if text == "keys" else self._talk() if text in ("talk", "yes") else self.help()

    def click(self, kind: str, index: int) -> None:
        self._keys() if index else self._talk()

    def body(self) -> MenuScene:
        return MenuScene(_TALK_OR_KEYS, ("Talk: press Space", "Keys: press Enter"), 1)

    def vocabulary(self) -> Vocabulary:
        return word_list(("talk", "keys"))

    def _keys(self) -> None:
        self.app.back(quietly=True)
        self.app.open(Tour(self.app))

    def _talk(self) -> None:
        app = self.app
        app.back(quietly=True)
        app.change(listening=True)
        app.listen()
        if not self._must_download:
            app.say("Speak when I have finished. If you are ever lost, say: what do I do?")
            make_offers(app)
            return
        app.voice.on_its_way = True
        app.say("I will tell you when I can hear you. Until then, here is a game to play with the keys.")
        start_game(app, usual_plan(app, FIRST_GAME, dealt=True), guided=True)


class Tour(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._step = 0

    def arrive(self) -> None:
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
        if not obey_anywhere(self.app, text, spoken=spoken):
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
        self.app.back(quietly=True)
        make_offers(self.app)


def make_offers(app: App) -> None:
    app.change(toured=True)
    offer_natural_voice(app, lambda: offer_menu_entry(app))


def offer_menu_entry(app: App) -> None:
    from accessible_cards.system import menu_entry

    def add() -> None:
        app.warn(menu_entry.add_to_menu())
        app.screen.arrive()

    if menu_entry.is_in_menu():
        app.screen.arrive()
    else:
        app.open(ask(app, "Shall I put the game among this computer's programs, so it is easy to start?", add))
