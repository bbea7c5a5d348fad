"""An unexpected error becomes a sentence and a log entry, never a traceback."""

from accessible_cards.system.log import log_error


def report_fault(error: BaseException) -> str:
    log = log_error(error)
    where = f" The details are in {log.name}, beside your settings." if log else ""
    return f"Sorry, something went wrong inside the game. Your moves so far are saved.{where}"
