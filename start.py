"""Sets up Accessible Cards in a folder called .venv beside this file, and starts it.

    python start.py [game arguments]
    python start.py test [pytest arguments]
    python start.py setup                      Set up afresh, with the Python that runs this.

Only the first run needs the internet. Progress goes to stderr, so stdout is the game's alone.
This file keeps to the standard library and to syntax that Python 3.6 reads, so that it can say when
Python is too old.
"""

import errno
import json
import os
import re
import sys
import zlib
from pathlib import Path

# Python 2 stops at the next line, and prints it.
OLDEST: "tuple[int, int]" = (3, 11)  # Accessible Cards needs Python 3.11 or newer. Try: python3 start.py
# The newest Python for which every part has a wheel on every supported system.
BEST = (3, 13)

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
STATE = VENV / "set-up.json"
LOCK = VENV / "set-up.lock"
LOG = VENV / "set-up.log"
# The set-up that is being replaced. It has the second name while it is on its way there or back.
PREVIOUS = VENV / "previous"
MOVING = VENV / "previous.part"
CERTIFICATES = VENV / "certificates.pem"
SYSTEM_CERTIFICATES = Path("/etc/ssl/certs/ca-certificates.crt")

PIP_INSTALL = ["install", "--disable-pip-version-check", "--no-input", "--no-warn-conflicts"]
WHEELS_ONLY = "--only-binary=:all:"
ESSENTIAL_IMPORTS = "import accessible_cards, filelock, platformdirs, pygame, pyttsx3"
AGAIN = f"To try again, run: {'start-windows.cmd' if WINDOWS else 'python3 start.py'} setup"
DETAILS = f"The details are in {LOG}."
DISK_FULL = "the disk is full. Delete some files to make room, then start again."
# Failures that pass, in the words of pip and apt. The first that fits is the cause.
PASSING_CAUSES = (
    (r"No space left on device|Disk quota exceeded|not enough space on the disk|No usable temporary dir", DISK_FULL),
    (
        r"CERTIFICATE_VERIFY_FAILED|certificate verify failed|suitable TLS CA certificate",
        "this computer does not trust the download site's certificate. Check its date and time, and whether "
        "the network wants you to sign in, then start again.",
    ),
    (r"too many 5\d\d error|5\d\d Server Error|HTTP error 5\d\d", "the download site has a fault. Start again later."),
    (
        r"Retry\(total=0|Max retries exceeded|ProxyError|NewConnectionError|NameResolutionError|Read timed out"
        r"|Connection broken|incomplete-download|connection-(failed|timeout)|Failed to (connect|establish)"
        r"|Temporary failure resolving|Could not (resolve|connect)",
        "the download site could not be reached. Check the internet connection, then start again.",
    ),
)
MICROSOFT_STORE = (
    "This Python is from the Microsoft Store, so Windows keeps the game's saves in that Python's own folder, "
    "and deletes them if it is removed. The game's Windows installer has no such limit."
)


class SetUpError(Exception):
    """Its message is a sentence that says what went wrong and how to mend it."""


class LastingError(SetUpError):
    """As far as is known, starting again would go no better."""


def main(arguments: "list[str]") -> int:
    testing = arguments[:1] == ["test"]
    try:
        if sys.version_info < OLDEST:
            return hand_over([newer_python(), __file__, *arguments])
        if arguments == ["setup"]:
            set_up(testing=False, afresh=True)
            return 0
        if not is_ready(testing):
            set_up(testing)
        if testing:
            os.chdir(ROOT)
            return hand_over([str(PYTHON), "-m", "pytest", *arguments[1:]])
        return hand_over([str(PYTHON), "-P", "-m", "accessible_cards", *arguments])
    except SetUpError as error:
        tell(str(error))
    except OSError as error:
        tell(about_the_disk(error))
    except KeyboardInterrupt:
        say("Set-up was stopped. Start again to finish it.")
        return 130
    return 1


def say(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)


