"""Phones when a library is missing, or the server itself is at fault."""

import socket
import sys

import pytest

from accessible_cards.ui.phone import address, networks, phones, presence
from accessible_cards.ui.phone.address import PhonesError
from accessible_cards.ui.phone.server import Server
from tests.support.phones import Wire
from tests.support.rig import wait_until


def test_with_no_library_for_names_the_number_is_still_given(evening, monkeypatch):
    monkeypatch.setitem(sys.modules, "accessible_cards.ui.phone.local_name", None)
    monkeypatch.setattr(phones, "reachable_at", lambda bound: ["192.168.77.1"])
    monkeypatch.setitem(sys.modules, "wakepy", None)
    monkeypatch.setattr(presence, "reachable_at", phones.reachable_at)
    window = evening().with_phones("99", "Ann,Tom")
    assert wait_until(lambda: [window.wait(0)] and "open 192 dot 168 dot 77 dot 1" in window.all_said, 60)


def test_with_no_library_for_adapters_the_network_is_not_blamed(monkeypatch):
    monkeypatch.setitem(sys.modules, "ifaddr", None)
    with pytest.raises(PhonesError, match="needs, ifaddr, is not installed"):
        networks.reachable_at(address.EVERY_NETWORK)


def test_a_fault_in_the_server_is_logged_but_a_malformed_request_is_not(evening, wire, monkeypatch, cards_home):
    async def broken(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(Server, "_file", broken)
    invitation = evening().with_phones("99", "Ann,Tom").app.phones.invitation
    with socket.create_connection(("127.0.0.1", invitation.port), timeout=60) as connection:
        connection.sendall(b"not a request\r\n\r\n")
        assert b" 400 " in connection.makefile("rb").readline()
    assert not (cards_home / "errors.log").exists()
    assert wire(invitation.url, kind=Wire).request("GET", "/")[0] == 500
    assert "ZeroDivisionError" in (cards_home / "errors.log").read_text()


def test_with_no_library_for_qr_codes_the_address_is_only_said(evening, monkeypatch):
    monkeypatch.setitem(sys.modules, "segno", None)
    window = evening()
    window.pick("Play with phones")
    assert "On each phone, open" in window.all_said
    assert window.app.screen.invites
    assert window.app.scene().qr_code is None
