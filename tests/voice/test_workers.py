import subprocess
import sys
import threading
from contextlib import closing

import psutil
import pytest

from accessible_cards.voice.workers import WorkerLost, Workers
from tests.support.rig import wait_until
from tests.support.voice_processes import worker_processes

SILENCE = (bytes(1024), False)


@pytest.fixture
def workers():
    with closing(Workers()) as started:
        yield started


@pytest.mark.parametrize("mishap", [psutil.Process.kill, psutil.Process.suspend])
def test_a_crash_or_a_hang_is_an_exception_and_leaves_no_process(workers, mishap):
    worker = workers.start("detector_worker")
    assert worker.ask(SILENCE, 30) < 0.1
    mishap(*worker_processes("detector"))
    with pytest.raises(WorkerLost):
        worker.ask((bytes(1_000_000), False), 0.1)
    assert worker_processes("detector") == []


def test_closing_frees_whoever_is_waiting_and_starts_no_more(workers):
    worker = workers.start("detector_worker")
    threading.Timer(0.1, workers.close).start()
    with pytest.raises(WorkerLost):
        worker.receive(600)
    with pytest.raises(WorkerLost):
        workers.start("detector_worker")


def test_a_worker_ends_when_the_game_is_killed():
    script = (
        "from accessible_cards.voice.workers import Workers;"
        "print(Workers().start('detector_worker').ask((bytes(1024), False), 30), flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        (worker,) = worker_processes("detector")
        game.kill()
        assert wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


def test_the_listener_is_cheap_to_import():
    script = "import sys, accessible_cards.voice.listener; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"numpy", "pygame", "speech_recognition", "ctranslate2"} & set(modules.stdout.split())
