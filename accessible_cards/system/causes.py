"""Why something failed, in words fit to be spoken. A remedy is given only where the cause is known."""

import errno
import re
import signal
import sys
from typing import NamedTuple


class Cause(NamedTuple):
    clause: str = ""
    """Worded to follow "because". Empty when it is not known."""
    remedy: str = ""
    """A sentence, or empty if there is nothing that the player can do."""

    def explain(self, what: str, otherwise: str = "") -> str:
        """`what` has no full stop. `otherwise` is the advice for when the cause is not known."""
        return (f"{what}, because {self.clause}. {self.remedy}" if self.clause else f"{what}. {otherwise}").strip()


UNKNOWN = Cause()
OLD_PROCESSOR = Cause("this computer's processor is too old to run it")
OLD_SYSTEM = Cause("this computer's operating system is too old to run it")
DISK_FULL = Cause("the disk is full", "Delete some files to make room.")
NO_TEMPORARY_FILES = Cause("the disk is full, or cannot be written to", "Check that it has some room.")
NO_MEMORY = Cause("there is not enough memory", "Close some other programs.")
NO_SOUND_SERVER = Cause("the computer's sound system has stopped", "If it does not come back, restart the computer.")
NO_VISUAL_CPP = Cause(
    "Microsoft's Visual C++ libraries are missing",
    "Install the Visual C++ Redistributable, which is free from Microsoft's website.",
)

_VISUAL_CPP = ("vcruntime140_1", "msvcp140", "msvcp140_1", "vcomp140")
_ERROR_NUMBERS = {errno.ENOSPC: DISK_FULL, errno.EDQUOT: DISK_FULL, errno.ENOMEM: NO_MEMORY}
_WINDOWS_STATUSES = {0xC000001D: OLD_PROCESSOR, 0xC0000017: NO_MEMORY, 0xC000012D: NO_MEMORY}
_DLL_NOT_FOUND = 0xC0000135
# Native libraries give their causes only as text.
_WORDINGS = {
    r"bad_alloc|bad allocation|Failed to allocate memory|paging file is too small": NO_MEMORY,
    r"No space left on device": DISK_FULL,
    r"No usable temporary directory": NO_TEMPORARY_FILES,
    r"Could not (connect|setup connection) to PulseAudio|Pipewire: Failed to connect": NO_SOUND_SERVER,
    r"baseline optimizations|0xc000001d": OLD_PROCESSOR,
    r"GLIBC(XX)?_[\d.]+' not found|which is newer than running OS": OLD_SYSTEM,
}


class CausedError(Exception):
    """It brings its cause with it, as one from another process must."""

    def __init__(self, message: str = "", why: Cause = UNKNOWN) -> None:
        super().__init__(message)
        self.cause, self.remedy = why


def cause_of(error: BaseException | None) -> Cause:
    """Libraries wrap one another's errors, so this looks at what each was raised from too."""
    seen: list[BaseException] = []
    while error is not None and error not in seen:
        if (cause := _own_cause(error)).clause:
            return cause
        seen.append(error)
        # What was merely being handled at the time may be a library's search for something optional.
        error = error.__cause__ or (error.__context__ if isinstance(error, ImportError) else None)
    return UNKNOWN


def cause_of_exit(code: int) -> Cause:
    """From the return code of a process that died."""
    if code == -signal.SIGILL:
        return OLD_PROCESSOR
    status = code & 0xFFFFFFFF
    if status == _DLL_NOT_FOUND and _lacks_visual_cpp():
        return NO_VISUAL_CPP
    return _WINDOWS_STATUSES.get(status, UNKNOWN)


def _own_cause(error: BaseException) -> Cause:
    if isinstance(error, CausedError):
        return Cause(error.cause, error.remedy)
    if isinstance(error, MemoryError):
        return NO_MEMORY
    if isinstance(error, ModuleNotFoundError) and error.name:
        name = error.name.partition(".")[0].replace("_", " ")
        missing = f"a part that it needs, {name}, is not installed on this computer"
        return Cause(missing, "Setting the game up again may add it.")
    if isinstance(error, OSError) and error.errno in _ERROR_NUMBERS:
        return _ERROR_NUMBERS[error.errno]
    text = str(error)
    for wording, cause in _WORDINGS.items():
        if re.search(wording, text):
            return cause
    if re.search("DLL load failed|Could not find module", text) and _lacks_visual_cpp():
        return NO_VISUAL_CPP
    if library := re.search(r"([\w+-]+)[\w.-]*\.so[\d.]*: cannot open shared object file", text):
        return Cause(
            f"a system library that it needs, {library[1]}, is not installed on this computer",
            "Install it with the system's package manager.",
        )
    return UNKNOWN


def _lacks_visual_cpp() -> bool:
    """Windows does not say which library it could not find, so they are tried."""
    if sys.platform == "win32":
        import ctypes

        try:
            for name in _VISUAL_CPP:
                ctypes.WinDLL(f"{name}.dll")
        except OSError:
            return True
    return False