def tell(news: str) -> None:
    """Aloud too, after a double-click on start-windows.cmd: the game's window will soon cover this one."""
    say(news)
    if os.environ.get("CARDS_ALOUD"):
        os.environ["CARDS_SAY"] = news
        speak = "(New-Object -ComObject SAPI.SpVoice).Speak($env:CARDS_SAY)"
        succeeds(["powershell", "-NoProfile", "-NonInteractive", "-Command", speak])


def about_the_disk(error: OSError) -> str:
    failed = f"Set-up could not use {error.filename or VENV}"
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"{failed}, because {DISK_FULL}"
    if WINDOWS and isinstance(error, PermissionError):
        return f"{failed}. It is in use or read-only. Close the game, or copy it to a folder of your own."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return (
            f"{failed}, because that is not allowed there. Copy the game to a folder of your own, and start it there."
        )
    return f"{failed}: {error.strerror or error}."


def newer_python() -> str:
    """A system's own old Python often hides a newer one that the user has installed."""
    import shutil

    for minor in (*range(BEST[1], 10, -1), *range(BEST[1] + 1, 30)):
        found = shutil.which(f"python3.{minor}")
        if found and succeeds([found, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST})"]):
            return found
    raise SetUpError(
        f"Accessible Cards needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
        "Install a newer one from python.org, then start again."
    )


def hand_over(command: "list[str]") -> int:
    if not WINDOWS:
        os.execve(command[0], command, with_certificates())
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


def set_up(testing: bool, afresh: bool = False) -> None:
    VENV.mkdir(exist_ok=True)
    with LOCK.open("ab") as lock:
        wait_for_lock(lock.fileno())
        follow_a_move()
        if afresh or not is_ready(testing):
            try:
                install(testing, afresh)
            except (SetUpError, OSError) as error:
                if testing or afresh or not succeeds([str(PYTHON), "-P", "-c", ESSENTIAL_IMPORTS]):
                    raise
                why = about_the_disk(error) if isinstance(error, OSError) else str(error)
                tell(f"{why} For now, the game is starting with what it already has.")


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


def write_state(state: "dict[str, object]") -> None:
    STATE.write_text(json.dumps(state))


def follow_a_move() -> None:
    """A folder that has moved needs nothing fetched, so long as its Python is the same."""
    state, here = read_state(), whereabouts()
    before = state.get("whereabouts")
    if not (here and isinstance(before, list) and before[0] != here[0]):
        return
    point_at_the_game(before[0])
    # On Windows the environment's Python is a file of its own, which moves with it.
    if before[1] in (here[1], str(Path(before[0], PYTHON.relative_to(ROOT)))):
        write_state({**state, "whereabouts": here})
        say("The game's folder has moved. If it was among this computer's programs, put it there again, under More.")


def point_at_the_game(root: str) -> None:
    """pip records the game's folder in full. A relative path outlasts a move, and has no letters to misread."""
    for record in VENV.glob("Lib/site-packages/*.pth" if WINDOWS else "lib/*/site-packages/*.pth"):
        if record.read_bytes().strip() == os.fsencode(root):
            record.write_text(os.path.relpath(ROOT, record.parent) + "\n")


def install(testing: bool, afresh: bool) -> None:
    state, here = read_state(), whereabouts()
    say("Setting up Accessible Cards. This needs the internet, and may take a few minutes.")
    # An interrupted pip can leave half of a package that it then takes for whole.
    afresh = afresh or here is None or "unfinished" in state or state.get("whereabouts", here) != here
    write_state({"unfinished": True})
    try:
        if afresh:
            set_aside()
            make_environment()
        ensure_pip()
        missing = install_packages(testing)
    except (SetUpError, OSError):
        # If pip was killed, the state says so, and must go on saying so.
        if put_back() if afresh else "pip" not in read_state():
            write_state(state)
        raise
    write_state({"project": project_checksum(), "whereabouts": whereabouts(), "tests": testing})
    discard_previous()
    if "PythonSoftwareFoundation.Python." in sys.base_prefix:
        tell(MICROSOFT_STORE)
    if missing:
        tell(" ".join([*missing, "The rest of the game is set up.", AGAIN]))
    say("Set-up is done.")


