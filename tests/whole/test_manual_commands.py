"""Every command that the manual shows is run as it is shown, from a page's first to its last."""

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

from accessible_cards.voice.sound import RATE
from tests.support.program import ROOT, run
from tests.support.speech_clips import CLEAR_VOICE, as_heard, can_speak, made_clip

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
START, MODULE = "python3 start.py", ".venv/bin/python -m "
# A home network with nothing else on it, so that phones are offered to nobody.
_ALONE = (
    "ip link set lo up && ip link add home type veth peer name other && ip address add 192.168.77.1/24 dev home"
    ' && ip link set home up && ip link set other up && exec "$@"'
)


def commands_in(path):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", path.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    return [line for language, block in blocks if not language for line in block.splitlines()]


def needs_sound(command):
    return bool({"check", "--voice"} & {*command.split()})


def pages_that_start_the_game():
    for path in PAGES:
        if commands := [each for each in commands_in(path) if START in each]:
            marks = [pytest.mark.real_time] if any(map(needs_sound, commands)) else []
            yield pytest.param(path, id=path.name, marks=marks)


def in_a_network_of_its_own():
    unshare = ["unshare", "--net", *(["--map-root-user"] if sys.platform == "linux" and os.geteuid() else [])]
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.run([*unshare, "true"]).returncode:
        pytest.skip("needs network namespaces")
    return [*unshare, "sh", "-c", _ALONE, "sh"]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_command_starts_with_something_that_set_up_provides(path):
    for command in commands_in(path):
        if command.startswith(MODULE):
            assert importlib.util.find_spec(command.split()[2]), command
        elif command.startswith("uv "):
            assert "with uv installed" in path.read_text(encoding="utf-8")
        else:
            assert (ROOT / command.removeprefix("python3 ").split()[0]).is_file(), command


@pytest.mark.slow
@pytest.mark.parametrize("path", [*pages_that_start_the_game()])
def test_every_command_for_the_game_works(path, tmp_path, request):
    if Path(sys.prefix).resolve() != (ROOT / ".venv").resolve():
        pytest.skip("start.py would set up another environment")
    for command in commands_in(path):
        if not command.startswith(START):
            continue
        arguments, prefix = shlex.split(command)[2:], []
        if arguments[:1] == ["setup"]:
            continue  # It would replace the environment that this is running in.
        if arguments[:1] == ["test"]:
            arguments += ["--collect-only", "-q", __file__]
        if "--phones" in arguments:
            prefix = in_a_network_of_its_own()
        if needs_sound(command):
            request.getfixturevalue("sound")
        for name in (each for each in arguments if each.endswith(".wav")):
            if not can_speak(CLEAR_VOICE):
                pytest.skip("needs flite")
            soundfile.write(tmp_path / name, as_heard(made_clip(name.removesuffix(".wav"))), RATE)
        done = run(arguments, "\n", command=[*prefix, sys.executable, ROOT / "start.py"], cwd=tmp_path)
        assert (done.returncode, bool(done.stdout.strip())) == (0, True), (command, done.stderr)
        assert "went wrong" not in done.stdout + done.stderr, command
