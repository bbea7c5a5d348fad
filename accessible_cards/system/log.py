"""The one error log, which every thread and every worker process reaches."""

import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from accessible_cards.system.files import PRIVATE, make_folder
from accessible_cards.system.home import home_folder

LOG_LIMIT = 256 * 1024
"""Bytes in the error log before it is started afresh. One older log is kept."""
SEE_LOG = "The details are in errors.log, beside your settings."
"""What to say in place of a remedy, where the cause is not known."""


class ExplainedError(Exception):
    """Its message is a sentence fit to be spoken: the cause, and how to mend it."""


def start_thread(name: str, work: Callable[[], object]) -> threading.Thread:
    """A thread that cannot hold up an exit, nor die without a word in the log."""

    def run() -> None:
        try:
            work()
        except Exception as error:
            log_error(error)

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread


class ErrorLogHandler(logging.Handler):
    """Keeps the exceptions that a library logs. Its other remarks are of no use to a player."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            log_error(record.exc_info[1])


_LIBRARIES_HANDLER = ErrorLogHandler(logging.ERROR)


def log_stray_faults() -> None:
    """Those in any thread, callback, task or destructor, which Python would print where nobody can see them."""
    threading.excepthook = lambda fault: fault.exc_value and log_error(fault.exc_value)
    sys.unraisablehook = lambda fault: fault.exc_value and log_error(fault.exc_value)
    logging.getLogger().addHandler(_LIBRARIES_HANDLER)


def describe(exception: BaseException) -> str:
    return "".join(traceback.format_exception(exception))


def log_error(exception: BaseException) -> Path | None:
    """Add a traceback to the error log. Gives the log's path, or None if it could not be written."""
    path = home_folder() / "errors.log"
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, Python {sys.version.split()[0]} on {sys.platform}"
    entry = f"{heading}\n{describe(exception)}\n".encode(errors="backslashreplace")
    if len(entry) > LOG_LIMIT // 4:
        entry = entry[: LOG_LIMIT // 8] + b"\n...\n" + entry[-LOG_LIMIT // 8 :]
    try:
        make_folder(path.parent)
        if path.exists() and path.stat().st_size + len(entry) > LOG_LIMIT:
            path.replace(path.with_name("errors.old.log"))
        path.touch(PRIVATE)
        with path.open("ab") as log:
            log.write(entry)
    except OSError:
        return None
    return path
