"""With several people at one computer, a hand stays unspoken and unseen until its owner asks for it."""

from accessible_cards.announcements import Announcement
from accessible_cards.table.seats import Seats


class Privacy:
    def __init__(self, seats: Seats) -> None:
        self._shared = seats.dealt and len(seats.people) > 1
        self.open_hands = False
        self._open_to: int | None = None

    @property
    def guarded(self) -> bool:
        return self._shared and not self.open_hands

    def is_open_to(self, seat: int) -> bool:
        return not self.guarded or seat == self._open_to

    def allows(self, announcement: Announcement) -> bool:
        return announcement.audience is None or self.is_open_to(announcement.audience)

    def open_to(self, seat: int) -> None:
        self._open_to = seat

    def close(self) -> None:
        self._open_to = None
