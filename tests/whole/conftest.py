"""The product as it is installed and heard: a built wheel, a real window and a real sound server."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.recordings import Recordings
from tests.support.program import ROOT
from tests.support.rig import Display, why_unavailable
from tests.support.speech_clips import CLEAR_VOICE, can_speak


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """Installs into a new environment that borrows this one's libraries, and gives its command."""

    def install(source):
        folder = tmp_path_factory.mktemp("installed")
        venv.create(folder, symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", vars={"base": str(folder), "platbase": str(folder)})
        python = Path(paths["scripts"], "python.exe" if os.name == "nt" else "python")
        pip = [sys.executable, "-m", "pip", "--python", str(python), "install", "--quiet", "--no-deps", source]
        subprocess.run(pip, check=True, timeout=600)
        Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
        return (str(Path(paths["scripts"], "accessible-cards")),)

    return install


@pytest.fixture(scope="session")
def installed(install, tmp_path_factory):
    wheels = tmp_path_factory.mktemp("wheels")
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", str(wheels), str(ROOT)]
    subprocess.run(build, check=True, timeout=600)
    return install(str(next(wheels.glob("*.whl"))))


@pytest.fixture
def display():
    if reason := why_unavailable(sound=False):
        pytest.skip(reason)
    with Display() as display:
        yield display


@pytest.fixture(scope="session")
def model():
    if not can_speak(CLEAR_VOICE):
        pytest.skip(f"needs {CLEAR_VOICE} to make speech")
    try:
        with Recordings(VoiceOptions(), lambda notice: None) as recordings:
            recordings.transcriber.load()
    except VoiceError as error:
        pytest.skip(str(error))
