"""An object in a process of its own, so that a crash or a hang in native code never takes the game down.

Calls and answers are pickled over the child's standard input and output. The child ends when its input
closes, so it cannot outlive a parent that is killed. Whatever goes wrong in it is written to the error log.
"""

import contextlib
import faulthandler
import importlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import GeneratorType
from typing import IO, Any

from accessible_cards.system import spare_time
from accessible_cards.system.causes import UNKNOWN, Cause, CausedError, cause_of, cause_of_exit
from accessible_cards.system.home import home_folder
from accessible_cards.system.log import ExplainedError, describe, log_error, log_stray_faults, start_thread

START_SECONDS = 15.0
_DYING_SECONDS = 2.0
_GIVE_WAY = "--give-way"


class WorkerError(CausedError):
    """The call raised an exception, and the process lives on. `cause` and `remedy` are fit to be spoken, or empty."""


class WorkerLostError(WorkerError):
    """The process died, or hung and was killed, or was closed."""


def _spawn(target: str, threads: int, gives_way: bool = False) -> "subprocess.Popen[bytes]":
    paths = [*(str(Path(path).absolute()) for path in sys.path if path), str(Path(__file__).parents[2])]
    variables = {
        "PYTHONPATH": os.pathsep.join(paths),
        # In full, so that a worker which changes its folder still finds the log.
        "ACCESSIBLE_CARDS_HOME": str(home_folder()),
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        "SDL_VIDEODRIVER": "dummy",
        # Idle threads of numerical libraries spin, which costs more than they save.
        "OMP_THREAD_LIMIT": str(threads),
        "OPENBLAS_NUM_THREADS": "1",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *[_GIVE_WAY] * gives_way, target],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | variables,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        # Ctrl+C is for the game, which may still have something to say.
        start_new_session=True,
    )


class Worker:
    """`target` is "module:Class". One thread makes the calls; any thread may end or close it."""

    def __init__(self, target: str, threads: int = 1, *, in_spare_time: bool = False) -> None:
        self._target = target
        self._threads = threads
        self._gives_way = in_spare_time and spare_time.GIVE_WAY
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline: float | None = None
        self._state = threading.Condition()
        self._last_logged = ""
        self.closed = threading.Event()

    @property
    def started(self) -> bool:
        return self._process is not None

    def call(self, method: str, *arguments: object, timeout: float) -> Any:
        """Starts the process if there is none, which is allowed longer. An ExplainedError is raised as it is."""
        with self._state:
            if not (self._process or self.closed.is_set()):
                try:
                    process = self._process = _spawn(self._target, self._threads, self._gives_way)
                except (OSError, ValueError) as error:
                    self._log(f"could not start: {error}")
                    raise WorkerLostError("it could not start", cause_of(error)) from error
                start_thread(f"watch {self._target}", lambda: self._watch(process))
                timeout = max(timeout, START_SECONDS)
        return self._exchange(pickle.dumps((method, arguments, timeout)), timeout)

    def receive(self, timeout: float) -> Any:
        """Where a method yields, `call` gives the first item, and this gives each of the rest and then None."""
        return self._exchange(b"", timeout)

    def end(self) -> None:
        """The next call starts a new process."""
        with self._state:
            process, self._process = self._process, None
            self._state.notify_all()
        if process:
            process.kill()
            # Leaving the block closes the pipes and reaps the process.
            with contextlib.suppress(OSError), process:
                pass

    def close(self) -> None:
        """For good. Whoever is waiting for an answer gets WorkerLostError."""
        with self._state:
            self.closed.set()
            # A moment for a call under way to remove its temporary file.
            self._state.wait_for(lambda: self._deadline is None, 0.1)
        self.end()

    def _exchange(self, request: bytes, timeout: float) -> Any:
        if not (process := self._process) or self.closed.is_set():
            raise WorkerLostError("it is not running")
        assert process.stdin and process.stdout
        self._set_deadline(deadline := time.monotonic() + timeout)
        try:
            process.stdin.write(request)
            process.stdin.flush()
            answer, error, details = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as broken:
            why = UNKNOWN
            if process is self._process:
                hung = time.monotonic() >= deadline
                # Its pipes close just before it ends, and killing it then could replace its own code.
                with contextlib.suppress(subprocess.TimeoutExpired):
                    why = cause_of_exit(process.wait(_DYING_SECONDS))
                self.end()
                self._log(f"gave no answer in {timeout} s" if hung else f"ended with code {process.returncode}")
            raise WorkerLostError("it stopped answering", why) from broken
        finally:
            self._set_deadline(None)
        if error is None:
            return answer
        self._log(f"raised an exception:\n{details}")
        raise error if isinstance(error, ExplainedError) else WorkerError(*error)

    def _log(self, fault: str) -> None:
        # A missing device is tried every second, and would push all else out of the log.
        if fault != self._last_logged:
            self._last_logged = fault
            log_error(WorkerError(f"{self._target} {fault}"))

    def _set_deadline(self, deadline: float | None) -> None:
        with self._state:
            self._deadline = deadline
            self._state.notify_all()

    def _watch(self, process: "subprocess.Popen[bytes]") -> None:
        with self._state:
            while self._process is process:
                if self._deadline is None:
                    self._state.wait()
                elif (left := self._deadline - time.monotonic()) > 0:
                    self._state.wait(left)
                else:
                    process.kill()
                    return


def _serve(target: str) -> None:
    # The pipes move aside, so that nothing a library prints can land among the answers.
    pipe, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    calls: queue.SimpleQueue[tuple[str, tuple[object, ...], float]] = queue.SimpleQueue()
    start_thread("calls", lambda: _read_calls(pipe, calls))

    def send(answer: object, error: ExplainedError | tuple[str, Cause] | None = None, details: str = "") -> None:
        faulthandler.cancel_dump_traceback_later()
        with contextlib.suppress(OSError):  # The game has gone, as `_read_calls` will find.
            answers.write(pickle.dumps((answer, error, details)))
            answers.flush()

    module, name = target.split(":")
    served = None
    while True:
        method, arguments, timeout = calls.get()
        # Ends a hung call even when the parent is gone and the interpreter is locked.
        faulthandler.dump_traceback_later(timeout + START_SECONDS, exit=True, file=nowhere)
        try:
            served = served or getattr(importlib.import_module(module), name)()
            answer = getattr(served, method)(*arguments)
            if isinstance(answer, GeneratorType):
                for item in answer:
                    send(item)
                answer = None
            send(answer)
        except Exception as error:
            send(None, error if isinstance(error, ExplainedError) else (repr(error), cause_of(error)), describe(error))


def _read_calls(pipe: IO[bytes], calls: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            calls.put(pickle.load(pipe))
    except Exception as error:
        if not isinstance(error, EOFError):
            log_error(error)
        # Not sys.exit, since sound libraries can hang while tidying up.
        os._exit(0)


if __name__ == "__main__":
    log_stray_faults()
    try:
        if _GIVE_WAY in sys.argv:
            spare_time.give_way()
        _serve(sys.argv[-1])
    except BaseException as fault:
        log_error(fault)
        os._exit(1)
