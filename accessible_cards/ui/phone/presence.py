"""Keeps the table within reach on a home network: named, awake, and at whatever number the computer now has."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from accessible_cards.system.log import log_error, start_thread
from accessible_cards.ui.phone.address import PhonesError
from accessible_cards.ui.phone.link import Findable
from accessible_cards.ui.phone.networks import reachable_at

_LOOK_SECONDS = 3


async def stay_findable(bound: str, numbers: list[str], port: int, found: Callable[[Findable], object]) -> None:
    """Until it is cancelled."""
    done = threading.Event()
    start_thread("staying awake", lambda: _stay_awake(done))
    try:
        while True:
            numbers = await _answer_until_moved(bound, numbers, port, found)
    finally:
        done.set()


async def _answer_until_moved(
    bound: str, numbers: list[str], port: int, found: Callable[[Findable], object]
) -> list[str]:
    try:
        from accessible_cards.ui.phone.local_name import LocalName
    except ImportError as error:
        log_error(error)
        found(Findable(tuple(numbers), ""))  # The number still works.
        return await _moved_from(bound, numbers[0])
    local = LocalName()
    try:
        found(Findable(tuple(numbers), await local.claim(numbers[0], port)))
        return await _moved_from(bound, numbers[0])
    finally:
        await local.release()


async def _moved_from(bound: str, number: str) -> list[str]:
    """A network that only drops for a while, as when the computer sleeps, is no move."""
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        with suppress(PhonesError):
            if (numbers := await asyncio.to_thread(reachable_at, bound))[0] != number:
                return numbers


def _stay_awake(done: threading.Event) -> None:
    try:
        from wakepy import keep
    except ImportError as error:
        log_error(error)
        return
    with keep.running(on_fail="pass"):
        done.wait()
