"""The real program and window, with each announcement printed instead of spoken, so that a test can listen.

A blank line marks each time that the game has nothing more to do until a key is pressed.
"""

import secrets
import sys

from accessible_cards.cli import main, output
from accessible_cards.ui.app import App
from accessible_cards.ui.window import loop as window
from tests.support.player import StandInSpeaker


class PrintingSpeaker(StandInSpeaker):
    def say(self, utterance):
        if utterance.text:
            print(utterance.text, flush=True)


def main_with_printed_speech():
    keys = {"pressed": 0, "answered": -1}
    press, tick = window.press, App.tick

    def counting_press(app, key):
        keys["pressed"] += 1
        press(app, key)

    def marking_tick(app):
        wait = tick(app)
        if keys["answered"] < keys["pressed"] and getattr(app.screen, "waiting", True):
            keys["answered"] += 1
            print(flush=True)
        return wait

    output.Speaker, window.press, App.tick = PrintingSpeaker, counting_press, marking_tick
    secrets.randbits = lambda bits: 1
    return main()


if __name__ == "__main__":
    sys.exit(main_with_printed_speech())
