"""What speaking through a screen reader depends on in the game's one window. The window's thread keeps it true."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SETTLING_SECONDS = 0.3


class GameWindow:
    def __init__(self) -> None:
        self.on_running: Callable[[], object] = lambda: None
        self._running = False
        self._focus_moved_at = -math.inf

    @property
    def allows_a_reader(self) -> bool:
        """Every call to VoiceOver waits for the main thread to take its events, so with no window it would hang."""
        return self._running or sys.platform != "darwin"

    @contextmanager
    def running(self) -> Iterator[None]:
        """For as long as the window's events are being taken."""
        self._running = True
        self.on_running()
        try:
            yield
        finally:
            self._running = False

    def focus_moved(self) -> None:
        self._focus_moved_at = time.monotonic()

    def wait_for_reader_to_notice(self) -> None:
        """NVDA drops whatever it is saying when it finds that another window has come to the front."""
        if sys.platform == "win32":
            time.sleep(max(self._focus_moved_at + SETTLING_SECONDS - time.monotonic(), 0))


GAME_WINDOW = GameWindow()
