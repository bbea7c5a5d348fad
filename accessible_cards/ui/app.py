"""The part of the program that the window and the terminal share: a stack of screens, and the settings.

Everything here runs on one thread and never waits. Other threads hand work over with `post`.
"""

import queue
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

from accessible_cards.announcements import Announcement
from accessible_cards.language.sayings import Saying, Sayings
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.room.plan import Plan
from accessible_cards.storage.settings import Settings, change_settings
from accessible_cards.ui.faults import report_fault
from accessible_cards.ui.keys import Keymap
from accessible_cards.ui.narrator import Narrator
from accessible_cards.ui.options import speech_options
from accessible_cards.ui.phone.address import Address
from accessible_cards.ui.phone.phones import Phones
from accessible_cards.ui.scene import BigTotalScene, CurtainScene, EntryScene, MenuScene, QrCode, Scene, TableScene
from accessible_cards.ui.stock import Stock
from accessible_cards.ui.voice_input import VoiceInput
from accessible_cards.voice.events import Event, Sure, Unsure

Task = Callable[[], object]
Inbox = queue.SimpleQueue[Task]
_MOST_REMEMBERED = 30


class App:
    def __init__(self, narrator: Narrator, inbox: Inbox, *, has_keys: bool) -> None:
        self.narrator = narrator
        self.inbox = inbox
        self.has_keys = has_keys
        """True in the window. In a terminal there are only lines, and no clock hurries anyone."""
        self.keymap = Keymap(narrator.settings.keys)
        self.say, self.tell, self.warn, self.refuse = narrator.remark, narrator.tell, narrator.warn, narrator.refuse
        self.voice = VoiceInput(narrator, self._overhear, self.in_background)
        self.screens: list[Screen] = []
        self.running = True
        self.has_focus = True
        self.clock: Callable[[], float] = time.monotonic
        self.stock = Stock(narrator)
        self.phones: Phones | None = None
        self.phones_address = Address()
        self.lone_name = ""
        """What someone at the menus has asked to be called."""
        self._invited = False
        self._stalled = False

    @property
    def settings(self) -> Settings:
        return self.narrator.settings

    @property
    def sayings(self) -> Sayings:
        return Sayings.from_lines(self.settings.said_as)

    @property
    def screen(self) -> "Screen":
        return self.screens[-1]

    def change(self, **changes: Any) -> None:
        self.narrator.settings, trouble = change_settings(self.settings, **changes)
        self.reconfigure()
        if trouble:
            self.warn(trouble)

    def remember(self, plan: Plan) -> None:
        people = plan.setup().seats.names[: len(plan.people)]
        names = tuple(dict.fromkeys((*people, *self.settings.names)))[:_MOST_REMEMBERED]
        recent = tuple(dict.fromkeys((plan.game.id, *self.settings.recent)))
        self.lone_name = ""
        self.change(last_game=plan.remembered(), names=names, recent=recent)

    def is_new(self, plan: Plan) -> bool:
        """A first hand is guided."""
        return plan.dealt and plan.game.id not in self.settings.guided

    def reconfigure(self) -> None:
        self.voice.follow_settings()
        if self.narrator.speaker:
            self.narrator.speaker.configure(speech_options(self.settings, microphone_on=self.voice.wanted))

    def open(self, screen: "Screen") -> None:
        self.screens.append(screen)
        screen.arrive()

    def back(self, *, quietly: bool = False) -> None:
        if len(self.screens) > 1:
            self.screens.pop().leave()
        if not quietly:
            self.screen.arrive()

    def back_to(self, screen: "Screen") -> None:
        while self.screen is not screen and len(self.screens) > 1:
            self.back(quietly=True)

    def close_screens(self) -> None:
        """Back to the main menu, in silence and as if it had just been opened."""
        self.back_to(self.screens[0])
        self.screen.start_afresh()

    def go_home(self) -> None:
        self.close_screens()
        self.screen.arrive()

    def quit(self) -> None:
        self.close_screens()
        self.say("Goodbye.")
        self.running = False

    def close(self) -> None:
        self.voice.close()
        self.stock.close()
        if self.screens:
            self.close_screens()
        self.stop_phones()

    def start_phones(self) -> None:
        """Raises `PhonesError`."""
        if not self.phones:
            self.phones, self._invited = Phones(self.phones_address, self.post, lambda: self.settings), False

    def stop_phones(self) -> None:
        if self.phones:
            self.phones.close()
        self.phones = None

    def invite(self) -> None:
        if self.phones:
            self._invited = True
            for sentence in self.phones.invitation.sentences(aloud=self.narrator.speaker is not None):
                self.tell(sentence)
            self.say("On a phone with no screen reader, tap the top of the page, and it will speak.")

    def post(self, task: Task) -> None:
        self.inbox.put(task)

    def in_background(self, work: Task) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                fault = report_fault(error)
                self.post(lambda: self.warn(fault))
            self.post(lambda: None)

        threading.Thread(target=guarded, daemon=True).start()

    def respond(self, task: Task, *, interrupt: bool = True) -> None:
        """Act on something that the player did: stale speech is dropped, and vital news said again after."""
        self._stalled = False
        if interrupt:
            self.narrator.interrupt()
        self.run(task)
        self.narrator.catch_up()

    def run(self, task: Task) -> None:
        try:
            task()
        except BrokenPipeError:
            raise
        except Exception as error:
            self._stalled = True
            self.warn(report_fault(error))

    def tick(self) -> float | None:
        """Do what has fallen due, and give the seconds until more will. After a fault, wait for the player."""
        if self.narrator.speaker:
            for problem in self.narrator.speaker.take_problems():
                self.warn(problem)
            for news in () if self.narrator.busy else self.narrator.speaker.take_progress():
                self.say(news)
        if self.phones and self.phones.findable and not self._invited:
            self.invite()
        for notice in self.phones.take_notices(aloud=self.narrator.speaker is not None) if self.phones else ():
            self.warn(notice)
        waits: list[float | None] = []
        if self.running and not self._stalled:
            self.run(lambda: waits.extend(screen.tick(self.clock()) for screen in tuple(self.screens)))
            self.run(self._refresh_vocabulary)
            self.run(self.stock.follow_voice)
        if self.phones:
            self.run(self.phones.seating.publish)
        return min((wait for wait in waits if wait is not None), default=None)

    def listen(self, on: bool = True, *, once: bool = False) -> None:
        """`once` is push to talk."""
        self.voice.want(on)
        self.reconfigure()
        self._refresh_vocabulary()
        if not on:
            self.voice.stop()
        else:
            self.voice.push_to_talk() if once else self.voice.start(
                self.keymap.key("talk") if self.has_keys else "Enter"
            )

    def hear(self, event: Event, *, timed: bool = True) -> None:
        """A recording is heard faster than life, so it is not `timed`: the clock says nothing of its pauses."""
        screen = self.screen
        if isinstance(event, Sure) and Saying.read(event.line):
            # Its last words are the recogniser's own guess at a name.
            event = Unsure(event.line)
        if line := self.voice.take(event, self.clock(), screen.vocabulary, screen.asks_yes_or_no, timed=timed):
            screen.line(line, spoken=True)

    def _overhear(self, event: Event) -> None:
        def respond() -> None:
            # Only in headphones can a command be spoken over the game, and then it interrupts as a key does.
            self.respond(partial(self.hear, event), interrupt=self.settings.headphones or not self.narrator.busy)

        self.post(respond if isinstance(event, Sure) else partial(self.hear, event))

    def _refresh_vocabulary(self) -> None:
        if self.voice.wanted:
            self.voice.expect(self.screen.vocabulary())

    def scene(self) -> Scene:
        if self.settings.curtain:
            return Scene(CurtainScene())
        qr_code = None
        if self.phones and self.screen.invites and self.phones.invitation.squares:
            invitation = self.phones.invitation
            qr_code = QrCode(invitation.squares, (invitation.easy, f"Code {invitation.code}"))
        return Scene(self.screen.body(), self.narrator.captions(), self.voice.listening, qr_code)


