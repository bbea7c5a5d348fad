"""Phones for tests: a page with no network, a bare WebSocket, and real Chromium. All keep to loopback."""

import asyncio
import json
import os
import re
import shutil
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import aiohttp
import pytest

from accessible_cards.cards import PACK
from accessible_cards.ui.phone.link import event_from
from tests.support.program import ROOT, JsonGame

PATIENCE = 30
AXE = ROOT / ".ci/page/node_modules/axe-core/axe.min.js"
CHROMIUM = next(filter(None, map(shutil.which, ("google-chrome", "chromium", "chromium-browser"))), None)
CHROMIUM_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]


def table_with_phones(arguments, port=0):
    return JsonGame(f"{arguments} --phones 127.0.0.1:{port}")


def cards_in(text):
    """Every card that is named in full or by its code."""
    lower = text.lower()
    return {card.code for card in PACK if card.words in lower or re.search(rf"\b{card.code}\b", text)}


def marked_for(view):
    return next((each for each in view["offers"] if each["label"] and each["slots"][0]["kind"] == "cards"), None)


def some_move(view):
    """A line that a phone could send, from no more than it is shown."""
    hand = view["hand"]
    if marking := marked_for(view):
        cards = " ".join(card["code"] for card in hand[: marking["slots"][0]["least"]])
        return f"play {cards}" if marking["check"] else marking["line"].format(cards=cards)
    playable = [f"play {card['name']}" for card in hand if card["goes"]]
    must_block = any("hold a king. Say king" in line["text"] for line in view["lines"])
    return (playable or ["king"] * must_block or [view["space"] or view["choices"][0]])[0]


class Received:
    def __init__(self):
        self.messages = []

    @property
    def view(self):
        return next(each for each in reversed(self.messages) if each["type"] in ("table", "lobby"))

    @property
    def heard(self):
        return self.heard_since(0)

    def heard_since(self, count):
        lines = (each.get("lines") or [{"text": each.get("why", "")}] for each in self.messages[count:])
        return " ".join(line["text"] for batch in lines for line in batch if line["text"])

    def saying(self, text, view=None):
        view = view or self.view
        shown = {"game": view.get("game", ""), "step": view.get("step", 0), "question": view["question"]}
        return {"type": "say", "text": text} | shown


class StandInPage(Received):
    """Talks straight to a `Seating`."""

    kind = "iPhone"

    def __init__(self, seating, phone, name=None, game="", seen=0, code=True):
        super().__init__()
        self.seating, self.phone = seating, phone
        if code:
            seating.usher.admit(phone)
        self.give({"type": "hello", "game": game, "seen": seen})
        if name:
            self.sit(name)

    def send(self, data):
        self.messages.append(json.loads(json.dumps(data)))

    def give(self, data):
        """Gives what the phone heard in answer."""
        before = len(self.messages)
        self.seating.take(event_from(self, data))
        return self.heard_since(before)

    def say(self, text, view=None):
        return self.give(self.saying(text, view))

    def sit(self, name):
        return self.give({"type": "sit", "name": name})

    @property
    def menu(self):
        return next(each for each in reversed(self.messages) if each["type"] == "menu")

    def pick(self, menu, *labels):
        """Opens a menu, unless it is None, and chooses each item by how it begins. Text to enter follows "="."""
        before = len(self.messages)
        if menu:
            self.give({"type": "open", "menu": menu})
        for label, _, text in (each.partition("=") for each in labels):
            place, item = next(each for each in enumerate(self.menu["items"]) if each[1]["label"].startswith(label))
            if item["offer"]:
                self.say(item["offer"]["line"].format(number=text))
            else:
                self.give({"type": "choose", "menu": self.menu["number"], "item": place, "text": text})
        return self.heard_since(before)


class Wire:
    """An HTTP client with a cookie jar of its own, driven from a test's thread."""

    def __init__(self, url):
        self.origin, self.code = f"http://{urlsplit(url).netloc}", url.rpartition("=")[2]
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

        async def session():
            return aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True), headers={"Origin": self.origin})

        self.session = self.run(session())

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    def request(self, method, path, **how):
        async def fetch():
            async with self.session.request(method, self.origin + path, **how) as response:
                return response.status, await response.text(errors="replace")

        return self.run(fetch())

    def open_socket(self, **how):
        async def connect():
            return await self.session.ws_connect(f"{self.origin}/table", **how)

        return self.run(connect())

    def close(self):
        self.run(self.session.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class WirePhone(Wire, Received):
    def __init__(self, url, name=None):
        Wire.__init__(self, url)
        Received.__init__(self)
        assert self.request("POST", "/join", data=self.code)[0] == 200
        self.connect()
        if name:
            self.give({"type": "sit", "name": name})
            self.until(lambda: self.view["type"] == "table")

    def connect(self, game="", seen=0):
        self.socket = self.open_socket()
        self.give({"type": "hello", "game": game, "seen": seen})
        assert self.receive() and self.receive()

    def give(self, data):
        self.run(self.socket.send_json(data))

    def say(self, text):
        self.give(self.saying(text))

    def receive(self):
        """False once the connection has closed."""
        message = self.run(self.socket.receive())
        if message.type is aiohttp.WSMsgType.TEXT:
            self.messages.append(message.json())
        return message.type is aiohttp.WSMsgType.TEXT

    def until(self, condition):
        while not condition():
            assert self.receive(), self.heard


@contextmanager
def chromium():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


# Headless Chromium has no voice and no motor, so these record what would be said and felt. The time of each tap is the
# test's to set, so that a busy machine can neither part a double tap nor join two single ones.
_RECORDERS = """
window.spoken = []; window.buzzes = 0; window.sounds = 0; window.tapTime = 0; window.tapGap = 500;
window.addEventListener("click", () => (window.tapTime += window.tapGap), true);
Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.tapTime });
speechSynthesis.speak = (utterance) => { spoken.push(utterance.text); setTimeout(() => utterance.onend?.()); };
navigator.vibrate = () => ++window.buzzes;
AudioBufferSourceNode.prototype.start = () => ++window.sounds;
"""


OUT_OF_VIEW = """(things) => [...document.querySelectorAll(things)].filter((each) => {
    const { top, bottom, left, right } = each.getBoundingClientRect();
    const there = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return !each.matches(".unseen") && (top < -1 || bottom > innerHeight + 1 || !each.contains(there));
}).map((each) => each.id || each.textContent)"""


class BrowserPhone(Received):
    def __init__(self, browser, url, name=None, width=390, height=844):
        super().__init__()
        self.context = browser.new_context(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
        self.context.add_init_script(_RECORDERS)
        self.page, self.faults, self.requests = self.context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._keep))
        self.hand = self.page.get_by_role("group", name="Your hand").get_by_role("button")
        self.log = self.page.get_by_role("log")
        self.page.goto(url)
        if name:
            self.press(name)
            self.page.get_by_role("textbox", name="Say something").wait_for()

    def _keep(self, frame):
        self.messages.append(json.loads(frame))

    def js(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def type(self, line):
        box = self.page.get_by_role("textbox", name="Say something")
        box.fill(line)
        box.press("Enter")

    def until(self, condition):
        for _ in range(PATIENCE * 100):
            # Playwright passes on frames only while it is being called.
            self.page.evaluate("0")
            with suppress(StopIteration):
                if condition():
                    return
            self.page.wait_for_timeout(10)
        raise TimeoutError(self.heard[-1000:])

    @property
    def focus(self):
        return self.page.evaluate("document.activeElement.dataset.words ?? document.activeElement.textContent")
