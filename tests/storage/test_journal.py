import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from accessible_cards.storage.journal import Journal
from accessible_cards.storage.saves import SaveError, unfinished_saves
from tests.support.disks import full_disk, read_only_disk
from tests.support.saves import moves, read_back, resume, saved_game

ENDLESS_GAME = """
import itertools
from accessible_cards.storage.journal import Journal
journal = Journal.create({})
for number in itertools.count():
    journal.append({"move": number, "by": "Zo\\xeb"})
    print(number, flush=True)
"""


def test_a_game_resumes_with_its_header_id_and_records():
    path = saved_game(3)
    assert unfinished_saves()[0].header == {"game": "99"}
    journal, records, notices = resume()
    assert (journal.id, records, notices) == (path.stem, moves(3), [])
    before = path.read_bytes()
    journal.append(moves(4)[-1])
    journal.close()
    assert path.read_bytes().startswith(before)
    assert read_back() == (moves(4), [])


def test_a_record_is_synced_before_append_returns(monkeypatch):
    journal = Journal.create({})
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_size))
    journal.append({"move": 1})
    assert synced == [journal.path.stat().st_size]


def test_a_new_game_never_takes_another_games_file(monkeypatch):
    first = saved_game(2)
    before = first.read_bytes()
    names = iter([first, first.with_name("other.jsonl")])
    monkeypatch.setattr("accessible_cards.storage.journal.new_save_path", lambda _: next(names))
    assert saved_game(1).name == "other.jsonl"
    assert first.read_bytes() == before


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_frees_the_save_and_loses_nothing_announced(seed):
    command = [sys.executable, "-c", ENDLESS_GAME]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as game:
        try:
            announced = [game.stdout.readline() for _ in range(random.Random(seed).randint(1, 30))]
            assert unfinished_saves()[0].in_use
            with pytest.raises(SaveError, match="open in another copy"):
                resume()
        finally:
            game.kill()
        announced += game.stdout.readlines()
    records, notices = read_back()
    assert notices == []
    assert records in (moves(len(announced)), moves(len(announced) + 1))


def test_a_full_disk_is_announced_once_and_caught_up_with():
    saved_game(2)
    journal, _, _ = resume()
    with full_disk() as tried:
        notices = [journal.append(move) for move in moves(50)[2:]]
    assert "the disk is full" in notices[0]
    assert set(notices[1:]) == {None}
    assert len(set(tried)) == 1, "a retry must not cost more as records pile up"
    assert "works again" in journal.append(moves(51)[-1])
    assert journal.append(moves(52)[-1]) is None
    journal.close()
    assert read_back() == (moves(52), [])


def test_a_failed_sync_counts_as_unsaved(monkeypatch):
    journal = Journal.create({})

    def fail(_):
        raise OSError(5, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert "reported a fault" in journal.append(moves(1)[0])
    assert journal.close() is None
    assert read_back() == (moves(1), [])


def test_closing_on_a_full_disk_says_so_and_keeps_the_earlier_moves():
    saved_game(2)
    journal, _, _ = resume()
    with full_disk():
        journal.append({"move": 2})
        assert "could not be saved" in journal.close()
    assert read_back()[0] == moves(2)


@pytest.mark.parametrize("disk", [full_disk, read_only_disk])
def test_a_game_begun_on_a_bad_disk_is_saved_once_that_is_mended(disk):
    with disk():
        journal = Journal.create({})
        assert "cannot be saved" in journal.append(moves(1)[0])
        assert unfinished_saves() == []
    assert "works again" in journal.append(moves(2)[1])
    journal.close()
    assert read_back() == (moves(2), [])


def test_a_file_in_place_of_the_home_folder_does_not_stop_play(cards_home):
    cards_home.rmdir()
    cards_home.write_text("in the way")
    assert "cannot be saved" in Journal.create({}).append({})
    assert unfinished_saves() == []


def test_a_save_deleted_during_play_is_written_again(cards_home):
    saved_game(2)
    journal, _, _ = resume()
    shutil.rmtree(cards_home, ignore_errors=True)
    assert journal.append(moves(3)[-1]) is None
    assert unfinished_saves()[0].in_use
    journal.close()
    assert read_back() == (moves(3), [])


def test_a_game_resumed_read_only_never_overwrites_what_another_copy_added():
    saved_game(2)
    with read_only_disk():
        first, records, _ = resume()
        assert records == moves(2)
        assert "read-only" in first.append({"copy": 1})
    second, _, _ = resume()
    second.append({"copy": 2})
    second.close()
    kept = second.path.read_bytes()
    first.close()
    assert second.path.read_bytes() == kept
    assert read_back() == ([*moves(2), {"copy": 1}], [])


def test_saving_stops_at_the_size_limit_so_that_the_save_still_opens(monkeypatch):
    monkeypatch.setattr("accessible_cards.storage.journal.SAVE_LIMIT", 1000)
    journal = Journal.create({})
    (notice,) = filter(None, map(journal.append, moves(30)))
    assert "limit" in notice
    journal.close()
    assert 900 < journal.path.stat().st_size <= 1000
