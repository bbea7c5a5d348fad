"""Sets up Accessible Cards in a folder called .venv beside this file, and starts it.

    python start.py [game arguments]
    python start.py test [pytest arguments]

Only the first run needs the internet. Progress goes to stderr, so stdout is the game's alone.
This file keeps to the standard library and to syntax that Python 3.6 reads, so that it can say when
Python is too old.
"""

import errno
import json
import os
import sys
import zlib
from pathlib import Path

# Python 2 stops at the next line, and prints it.
OLDEST: "tuple[int, int]" = (3, 11)  # Accessible Cards needs Python 3.11 or newer. Try: python3 start.py

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
STATE = VENV / "set-up.json"
LOCK = VENV / "set-up.lock"
PIP_INSTALL = ["install", "--quiet", "--disable-pip-version-check", "--no-input"]
NO_PIP = (
    "This Python has no pip, which set-up needs. On Debian or Ubuntu, run: sudo apt install python3-venv. "
    "Elsewhere, install your system's pip package. Then start again."
)


class SetUpError(Exception):
    """Its message is a sentence that says what went wrong and how to mend it."""


def main(arguments: "list[str]") -> int:
    testing = arguments[:1] == ["test"]
    try:
        if sys.version_info < OLDEST:
            return hand_over([newer_python(), __file__, *arguments])
        if not is_ready(testing):
            set_up(testing)
        if testing:
            os.chdir(ROOT)
            return hand_over([str(PYTHON), "-m", "pytest", *arguments[1:]])
        return hand_over([str(PYTHON), "-P", "-m", "accessible_cards", *arguments])
    except SetUpError as error:
        say(str(error))
    except OSError as error:
        say(
            f"Set-up could not use the folder {VENV}: {error.strerror}. "
            "Make room on the disk, or copy the game to a folder of your own, and start again."
        )
    except KeyboardInterrupt:
        say("Set-up was stopped. Start again to finish it.")
        return 130
    return 1


def say(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)


def newer_python() -> str:
    """A system's own old Python often hides a newer one that the user has installed."""
    import shutil

    for minor in (13, 12, 11):
        found = shutil.which(f"python3.{minor}")
        if found and succeeds([found, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST})"]):
            return found
    raise SetUpError(
        f"Accessible Cards needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
        "Install a newer one from python.org, then start again."
    )


def hand_over(command: "list[str]") -> int:
    if not WINDOWS:
        os.execv(command[0], command)
    import signal
    import subprocess

    # Windows has no true exec. Ctrl+C reaches the game too, and is the game's to deal with.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def read_state() -> "dict[str, object]":
    """What the last set-up did. It is empty if somebody else made the environment, or nobody has."""
    try:
        return dict(json.loads(STATE.read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        return {"unfinished": True}


def whereabouts() -> "list[str] | None":
    """Changes if the game's folder moves or its Python is replaced. None if that Python has gone."""
    config = VENV / "pyvenv.cfg"
    if not (PYTHON.exists() and config.exists()):
        return None
    for line in config.read_text(encoding="utf-8", errors="replace").splitlines():
        name, _, value = line.partition("=")
        if name.strip() == "home" and not Path(value.strip()).exists():
            return None
    return [str(ROOT), str(PYTHON.resolve())]


def project_checksum() -> int:
    try:
        return zlib.crc32((ROOT / "pyproject.toml").read_bytes())
    except FileNotFoundError:
        raise SetUpError(
            "The rest of the game is not beside start.py. If it came as a zip file, extract all of it first."
        ) from None


def is_ready(testing: bool) -> bool:
    state = read_state()
    return (
        state.get("project") == project_checksum()
        and state.get("whereabouts") == whereabouts()
        and (not testing or state.get("tests") is True)
    )


def set_up(testing: bool) -> None:
    VENV.mkdir(exist_ok=True)
    with LOCK.open("ab") as lock:
        wait_for_lock(lock.fileno())
        if not is_ready(testing):
            install(testing)


def wait_for_lock(descriptor: int) -> None:
    """A second double-click must not take the first one's work for an interrupted set-up."""
    import time

    if not try_lock(descriptor):
        say("Set-up is already running in another window. Waiting for it.")
        while not try_lock(descriptor):
            time.sleep(0.2)


def try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network disks have no locks at all, and set-up must go on there.
        return error.errno in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)
    return True


def install(testing: bool) -> None:
    state, here = read_state(), whereabouts()
    say("Setting up Accessible Cards. This needs the internet, and may take a few minutes.")
    STATE.write_text(json.dumps({"unfinished": True}))
    # An interrupted pip can leave half of a package that it then takes for whole.
    if here is None or state.get("unfinished") or state.get("whereabouts", here) != here:
        make_environment()
        state = {}
    state["whereabouts"] = whereabouts()
    ensure_pip()
    target = ".[test]" if testing else "."
    status = run_aloud([str(PYTHON), "-m", "pip", *PIP_INSTALL, "--editable", target])
    if status == 0:
        state.update(project=project_checksum(), tests=testing)
    if status in (0, 1):  # Any other status means that pip was killed or crashed.
        STATE.write_text(json.dumps(state))
    if status == 0:
        say("Set-up is done.")
    elif status == 1 and "project" in state and not testing:
        say("The update could not be fetched, so the game is starting with what it already has.")
    else:
        raise SetUpError(
            "Set-up could not install what the game needs. Check the internet connection and that the disk "
            "has room, then start again. The lines above give the details."
        )


def make_environment() -> None:
    import shutil
    import venv

    for path in VENV.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path not in (STATE, LOCK):
            path.unlink()
    try:
        venv.create(VENV, symlinks=not WINDOWS)
    except ValueError as error:
        raise SetUpError(f"{error} Rename the folder, then start again.") from None


def ensure_pip() -> None:
    """Debian leaves ensurepip out of Python, so there are two more ways, and neither needs root."""
    if not (
        succeeds([str(PYTHON), "-m", "pip", "--version"])
        or succeeds([str(PYTHON), "-m", "ensurepip"])
        or succeeds([sys.executable, "-m", "pip", "--python", str(PYTHON), *PIP_INSTALL, "pip"])
        or pip_from_debian()
    ):
        raise SetUpError(NO_PIP)


def pip_from_debian() -> bool:
    """Unpack the system's own signed package of pip, without installing it on the system."""
    import tempfile

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        succeeds(["apt-get", "download", "python3-pip-whl"], folder)
        for package in folder.glob("*.deb"):
            succeeds(["dpkg-deb", "--extract", package.name, "."], folder)
        return any(
            succeeds([str(PYTHON), str(wheel / "pip"), *PIP_INSTALL, "--no-index", str(wheel)])
            for wheel in folder.rglob("pip-*.whl")
        )


def succeeds(command: "list[str]", folder: Path = ROOT) -> bool:
    from subprocess import DEVNULL, call

    try:
        return call(command, cwd=str(folder), stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL) == 0
    except OSError:
        return False


def run_aloud(command: "list[str]") -> int:
    """Run a long step, with a line now and then: to a screen reader, no news sounds like a hang."""
    import subprocess

    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) as process:
        while True:
            try:
                return process.wait(timeout=20)
            except subprocess.TimeoutExpired:
                say("Still setting up.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
