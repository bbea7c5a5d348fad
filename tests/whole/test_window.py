"""From launch to a winner through the real window, by real keys, knowing only what was announced."""

import subprocess
import sys
import threading

import pytest

from accessible_cards.games import GAMES
from tests.support.facts import mentions
from tests.support.player import keys_in_answer_to
from tests.support.program import ROOT, environment
from tests.support.tables import QUICK

X_NAMES = {"enter": "Return", "home": "Home", "escape": "Escape", "f1": "F1"}


class Listener:
    def __init__(self, display, *arguments):
        command = [sys.executable, "-m", "tests.support.announcing", *arguments]
        self.display = display
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            cwd=ROOT,
            env=environment(**display.env),
        )
        self.watchdog = threading.Timer(240, self.process.kill)
        self.watchdog.start()
        self.everything = []
        self.heard = self.listen()
        display.focus()

    def listen(self):
        said = []
        while (line := self.process.stdout.readline()) != "\n":
            assert line, self.everything[-20:] + said
            said.append(line.strip())
        self.everything += said
        return " ".join(said)

    def press(self, keys):
        for key in keys.split():
            self.display.press(X_NAMES.get(key, key))
            self.heard = self.listen()
        return self.heard

    def pick(self, name):
        for _ in range(20):
            if self.everything[-1].startswith(name):
                return self.press("enter")
            self.press("n")
        raise AssertionError(self.everything[-20:])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.watchdog.cancel()
        self.process.terminate()
        self.process.communicate(timeout=30)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_first_game_is_played_from_launch_to_its_winner(game, display, cards_home):
    rules = "".join(f"{name} = {value}\n" for name, value in QUICK[game.id].items())
    (cards_home / "settings.ini").write_text(
        f"pace = 0\ncall time = wait\nsteady keys = 0\n[house rules: {game.id}]\n{rules}"
    )
    with Listener(display) as player:
        assert player.heard.startswith("Welcome")
        player.press("enter n enter f1 escape n")
        if "among this computer's programs" in player.heard:
            player.press("n")
        for name in ("Play", game.title, "Start"):
            player.pick(name)
        while keys := keys_in_answer_to(player.heard, game.id):
            player.press(keys)
        assert any(" win" in line for line in player.everything[-8:])
        assert not (cards_home / "errors.log").exists()
        assert f"{game.title}, for you" in player.press("y")


@pytest.mark.real_time
def test_typing_the_mouse_and_losing_the_focus(display):
    with Listener(display, "referee", "99", "--players", "Ann,Tom") as player:
        assert player.press("slash") == "Command?"
        display.type("king")
        assert player.press("enter").endswith("K I N G King. 10. Tom.")
        assert mentions(player.press("KP_5"), "five", 15, "Ann")
        window = display.focus()
        display.xdotool("windowunmap", "--sync", str(window))
        assert "gone to another window" in player.process.stdout.readline()
        display.xdotool("windowmap", "--sync", str(window))
        display.focus()
        assert "has the keyboard again" in player.process.stdout.readline()
        assert player.press("escape").startswith("Actions.")
        display.xdotool("mousemove", "--window", str(window), "300", "140", "sleep", "0.5", "click", "1")
        assert "Every card goes on 15" in player.process.stdout.readline()