def contents() -> "list[Path]":
    return [path for path in VENV.iterdir() if path not in (STATE, LOCK, LOG, PREVIOUS, MOVING)]


def clear() -> None:
    import shutil

    for path in contents():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def set_aside() -> None:
    """Keeps the old set-up until a new one works. It can be killed at any point, and run again."""
    if PREVIOUS.exists() or not (MOVING.exists() or (VENV / "pyvenv.cfg").exists()):
        clear()
        return
    MOVING.mkdir(exist_ok=True)
    for path in contents():
        path.rename(MOVING / path.name)
    MOVING.rename(PREVIOUS)


def put_back() -> bool:
    """False if there was no old set-up."""
    if PREVIOUS.exists():
        clear()
        PREVIOUS.rename(MOVING)
    if not MOVING.exists():
        return False
    for path in list(MOVING.iterdir()):
        path.rename(VENV / path.name)
    MOVING.rmdir()
    return True


def discard_previous() -> None:
    import shutil

    if PREVIOUS.exists():
        # Renamed first, since half of one must never be taken for a set-up to go back to.
        shutil.rmtree(PREVIOUS.rename(VENV / "discarded"), ignore_errors=True)


def make_environment() -> None:
    import venv

    try:
        venv.create(VENV, symlinks=not WINDOWS)
    except ValueError as error:
        raise SetUpError(f"{error} Rename the folder, then start again.") from None


def requirements() -> "tuple[list[str], dict[str, list[str]], list[str]]":
    """What the game cannot do without, what each other part needs, and what the tests need."""
    import tomllib

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project = settings.get("project", {})
    every = project.get("dependencies", [])
    parts = {
        part: [each for each in every if re.split(r"[^\w.-]", each)[0] in names]
        for part, names in settings.get("tool", {}).get("accessible-cards", {}).get("parts", {}).items()
    }
    essential = [each for each in every if not any(each in needs for needs in parts.values())]
    return essential, parts, project.get("optional-dependencies", {}).get("test", [])


def install_packages(testing: bool) -> "list[str]":
    """Gives a sentence for each part that this computer must do without."""
    essential, parts, for_tests = requirements()
    if essential:
        pip_install("what the game needs", essential, "--prefer-binary")
    pip_install("the game", ["--editable", "."], "--no-deps")
    point_at_the_game(str(ROOT))
    missing = []
    for part, needs in parts.items():
        say(f"Setting up {part}.")
        try:
            # Compiling one could take an hour, and then fail.
            pip_install(part, needs, WHEELS_ONLY)
        except LastingError as error:
            missing.append(str(error))
    if testing and for_tests:
        pip_install("what the tests need", for_tests, "--prefer-binary")
    return missing


