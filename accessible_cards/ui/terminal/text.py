"""The terminal front end: plain lines out, typed lines in, and voice as well if it is on."""

import os
import queue
import threading
from contextlib import suppress
from functools import partial

from accessible_cards.ui.app import App
from accessible_cards.ui.streams import input_is_piped, input_is_typed, legible, read_lines
from accessible_cards.voice.events import Sure


def run_text(app: App) -> None:
    typed = input_is_typed()
    ended = threading.Event()
    taken = threading.Semaphore(1)

    def take(line: str) -> None:
        if not line.strip() and app.voice.waits_for_push:
            app.respond(partial(app.listen, once=True))
        elif app.voice.doubt.line:
            app.respond(partial(app.hear, Sure(line.strip().lower())))
        else:
            # Only a person typing is in a hurry; a file's lines are all to be heard.
            app.respond(lambda: app.screen.line(legible(line), spoken=False), interrupt=typed)
        taken.release()

    def read() -> None:
        try:
            for line in read_lines():
                taken.acquire()
                app.post(partial(take, line))
        finally:
            app.post(ended.set)

    threading.Thread(target=read, daemon=True).start()
    no_input = not typed and not input_is_piped()

    def carries_on_alone() -> bool:
        """A launcher's null device ends at once, which leaves voice input and phones."""
        return no_input and bool(app.phones or (app.voice.wanted and not app.voice.failed))

    while app.running and (not ended.is_set() or carries_on_alone()):
        app.tick()
        # Windows does not deliver Ctrl+C to a thread that waits for ever.
        with suppress(queue.Empty):
            app.run(app.inbox.get(timeout=0.25 if os.name == "nt" else None))
