"""A real Orca reading real Chromium, on a screen and a message bus of their own."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.support.phones import CHROMIUM, CHROMIUM_FLAGS
from tests.support.rig import Display, wait_until

_BUS_LAUNCHER = "/usr/libexec/at-spi-bus-launcher"
# Orca's own --debug-file is written only in large pieces.
_LOGGING = "import orca.debug as debug\ndebug.debugLevel = debug.LEVEL_ALL\ndebug.debugFile = open({!r}, 'w', 1)\n"
# With no voice to wait for, reading a new page aloud would race its caret to the end, past any key that is pressed.
_NO_SAY_ALL = "import orca.settings\norca.settings.sayAllOnLoad = False\n"


def why_no_orca():
    programs = ("orca", "dbus-daemon", "openbox", "Xvfb", "xdotool", _BUS_LAUNCHER, CHROMIUM or "chromium")
    missing = [name for name in programs if not shutil.which(name)]
    return f"needs {', '.join(missing)}" if missing else None


class Orca:
    def __enter__(self):
        with ExitStack() as stack:
            self._stack = stack
            self._home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            self.display = stack.enter_context(Display())
            self._log, self._read = self._home / "orca.log", 0
            settings = self._home / ".local/share/orca"
            settings.mkdir(parents=True)
            (settings / "orca-customizations.py").write_text(_LOGGING.format(str(self._log)) + _NO_SAY_ALL)
            self._log.touch()
            self._env = self.display.env | {
                # Orca needs Debian's own Python.
                "PATH": "/usr/bin:/bin",
                "HOME": str(self._home),
                "XDG_RUNTIME_DIR": str(self._home),
                "ACCESSIBILITY_ENABLED": "1",
                "LANG": "C.UTF-8",
                # Its words are read from the log, so it needs no voice.
                "SPEECHD_CMD": "/bin/false",
            }
            bus = self._start("dbus-daemon", "--session", "--nofork", "--print-address", stdout=subprocess.PIPE)
            self._env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().decode().strip()
            self._start("openbox")
            self._start(_BUS_LAUNCHER, "--launch-immediately", "--a11y=1", "--screen-reader=1")
            assert wait_until(lambda: list(self._home.glob("at-spi/bus*")), 60)
            self._start("orca")
            self.hears("Screen reader on")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def open(self, url):
        profile = f"--user-data-dir={self._home}/chromium"
        self._start(CHROMIUM, *CHROMIUM_FLAGS, profile, "--force-renderer-accessibility", f"--app={url}")
        self.hears("Finished loading")
        # It then reads the line that it starts on, which must not be taken for the answer to a key.
        self.hears(r"heading level 1|push button")

    def finds_heading(self, words):
        """Goes from heading to heading, and round again, since the page may still be filling."""

        def next_heading():
            self.display.press("h")
            return self.hears(r"(.*) heading level \d")[1]

        assert wait_until(lambda: words in next_heading(), 60), self.speech

    @property
    def speech(self):
        return "\n".join(
            re.findall(r"SPEECH OUTPUT: '(.*?)' ?(?:\{|voice=|$)", self._log.read_text(errors="replace"), re.M)
        )

    def hears(self, pattern):
        """Waits for these words, after the last that were waited for."""
        found = wait_until(lambda: re.compile(pattern).search(self.speech, self._read), 60)
        assert found, (pattern, self.speech[self._read :])
        self._read = found.end()
        return found

    def _start(self, *command, stdout=subprocess.DEVNULL):
        process = subprocess.Popen(
            command, env=self._env, stdout=stdout, stderr=subprocess.DEVNULL, start_new_session=True
        )
        self._stack.enter_context(process)
        self._stack.callback(_end_with_children, process)
        return process


def _end_with_children(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
