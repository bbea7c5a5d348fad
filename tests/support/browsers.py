"""Chromium and WebKit behind the same few actions. Taps are real ones, at a point on the screen."""

import glob
import json
import shutil
from contextlib import contextmanager

import pytest

from tests.support.phones import PATIENCE, chromium
from tests.support.rig import Display, wait_until

MINI_BROWSER = next(iter(glob.glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")), None)  # noqa: PTH207
# The time of each tap is the test's to set, so that a busy machine can neither part a double tap nor join two.
_AIM = """([name, gap]) => {
    window.tapTime = (window.tapTime ?? 1e9) + gap;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.tapTime, configurable: true });
    const button = [...document.querySelectorAll("button:not(.unseen)")]
        .find((each) => each.offsetParent && (each.dataset.words ?? each.textContent).startsWith(name));
    if (!button) return null;
    button.scrollIntoView({ block: "nearest" });
    const { left, right, top, bottom } = button.getBoundingClientRect();
    return [Math.round((left + right) / 2), Math.round((top + bottom) / 2)];
}"""


class Screen:
    def tap(self, *names):
        for name in names:
            self.point = wait_until(lambda name=name: self.js(_AIM, [name, 500]), PATIENCE)
            assert self.point, (name, self.text("main"))
            self.click(*self.point)

    def tap_again(self):
        """In the same place, 200 ms after the last."""
        self.js(_AIM, ["nothing", 200])
        self.click(*self.point)

    def text(self, within):
        return self.js("(within) => document.querySelector(within)?.textContent ?? ''", within)

    def shows(self, words, within="main"):
        assert wait_until(lambda: words in self.text(within), PATIENCE), self.text(within)

    def sit(self, url, name):
        self.open(url)
        self.tap("No speech", name)
        self.shows("Welcome", "#log")


class InChromium(Screen):
    def __init__(self, browser):
        self._browser, self._context = browser, None

    def fresh(self, width, height):
        if self._context:
            self._context.close()
        self._context = self._browser.new_context(viewport={"width": width, "height": height}, is_mobile=True)
        self._page = self._context.new_page()
        self.click = self._page.mouse.click

    def open(self, url):
        self._page.goto(url, wait_until="commit")

    def js(self, function, argument=None):
        from playwright.sync_api import Error

        try:
            return self._page.evaluate(function, argument)
        except Error as error:
            if "context was destroyed" not in str(error):
                raise
            return ""


class InWebKit(Screen):
    def __init__(self, driver):
        self._driver = driver

    def fresh(self, width, height):
        """Each table has a port of its own, and so storage of its own."""
        self.open("about:blank")
        across, down = self.js("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._driver.set_window_size(width + across, height + down)
        assert wait_until(lambda: self.js("() => innerHeight") == height, PATIENCE)
        # Its window cannot be made so narrow, so the page is held to the width.
        self._width = width

    def open(self, url):
        self._driver.get(url)

    def js(self, function, argument=None):
        narrow = f"document.documentElement.style.maxWidth = '{getattr(self, '_width', 999)}px';"
        return self._driver.execute_script(f"{narrow} return ({function})({json.dumps(argument)})")

    def click(self, x, y):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


@contextmanager
def in_chromium():
    with chromium() as browser:
        yield InChromium(browser)


@contextmanager
def in_webkit():
    if not (MINI_BROWSER and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("needs webkit2gtk-driver and Xvfb")
    from selenium import webdriver

    with Display(1280, 1200) as display:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = MINI_BROWSER
        options.add_argument("--automation")
        env = display.env | {"PATH": "/usr/bin:/bin", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with webdriver.WebKitGTK(
            options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        ) as driver:
            yield InWebKit(driver)