class Screen(ABC):
    """One place that a player can be: a menu, a game, a line being typed. Keys, lines and voice all reach it."""

    takes_text = False
    """Keys are letters here, not actions."""
    invites = False
    """The QR code is shown beside it, while phones are on."""

    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def arrive(self) -> None:
        """Say where the player is: on opening, and on coming back."""

    @abstractmethod
    def key(self, key: str, action: str) -> bool:
        """False leaves the key to do what it does everywhere."""

    @abstractmethod
    def line(self, text: str, *, spoken: bool) -> None: ...

    @abstractmethod
    def help(self) -> None: ...

    @abstractmethod
    def body(self) -> TableScene | BigTotalScene | MenuScene | EntryScene: ...

    @abstractmethod
    def vocabulary(self) -> Vocabulary: ...

    @property
    def asks_yes_or_no(self) -> bool:
        return False

    @property
    def stage(self) -> object:
        """Changes with each move."""
        return None

    def from_above(self, text: str, *, spoken: bool) -> bool:
        """A line that the screen on top had no use for. False leaves it to the screen below."""
        return False

    def repeat(self) -> None:
        self.arrive()

    def may_hear(self, announcement: Announcement) -> bool:
        return announcement.audience is None

    def type_text(self, text: str) -> None:  # noqa: B027
        """Characters from the keyboard, where `takes_text`."""

    def click(self, kind: str, index: int) -> None:  # noqa: B027
        """A click on a card, an item or a button."""

    def tick(self, now: float) -> float | None:
        """Whether on top or not, do whatever has fallen due, and give the seconds until something else will."""
        return None

    def start_afresh(self) -> None:  # noqa: B027
        """Forget where the player was."""

    def leave(self) -> None:  # noqa: B027
        """The screen is closing for good."""
