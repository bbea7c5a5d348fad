import subprocess
import sys

import pytest

from tests.support.program import ROOT


@pytest.mark.parametrize(
    "fault",
    [
        "thread = threading.Thread(target=lambda: 1 / 0); thread.start(); thread.join()",
        "future = concurrent.futures.Future(); future.add_done_callback(lambda _: 1 / 0); future.set_result(1)",
        "loop = asyncio.new_event_loop(); loop.call_soon(lambda: 1 / 0); loop.run_until_complete(asyncio.sleep(0))",
        "type('Broken', (), {'__del__': lambda _: 1 / 0})()",
    ],
    ids=["thread", "callback", "event loop", "destructor"],
)
def test_once_the_command_has_started_a_fault_anywhere_is_logged_and_not_printed(fault, cards_home):
    start = (
        "import asyncio, concurrent.futures, threading, accessible_cards.cli as c; c.main(['rules', '99', '--json'])"
    )
    done = subprocess.run([sys.executable, "-c", f"{start}\n{fault}"], cwd=ROOT, capture_output=True, timeout=60)
    assert not done.stderr
    assert "ZeroDivisionError" in (cards_home / "errors.log").read_text()
