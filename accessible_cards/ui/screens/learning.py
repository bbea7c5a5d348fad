"""Learning the keys, the sounds and the rules."""

from functools import partial
from typing import Any

from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.audio.cues import MEANINGS
from accessible_cards.english import capital
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.table.kit.game import Game
from accessible_cards.table.kit.rules import House
from accessible_cards.ui.app import App, Screen
from accessible_cards.ui.controls import obey_anywhere, word_list
from accessible_cards.ui.scene import EntryScene
from accessible_cards.ui.screens.menu import Item, Menu


class KeyLearning(Screen):
    """Every key says what it does, and does nothing."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._last = ""

    def arrive(self) -> None:
        self.app.say("Learning the keys. Press any key to hear what it does. Press Escape twice to finish.")

    def help(self) -> None:
        self.arrive()

    def key(self, key: str, action: str) -> bool:
        if key == self._last == "escape":
            self.app.back()
        else:
            self._last = key
            self.app.say(self.app.keymap.describe(key) + (" Press it again to finish." if key == "escape" else ""))
        return True

    def line(self, text: str, *, spoken: bool) -> None:
        if text in ("back", "quit"):
            self.app.back()
        elif not obey_anywhere(self.app, text, spoken=spoken):
            self.arrive()

    def body(self) -> EntryScene:
        return EntryScene("Press any key", self.app.keymap.describe(self._last) if self._last else "")

    def vocabulary(self) -> Vocabulary:
        return word_list(("back",))


def sounds_menu(app: App) -> Menu:
    def demonstrate(sound: Sound) -> None:
        for height in (0.0, 0.5, 1.0) if sound is Sound.TOTAL else (0.0,):
            app.narrator.say(Announcement("", cue=Cue(sound, height=height)))
        app.narrator.say(Announcement(MEANINGS[sound], urgency=Urgency.PASSING))

    items = [Item(capital(sound.replace("-", " ")), partial(demonstrate, sound)) for sound in Sound]
    return Menu(app, "Choose a sound to hear it", lambda: items)


def rules_menu(app: App, game: Game[Any], house: House) -> Menu:
    sections = game.explanation(house)

    def read_all() -> None:
        for heading, text in sections:
            app.tell(f"{heading}. {text}")

    items = [Item("Read it all", read_all), *(Item(heading, partial(app.tell, text)) for heading, text in sections)]
    return Menu(app, f"The rules of {game.title}", lambda: items)
