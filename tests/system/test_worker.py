import errno
import subprocess
import sys
import threading
from contextlib import closing
from unittest import mock

import psutil
import pytest

from accessible_cards.system import worker as module
from accessible_cards.system.log import ExplainedError, start_thread
from accessible_cards.system.worker import Worker, WorkerError, WorkerLostError
from tests.support.rig import wait_until

SERVED = """
import os, threading, time
from accessible_cards.system.log import ExplainedError

class Served:
    def pid(self, *_):
        print("noise", flush=True)
        return os.getpid()
    def count(self):
        yield from (1, 2)
    def sleep(self):
        yield os.getpid()
        time.sleep(600)
    def fail(self):
        return 1 / 0
    def explain(self):
        raise ExplainedError("Plug it in.")
    def fail_in_a_thread(self):
        thread = threading.Thread(target=self.fail)
        thread.start()
        thread.join()
"""
ILLEGAL_INSTRUCTION = """
import os, signal, sys
if sys.platform == "win32":
    os._exit(0xC000001D - (1 << 32))
import resource
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
signal.raise_signal(signal.SIGILL)
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "served.py").write_text(SERVED)
    return tmp_path / "served.py"


@pytest.fixture
def worker(source):
    with closing(Worker("served:Served")) as served:
        yield served


@pytest.fixture
def log(cards_home):
    return cards_home / "errors.log"


def test_a_method_that_yields_gives_each_item_and_then_none(worker):
    assert [worker.call("count", timeout=30), worker.receive(30), worker.receive(30)] == [1, 2, None]


@pytest.mark.parametrize(("mishap", "logged"), [("kill", "ended with code"), ("suspend", "gave no answer")])
def test_a_crash_or_a_hang_is_logged_and_the_next_call_starts_afresh(worker, log, mishap, logged):
    process = psutil.Process(worker.call("pid", timeout=30))
    getattr(process, mishap)()
    with pytest.raises(WorkerLostError):
        worker.call("pid", bytes(1_000_000), timeout=30 if mishap == "kill" else 0.1)
    assert not process.is_running()
    assert f"served:Served {logged}" in log.read_text()
    assert worker.call("pid", timeout=0.001) != process.pid


def test_an_exception_is_logged_once_with_its_traceback_and_the_process_lives_on(worker, log):
    pid = worker.call("pid", timeout=30)
    for _ in range(3):
        with pytest.raises(WorkerError, match="ZeroDivisionError"):
            worker.call("fail", timeout=30)
    assert log.read_text().count("return 1 / 0") == 1
    assert worker.call("pid", timeout=30) == pid


def test_an_explained_error_arrives_as_itself(worker):
    with pytest.raises(ExplainedError, match="Plug it in"):
        worker.call("explain", timeout=30)


@pytest.mark.parametrize(
    ("code", "logged"),
    [
        ("import no_such_library", "no_such_library"),
        ("raise SystemExit('no licence')", "no licence"),
        ("import os; os._exit(7)", "ended with code 7"),
    ],
)
def test_a_worker_that_dies_at_import_is_logged(worker, source, log, code, logged):
    source.write_text(code)
    with pytest.raises(WorkerError):
        worker.call("pid", timeout=30)
    assert logged in log.read_text()


@pytest.mark.parametrize(
    ("code", "cause", "remedy"),
    [
        ("import no_such.library", "a part that it needs, no such, is not installed on this computer", "Setting"),
        ("raise OSError(28, 'full')", "the disk is full", "Delete"),
        ("bytearray(1 << 60)", "there is not enough memory", "Close"),
        (ILLEGAL_INSTRUCTION, "this computer's processor is too old to run it", ""),
        ("1 / 0", "", ""),
        ("import os; os._exit(4)", "", ""),
    ],
)
def test_a_failure_carries_its_real_cause(worker, source, code, cause, remedy):
    source.write_text(code)
    with pytest.raises(WorkerError) as failure:
        worker.call("pid", timeout=30)
    assert (failure.value.cause, failure.value.remedy.partition(" ")[0]) == (cause, remedy)


def test_a_worker_that_cannot_be_started_says_why(worker):
    with (
        mock.patch.object(subprocess, "Popen", side_effect=OSError(errno.ENOMEM, "no")),
        pytest.raises(WorkerLostError) as failure,
    ):
        worker.call("pid", timeout=30)
    assert failure.value.cause == "there is not enough memory"


def test_an_exception_in_a_workers_own_thread_is_logged(worker, log):
    worker.call("fail_in_a_thread", timeout=30)
    assert "ZeroDivisionError" in log.read_text()


def test_an_exception_in_one_of_the_games_threads_is_logged(log):
    start_thread("doomed", lambda: 1 / 0).join()
    assert "ZeroDivisionError" in log.read_text()


def test_closing_frees_whoever_is_waiting_starts_no_more_and_is_no_fault(worker, log):
    worker.call("sleep", timeout=30)
    threading.Timer(0.1, worker.close).start()
    with pytest.raises(WorkerLostError):
        worker.receive(600)
    with pytest.raises(WorkerLostError):
        worker.call("pid", timeout=30)
    assert not log.exists()


def test_a_busy_worker_ends_when_the_game_is_killed(source):
    script = (
        f"import sys; sys.path.append({str(source.parent)!r}); from accessible_cards.system.worker import Worker;"
        "print(Worker('served:Served').call('sleep', timeout=600), flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        process = psutil.Process(int(game.stdout.readline()))
        game.kill()
        assert wait_until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)


def test_a_worker_opens_no_console_on_windows():
    with (
        mock.patch.object(subprocess, "CREATE_NO_WINDOW", 0x08000000, create=True),
        mock.patch.object(subprocess, "Popen") as popen,
    ):
        module._spawn("served:Served", 1)
    assert popen.call_args.kwargs["creationflags"] & 0x08000000
    # Under pythonw there are no streams to inherit.
    assert all(popen.call_args.kwargs[stream] for stream in ("stdin", "stdout", "stderr"))
