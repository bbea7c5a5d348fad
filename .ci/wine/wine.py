"""A Windows 10 of its own under Wine, with no Python and no Visual C++ libraries."""

import copy
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.build_installer import fetch_from_conda

UCRT = "ucrt=10.0.26100.0=h57928b3_0"
# Wine has stand-ins for these, which would hide one that the installer had left out.
VISUAL_CPP = "vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2,msvcp140_atomic_wait,vcomp140,concrt140"
PATIENCE_SECONDS = 600


class Wine:
    def __init__(self, prefix: Path, display: str) -> None:
        self.drive = prefix / "drive_c"
        kept = {name: value for name, value in os.environ.items() if not name.startswith("ACCESSIBLE_CARDS")}
        self.env = kept | {
            "DISPLAY": display,
            # Or Wine would link its Desktop and Documents to the real user's.
            "HOME": str(prefix.parent),
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": f"mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b;{VISUAL_CPP}=n",
            "KMP_AFFINITY": "disabled",
            "SDL_AUDIODRIVER": "dummy",
            # What is installed must take no notice of another Python's variables.
            "PYTHONHOME": r"C:\another python",
        }

    def having(self, variables: dict[str, str]) -> "Wine":
        other = copy.copy(self)
        other.env = self.env | variables
        return other

    def start(self, *command: str | Path, stdin: int = subprocess.DEVNULL) -> "subprocess.Popen[str]":
        # Python under Wine cannot write to a file that it is handed, so output goes to a pipe.
        return subprocess.Popen(
            ["wine", *command],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self.env,
            cwd=self.drive if self.drive.exists() else None,
            text=True,
            errors="replace",
        )

    def run(self, *command: str | Path, lines: str = "", status: int = 0) -> str:
        process = self.start(*command, stdin=subprocess.PIPE)
        output = process.communicate(lines, timeout=PATIENCE_SECONDS)[0]
        assert process.returncode == status, f"{command} exited {process.returncode}:\n{output}"
        return output


def windows_path(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


@contextmanager
def windows(work: Path, display: str) -> Iterator[Wine]:
    wine = Wine(work / "prefix", display)

    def unheard(*command: str) -> None:
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=wine.env, stdout=nowhere, stderr=nowhere, timeout=PATIENCE_SECONDS, check=True)

    try:
        unheard("wine", "winecfg", "-v", "win10")
        unheard("wineserver", "--wait")
        _add_what_windows_10_has(wine.drive / "windows" / "system32", work)
        # Wine's services must start now and stay, or they would hold a later command's pipe open.
        unheard("wineserver", "--persistent")
        unheard("wine", "wineboot")
        yield wine
    finally:
        subprocess.run(["wineserver", "--kill"], env=wine.env, check=False)
        subprocess.run(["wineserver", "--wait"], env=wine.env, check=False)


def _add_what_windows_10_has(system: Path, work: Path) -> None:
    """Wine 8 lacks parts of the C library that numpy calls, and the source of random numbers that Rust calls."""
    fetch_from_conda([UCRT], work / "ucrt")
    shutil.copy(work / "ucrt" / "ucrtbase.dll", system)
    exports = work / "bcryptprimitives.def"
    exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    link = ["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", str(system / "bcryptprimitives.dll"), str(exports)]
    subprocess.run(link, check=True)
