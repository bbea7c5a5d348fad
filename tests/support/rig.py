"""Real audio and a real display with no hardware: a private PulseAudio and a private Xvfb.

if reason := why_unavailable():
    pytest.skip(reason)
with SoundServer() as sound, Display() as display, sound.record() as speaker:
    game = subprocess.Popen([...], env=sound.env | display.env)
    display.focus()
    pressed = time.monotonic()
    display.press("k")
    assert speaker.wait_for_sound(after=pressed)
"""

import os
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.recording import RATE, Recording

SOUND_PROGRAMS = ("pulseaudio", "pactl", "parec", "paplay")
DISPLAY_PROGRAMS = ("Xvfb", "xdotool")
# Without norewinds a null sink's first sound is nearly two seconds late.
NULL_SINK = f"module-null-sink rate={RATE} norewinds=1"
DEVICES = {
    "speaker": f"{NULL_SINK} sink_name=speaker sink_properties=device.description=speaker",
    "headphones": f"{NULL_SINK} sink_name=headphones sink_properties=device.description=headphones",
    "mic_in": f"{NULL_SINK} sink_name=mic_in channels=1 sink_properties=device.description=mic_in",
    "mic": "module-remap-source source_name=mic master=mic_in.monitor source_properties=device.description=mic",
}
ROOM = "module-loopback source=speaker.monitor sink=mic_in latency_msec={} adjust_time=0"


def why_unavailable(sound=True, display=True):
    """The reason to skip, or None when the parts asked for can run."""
    if sys.platform != "linux":
        return "the rig of PulseAudio and Xvfb runs only on Linux"
    missing = [name for name in SOUND_PROGRAMS * sound + DISPLAY_PROGRAMS * display if not shutil.which(name)]
    return f"the rig needs {', '.join(missing)}" if missing else None


def wait_until(condition, timeout=10.0):
    """The first true value of `condition()`, or its last false one."""
    deadline = time.monotonic() + timeout
    while not (value := condition()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return value


def _end(process):
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class SoundServer:
    """PulseAudio with a "speaker", "headphones" and a "mic". With `loopback` the mic hears the speaker, `lag` ms late.

    `env` is a whole environment for child processes; `variables` is only what it changes.
    """

    def __init__(self, loopback=False, lag=30):
        self.lag = lag
        self._loopback = loopback

    def __enter__(self):
        # Not pytest's tmp_path: a socket's path must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="rig-"))
        (self.folder / "alsa.conf").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
        (self.folder / "client.conf").write_text("autospawn = no\n")
        self.variables = {
            "PULSE_SERVER": f"unix:{self.folder}/pulse.sock",
            "PULSE_CLIENTCONFIG": str(self.folder / "client.conf"),
            "PULSE_COOKIE": str(self.folder / "cookie"),
            "ALSA_CONFIG_PATH": str(self.folder / "alsa.conf"),
            "XDG_RUNTIME_DIR": str(self.folder),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.folder}/no-bus",
            "SDL_AUDIODRIVER": "pulseaudio",
        }
        self.env = os.environ | self.variables
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        """Also starts it again, at the same address, after `stop`."""
        socket = self.folder / "pulse.sock"
        socket.unlink(missing_ok=True)
        modules = [*DEVICES.values(), *[ROOM.format(self.lag)] * self._loopback]
        script = [f"load-module {module}" for module in modules]
        script += ["set-default-sink speaker", "set-default-source mic"]
        script += [f"load-module module-native-protocol-unix socket={socket} auth-anonymous=1"]
        (self.folder / "start.pa").write_text("\n".join(script) + "\n")
        self._server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
                f"--file={self.folder}/start.pa",
            ],
            env=self.env | {"HOME": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        if not wait_until(socket.exists):
            self.stop()
            raise RuntimeError("PulseAudio did not start")

    def stop(self):
        """Takes every device away. Recordings end with it."""
        _end(self._server)

    def kill(self):
        """As in a crash: its clients get no word."""
        self._server.kill()
        self._server.wait()

    def pactl(self, *arguments):
        command = ["pactl", *arguments]
        return subprocess.run(command, env=self.env, check=True, capture_output=True, text=True).stdout

    def unplug(self, device):
        """Removes "speaker", "headphones" or "mic". As on a desktop, its streams move to another device."""
        for line in self.pactl("list", "short", "modules").splitlines():
            if f"_name={device} " in line:
                self.pactl("unload-module", line.split()[0])

    def replug(self, device):
        self.pactl("load-module", *DEVICES[device].split())
        if device == "speaker":
            self.pactl("set-default-sink", device)
        elif device == "mic":
            self.pactl("set-default-source", device)

    def play_into_mic(self, wav, wait=True):
        """Returns when the recording has been played, or at once with the playing process."""
        command = ["paplay", "--device=mic_in", "--latency-msec=30", str(wav)]
        player = subprocess.Popen(command, env=self.env)
        if wait and player.wait():
            raise RuntimeError(f"paplay could not play {wav}")
        return player

    def record(self, device="speaker"):
        """A context manager that listens to "speaker", "headphones" or "mic"."""
        return Recording(device if device == "mic" else f"{device}.monitor", self.env)


class Display:
    """Xvfb on a free display. `env` holds only what a child needs on top of another environment."""

    def __init__(self, width=1280, height=800):
        self._size = f"{width}x{height}x24"

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="rig-"))
        self._server = subprocess.Popen(
            [
                *("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"),
                *("-screen", "0", self._size, "-fbdir", str(self._folder)),
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        number = self._server.stdout.readline().strip()
        if not number:
            self.__exit__()
            raise RuntimeError("Xvfb did not start")
        self.env = {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        return self

    def __exit__(self, *_):
        _end(self._server)
        self._server.stdout.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *arguments]
        env = os.environ | self.env
        return subprocess.run(command, env=env, check=check, capture_output=True, text=True).stdout

    def focus(self, timeout=20.0):
        """Waits for a window, gives the newest one the keyboard, and returns its id."""
        # xdotool cannot always find an SDL window by its title.
        search = ("search", "--onlyvisible", "--class", ".")
        windows = wait_until(lambda: self.xdotool(*search, check=False).split(), timeout)
        if not windows:
            raise TimeoutError("no window opened")
        # There is no window manager, so windowactivate would do nothing.
        self.xdotool("windowfocus", "--sync", windows[-1])
        return windows[-1]

    def press(self, *keys):
        """Keys by their X names: "k", "Return", "space", "F1", "KP_5"."""
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def screenshot(self, path):
        """Saves the whole screen as a PNG."""
        import pygame

        dump = (self._folder / "Xvfb_screen0").read_bytes()
        width, height = struct.unpack_from(">II", dump, 16)
        pixels = bytearray(dump[-4 * width * height :])
        pixels[3::4] = b"\xff" * (width * height)
        pygame.image.save(pygame.image.frombuffer(pixels, (width, height), "BGRA"), str(path))
