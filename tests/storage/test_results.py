import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from accessible_cards.room.records import results_of
from accessible_cards.storage.results import Outcome, record_result, results_for
from tests.support.disks import full_disk, read_only_disk

TESTS = Path(__file__).parents[1]
MANY_GAMES = """
import sys
from accessible_cards.storage.results import Outcome, record_result
for number in range(20):
    assert record_result(f"{sys.argv[1]}{number}", "99", [Outcome("Ann", True)]) is None
"""


def told(name):
    return " ".join(results_of(name)[1:])


@pytest.fixture
def stored(cards_home):
    return Path(shutil.copy(TESTS / "fixtures/settings-1/results.jsonl", cards_home))


def test_version_one_results_still_open(stored):
    for _ in ("as they were stored", "after another is added"):
        own = "Cribbage: played 2, won 1, 1 skunk given, best hand 24. 99: played 1, won 1."
        assert told("Zoë") == f"{own} Against Tom: won 1, lost 1."
        assert told("Tom") == "Cribbage: played 2, won 1, skunked 1 time, best hand 29. Against Zoë: won 1, lost 1."
        assert told("Sue") == "No finished games yet."
        record_result("d", "99", [Outcome("Al", True)])


def test_names_match_whatever_their_case_or_composition(stored):
    assert results_for(" ZOE\u0308 ") == results_for("Zoë")
    record_result("d", "99", [Outcome("O\u2019Neill", True)])
    assert told("o'neill") == "99: played 1, won 1."


def test_the_same_game_again_replaces_it_and_no_outcomes_withdraws_it():
    assert record_result("a", "99", []) is None
    record_result("a", "99", [Outcome("Ann", True)])
    record_result("b", "99", [Outcome("Ann", True)])
    record_result("a", "99", [Outcome("Ann", False)])
    assert told("Ann") == "99: played 2, won 1."
    record_result("b", "99", [])
    assert told("Ann") == "99: played 1, won 0."


def test_two_copies_at_once_lose_no_result():
    copies = [subprocess.Popen([sys.executable, "-c", MANY_GAMES, tag], cwd=TESTS.parent) for tag in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert told("Ann") == "99: played 40, won 40."


def test_a_damaged_line_is_reported_and_kept_and_the_rest_count(stored):
    stored.write_bytes(stored.read_bytes().replace(b":29", b":28"))
    record_result("d", "99", [Outcome("Tom", True)])
    assert told("Tom").startswith("Cribbage: played 1, won 0, skunked 1 time, best hand 12. 99: played 1, won 1.")
    assert "damaged" in told("Tom")
    assert b":28" in stored.read_bytes()


def test_bytes_that_are_not_text_are_kept_as_they_are(stored):
    stored.write_bytes(stored.read_bytes() + b"Zo\xeb\n")
    record_result("d", "99", [Outcome("Tom", True)])
    assert b"\nZo\xeb\n" in stored.read_bytes()


def test_results_turned_to_utf16_are_refused_and_left_as_they_are(stored):
    stored.write_bytes(edited := stored.read_text().encode("utf-16"))
    assert "Save it again as UTF-8" in record_result("d", "99", [Outcome("Tom", True)])
    assert "Save it again as UTF-8" in results_for("Tom")[1]
    assert stored.read_bytes() == edited


def test_newer_results_are_left_untouched(stored):
    newer = stored.read_bytes().replace(b'"version":1', b'"version":99')
    stored.write_bytes(newer)
    assert "newer version" in record_result("d", "99", [Outcome("Tom", True)])
    assert "newer version" in results_for("Tom")[1]
    assert stored.read_bytes() == newer


@pytest.mark.parametrize(("disk", "cause"), [(full_disk, "No space"), (read_only_disk, "Read-only")])
def test_a_bad_disk_loses_no_earlier_result(stored, disk, cause):
    before = results_for("Tom")
    with disk():
        with pytest.raises(OSError, match=cause):
            record_result("d", "99", [Outcome("Tom", True)])
        assert results_for("Tom") == before


def test_version_two_results_still_open(cards_home):
    shutil.copy(TESTS / "fixtures/results-2/results.jsonl", cards_home)
    assert told("Ann") == "99: played 1, won 1. Against Tom: won 1, lost 0. Against Sue: won 1, lost 0."
