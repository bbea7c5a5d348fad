import subprocess
import sys
from pathlib import Path

from accessible_cards.system.home import home_folder
from accessible_cards.system.log import LOG_LIMIT, log_error
from tests.support.disks import full_disk


def test_the_home_folder_can_be_moved(monkeypatch, cards_home):
    assert home_folder() == cards_home
    monkeypatch.setenv("ACCESSIBLE_CARDS_HOME", '"~/my cards"')
    assert home_folder() == Path.home() / "my cards"
    monkeypatch.setenv("ACCESSIBLE_CARDS_HOME", "")
    assert home_folder().name == "accessible-cards"


def test_the_log_stays_bounded_and_keeps_the_latest_error(cards_home):
    for number in range(30):
        path = log_error(RuntimeError("\ud800" + "x" * LOG_LIMIT + f"number {number}"))
    assert "number 29" in path.read_text()
    assert sum(log.stat().st_size for log in cards_home.iterdir()) <= 2 * LOG_LIMIT


def test_a_log_that_cannot_be_written_gives_no_path():
    with full_disk():
        assert log_error(RuntimeError()) is None


def test_starting_up_does_not_load_the_lock_library():
    program = (
        "import sys; from accessible_cards.storage import results, saves, settings; "
        "settings.load_settings(); saves.unfinished_saves(); sys.exit('filelock' in sys.modules)"
    )
    assert subprocess.call([sys.executable, "-c", program], cwd=Path(__file__).parents[2]) == 0
