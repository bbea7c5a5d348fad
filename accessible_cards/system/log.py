"""The error log."""

import sys
import time
from pathlib import Path

from accessible_cards.system.home import home_folder

LOG_LIMIT = 256 * 1024
"""Bytes in the error log before it is started afresh. One older log is kept."""


def log_error(exception: BaseException) -> Path | None:
    """Add a traceback to the error log. Gives the log's path, or None if it could not be written."""
    import traceback

    path = home_folder() / "errors.log"
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, Python {sys.version.split()[0]} on {sys.platform}"
    details = "".join(traceback.format_exception(exception))
    entry = f"{heading}\n{details}\n".encode(errors="backslashreplace")
    if len(entry) > LOG_LIMIT // 4:
        entry = entry[: LOG_LIMIT // 8] + b"\n...\n" + entry[-LOG_LIMIT // 8 :]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size + len(entry) > LOG_LIMIT:
            path.replace(path.with_name("errors.old.log"))
        with path.open("ab") as log:
            log.write(entry)
    except OSError:
        return None
    return path
