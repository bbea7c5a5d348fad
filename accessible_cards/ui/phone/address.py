"""Where the table listens, and how a phone is told to find it."""

import ipaddress
import os
import socket
from contextlib import suppress
from dataclasses import dataclass
from errno import EACCES, EADDRINUSE
from functools import cached_property
from typing import NamedTuple

from accessible_cards.language.normalise import printable
from accessible_cards.system.causes import cause_of
from accessible_cards.system.log import SEE_LOG, ExplainedError, log_error

EVERY_NETWORK = "0.0.0.0"
# Port 80 need not be typed. A fixed port after it lets a phone's bookmark work next time.
_USUAL_PORTS = (80, 5252, 5253, 0)
_SEND_BUFFER = 65536
_MULTICAST_DNS = ("224.0.0.251", 5353)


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


def reachable_at(bound: str) -> str:
    """The number that phones can use for a socket bound here."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return bound
    # Connecting a datagram socket sends nothing. It only asks which network would be used.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_MULTICAST_DNS)
        if (number := ipaddress.ip_address(probe.getsockname()[0])).is_private and not number.is_unspecified:
            return str(number)
    try:
        import ifaddr
    except ImportError as error:
        log_error(error)
        raise PhonesError(cause_of(error).explain("I cannot find the home network for phones", SEE_LOG)) from error
    numbers = (ipaddress.IPv4Address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4)
    if found := [each for each in numbers if each.is_private and not each.is_loopback]:
        return str(max(found))
    raise PhonesError("Phones cannot join, because this computer is not on a home network, so connect it first.")


@dataclass(frozen=True)
class Invitation:
    number: str
    port: int
    code: str
    name: str = ""
    """The .local name, once it has been claimed."""

    @property
    def by_number(self) -> str:
        return self._with_port(f"[{self.number}]" if ":" in self.number else self.number)

    @property
    def easy(self) -> str:
        return self._with_port(self.name) if self.name else self.by_number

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

    def _with_port(self, host: str) -> str:
        return host if self.port == 80 else f"{host}:{self.port}"


def spoken(address: str) -> str:
    """Voices skip punctuation, and read a port as thousands."""
    host, colon, port = address.rpartition(":")
    return (f"{host}, colon, {' '.join(port)}" if colon else address).replace(".", " dot ")
