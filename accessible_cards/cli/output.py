"""Where a command's sentences go: always to the terminal, and to the speaker if it is a spoken call."""

import queue
from argparse import Namespace
from collections.abc import Callable

from accessible_cards.audio.speaker import Speaker
from accessible_cards.storage.settings import load_settings
from accessible_cards.ui.options import speech_options
from accessible_cards.ui.streams import has_display, input_is_piped, write_line, write_progress

_LONGEST_SENTENCE_SECONDS = 120


def wants_window(options: Namespace) -> bool:
    return not (options.text or options.json or options.hear or input_is_piped())


def is_spoken(options: Namespace) -> bool:
    if options.command == "check" or (options.speak and not options.json):
        return True
    return options.command not in ("simulate", "hear") and wants_window(options) and has_display()


class Output:
    def __init__(self) -> None:
        self.speaker: Speaker | None = None
        self.inbox: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        """The speaker wakes a front end's loop through this."""

    def start_speaking(self) -> None:
        self.speaker = Speaker(speech_options(load_settings()[0]), lambda: self.inbox.put(lambda: None))

    def say(self, text: str) -> None:
        """Returns once it has been heard."""
        write_line(text)
        self.speak(text)

    def complain(self, text: str) -> None:
        write_progress(text)
        self.speak(text)

    def finish(self, timeout: float | None = None) -> None:
        if self.speaker:
            self.speaker.wait(timeout)
            for problem in self.speaker.take_problems():
                write_progress(problem)

    def close(self) -> None:
        if self.speaker:
            self.speaker.close()

    def speak(self, text: str) -> None:
        if self.speaker:
            self.speaker.say(text)
            self.speaker.wait(_LONGEST_SENTENCE_SECONDS)
