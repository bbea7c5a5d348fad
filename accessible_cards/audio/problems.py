"""What has gone wrong with sound, and what has come right, in sentences for the player."""

import threading
from collections.abc import Callable


class Problems:
    """A fault is told once however often it is met: telling it may well meet it again."""

    def __init__(self, on_new: Callable[[], None]) -> None:
        self._on_new = on_new
        self._lock = threading.Lock()
        self._untold: list[str] = []
        self._progress: list[str] = []
        self._faults: set[str] = set()
        self._closed = False

    def tell(self, sentence: str) -> None:
        with self._lock:
            if self._closed or sentence in self._untold:
                return
            self._untold.append(sentence)
        self._on_new()

    def progress(self, sentence: str) -> None:
        """No fault, and so it can wait for a quiet moment. Of what is still waiting, the first and last are kept."""
        with self._lock:
            self._progress[1:] = [sentence]
        self._on_new()

    def take_progress(self) -> list[str]:
        with self._lock:
            progress, self._progress = self._progress, []
        return progress

    def broke(self, part: str, sentence: str) -> None:
        if part not in self._faults:
            self._faults.add(part)
            self.tell(sentence)

    def mended(self, part: str, sentence: str) -> None:
        if part in self._faults:
            self._faults.discard(part)
            self.tell(sentence)

    def take(self) -> list[str]:
        with self._lock:
            untold, self._untold = self._untold, []
        return untold

    def close(self) -> None:
        """Parts that fail because they are being shut down are no news."""
        self._closed = True
