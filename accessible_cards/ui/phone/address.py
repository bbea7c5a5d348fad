"""Where the table listens, and how a phone is told to find it."""

import os
import socket
from collections.abc import Sequence
from dataclasses import dataclass, replace
from errno import EACCES, EADDRINUSE
from functools import cached_property
from typing import NamedTuple

from accessible_cards.english import listed
from accessible_cards.language.normalise import printable
from accessible_cards.system.log import ExplainedError, log_error

EVERY_NETWORK = "0.0.0.0"
# Port 80 need not be typed. A fixed port after it lets a phone's bookmark work next time.
_USUAL_PORTS = (80, 5252, 5253, 0)
_SEND_BUFFER = 65536
_MOST_OTHERS = 3
_ON_WINDOWS = (
    "In Windows settings, make this network Private. Then, under Allow an app through Windows Firewall, tick Python."
)


class PhonesError(ExplainedError):
    pass


class Address(NamedTuple):
    host: str = EVERY_NETWORK
    port: int | None = None
    """None for the usual one."""

    @classmethod
    def parse(cls, text: str) -> "Address":
        if not text:
            return cls()
        host, _, port = text.rpartition(":")
        if not (host and port.isascii() and port.isdigit() and len(port) <= 5 and int(port) <= 65535):
            raise PhonesError(f"{printable(text)} is not an address, so give --phones alone or with HOST:PORT.")
        return cls(host.strip("[]"), int(port))

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        why = "this computer has no such address"
        for port in _USUAL_PORTS if self.port is None else (self.port,):
            listener = socket.socket(family)
            try:
                # Lets a restarted game have its port back at once. On Windows it would let two programs share it.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
                # Otherwise megabytes would pile up for a phone that has stopped reading, before anyone noticed.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
                listener.bind((self.host, port))
                listener.listen()
            except (OSError, TypeError) as error:
                listener.close()
                reasons = {EADDRINUSE: "another program is using that port", EACCES: "that port is not allowed"}
                why = reasons.get(getattr(error, "errno", 0), why)
            else:
                return listener
        where = printable(self.host) + ("" if self.port is None else f":{self.port}")
        raise PhonesError(f"Phones cannot join at {where}, because {why}, so give --phones another HOST:PORT.")


@dataclass(frozen=True)
class Invitation:
    number: str
    port: int
    code: str
    name: str = ""
    """The .local name, once it has been claimed."""
    others: tuple[str, ...] = ()
    """This computer's numbers on other networks."""

    def at(self, numbers: Sequence[str], name: str = "") -> "Invitation":
        return replace(self, number=numbers[0], others=tuple(numbers[1:]), name=name)

    @property
    def by_number(self) -> str:
        return self.with_port(self.number)

    @property
    def easy(self) -> str:
        return self.with_port(self.name) if self.name else self.by_number

    @property
    def url(self) -> str:
        """By number, since some phones and routers know no .local names."""
        return f"http://{self.by_number}/?code={self.code}"

    @cached_property
    def squares(self) -> tuple[tuple[bool, ...], ...]:
        """The QR code with its quiet border: true where it is dark. Empty where none can be made."""
        try:
            import segno
        except ImportError as error:
            log_error(error)
            return ()
        return tuple(tuple(map(bool, row)) for row in segno.make_qr(self.url, error="m").matrix_iter())

    def sentences(self, *, aloud: bool) -> list[str]:
        easy, number = (spoken(each) if aloud else each for each in (self.easy, self.by_number))
        code = ", ".join(self.code) if aloud else self.code
        other = f"If that does not open, try {number}." if self.name else ""
        whole = "" if aloud else f"The address with its code is {self.url}"
        return list(filter(None, (f"On each phone, open {easy}. The code is {code}.", other, whole)))

    def what_to_check(self, *, aloud: bool) -> list[str]:
        others = (self.with_port(each) for each in self.others[:_MOST_OTHERS])
        elsewhere = listed((spoken(each) if aloud else each for each in others), "or")
        return [
            "No phone has arrived. Check that it is on the same Wi-Fi as this computer, and not a guest network.",
            _ON_WINDOWS if os.name == "nt" else f"If this computer has a firewall, it must allow port {self.port}.",
            *[f"This computer is on other networks too, so try {elsewhere}."] * bool(elsewhere),
        ]

    def with_port(self, host: str) -> str:
        host = f"[{host}]" if ":" in host else host
        return host if self.port == 80 else f"{host}:{self.port}"


def spoken(address: str) -> str:
    """Voices skip punctuation, and read a port as thousands."""
    host, colon, port = address.rpartition(":")
    return (f"{host}, colon, {' '.join(port)}" if colon else address).replace(".", " dot ")
