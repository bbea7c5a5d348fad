"""The part of the program that the window and the terminal share: a stack of screens, and the settings.

Everything here runs on one thread and never waits. Other threads hand work over with `post`.
"""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.storage.settings import Settings, change_settings
from accessible_cards.ui.faults import report_fault
from accessible_cards.ui.keys import Keymap
from accessible_cards.ui.listening import Ears
from accessible_cards.ui.narrator import Narrator
from accessible_cards.ui.options import speech_options
from accessible_cards.ui.scene import CurtainScene, Scene
from accessible_cards.ui.screen import Screen
from accessible_cards.ui.terminal.streams import write_progress

Task = Callable[[], object]
Inbox = queue.SimpleQueue[Task]


class App:
    def __init__(self, narrator: Narrator, inbox: Inbox, *, has_keys: bool) -> None:
        self.narrator = narrator
        self.inbox = inbox
        self.has_keys = has_keys
        """True in the window. In a terminal there are only lines, and no clock hurries anyone."""
        self.keymap = Keymap(narrator.settings.keys)
        self.ears = Ears(self)
        self.screens: list[Screen] = []
        self.running = True
        self.has_focus = True
        self.clock: Callable[[], float] = time.monotonic
        self._stalled = False

    @property
    def settings(self) -> Settings:
        return self.narrator.settings

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def change(self, **changes: Any) -> None:
        self.narrator.settings, trouble = change_settings(self.settings, **changes)
        self.reconfigure()
        if trouble:
            self.warn(trouble)

    def reconfigure(self) -> None:
        self.ears.follow_settings()
        if self.narrator.speaker:
            self.narrator.speaker.configure(speech_options(self.settings, microphone_on=self.ears.wanted))

    def say(self, text: str) -> None:
        """Something that is stale as soon as the player moves on."""
        self.narrator.say(Announcement(text, urgency=Urgency.PASSING))

    def tell(self, text: str) -> None:
        """Something worth keeping in the history."""
        self.narrator.say(Announcement(text))

    def warn(self, text: str) -> None:
        self.narrator.say(Announcement(text, urgency=Urgency.VITAL))
        if self.has_keys:
            # With no speech, the terminal may be all that a screen reader can reach.
            with suppress(OSError):
                write_progress(text)

    def refuse(self, text: str) -> None:
        self.narrator.say(Announcement(text, cue=Cue(Sound.REFUSAL), urgency=Urgency.PASSING))

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        screen.arrive()

    def back(self, *, quietly: bool = False) -> None:
        if len(self.screens) > 1:
            self.screens.pop().leave()
        if not quietly:
            self.screen.arrive()

    def back_to(self, screen: Screen) -> None:
        while self.screen is not screen and len(self.screens) > 1:
            self.back(quietly=True)

    def close_screens(self) -> None:
        """Back to the main menu, in silence and as if it had just been opened."""
        self.back_to(self.screens[0])
        self.screen.start_afresh()

    def quit(self) -> None:
        self.close_screens()
        self.say("Goodbye.")
        self.running = False

    def close(self) -> None:
        self.ears.close()
        if self.screens:
            self.close_screens()

    def post(self, task: Task) -> None:
        self.inbox.put(task)

    def in_background(self, work: Task) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                fault = report_fault(error)
                self.post(lambda: self.warn(fault))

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
        waits: list[float | None] = []
        if self.running and not self._stalled:
            self.run(lambda: waits.append(self.screen.tick(self.clock())))
            self.run(self.ears.refresh_vocabulary)
        return waits[0] if waits else None

    def scene(self) -> Scene:
        if self.settings.curtain:
            return Scene(CurtainScene())
        return Scene(self.screen.body(), self.narrator.captions(), self.ears.listening)
