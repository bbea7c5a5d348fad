"""What a phone may ask of the computer. Anything past a limit is refused at once."""

import time
from collections import deque
from collections.abc import Callable

MOST_PHONES = 24
MOST_REMEMBERED = 100
MOST_CONNECTIONS = 150
LARGEST_MESSAGE = 8192
"""Bytes: enough for the longest line in any script."""
MESSAGES_A_SECOND = 30
BURST = 60
MOST_REFUSED = 100
"""Messages refused in a row before the connection is closed."""
MOST_UNREAD = 100
MOST_PREFERENCES = 30
LONGEST_PREFERENCE = 40
CODE_DIGITS = 4
WRONG_CODES_FROM_ONE = 5
WRONG_CODES_IN_ALL = 15
WRONG_CODE_SECONDS = 60

Clock = Callable[[], float]


class Allowance:
    """One phone's share of the table's time."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._left, self._at = float(BURST), clock()

    def take(self) -> bool:
        now = self._clock()
        self._left, self._at = min(BURST, self._left + (now - self._at) * MESSAGES_A_SECOND), now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def charge(self, seconds: float) -> None:
        """Slow answers, such as hints, cost more: no phone can keep the table busy for over half of the time."""
        self._left = max(self._left - 2 * seconds * MESSAGES_A_SECOND, -MESSAGES_A_SECOND)


class WrongCodes:
    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._tries: deque[tuple[float, str]] = deque()

    def too_many(self, address: str) -> bool:
        while self._tries and self._clock() - self._tries[0][0] >= WRONG_CODE_SECONDS:
            self._tries.popleft()
        own = sum(each == address for _, each in self._tries)
        return own >= WRONG_CODES_FROM_ONE or len(self._tries) >= WRONG_CODES_IN_ALL

    def add(self, address: str) -> None:
        self._tries.append((self._clock(), address))