def pip(*arguments: str) -> "tuple[int, str]":
    # To build the game, pip starts another pip, which is handed the variables but not the options.
    variables = {**with_certificates(), "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    return run_aloud([str(PYTHON), "-m", "pip", *PIP_INSTALL, *arguments], variables)


def with_certificates() -> "dict[str, str]":
    """The variables for pip and the game, whose downloads need set-up's own certificates if the system has none."""
    names = ("PIP_CERT", "SSL_CERT_FILE") if CERTIFICATES.exists() and not SYSTEM_CERTIFICATES.exists() else ()
    return {**dict.fromkeys(names, str(CERTIFICATES)), **os.environ}


def pip_install(what: str, needs: "list[str]", how: str) -> None:
    status, output = pip("--quiet", how, *needs)
    if status == 0:
        return
    failed = f"Set-up could not install {what}"
    if status != 1:
        # It was killed or crashed, so nothing that it touched can be trusted.
        write_state({"unfinished": True, "pip": status})
        raise SetUpError(f"{failed}, because pip was stopped part way. Start again to finish it.")
    raise_if_passing(failed, output)
    if how == "--prefer-binary":
        # Perhaps it tried to compile something, for want of a wheel.
        output = pip("--quiet", "--dry-run", WHEELS_ONLY, *needs)[1]
    unfound = re.search(r"No matching distribution found for (([\w.-]+)\S*?);?\s", output)
    if unfound:
        # pip says the same when the site refuses to answer. Only at length does it say which.
        output = pip("-vv", "--dry-run", "--no-deps", WHEELS_ONLY, unfound[1])[1]
        if re.search(r"Skipping link: (none of the|No sources)|requires a different Python|Found link", output):
            raise LastingError(no_version(failed, unfound[2]))
        raise_if_passing(failed, output)
        refusal = re.search(r"\b(4\d\d) Client Error", output)
        if refusal:
            raise SetUpError(f"{failed}, because the download site refused {unfound[2]}, with error {refusal[1]}.")
    elif "ResolutionImpossible" in output:
        raise LastingError(no_version(failed, "one of its libraries"))
    raise LastingError(f"{failed}. {DETAILS}")


def raise_if_passing(failed: str, output: str) -> None:
    """Also keeps the output, for whoever helps the player."""
    from contextlib import suppress

    with suppress(OSError), LOG.open("a", encoding="utf-8") as log:
        log.write(output[-20000:])
    unwrapped = " ".join(output.split())
    for wording, cause in PASSING_CAUSES:
        if re.search(wording, unwrapped):
            raise SetUpError(f"{failed}, because {cause}")


def no_version(failed: str, package: str) -> str:
    sentence = f"{failed}, because {package} has no version for this computer."
    if sys.version_info[:2] > BEST:
        return f"{sentence} It may have one for Python {BEST[0]}.{BEST[1]}, which is older than this one."
    if sys.maxsize < 2**32:
        return f"{sentence} It may have one for a 64-bit Python."
    return sentence


def ensure_pip() -> None:
    """Debian leaves ensurepip out of Python, so there are two more ways, and neither needs root."""
    import shutil

    debian = shutil.which("apt-get")
    if not (
        succeeds([str(PYTHON), "-m", "pip", "--version"])
        or succeeds([str(PYTHON), "-m", "ensurepip"])
        or succeeds([sys.executable, "-m", "pip", "--python", str(PYTHON), *PIP_INSTALL, "pip"])
        or (debian and pip_from_debian())
    ):
        remedy = "Run: sudo apt install python3-venv." if debian else "Install your system's pip package."
        raise SetUpError(f"This Python has no pip, which set-up needs. {remedy} Then start again.")


def pip_from_debian() -> bool:
    """Unpack the system's own signed package of pip, without installing it on the system."""
    import tempfile

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "partial").mkdir()
        # A list of packages of its own, since the system's may be stale or absent, and only root can renew that.
        apt = ["apt-get", "-o", f"Dir::State::Lists={folder}", "-o", f"Dir::Cache={folder}"]
        # Debian's pip trusts only the system's certificates, which the smallest systems lack.
        wanted = ["python3-pip-whl"] + ([] if SYSTEM_CERTIFICATES.exists() else ["ca-certificates"])
        english = {**os.environ, "LC_ALL": "C"}
        output = "".join(run_aloud(apt + step, english, folder)[1] for step in (["update"], ["download", *wanted]))
        if not any(folder.glob("*.deb")):
            raise_if_passing("This Python has no pip, and set-up could not fetch it", output)
        for package in folder.glob("*.deb"):
            succeeds(["dpkg-deb", "--extract", package.name, "."], folder)
        certificates = [file.read_bytes() for file in folder.glob("usr/share/ca-certificates/*/*.crt")]
        if certificates:
            CERTIFICATES.write_bytes(b"\n".join(certificates))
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


def run_aloud(command: "list[str]", variables: "dict[str, str]", folder: Path = ROOT) -> "tuple[int, str]":
    """Run a long step, with a line now and then: to a screen reader, no news sounds like a hang."""
    from subprocess import DEVNULL, PIPE, STDOUT, Popen, TimeoutExpired

    with Popen(command, cwd=folder, env=variables, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT) as process:
        while True:
            try:
                output = process.communicate(timeout=20)[0]
                return process.returncode, output.decode(errors="replace")
            except TimeoutExpired:
                say("Still setting up.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
