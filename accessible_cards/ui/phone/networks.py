"""Which of this computer's networks the phones are likely to be on."""

import ipaddress
import re
import socket
from contextlib import suppress

from accessible_cards.system.causes import cause_of
from accessible_cards.system.log import SEE_LOG, log_error
from accessible_cards.ui.phone.address import PhonesError

# Kept for documentation, so only a default route leads to it.
_BEYOND_THE_GATEWAY = ("203.0.113.1", 9)
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|podman|cni|vmnet|bridge\d|u?tun|tap|wg|ppp|ipsec|zt)"
    r"|virtual|vbox|vmware|hyper-v|wsl|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx",
    re.IGNORECASE,
)


def reachable_at(bound: str) -> list[str]:
    """The numbers that phones could use for a socket bound here, the likeliest first. Raises `PhonesError`."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    try:
        import ifaddr
    except ImportError as error:
        log_error(error)
        raise PhonesError(cause_of(error).explain("I cannot find the home network for phones", SEE_LOG)) from error
    outward, ranks = _with_a_gateway(), {}
    for adapter in ifaddr.get_adapters():
        for number in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if number.is_private and not (number.is_loopback or number.is_unspecified):
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranks[str(number)] = number.is_link_local, virtual, str(number) != outward, -int(number)
    if not ranks:
        raise PhonesError("Phones cannot join, because this computer is not on a home network, so connect it first.")
    return sorted(ranks, key=ranks.__getitem__)


def _with_a_gateway() -> str:
    # Connecting a datagram socket sends nothing. It only asks which network would be used.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_BEYOND_THE_GATEWAY)
        return str(probe.getsockname()[0])
    return ""
