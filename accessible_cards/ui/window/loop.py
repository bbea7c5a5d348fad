"""The window: single keys and the mouse in, large print out. Its loop never waits for anything else."""

import math
import os
import sys
import time
from functools import partial

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from accessible_cards.audio.game_window import GAME_WINDOW
from accessible_cards.ui.app import App
from accessible_cards.ui.controls import press
from accessible_cards.ui.faults import report_fault
from accessible_cards.ui.scene import Scene
from accessible_cards.ui.window.braille_keys import STAND_INS, key_for
from accessible_cards.ui.window.events import Keyboard, Steady, Waiter, key_name, types_a_character
from accessible_cards.ui.window.large_print.blocks import ButtonTarget, CardTarget
from accessible_cards.ui.window.large_print.look import Look
from accessible_cards.ui.window.large_print.painter import Painted, paint

TITLE = "Accessible Cards"
_SIZE = (1280, 800)
_SMALLEST = (640, 480)
# Speech gets the processor first; the picture follows a moment later.
_PAINT_DELAY = 0.03
_LAST_WORDS_SECONDS = 1.5


class NoDisplayError(Exception):
    pass


def open_window() -> pygame.Window:
    try:
        pygame.display.init()
        # With no screen to be had, SDL falls back on one that nobody can see or type into.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no screen")
        desktop = pygame.display.get_desktop_sizes()[0]
        size = (min(_SIZE[0], desktop[0]), min(_SIZE[1], desktop[1]))
        if pygame.display.get_driver() == "x11":
            # The usual route starts OpenGL, which costs more than the rest of the launch, and can lose the first key.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = pygame.Window(TITLE, size, resizable=True)
        window.minimum_size = _SMALLEST
    except (pygame.error, RuntimeError, IndexError) as error:
        pygame.display.quit()
        raise NoDisplayError from error
    GAME_WINDOW.focus_moved()
    return window


class WindowLoop:
    def __init__(self, app: App, window: pygame.Window) -> None:
        self._app = app
        self._window = window
        self._painted: Painted | None = None
        self._shown: tuple[Scene, Look, int] | None = None
        self._page = 0
        self._full_screen = False
        self._keyboard = Keyboard()
        self._steady = Steady(app)
        self._typing = False
        self._paint_failed = False

    def run(self) -> None:
        with GAME_WINDOW.running():
            self._take_events()
            # VoiceOver can say goodbye only while events are still being taken.
            give_up = time.monotonic() + _LAST_WORDS_SECONDS
            while sys.platform == "darwin" and self._app.narrator.busy and time.monotonic() < give_up:
                pygame.event.pump()
                time.sleep(0.01)

    def _take_events(self) -> None:
        app, waiter = self._app, Waiter(self._app.inbox)
        pygame.key.start_text_input()
        tick_at = paint_at = 0.0
        while app.running:
            events, task = waiter.next(max(min(tick_at, paint_at) - time.monotonic(), 0))
            for event in events:
                self._take(event)
                # Each key must find the table as the one before it left it.
                app.tick()
            if task and app.running:
                app.run(task)
            now = time.monotonic()
            if events or task or now >= tick_at:
                wait = app.tick()
                tick_at = math.inf if wait is None else now + wait
                paint_at = min(paint_at, now + _PAINT_DELAY)
            if now >= paint_at and app.running:
                paint_at = math.inf
                self._paint_safely()

    def _take(self, event: pygame.event.Event) -> None:
        app = self._app
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE if app.running:
                app.respond(app.quit)
            case pygame.KEYDOWN:
                self._keyboard.pressed(event)
                self._key(event)
            case pygame.KEYUP:
                self._keyboard.released(event)
                self._steady.released(key_name(event))
            case pygame.TEXTINPUT if not self._keyboard.typed(event.text):
                self._text_with_no_key(event.text)
            case pygame.TEXTINPUT if self._typing and app.screen.takes_text:
                app.respond(partial(app.screen.type_text, event.text))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._steady.take("click", partial(self._click, event.pos))
            case pygame.MOUSEWHEEL:
                self._page -= event.y
            case pygame.WINDOWFOCUSLOST if app.has_focus and app.running:
                app.has_focus = False
                GAME_WINDOW.focus_moved()
                back = "Command Tab" if sys.platform == "darwin" else "Alt Tab"
                app.warn(f"The keyboard has gone to another window. {back} brings it back.")
            case pygame.WINDOWFOCUSGAINED if not app.has_focus:
                app.has_focus = True
                GAME_WINDOW.focus_moved()
                app.respond(self._welcome_back)
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._shown = None

    def _welcome_back(self) -> None:
        self._app.narrator.forget_missed()
        self._app.say(f"{TITLE} has the keyboard again.")

    def _key(self, event: pygame.event.Event) -> None:
        app, key = self._app, key_name(event)
        # The key that opens a line for typing must not also be typed into it.
        self._typing = app.screen.takes_text
        if key and not (self._typing and types_a_character(event)):
            self._steady.take(key, partial(self._press, key))

    def _text_with_no_key(self, text: str) -> None:
        app = self._app
        if text in STAND_INS:
            self._press(STAND_INS[text])
        elif app.screen.takes_text:
            app.respond(partial(app.screen.type_text, text))
        elif len(text) == 1 and (key := key_for(text)):
            self._press(key)
        else:
            # A whole word, as dictation gives, would otherwise make a move for each of its letters.
            app.respond(partial(app.refuse, "That is not one of the keys. A question mark says what you can do."))

    def _press(self, key: str) -> None:
        app = self._app
        turn = {"page down": 1, "page up": -1}.get(app.keymap.action(key))
        if turn and self._painted and self._painted.pages > 1:
            self._page += turn
        else:
            self._page = 0
            app.respond(partial(press, app, key))

    def _click(self, place: tuple[int, int]) -> None:
        app, painted = self._app, self._painted
        if not painted or not self._shown or self._shown[0].body != app.scene().body:
            return
        if (page := painted.page_at(place)) is not None:
            self._page = page
        elif target := painted.target_at(place):
            kind = (
                "card" if isinstance(target, CardTarget) else "button" if isinstance(target, ButtonTarget) else "item"
            )
            self._page = 0
            app.respond(partial(app.screen.click, kind, target.index))

    def _paint_safely(self) -> None:
        """A fault in drawing is told only once, since telling it changes the captions and so draws again."""
        try:
            self._paint()
        except Exception as error:
            if not self._paint_failed:
                self._app.warn(report_fault(error))
            self._paint_failed = True

    def _paint(self) -> None:
        settings = self._app.settings
        if settings.full_screen != self._full_screen:
            self._full_screen, self._shown = settings.full_screen, None
            self._window.set_fullscreen(desktop=True) if settings.full_screen else self._window.set_windowed()
        scene, look = self._app.scene(), Look(settings.theme, settings.text_size, settings.four_colours)
        if self._shown == (scene, look, self._page):
            return
        self._painted = paint(self._window.get_surface(), scene, look, max(self._page, 0))
        self._page = self._painted.page
        self._shown = (scene, look, self._page)
        self._window.flip()
