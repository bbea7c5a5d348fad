"""Nothing leaves the computer, and no library leaves files of its own."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from accessible_cards.audio.natural.catalogue import JOHN, voices_folder
from accessible_cards.audio.natural.voice import ENGINE
from accessible_cards.system.worker import Worker, WorkerError
from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.whisper.model import PREPARER, ready_model
from tests.support.program import ROOT, environment
from tests.support.speech_clips import CLEAR_VOICE, can_speak, made_clip


def test_importing_the_game_turns_telemetry_off_whatever_was_set():
    program = "import accessible_cards, os; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    asked_for = environment(ORT_DISABLE_TELEMETRY="0")
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=asked_for).strip() == b"1"


@pytest.fixture
def watched():
    """A command's start: it then has no network, and its processes' calls on one go to the file named next."""
    if not (shutil.which("unshare") and shutil.which("strace") and can_speak(CLEAR_VOICE)):
        pytest.skip("needs unshare, strace and flite")
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    command = [*unshare, "strace", "--follow-forks", "--seccomp-bpf", "--trace=%network,execve", "--output"]
    if subprocess.run([*command, os.devnull, "true"], capture_output=True).returncode:
        pytest.skip("needs network namespaces, and leave to trace")
    return command


@pytest.fixture
def home(tmp_path):
    """A new user's, with only the downloads in it."""
    try:
        with closing(Worker(PREPARER)) as preparer, closing(Worker(ENGINE)) as engine:
            model = ready_model(VoiceOptions(), preparer, lambda notice: None)
            news = engine.call("load", JOHN, voices_folder(), timeout=600)
            while news:
                news = engine.receive(600)
    except (VoiceError, WorkerError) as error:
        pytest.skip(f"needs the speech model and a natural voice: {error}")
    downloads = tmp_path / "home/.cache/accessible-cards"
    (downloads / "voices").mkdir(parents=True)
    (downloads / model.name).symlink_to(model)
    for name, _, _ in JOHN.files:
        (downloads / "voices" / name).symlink_to(voices_folder() / name)
    return tmp_path / "home"


@pytest.mark.slow
@pytest.mark.real_time
def test_hearing_and_speaking_try_no_connection_and_leave_only_the_games_files(watched, home, tmp_path):
    # Nothing is inherited, since onnxruntime keeps quiet of its own accord where it finds CI's variables.
    variables = {"PATH": os.environ["PATH"], "PYTHONPATH": ROOT, "HOME": home, "TMPDIR": home, "XDG_RUNTIME_DIR": home}
    script, trace = Path(__file__).with_name("hear_and_speak.py"), tmp_path / "trace"
    command = [*watched, trace, sys.executable, script, made_clip("seven").path]
    done = subprocess.run(command, cwd=home, env=variables, capture_output=True, text=True, timeout=600)
    assert done.stdout.split() == ["True", "True", "7"], done.stderr

    calls = trace.read_text().splitlines()
    assert any("execve(" in call and "system.worker" in call for call in calls), "the workers were not watched"
    connections = [call for call in calls if "AF_INET" in call]
    left = [path.relative_to(home) for path in home.rglob("*") if not path.is_dir()]
    strays = [str(path) for path in left if "accessible-cards" not in path.parts]
    assert (connections, strays) == ([], [])
