"""Files that people have edited by hand."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accessible_cards.storage.settings import Settings, change_settings, load_settings, settings_path

VERSION_ONE = Path(__file__).parents[1] / "fixtures/settings-1/settings.ini"


def load(text, encoding="utf-8", **checkers):
    settings_path().write_bytes(text.encode(encoding))
    return load_settings(**checkers)


def test_version_one_settings_still_open():
    settings_path().write_bytes(VERSION_ONE.read_bytes())
    assert load_settings() == (
        Settings(
            voice="English (Great Britain)", rate=300, volume=80, sound_volume=30, detail="brief",
            screen_reader=False, private_device="USB Headset #2", braille_cards="suit-first", pace=1.5,
            call_time=0, level="hard", coach=True, open_hands=True, curtain=True, theme="yellow-on-black",
            text_size=72, four_colours=True, full_screen=True, listening=True, listen_mode="wake-word",
            wake_word="croupier", microphone="Desk microphone", headphones=True,
            model_folder=r"C:\Models\100% mine", toured=True, guided=("99", "cribbage"),
            names=("Zoë", "Mary Ann O'Neill", "美咲"), keys={"hint": "f2"},
            house_rules={"99": {"lives": "5"}, "chase-the-ace": {"final-tie": "share"}},
            last_game={"game": "99", "level": "easy"},
        ),
        [],
    )  # fmt: skip


def test_settings_with_the_second_releases_lines_still_open():
    settings_path().write_bytes((VERSION_ONE.parents[1] / "settings-1-natural-voices/settings.ini").read_bytes())
    assert load_settings() == (
        Settings(
            voice="Cori", volume=140, big_total=True, extra_pause=0.5, learn_voices=True, toured=True,
            names=("Niamh", "Zoë"), said_as=("Niamh said as Neev", "Zoë said as Zo-ee"), by_suit=("Niamh",),
            by_rank=("Zoë",), keys={"pardon": "insert"}, house_rules={"cribbage": {"skunks": "double"}},
        ),
        [],
    )  # fmt: skip


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_way_that_notepad_saves_is_read_and_can_be_changed(encoding, line_end):
    settings, notices = load(f"rate = 200{line_end}names = Zoë, Tom{line_end}", encoding)
    assert (settings, notices) == (Settings(rate=200, names=("Zoë", "Tom")), [])
    settings, _ = change_settings(settings, coach=True)
    assert load_settings() == (settings, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Siân", "ZOË", "É", "Søren", "O\u2019Neill"])
def test_a_name_in_a_very_short_file_is_not_misread(encoding, name):
    assert load(f"names={name}", encoding) == (Settings(names=(name,)), [])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_mark_is_refused_and_left_as_it_is(encoding):
    settings, (notice,) = load("names = Zoë", encoding)
    assert (settings, "Save it again as UTF-8" in notice) == (Settings(), True)
    assert "only until you quit" in change_settings(settings, coach=True)[1]
    assert settings_path().read_bytes() == "names = Zoë".encode(encoding)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("  RATE=200\t", {"rate": 200}),
        ("Speech rate: 200 wpm", {"rate": 200}),
        ("rate 200", {"rate": 200}),
        ("rate\u00a0=\u00a0200.0  # for me", {"rate": 200}),
        ("Sound-Volume = '50%' ; quieter", {"sound_volume": 50}),
        ("pace = 0,5 seconds", {"pace": 0.5}),
        ("call time = Wait for me", {"call_time": 0}),
        ("theme = \u201cBlack on Cream\u201d", {"theme": "black-on-cream"}),
        ("coach = YES\ncurtain = True", {"coach": True, "curtain": True}),
        ("four colors = 1", {"four_colours": True}),
        ("screen_reader = no", {"screen_reader": False}),
        ("voice =  # none yet", {}),
        ('names = "Ann", "Tom",, Ann', {"names": ("Ann", "Tom")}),
        ("names = Zoe\u0308, Mary\u00a0Ann", {"names": ("Zoë", "Mary Ann")}),
        (r'model_folder = "C:\new\"', {"model_folder": "C:\\new\\"}),
        ("[screen]\nrate = 200", {"rate": 200}),
        ("[keys]\nrate = 200\ncurtain = y\nVoice = ;", {"rate": 200, "keys": {"curtain": "y", "voice": ";"}}),
        ("[house rules: 99]\nlevel = hard", {"level": "hard"}),
        ("[ House Rules Chase the Ace ]\nFinal Tie = Share",
         {"house_rules": {"chase-the-ace": {"final-tie": "share"}}}),
    ],
)  # fmt: skip
def test_hand_edits_are_read_as_meant(text, meant):
    assert load(text) == (Settings(**meant), [])


@pytest.mark.parametrize(
    ("line", "meant", "said"),
    [
        ("volme = 50", {"volume": 50}, "was read as speech volume, 50 per cent"),
        ("detail = teeching", {"detail": "teaching"}, "was read as detail, teaching"),
        ("rate = 9000", {"rate": 450}, "from 80 to 450"),
        ("volume = 0", {"volume": 20}, "from 20 to 200"),
        ("rate = fast", {}, "from 80 to 450"),
        ("rate = nan", {}, "from 80 to 450"),
        ("call_time = 1 minute", {}, "or wait"),
        ("curtain = of", {}, "on or off"),
        ("theme = pink", {}, "black-on-white or black-on-cream"),
        ("wake_word =", {}, "a word or two"),
        ("banana\x1b = 3", {}, "no setting called banana."),
        ("curtain", {}, "equals sign"),
        ("coach = off", {}, "Line 3 sets the same thing"),
        ("[keys\x00 = ]", {}, "no setting called"),
    ],
)
def test_the_line_at_fault_is_named_and_the_rest_is_used(line, meant, said):
    settings, (notice,) = load(f"# mine\n{line}\ncoach = on")
    assert settings == Settings(coach=True, **meant)
    assert notice.startswith("Line 2 ")
    assert said in notice


def test_a_misspelt_name_never_beats_the_right_one():
    assert load("volume = 50\nvolme = 70")[0].volume == 50


def test_a_checkers_complaint_is_given_its_line():
    settings, notices = load(
        "[keys]\nhint = j\nundo = banana\n[house rules: 99]\nlives = many",
        check_key=lambda action, keys: f"No key is called {keys}." if action == "undo" else None,
        check_rule=lambda game, name, value: f"In {game}, {name} cannot be {value}.",
    )
    assert settings == Settings(keys={"hint": "j"})
    assert notices == [
        "Line 3 of the settings file was skipped. No key is called banana.",
        "Line 5 of the settings file was skipped. In 99, lives cannot be many.",
    ]


def test_a_file_of_rubbish_is_not_read_out_line_by_line():
    _, notices = load("rubbish\n" * 100)
    assert len(notices) == 5
    assert notices[-1].startswith("96 more lines")


SCRAPS = ["rate", "names", "[keys]", "[house rules ", "last_game.", "version", *"=:\n\"'#;[], 1", "\ufeff"]


@given(st.binary() | st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3)).map("".join).map(str.encode))
def test_no_file_raises_or_stops_a_change_from_being_kept(data):
    settings_path().write_bytes(data)
    settings, _ = load_settings()
    _, notice = change_settings(settings, text_size=99)
    assert load_settings()[0].text_size == 99 or "newer" in notice or "UTF-8" in notice
