"""The manual's tables and links agree with the code."""

import re
import tomllib

import pytest

from accessible_cards import CardTable
from accessible_cards.games import GAMES
from accessible_cards.language.normalise import LONGEST_LINE
from accessible_cards.table.play.setup import LONGEST_NAME
from accessible_cards.ui.keys import actions_in, spoken_key
from tests.support.program import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def key_rows():
    return [f"| {', '.join(map(spoken_key, each.keys))} | {each.does} | `{each.name}` |" for each in actions_in(GAMES)]


def test_the_tables_of_keys_are_the_keymap():
    assert sorted(line for line in page("keys.md").splitlines() if line.endswith("` |")) == sorted(key_rows())


def test_every_json_field_is_described():
    described = set(re.findall(r"^\| `(\w+)` \|", page("interfaces.md"), re.MULTILINE))
    assert set(CardTable("99").opening) <= described


def test_the_python_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", page("interfaces.md"), re.DOTALL)[1])
    assert capsys.readouterr().out == "15 Ann\n"


def test_every_dependency_is_credited():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in project["dependencies"]:
        assert re.match(r"[\w-]+", requirement)[0] in page("dependencies.md")


def test_the_stated_limits_are_the_real_ones():
    assert f"| {LONGEST_LINE:,} characters |" in page("troubleshooting.md")
    assert f"| {LONGEST_NAME} characters |" in page("troubleshooting.md")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere_and_every_page_is_listed(path):
    text = path.read_text(encoding="utf-8")
    for target, heading in re.findall(r"\]\(([^)#:]+)#?([\w-]*)\)", text):
        assert (path.parent / target).exists(), target
        if heading:
            linked = (path.parent / target).read_text(encoding="utf-8")
            assert re.search(f"^#+ {heading.replace('-', '[ -]')}$", linked, re.MULTILINE | re.IGNORECASE), heading
    assert path.name == "README.md" or f"{path.relative_to(ROOT).as_posix()})" in PAGES[0].read_text(encoding="utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_no_cell_leans_on_another_and_players_meet_no_benchmarks(path):
    text = path.read_text(encoding="utf-8")
    assert not re.search(r"\| (the same|same|ditto) \|", text, re.IGNORECASE)
    for_players = f"{path.relative_to(ROOT).as_posix()})" in PAGES[0].read_text("utf-8").split("### For programmers")[0]
    if for_players and path.name != "figures.md":
        assert not re.search(r"benchmark|percentile|accessible_cards/|\.venv", text)
