"""A thread that does jobs one at a time, so that whoever asks need not wait."""

import itertools
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from accessible_cards.system.log import log_error, start_thread

T = TypeVar("T")


class JobThread:
    """Unlike an executor it has priorities and an idle task, and a stuck job cannot hold up an exit.

    `when_idle` runs once `idle_after()` seconds have passed with no job, or never while that is None.
    """

    def __init__(
        self,
        name: str,
        idle_after: Callable[[], float | None] = lambda: None,
        when_idle: Callable[[], object] = lambda: None,
    ) -> None:
        self._idle_after = idle_after
        self._when_idle = when_idle
        self._order = itertools.count()
        self._jobs: queue.PriorityQueue[tuple[int, int, Callable[[], Any], Future[Any]]]
        self._jobs = queue.PriorityQueue()
        self._closed = False
        self._lock = threading.Lock()
        self._thread = start_thread(name, self._run)

    def submit(self, job: Callable[[], T], priority: int = 0) -> Future[T]:
        """The highest priority goes first, and equal ones in order."""
        future: Future[T] = Future()
        with self._lock:
            if self._closed:
                future.cancel()
            else:
                self._jobs.put((-priority, next(self._order), job, future))
        return future

    def close(self, wait: float = 0) -> None:
        """Jobs already in hand are done, within `wait` seconds or afterwards. Later ones are cancelled."""
        with self._lock:
            self._jobs.put((0, next(self._order), lambda: None, Future()))
            self._closed = True
        self._thread.join(wait)

    def _run(self) -> None:
        while not (self._closed and self._jobs.empty()):
            try:
                _, _, job, future = self._jobs.get(timeout=self._idle_after())
            except queue.Empty:
                job, future = self._when_idle, Future()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    log_error(error)
                    future.set_exception(error)
