"""The `accessible-cards` command."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from types import FrameType

from accessible_cards.cli.arguments import UsageError, front_end_only, parse
from accessible_cards.cli.output import Output, is_spoken
from accessible_cards.system.home import make_private
from accessible_cards.system.log import log_stray_faults
from accessible_cards.ui.faults import report_fault
from accessible_cards.ui.streams import prepare_streams

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    log_stray_faults()
    _end_tidily_on_signals()
    try:
        with closing(Output()) as output:
            return _run(sys.argv[1:] if arguments is None else arguments, output)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Whoever was reading has gone. Python would complain again as it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(arguments: Sequence[str], output: Output) -> int:
    try:
        options = parse(arguments)
    except UsageError as error:
        if is_spoken(front_end_only(arguments)):
            output.start_speaking()
        output.complain(str(error))
        return 2
    try:
        if is_spoken(options):
            output.start_speaking()
        make_private()
        # Imported only now, so that the speech workers start while the games and pygame are loading.
        from accessible_cards.cli.launch import run_command

        return run_command(options, output)
    except UsageError as error:
        output.complain(str(error))
        return 2
    except BrokenPipeError:
        raise
    except Exception as error:
        output.complain(report_fault(error))
        return 1


def _end_tidily_on_signals() -> None:
    def end(number: int, frame: FrameType | None) -> None:
        raise SystemExit(128 + number)

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), end)
