"""An object in a process of its own, which can be killed when it hangs and started again.

Calls and answers are pickled over the child's standard input and output. The child ends when its input
closes, so it cannot outlive a parent that is killed.
"""

import contextlib
import faulthandler
import importlib
import os
import pickle
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

START_SECONDS = 15.0
_CHILD_VARIABLES = {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_VIDEODRIVER": "dummy"}


class WorkerError(Exception):
    """The call raised an exception, and the process lives on."""


class WorkerLostError(WorkerError):
    """The process died, or hung and was killed."""


def _spawn(target: str) -> "subprocess.Popen[bytes]":
    no_console = 0
    if sys.platform == "win32":
        no_console = subprocess.CREATE_NO_WINDOW
    paths = os.pathsep.join(str(Path(path).absolute()) for path in sys.path if path)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, target],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | _CHILD_VARIABLES | {"PYTHONPATH": paths + os.pathsep + str(Path(__file__).parents[2])},
        creationflags=no_console,
        # Ctrl+C is for the game, which may still have something to say.
        start_new_session=True,
    )


class Worker:
    """`target` is "module:Class". One thread makes the calls; any thread may close it."""

    def __init__(self, target: str) -> None:
        self._target = target
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline: float | None = None
        self._closed = False
        self._state = threading.Condition()
        threading.Thread(target=self._watch, name=f"watch {target}", daemon=True).start()

    @property
    def started(self) -> bool:
        return self._process is not None

    def call(self, method: str, *arguments: object, timeout: float) -> Any:
        """Starts the process if there is none, which is allowed longer."""
        try:
            with self._state:
                if self._closed:
                    raise WorkerLostError("closed")
                if not self._process:
                    self._process = _spawn(self._target)
                    timeout = START_SECONDS
                process = self._process
                self._deadline = time.monotonic() + timeout
                self._state.notify_all()
            assert process.stdin and process.stdout
            process.stdin.write(pickle.dumps((method, arguments)))
            process.stdin.flush()
            error, answer = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as cause:
            self.end()
            raise WorkerLostError("it stopped answering") from cause
        finally:
            with self._state:
                self._deadline = None
                self._state.notify_all()
        if error:
            raise WorkerError(error)
        return answer

    def end(self) -> None:
        """The next call starts a new process."""
        with self._state:
            process, self._process = self._process, None
        if process:
            process.kill()
            # Leaving the block closes the pipes and reaps the process.
            with contextlib.suppress(OSError), process:
                pass

    def close(self) -> None:
        with self._state:
            self._closed = True
            self._state.notify_all()
            # A moment for a call under way to remove its temporary file.
            self._state.wait_for(lambda: self._deadline is None, 0.1)
        self.end()

    def _watch(self) -> None:
        with self._state:
            while not self._closed:
                if self._deadline is None:
                    self._state.wait()
                elif (left := self._deadline - time.monotonic()) > 0:
                    self._state.wait(left)
                else:
                    self._deadline = None
                    if self._process:
                        self._process.kill()


def _serve(target: str) -> None:
    calls, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not land among the answers.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    module, name = target.split(":")
    served = None
    while True:
        method, arguments = pickle.load(calls)
        # Ends a hung call even when the parent is gone and the interpreter is locked.
        faulthandler.dump_traceback_later(START_SECONDS, exit=True, file=nowhere)
        try:
            served = served or getattr(importlib.import_module(module), name)()
            answer = "", getattr(served, method)(*arguments)
        except Exception as error:
            answer = str(error) or type(error).__name__, None
        answers.write(pickle.dumps(answer))
        answers.flush()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    try:
        _serve(sys.argv[1])
    finally:
        # Sound libraries can hang while tidying up.
        os._exit(0)
