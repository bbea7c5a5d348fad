"""Run the command as a user's program would."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, "-m", "accessible_cards")


def environment(**more):
    """No display and no sound server, unless they are given."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    }
    return kept | {"PYTHONIOENCODING": "utf-8"} | more


def run(arguments, lines="", command=COMMAND, cwd=ROOT, **env):
    arguments = arguments.split() if isinstance(arguments, str) else arguments
    data = lines if isinstance(lines, bytes) else lines.encode()
    done = subprocess.run(
        [*command, *arguments], input=data, capture_output=True, cwd=cwd, env=environment(**env), timeout=600
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def objects(arguments, lines="", **how):
    arguments = arguments.split() if isinstance(arguments, str) else arguments
    done = run([*arguments, "--json"], lines, **how)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


class JsonGame:
    """A running `--json` table, one line at a time."""

    def __init__(self, arguments, command=COMMAND, cwd=ROOT):
        self.process = subprocess.Popen(
            [*command, *arguments.split(), "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=environment(),
            encoding="utf-8",
        )
        self.last = json.loads(self.process.stdout.readline())

    def say(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()
        self.last = json.loads(self.process.stdout.readline())
        return self.last

    def play_to_the_end(self):
        while not self.last["winners"]:
            assert self.say(self.last["moves"][0])["ok"], self.last
        return self.last

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=30)
