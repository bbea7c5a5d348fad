"""One reminder for a turn that passes in silence. Each waits twice as long as the last, so a thinker is left alone."""

_FIRST_WAIT = 20.0


class Reminder:
    def __init__(self) -> None:
        self._wait = _FIRST_WAIT
        self._quiet_since: float | None = None
        self._given_at: int | None = None

    def disturb(self) -> None:
        self._quiet_since = None

    def seconds_left(self, now: float, step: int, *, awaited: bool) -> float | None:
        """Nought, once, when it is due. None while there is none to come."""
        if not awaited or step == self._given_at:
            self._quiet_since = None
            return None
        self._quiet_since = now if self._quiet_since is None else self._quiet_since
        if (left := self._quiet_since + self._wait - now) > 0:
            return left
        self._given_at, self._wait, self._quiet_since = step, 2 * self._wait, None
        return 0
