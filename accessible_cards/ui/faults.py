"""An unexpected error becomes a sentence and a log entry, never a traceback."""

from accessible_cards.system.causes import cause_of
from accessible_cards.system.log import ExplainedError, log_error


def report_fault(error: BaseException) -> str:
    log = log_error(error)
    if isinstance(error, ExplainedError):
        return str(error)
    if (cause := cause_of(error)).clause:
        return cause.explain("That could not be done")
    where = f" The details are in {log.name}, beside your settings." if log else ""
    return f"Sorry, something went wrong inside the game. Your moves so far are saved.{where}"
