import pytest

from accessible_cards.ui.phone.address import Address
from tests.support.phones import BrowserPhone, StandInPage, WirePhone, chromium
from tests.support.player import Player


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def phone(browser):
    """Opens a phone in Chromium. Whatever a test does, the page must have no fault, and fetch only from the table."""
    phones = []

    def open_phone(*arguments, **how):
        phones.append(BrowserPhone(browser, *arguments, **how))
        return phones[-1]

    yield open_phone
    for each in phones:
        each.context.close()
        assert not each.faults
        assert all(url.startswith("http://127.0.0.1:") for url in each.requests)


@pytest.fixture
def wire():
    clients = []

    def connect(*arguments, kind=WirePhone):
        clients.append(kind(*arguments))
        return clients[-1]

    yield connect
    for each in clients:
        each.close()


class Evening(Player):
    """The window, with phones that need no network."""

    def __init__(self, **settings):
        super().__init__(**settings)
        self.app.phones_address = Address("127.0.0.1", 0)

    def with_phones(self, *arguments, **how):
        self.app.start_phones()
        return self.start(*arguments, **how)

    def join(self, *names):
        pages = [StandInPage(self.app.phones.seating, f"{name}'s phone", name) for name in names]
        self.wait(0)
        return pages

    @property
    def all_said(self):
        return " ".join(each.text for each in self.speaker.said)


@pytest.fixture
def evening():
    windows = []

    def open_window(**settings):
        windows.append(Evening(**settings))
        return windows[-1]

    yield open_window
    for each in windows:
        each.app.close()
