"""What the game keeps is its owner's alone."""

import errno
import os
import stat
import sys
from pathlib import Path

import numpy as np
import pytest

from accessible_cards.audio.clip import Clip
from accessible_cards.audio.natural.catalogue import voices_folder
from accessible_cards.audio.natural.store import Store
from accessible_cards.audio.scratch import scratch_file
from accessible_cards.storage.journal import Journal, keep_aside
from accessible_cards.storage.results import Outcome, record_result
from accessible_cards.storage.settings import Settings, change_settings, settings_path
from accessible_cards.system.files import write_atomically
from accessible_cards.system.home import cache_folder, home_folder, make_private
from accessible_cards.system.log import LOG_LIMIT, log_error
from accessible_cards.ui.phone.memory import Memory
from accessible_cards.voice.events import Features
from accessible_cards.voice.family import examples
from tests.support.program import objects

if sys.platform == "win32":
    pytest.skip("on Windows, files take their folder's permissions", allow_module_level=True)


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A new user's home, on a system that would let anyone read and write."""
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("ACCESSIBLE_CARDS_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    before = os.umask(0)
    yield tmp_path
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def open_to_others(folder):
    return {path for path in folder.rglob("*") if mode(path) & 0o077}


def keep_one_of_everything():
    for finished in (True, False):
        journal = Journal.create({"game": "99"})
        journal.append({}, finished)
        journal.close()
    keep_aside(journal.path, b"damaged")
    record_result("one", "99", [Outcome("Ann", won=True)])
    change_settings(Settings(), rate=200)
    Memory().give("phone", "Ann")
    examples.keep("seven", Features(np.ones((3, 4), np.float32), 1))
    for _ in range(6):
        log_error(RuntimeError("x" * LOG_LIMIT))


def as_an_earlier_release_left_it():
    keep_one_of_everything()
    for path in list(home_folder().rglob("*")):
        if path.suffix in (".ini", ".json", ".jsonl", ".safetensors") and path.parent.name != "finished":
            path.with_name(f"{path.name}.123.tmp").touch()
    for path in (home_folder(), *home_folder().rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)


def test_everything_is_private_as_it_is_made(user):
    keep_one_of_everything()
    Store(voices_folder() / "speech", "John").put("Ann", Clip(b"\0\0", 16000))
    made = {path.name for path in user.rglob("*")}
    assert {"finished", "damaged", "results.jsonl", "settings.ini", "phones.json", "voices.safetensors"} <= made
    assert {"errors.log", "errors.old.log", "speech"} <= made
    assert open_to_others(user) == set()


def test_a_draft_is_private_before_a_byte_is_in_it(user, monkeypatch):
    path = user / "old"
    path.touch()
    path.with_name(f"old.{os.getpid()}.tmp").touch()
    real_open, modes = Path.open, []
    monkeypatch.setattr(Path, "open", lambda draft, how: modes.append(mode(draft)) or real_open(draft, how))
    write_atomically(path, b"new")
    assert [*modes, mode(path)] == [0o600, 0o600]


def test_speech_is_rendered_in_a_private_folder():
    with scratch_file() as path:
        assert mode(path.parent) == 0o700


def test_any_command_makes_what_an_earlier_release_kept_private():
    as_an_earlier_release_left_it()
    cache_folder().mkdir(parents=True)
    settings_path().chmod(0o444)
    objects("count 5H 5D 5S JC 5C")
    assert [path for path in open_to_others(home_folder()) if path.is_file()] == []
    assert (mode(home_folder()), mode(cache_folder()), mode(settings_path())) == (0o700, 0o700, 0o400)


def test_in_a_chosen_folder_only_the_games_own_files_change(user, monkeypatch):
    monkeypatch.setenv("ACCESSIBLE_CARDS_HOME", str(chosen := user / "games"))
    as_an_earlier_release_left_it()
    theirs = {chosen / name for name in ("notes.jsonl", "other.lock", "settings.ini.example", "saves/chess.pgn")}
    for path in theirs:
        path.touch()
    make_private()
    keep_one_of_everything()
    folders = {chosen / name for name in ("", "saves", "saves/finished", "saves/damaged")}
    assert open_to_others(user) == theirs | folders


@pytest.mark.parametrize("cause", [errno.EROFS, errno.EPERM])
def test_a_file_that_cannot_be_changed_does_not_stop_the_rest(cause, monkeypatch):
    as_an_earlier_release_left_it()
    real_chmod = Path.chmod

    def chmod(path, new):
        if path == settings_path():
            raise OSError(cause, os.strerror(cause))
        real_chmod(path, new)

    monkeypatch.setattr(Path, "chmod", chmod)
    make_private()
    assert [path for path in open_to_others(home_folder()) if path.is_file()] == [settings_path()]
