"""Speech and braille through a screen reader, by way of prismatoid, if one is really running."""

import contextlib
import os
import sys
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from accessible_cards.audio.problems import Problems
from accessible_cards.audio.text import printable
from accessible_cards.system.job_thread import JobThread
from accessible_cards.system.log import log_error

LOOK_EVERY = 2.0
# One that runs but will not speak must not be found and lost again for ever.
_MOST_FAILURES = 2
# Not its plain voices, which answer on every machine, nor UI Automation, which can accept text when
# nothing is there to say it.
_READERS = (
    *("NVDA", "JAWS", "VOICE_OVER", "ORCA", "ZOOM_TEXT", "ZDSR", "SYSTEM_ACCESS", "WINDOW_EYES"),
    *("BOY_PC_READER", "PC_TALKER", "SENSE_READER"),
)


def _could_be_running() -> bool:
    """Orca lives on the session bus, and asking for a bus where there is none would start one."""
    bus = Path(os.environ.get("XDG_RUNTIME_DIR", "/nonexistent"), "bus")
    return sys.platform in ("win32", "darwin") or "DBUS_SESSION_BUS_ADDRESS" in os.environ or bus.exists()


class ScreenReader:
    """In the game's process, because VoiceOver needs its window, and on one thread, because JAWS does."""

    def __init__(self, wanted: Callable[[], bool], problems: Problems) -> None:
        self._wanted = wanted
        self._problems = problems
        self._context: Any = None
        self._backend: Any = None
        self._name = ""
        self._features: Any = None
        self._possible = _could_be_running()
        self._has_spoken = False
        self._failures = 0
        self._jobs = JobThread("screen reader", lambda: LOOK_EVERY if self._possible else None, self._look)
        self.started = self.look()

    @property
    def running(self) -> bool:
        return self._backend is not None and self._wanted()

    def look(self) -> Future[None]:
        return self._jobs.submit(self._look)

    def speak(self, text: str) -> Future[bool]:
        """`text` must be speakable. The result is False if the reader has gone."""
        self._has_spoken = True
        return self._jobs.submit(lambda: self._speak(text))

    def speaking(self) -> Future[bool | None]:
        """The result is None where the reader cannot say, as most cannot."""
        return self._jobs.submit(lambda: self._if_able("is_speaking", lambda: bool(self._backend.speaking)))

    def braille(self, text: str) -> None:
        if self.running and (line := printable(text)):
            self._jobs.submit(lambda: self._if_able("braille", lambda: self._backend.braille(line)))

    def hush(self) -> None:
        if self._has_spoken:
            self._has_spoken = False
            self._jobs.submit(lambda: self._if_able("stop", lambda: self._backend.stop()))

    def give_up(self) -> None:
        """Carry on without it. It is looked for again like any other."""
        if self._backend is not None:
            self._backend = None
            self._failures += 1
            self._problems.broke("reader", f"{self._name} has stopped, so the game is using its own voice.")

    def close(self) -> None:
        self._jobs.close()

    def _speak(self, text: str) -> bool:
        try:
            self._backend.speak(text, False)
        except Exception as error:
            log_error(error)
            self.give_up()
            return False
        if self._backend is not None:
            self._failures = 0
        return True

    def _if_able(self, feature: str, action: Callable[[], bool | None]) -> bool | None:
        try:
            return action() if self._backend is not None and getattr(self._features, f"supports_{feature}") else None
        except Exception as error:
            log_error(error)
            return None

    def _look(self) -> None:
        if not (self._possible and self._wanted()):
            self._backend, self._failures = None, 0
        elif self._backend is None:
            self._connect()
        elif not self._backend.features.is_supported_at_runtime:
            self.give_up()

    def _connect(self) -> None:
        try:
            import prism

            self._context = self._context or prism.Context()
        except Exception as error:
            log_error(error)
            self._possible = False
            self._problems.tell(
                "The game cannot reach screen readers, so it is using its own voice. "
                "Set the game up again to mend that."
            )
            return
        for reader in _READERS:
            # Each reader that is not running raises an error of its own kind.
            with contextlib.suppress(Exception):
                backend = self._context.create(prism.BackendId[reader])
                if (features := backend.features).is_supported_at_runtime:
                    if self._failures < _MOST_FAILURES:
                        self._name, self._features, self._backend = backend.name, features, backend
                        self._problems.mended("reader", f"The game has found {self._name} again.")
                    return
        self._failures = 0
