import shutil
import subprocess
from pathlib import Path

import pytest

from accessible_cards.announcements import Sound
from tests.support.program import ROOT, JsonGame

pytestmark = pytest.mark.slow


def test_from_a_wheel_it_has_its_sounds_and_font_and_plays_a_whole_game(installed, tmp_path):
    files = {path.name for path in Path(installed[0]).parents[1].rglob("accessible_cards/**/*")}
    assert {f"{sound}.wav" for sound in Sound} | {"OFL.txt"} <= files
    with JsonGame("play 99 --seed 1", installed, tmp_path) as table:
        assert table.play_to_the_end()["winners"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url_it_plays_a_whole_game(install, tmp_path):
    copy = tmp_path / "repository"
    for name in ("accessible_cards", "sounds"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        subprocess.run([*git, *step], cwd=copy, check=True, capture_output=True)
    with JsonGame("play cribbage --seed 1", install(f"git+{copy.as_uri()}"), tmp_path) as table:
        assert table.play_to_the_end()["winners"]
