"""Phones as a front end meets them: off until asked for, then a server and its seating."""

import ipaddress
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from accessible_cards.room.room import Room
from accessible_cards.storage.settings import Settings
from accessible_cards.system.causes import cause_of
from accessible_cards.system.log import SEE_LOG, log_error
from accessible_cards.ui.faults import report_fault
from accessible_cards.ui.phone.address import Address, Invitation, PhonesError
from accessible_cards.ui.phone.limits import CODE_DIGITS
from accessible_cards.ui.phone.link import Admitted, Event, Findable, Unvisited
from accessible_cards.ui.phone.memory import Memory, Phone
from accessible_cards.ui.phone.networks import reachable_at
from accessible_cards.ui.phone.seating import Seating


class Phones:
    def __init__(
        self, address: Address, post: Callable[[Callable[[], object]], None], settings: Callable[[], Settings]
    ) -> None:
        """`post` has a task run on the table's thread. Raises `PhonesError`."""
        try:
            from accessible_cards.ui.phone.server import Server
        except ImportError as error:
            log_error(error)
            raise PhonesError(cause_of(error).explain("Phones cannot join", SEE_LOG)) from error

        listener = address.listen()
        bound, port = listener.getsockname()[:2]
        try:
            numbers = reachable_at(bound)
        except PhonesError:
            listener.close()
            raise
        code = "".join(secrets.choice("0123456789") for _ in range(CODE_DIGITS))
        self.invitation = Invitation("", port, code).at(numbers)
        self._moved = self._unvisited = False
        self.findable = ipaddress.ip_address(numbers[0]).is_loopback
        """False while the .local name is still being claimed."""
        self.memory = Memory()
        self.seating = Seating(self.memory, settings)
        self._post = post
        self._closed = False
        self._server = Server(listener, self.invitation, address.host, self._knows, self._deliver)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.seating.detach()
            self._server.close()

    def sit_at(self, room: Room) -> None:
        if self.seating.room is not room:
            self.seating.attach(room)

    def take_notices(self, *, aloud: bool) -> list[str]:
        """What the computer has yet to say about phones, apart from the game."""
        notices = [self.memory.take_trouble()]
        if self._moved:
            notices += ["This computer's address has changed.", *self.invitation.sentences(aloud=aloud)]
        if self._unvisited:
            notices += self.invitation.what_to_check(aloud=aloud)
        self._moved = self._unvisited = False
        return list(filter(None, notices))

    def _knows(self, phone: str) -> Phone | None:
        return self.memory.phones.get(phone)

    def _deliver(self, event: Event) -> Future[float]:
        done: Future[float] = Future()
        done.set_running_or_notify_cancel()
        self._post(partial(self._take, event, done))
        return done

    def _take(self, event: Event, done: Future[float]) -> None:
        began, step = time.thread_time(), self._step()
        try:
            if isinstance(event, Findable):
                self._moved = self.findable
                self.invitation, self.findable = self.invitation.at(event.numbers, event.name), True
            elif isinstance(event, Unvisited):
                self._unvisited = True
            elif isinstance(event, Admitted):
                self.seating.usher.admit(event.phone)
            elif not self._closed:
                try:
                    self.seating.take(event)
                except Exception as error:
                    # One phone's fault must not stop the table.
                    event.link.send({"type": "refused", "why": report_fault(error)})
        finally:
            # A move is not charged for, since the time may be a computer player's.
            done.set_result(time.thread_time() - began if self._step() == step else 0)

    def _step(self) -> int | None:
        return self.seating.room.view().step if self.seating.room else None
