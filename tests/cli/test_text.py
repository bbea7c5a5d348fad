import subprocess
import sys

import pytest

from accessible_cards.cli import main
from accessible_cards.voice.events import Sure
from tests.support.facts import mentions
from tests.support.player import StandInSpeaker
from tests.support.program import COMMAND, ROOT, environment, run


def test_a_pipe_gets_plain_lines():
    done = run("referee 99 --players Ann,Tom", "king\nfive\n")
    assert done.stdout.splitlines()[-4:] == ["King. 10.", "Tom.", "Five. 15.", "Ann."]
    assert done.stdout.isascii()


def test_control_characters_in_names_and_lines_never_reach_the_terminal():
    done = run(["referee", "99", "--players", "A\x1b[2Jnn,<b>Tom</b>\u202e"], "\x1b]0;x\x07\x9b\nking\n")
    assert "<b>Tom</b>" in done.stdout
    assert not set("\x1b\x07\x9b\u202e") & set(done.stdout + done.stderr)


def test_the_menu_works_by_names_and_numbers():
    done = run("", "referee\n99\nstart\nnew name\nAnn\nnew name\nTom\ndone\n1\nking\nquit\n")
    assert mentions(done.stdout, "king", 10, "Tom", "goodbye")
    assert mentions(run("").stdout, "same again", 99, "refereed", "Ann", "Tom")


def test_with_several_people_a_hand_waits_to_be_asked_for():
    assert "You hold" not in run("play 99 --players Ann,Tom --seed 1", "scores\nhistory\nrepeat\n").stdout
    assert run("play 99 --players Ann,Tom --seed 1", "my hand\n").stdout.count("You hold") == 1


def test_a_fault_in_the_settings_is_named_and_the_rest_is_used(cards_home):
    (cards_home / "settings.ini").write_text("Detail = BRIEF\n[keys]\nhint = banana\n")
    said = run("play 99 --seed 1").stdout
    assert "banana" in said
    assert "cuts lowest" not in said


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
@pytest.mark.parametrize("display", [{}, {"SDL_VIDEODRIVER": "none-such"}])
def test_with_no_display_it_says_so_and_uses_lines(display):
    command = [*COMMAND, "play", "99"]
    env = environment(**display)
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, cwd=ROOT, env=env, timeout=60
    )
    assert done.returncode == 0
    assert done.stdout.startswith("There is no display")
    assert "Your turn." in done.stdout


def test_in_a_recording_a_stray_no_does_not_claim_the_next_card(monkeypatch, capsys):
    monkeypatch.setattr("accessible_cards.cli.launch._speech_in", lambda *_: map(Sure, ("ace", "no", "eight")))
    assert main(["referee", "99", "--players", "Ann,Tom", "--hear", "table.wav"]) == 0
    assert mentions(capsys.readouterr().out, "eight", 9)


def test_a_wrong_call_is_spoken_too(monkeypatch):
    speaker = StandInSpeaker()
    monkeypatch.setattr("accessible_cards.cli.output.Speaker", lambda *_: speaker)
    assert main(["play", "poker", "--speak"]) == main(["dance", "--speak"]) == 2
    assert [text.split(",")[0] for text in speaker.said] == ["There is no game called poker", "That is not a command"]


def test_with_no_speaker_it_says_so_and_carries_on():
    done = run("referee 99 --players Ann,Tom --speak", "king\n", SDL_AUDIODRIVER="none-such")
    assert mentions(done.stdout, "king", 10)
    assert "speaker" in done.stdout + done.stderr
