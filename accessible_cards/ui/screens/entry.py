"""A line being typed, with every character echoed. By voice it is spelt, since no transcript is ever shown."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from accessible_cards.english import number_words
from accessible_cards.language.normalise import normalise, printable
from accessible_cards.language.people import people_in
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.ui.app import App, Screen
from accessible_cards.ui.controls import obey_anywhere, spelling, word_list
from accessible_cards.ui.keys import SIGNS
from accessible_cards.ui.scene import EntryScene

_ALPHABET = (
    *("alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel", "india", "juliet", "kilo", "lima"),
    *("mike", "november", "oscar", "papa", "quebec", "romeo", "sierra", "tango", "uniform", "victor", "whisky"),
    *("x-ray", "yankee", "zulu"),
)
_SPELT = {word: word[0] for word in _ALPHABET} | {"space": " "}
_KEYS_BY_VOICE = {"done": "enter", "delete": "backspace", "cancel": "escape", "back": "escape"}
_LONGEST = 300


class Entry(Screen):
    takes_text = True

    def __init__(self, app: App, title: str, done: Callable[[str], object], *, number: bool = False) -> None:
        """`done` is called with the entry closed. It raises ValueError, with a sentence, to open it again."""
        super().__init__(app)
        self.title = title
        self.typed = ""
        self._done = done
        self._number = number

    def arrive(self) -> None:
        self.app.say(f"{self.title} {self.typed}".strip())
        if self.app.voice.wanted and not self._number:
            self.app.say("By voice, spell it as alpha, bravo, charlie, and then say done.")

    def help(self) -> None:
        self.arrive()
        ways = "Enter finishes, Backspace deletes, and Escape cancels."
        self.app.say(ways if self.app.has_keys else "An empty line cancels.")

    def type_text(self, text: str) -> None:
        text = " " if text.isspace() else printable(text, _LONGEST)
        if self._number and not (text.isdecimal() or (text == "-" and not self.typed)):
            self.app.refuse("Only digits.")
        elif len(self.typed) + len(text) > _LONGEST:
            self.app.refuse("That is as long as it can be.")
        else:
            self.typed += text
            self.app.say(_echo(text))

    def key(self, key: str, action: str) -> bool:
        if key in ("enter", "pad enter"):
            self._finish(self.typed)
        elif key == "backspace":
            self.app.say(f"{_echo(self.typed[-1])} deleted." if self.typed else "Nothing typed.")
            self.typed = self.typed[:-1]
        elif key == "escape":
            self.app.back()
        elif key in ("left", "right", "up", "down", "home", "end", "tab"):
            self.app.say(self.typed or "Nothing typed.")
        else:
            return False
        return True

    def line(self, text: str, *, spoken: bool) -> None:
        if not spoken or text.isdecimal():
            self._finish(text)
        elif text in _SPELT:
            self.type_text(_SPELT[text] if self.typed[-1:].strip() else _SPELT[text].upper())
        elif text in _KEYS_BY_VOICE:
            self.key(_KEYS_BY_VOICE[text], "")
        else:
            obey_anywhere(self.app, text, spoken=True, bare_names=False)

    def body(self) -> EntryScene:
        return EntryScene(self.title, self.typed)

    def vocabulary(self) -> Vocabulary:
        if not self._number:
            return word_list((*_SPELT, *_KEYS_BY_VOICE), {"whiskey": "whisky", "alfa": "alpha", "juliette": "juliet"})
        words = word_list((*_KEYS_BY_VOICE, *map(number_words, range(100))))

        def read(text: str) -> str | None:
            digits = normalise(text).strip()
            return digits if digits.isdecimal() else words.read(text)

        return Vocabulary(read, words.phrases, words.likely)

    def listening_for_people(self, own: Iterable[str]) -> Vocabulary:
        words, known = word_list(own), self.app.settings.names
        return replace(words, read=lambda text: words.read(text) or ", ".join(people_in(text, known)) or None)

    def _finish(self, text: str) -> None:
        if not spelling(text):
            self.app.back()
            return
        self.app.back(quietly=True)
        try:
            self._done(text.strip())
        except ValueError as error:
            self.app.refuse(str(error))
            self.app.open(self)


def _echo(text: str) -> str:
    return "space" if text == " " else SIGNS.get(text, text.upper() if len(text) == 1 else text)
