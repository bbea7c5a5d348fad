"""Child processes for native code, so that a crash or a hang in it never takes the game down.

A worker is a module of this package. Messages are pickled over its standard input and output, and it ends
as soon as its input closes, which also happens when the game is killed.
"""

import contextlib
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, cast

from accessible_cards.voice.events import VoiceError


class WorkerLost(Exception):
    """It crashed, hung or was closed."""


class Worker:
    def __init__(self, module: str, arguments: tuple[str, ...], threads: int) -> None:
        search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.{module}", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ
            | {
                "PYTHONPATH": os.pathsep.join(filter(None, search_path)),
                "PYGAME_HIDE_SUPPORT_PROMPT": "1",
                # Idle threads of these libraries spin, which costs more than they save.
                "OMP_THREAD_LIMIT": str(threads),
                "OPENBLAS_NUM_THREADS": "1",
            },
            # Ctrl+C is for the game, which then closes its workers.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(IO[bytes], self._process.stdout)
        self._deadline = math.inf
        self.closed = threading.Event()
        self._watchdog = threading.Thread(target=self._watch, name=f"voice {module} watchdog", daemon=True)
        self._watchdog.start()

    def ask(self, request: object, timeout: float) -> Any:
        with self._within(timeout):
            pickle.dump(request, self._input)
            self._input.flush()
        return self.receive(timeout)

    def receive(self, timeout: float) -> Any:
        """The next message. A VoiceError that the worker sends is raised."""
        with self._within(timeout):
            message = pickle.load(self._output)
        if isinstance(message, VoiceError):
            raise message
        return message

    def close(self) -> None:
        """Safe from any thread; whoever is waiting for a message gets WorkerLost."""
        self.closed.set()
        self._watchdog.join()

    @contextlib.contextmanager
    def _within(self, timeout: float) -> Iterator[None]:
        self._deadline = time.monotonic() + timeout
        try:
            yield
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.close()
            raise WorkerLost from error
        finally:
            self._deadline = math.inf

    def _watch(self) -> None:
        while not self.closed.wait(0.5) and time.monotonic() < self._deadline:
            pass
        self._process.kill()
        self._process.wait()
        for pipe in (self._input, self._output):
            with contextlib.suppress(OSError):
                pipe.close()


class Workers:
    """Starts workers, and closes them all at once, whichever threads are using them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._started: list[Worker] = []
        self._closed = False

    def start(self, module: str, *arguments: str, threads: int = 1) -> Worker:
        with self._lock:
            if self._closed:
                raise WorkerLost
            try:
                worker = Worker(module, arguments, threads)
            except (OSError, ValueError) as error:
                raise WorkerLost from error
            self._started = [other for other in self._started if not other.closed.is_set()] + [worker]
            return worker

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._started:
            worker.close()


class Parent:
    """The game, as a worker sees it."""

    def __init__(self) -> None:
        # The pipes move aside, so that nothing a library prints can land among the messages.
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self._requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def receive(self) -> Any:
        return self._requests.get()

    def send(self, message: object) -> None:
        try:
            pickle.dump(message, self._output)
            self._output.flush()
        except OSError:
            os._exit(0)

    def _read(self) -> None:
        try:
            while True:
                self._requests.put(pickle.load(self._input))
        finally:
            os._exit(0)
