"""The system's voice: a cache of rendered sentences, in front of an engine that is kept alive."""

import sys
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, cast

from accessible_cards.audio.clip import Clip
from accessible_cards.audio.natural.catalogue import natural_voice
from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.problems import Problems
from accessible_cards.audio.text import printable
from accessible_cards.audio.voice import Script, Wait
from accessible_cards.system.causes import DISK_FULL, cause_of
from accessible_cards.system.job_thread import JobThread
from accessible_cards.system.worker import Worker, WorkerError

CACHE_BYTES = 12_000_000
MOST_PREPARED = 200
RENDER_SECONDS = 3.0
RETRY_SECONDS = 10.0
PAUSE_IN_A_SENTENCE = 0.12

_REMEDIES = {
    # Not Speech in Windows Settings, whose voices SAPI does not list.
    "win32": "Check that a voice works in the Control Panel, under Speech Recognition and then Text to Speech.",
    "darwin": "Check that a voice is installed, under Spoken Content in System Settings.",
}
_REMEDY_ELSEWHERE = "Set the game up again, or install the espeak-ng package."


class _Order(NamedTuple):
    piece: str
    voice: str
    rate: int
    longest_pause: float


class Renderer:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._worker = Worker("accessible_cards.audio.engines.system_voice:Engine")
        self._cache: OrderedDict[_Order, Clip] = OrderedDict()
        self._cached_bytes = 0
        self._prepared: deque[Future[Clip | None]] = deque()
        self._lock = threading.Lock()
        self._failed_at: float | None = None
        self._unknown_voice = ""
        self._broken_voices: set[str] = set()
        self.voices: list[str] = []
        self._jobs = JobThread("speech renderer")
        self.started = self._jobs.submit(self._start)

    @property
    def working(self) -> bool:
        return self._failed_at is None

    def clips(self, script: Script, wait: Wait) -> Iterator[Clip | None]:
        """One for each piece in turn, or None for one that it fails on."""
        upcoming = self.render(script.pieces[0], script.options)
        for following in script.pieces[1:]:
            clip = wait(upcoming)
            upcoming = self.render(following, script.options)
            yield clip
        yield wait(upcoming)

    def render(self, piece: str, options: SpeechOptions, priority: int = 0) -> Future[Clip | None]:
        """The result is None if the voice is out of order."""
        order = _Order(piece, options.voice, options.words_a_minute, PAUSE_IN_A_SENTENCE * options.slowness)
        if clip := self._cached(order):
            ready: Future[Clip | None] = Future()
            ready.set_result(clip)
            return ready
        return self._jobs.submit(partial(self._render, order), priority)

    def prepare(self, pieces: Iterable[str], options: SpeechOptions, then: Callable[[Clip], None]) -> None:
        def pass_on(future: Future[Clip | None]) -> None:
            if not future.cancelled() and (clip := future.result()):
                then(clip)

        futures = [self.render(piece, options, priority=-1) for piece in pieces]
        for future in futures:
            future.add_done_callback(pass_on)
        with self._lock:
            self._prepared.extend(future for future in futures if not future.done())
            while len(self._prepared) > MOST_PREPARED:
                self._prepared.popleft().cancel()

    def close(self) -> None:
        self._jobs.close()
        self._worker.close()

    def _cached(self, order: _Order) -> Clip | None:
        with self._lock:
            if order in self._cache:
                self._cache.move_to_end(order)
            return self._cache.get(order)

    def _keep(self, order: _Order, clip: Clip) -> None:
        with self._lock:
            self._cache[order] = clip
            self._cached_bytes += len(clip.samples)
            while self._cached_bytes > CACHE_BYTES:
                self._cached_bytes -= len(self._cache.popitem(last=False)[1].samples)

    def _start(self) -> bool:
        """Starts the engine and proves it on one word."""
        try:
            self.voices = self._worker.call("voices", timeout=RENDER_SECONDS)
            clip = self._worker.call("render", "Cards", "", 175, PAUSE_IN_A_SENTENCE, timeout=4 * RENDER_SECONDS)
            if not clip.seconds:
                raise WorkerError("the voice is silent")
        except WorkerError as error:
            self._worker.end()
            self._failed_at = time.monotonic()
            cause = cause_of(error) if error.cause or not self._disk_is_full() else DISK_FULL
            remedy = _REMEDIES.get(sys.platform, _REMEDY_ELSEWHERE)
            self._problems.broke("voice", cause.explain("The game's voice is not working", remedy))
            return False
        self._failed_at = None
        self._problems.mended("voice", "The game's voice is working again.")
        return True

    def _render(self, order: _Order) -> Clip | None:
        if clip := self._cached(order):
            return clip
        if self._failed_at and (time.monotonic() < self._failed_at + RETRY_SECONDS or not self._start()):
            return None
        self._disk_is_full()
        voice = self._listed(order.voice)
        if clip := self._attempt(order._replace(voice=voice), RENDER_SECONDS):
            self._keep(order, clip)
            return clip
        # The fault may lie with the engine, the chosen voice or the words: rule them out in turn.
        for retry, news in (
            (order._replace(voice=voice), "The voice stopped, and has been started again."),
            (order._replace(voice=""), "That voice is not working. Choose another in the settings."),
            (order._replace(voice="", piece=_in_ascii(order.piece)), "The voice could not say a name."),
        ):
            if not self._start():
                return None
            if clip := self._attempt(retry, 2 * RENDER_SECONDS):
                self._keep(order, clip)
                self._problems.tell(news)
                if voice and retry == order._replace(voice=""):
                    self._broken_voices.add(voice)
                return clip
        if self._start():
            self._problems.broke("words", "The voice could not say something. It is in the history.")
        return None

    def _disk_is_full(self) -> bool:
        """Says so, the first time."""
        from accessible_cards.audio.scratch import temporary_disk_is_full

        if full := temporary_disk_is_full():
            self._problems.broke("disk", f"The disk that holds temporary files is full. {DISK_FULL.remedy}")
        return full

    def _attempt(self, order: _Order, timeout: float) -> Clip | None:
        try:
            return cast(Clip, self._worker.call("render", *order, timeout=timeout))
        except WorkerError:
            self._worker.end()
            return None

    def _listed(self, wanted: str) -> str:
        """The voice whose name is, or else contains, the one wanted."""
        name = "" if natural_voice(wanted) else printable(wanted).casefold()
        matches = [voice for voice in self.voices if name and name in voice.casefold()]
        if name and not matches and name != self._unknown_voice:
            self._unknown_voice = name
            self._problems.tell(
                f"There is no voice called {printable(wanted)}, so this is the usual one. "
                "Choose another in the settings."
            )
        return min((voice for voice in matches if voice not in self._broken_voices), key=len, default="")


def _in_ascii(piece: str) -> str:
    return piece.encode("ascii", "ignore").decode().strip() or "."
