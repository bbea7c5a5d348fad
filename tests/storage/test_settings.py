import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accessible_cards.storage.settings import (
    SETTINGS,
    Settings,
    change_settings,
    load_settings,
    settings_path,
)
from accessible_cards.storage.settings.catalogue import DESCRIPTORS
from tests.support.disks import full_disk, read_only_disk

ROOT = Path(__file__).parents[2]
MANY_CHANGES = """
import sys
from accessible_cards.storage.settings import Settings, change_settings
for value in range(81, 101):
    assert change_settings(Settings(volume=20), **{sys.argv[1]: value})[1] is None
"""
LINE = st.text(st.sampled_from("\"'#;= a\\\u201c\u201d") | st.characters(exclude_categories=["Cc", "Cs"]))
NAME = LINE.map(lambda text: " ".join(unicodedata.normalize("NFC", text).replace(",", " ").split())).filter(bool)


def test_with_no_file_the_usual_settings_hold_and_nothing_is_written(cards_home):
    assert load_settings() == (Settings(), [])
    assert change_settings(Settings(), rate=175) == (Settings(), None)
    assert list(cards_home.iterdir()) == []


@pytest.mark.parametrize("setting", [each for each in SETTINGS if each.steps], ids=lambda each: each.name)
def test_every_step_of_a_menu_is_kept_and_understood_as_it_is_spoken(setting):
    assert setting.default in setting.steps
    settings = Settings()
    for step in setting.steps:
        assert setting.parse(setting.spoken(step)) == step
        settings, notice = change_settings(settings, **{setting.name: step})
        assert (getattr(settings, setting.name), notice) == (step, None)
        assert load_settings() == (settings, [])


def test_values_are_spoken_naturally():
    assert DESCRIPTORS["pace"].spoken(1.0) == "1 second"
    assert DESCRIPTORS["pace"].spoken(1.5) == "1.5 seconds"
    assert DESCRIPTORS["call_time"].spoken(0) == "wait for me"
    assert DESCRIPTORS["voice"].spoken("") == "the usual voice"
    assert DESCRIPTORS["rate"].steps[:3] == (80, 100, 125)


@given(LINE, st.lists(NAME, unique=True, max_size=3))
def test_any_text_comes_back_as_it_went_in(text, names):
    settings_path().unlink(missing_ok=True)
    changes = {"voice": text, "names": tuple(names), "last_game": {"players": text}, "keys": {"hint": text}}
    assert change_settings(Settings(), **changes) == (Settings(**changes), None)
    assert load_settings() == (Settings(**changes), [])


def test_a_line_end_in_a_value_cannot_set_anything_else():
    change_settings(Settings(), voice="Ann\nrate = 80")
    assert load_settings() == (Settings(voice="Ann rate = 80"), [])


def test_only_the_changed_line_is_touched():
    text = "version = 1\r\n; mine\r\nRATE:200  # for me\r\nvolme = 50\r\nbanana = 3\r\nCoach=Yes\r\n"
    settings_path().write_bytes(text.encode())
    change_settings(load_settings()[0], rate=225, volume=60, coach=True)
    assert settings_path().read_bytes().decode() == (
        text.replace("RATE:200", "rate = 225").replace("volme = 50", "volume = 60")
    )


def test_another_copys_changes_are_kept():
    start, _ = change_settings(Settings(), names=("Ann", "Tom"), house_rules={"99": {"lives": "5"}})
    rules = {"99": {"lives": "5", "calls": "totals"}}
    change_settings(start, rate=200, names=("Ann", "Tom", "Sue"), house_rules=rules, last_game={"bots": "2"})
    rules = {"cheat": {"cards": "52"}}
    change_settings(start, coach=True, names=("Bob", "Ann"), house_rules=rules, last_game={"game": "99"})
    assert load_settings()[0] == Settings(
        rate=200,
        coach=True,
        names=("Bob", "Ann", "Sue"),
        house_rules={"99": {"calls": "totals"}, "cheat": {"cards": "52"}},
        last_game={"game": "99"},
    )


def test_two_copies_at_once_lose_no_change():
    names = ("rate", "text_size")
    copies = [subprocess.Popen([sys.executable, "-c", MANY_CHANGES, name], cwd=ROOT) for name in names]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert load_settings() == (Settings(rate=100, text_size=100), [])


def test_a_value_out_of_range_changes_nothing():
    assert change_settings(Settings(), volume=0) == (
        Settings(),
        "Speech volume must be a number from 20 to 200 per cent.",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[file]\nVersion = 2\nrate = 200", "newer version"), ("rate = 200\n" * 30_000, "too large")],
    ids=["newer", "huge"],
)
def test_a_file_that_is_refused_is_left_untouched(text, cause):
    settings_path().write_text(text)
    settings, (notice,) = load_settings()
    assert settings == Settings()
    assert cause in notice
    settings, notice = change_settings(settings, rate=300)
    assert settings.rate == 300
    assert cause in notice
    assert settings_path().read_text() == text


@pytest.mark.parametrize(("disk", "cause"), [(full_disk, "full"), (read_only_disk, "read-only")])
def test_on_a_bad_disk_a_change_holds_for_this_run_and_the_file_is_unharmed(disk, cause):
    before, _ = change_settings(Settings(), rate=200)
    with disk():
        after, notice = change_settings(before, rate=300)
        assert load_settings() == (before, [])
    assert after.rate == 300
    assert cause in notice


def test_a_file_marked_read_only_is_respected():
    before, _ = change_settings(Settings(), rate=200)
    settings_path().chmod(0o444)
    assert "read-only" in change_settings(before, rate=300)[1]
    assert load_settings()[0] == before


def test_the_manual_lists_every_setting_as_it_is():
    manual = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    assert [line for line in manual.splitlines() if line.startswith("| `")] == [
        f"| `{each.name}` | {each.help} | {each.allowed} | {each.spoken(each.default) or 'none'} |"
        for each in DESCRIPTORS.values()
    ]
