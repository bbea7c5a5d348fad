"""start.py is really run, on a tiny project that pip can install with no internet."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(folder, *_, **__):
    assert not os.environ.get("OFFLINE")
    name, info = "tiny-1-py3-none-any.whl", "tiny-1.dist-info"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("tiny.pth", os.getcwd())
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""
ECHO = "import json, os, sys; print(json.dumps([sys.argv[1:], sys.stdin.read(), os.getcwd()])); sys.exit(7)"


def run(project, *arguments, **environment):
    return subprocess.run(
        [sys.executable, project / "start.py", *arguments],
        input="seven",
        capture_output=True,
        text=True,
        cwd=project.parent,
        env={**os.environ, "PIP_NO_INDEX": "1", **environment},
    )


def new_project(folder):
    folder.mkdir()
    shutil.copy(ROOT / "start.py", folder)
    files = {"pyproject.toml": PROJECT, "backend.py": BACKEND, "accessible_cards.py": ECHO, "pytest.py": ECHO}
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def functions_of(project):
    """start.py's own globals, so that a test can put a stand-in for one of its steps."""
    return runpy.run_path(project / "start.py")["main"].__globals__


def test_a_life_of_one_installation(tmp_path):
    project = new_project(tmp_path / "my cards")
    first = run(project, "play", "two words")
    assert json.loads(first.stdout) == [["play", "two words"], "seven", str(tmp_path)]
    assert (first.returncode, first.stderr.splitlines()[-1]) == (7, "Set-up is done.")

    later = run(project, OFFLINE="1")
    assert (later.returncode, later.stderr) == (7, "")

    (project / "pyproject.toml").write_text(PROJECT + "# new dependencies")
    not_updated = run(project, OFFLINE="1")
    assert not_updated.returncode == 7
    assert "with what it already has" in not_updated.stderr

    tests = run(project, "test", "-k", "x")
    assert json.loads(tests.stdout) == [["-k", "x"], "seven", str(project)]
    assert "Set-up is done." in tests.stderr
    assert run(project, "test").stderr == run(project).stderr == ""


@pytest.fixture
def start(tmp_path):
    """A project that is set up, with a real environment, and stand-ins for pip and the game."""
    start = functions_of(new_project(tmp_path / "cards"))
    start.update(ensure_pip=lambda: None, run_aloud=lambda _: 0, hand_over=lambda _: 7)
    assert start["main"]([]) == 7
    (start["VENV"] / "left over").touch()
    return start


def interrupt(_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(("pip", "status"), [(interrupt, 130), (lambda _: -9, 1)], ids=["ctrl-c", "killed"])
def test_an_interrupted_set_up_is_begun_afresh(start, pip, status):
    start["run_aloud"] = pip
    assert start["main"](["test"]) == status
    start["run_aloud"] = lambda _: 0
    assert start["main"]([]) == 7
    assert not (start["VENV"] / "left over").exists()


def test_an_environment_whose_python_has_gone_is_made_again(start):
    start["PYTHON"].unlink()
    assert start["main"]([]) == 7
    assert start["PYTHON"].exists()


def test_a_moved_folder_is_set_up_again(start):
    assert not functions_of(start["ROOT"].rename(start["ROOT"].with_name("moved")))["is_ready"](False)


def test_somebody_elses_environment_is_used_and_not_emptied(start):
    start["STATE"].unlink()
    assert start["main"]([]) == 7
    assert (start["VENV"] / "left over").exists()


def test_a_failed_first_set_up_says_what_to_check(start, capsys):
    shutil.rmtree(start["VENV"])
    start["run_aloud"] = lambda _: 1
    assert start["main"]([]) == 1
    assert "Check the internet connection" in capsys.readouterr().err
    assert not start["is_ready"](False)


def test_a_second_set_up_cannot_take_the_lock(start):
    with start["LOCK"].open("ab") as first, start["LOCK"].open("ab") as second:
        assert start["try_lock"](first.fileno())
        assert not start["try_lock"](second.fileno())


@pytest.mark.parametrize(
    ("changes", "advice"),
    [({"OLDEST": (99, 0)}, "needs Python 3.11 or newer"), ({}, "sudo apt install python3-venv")],
    ids=["old Python", "no pip"],
)
def test_a_python_that_will_not_do_gets_a_sentence(tmp_path, capsys, changes, advice):
    start = functions_of(new_project(tmp_path / "cards"))
    start.update(changes, succeeds=lambda *_: False)
    assert start["main"]([]) == 1
    assert advice in capsys.readouterr().err


def test_the_windows_file_has_the_line_ends_that_cmd_needs():
    script = (ROOT / "start-windows.cmd").read_bytes()
    assert script.isascii()
    assert script.count(b"\n") == script.count(b"\r\n")
