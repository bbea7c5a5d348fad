"""One sound device, which may go away and come back."""

import contextlib
import functools
import math
import sys
import time
import wave
from concurrent.futures import Future
from dataclasses import dataclass

from accessible_cards.announcements import Cue, Sound
from accessible_cards.audio import cues
from accessible_cards.audio.clip import Clip
from accessible_cards.audio.problems import Problems
from accessible_cards.audio.text import printable
from accessible_cards.system.causes import UNKNOWN, Cause, cause_of
from accessible_cards.system.job_thread import JobThread
from accessible_cards.system.log import SEE_LOG, log_error
from accessible_cards.system.worker import Worker, WorkerError, WorkerLostError

CALL_SECONDS = 3.0
# Holding PulseAudio open costs 4% of a core, and opening it takes a few milliseconds. Elsewhere the device
# is kept longer, since one that falls asleep can clip the next word.
REST_AFTER = 1.5 if sys.platform == "linux" else 30.0
LOOK_AGAIN_AFTER = 1.0
LONGEST_BETWEEN_LOOKS = 30.0
_PLAYED_KEPT = 12


@dataclass(eq=False)
class Played:
    """A clip of speech that was sent to a device, so that voice input can cancel it. A cue has only its times."""

    samples: bytes
    rate: int
    gain: float
    began: float
    hushed: float = math.inf


@functools.cache
def _recording_of(sound: Sound) -> Clip:
    return Clip.from_file(cues.path_of(sound).read_bytes())


def _gain(volume: int) -> float:
    return min(max(volume, 0), 100) / 100


class Device:
    """`name` is empty for the system's default. Nothing is ever played on any other."""

    def __init__(self, name: str, problems: Problems) -> None:
        self.name = name
        self.devices: list[str] = []
        self.played: tuple[Played, ...] = ()
        self.steady = False
        """Start a little later, so as never to stumble."""
        self.working = True
        self._closed = False
        self._problems = problems
        self._worker = Worker("accessible_cards.audio.engines.mixer:Mixer")
        self._idle_after: float | None = None
        self._look_again_after = LOOK_AGAIN_AFTER
        self._jobs = JobThread("sound device", lambda: self._idle_after, self._when_idle)
        self.started = self.look()

    def look(self) -> Future[bool]:
        """Tries the device, and brings `devices` up to date."""
        return self._jobs.submit(self._use)

    def preload(self, clip: Clip) -> None:
        self._jobs.submit(lambda: self.working and self._use("preload", clip), priority=-1)

    def speak(self, clip: Clip, volume: int) -> Future[bool]:
        """The result comes when the sound has begun, and is False if it could not."""
        return self._jobs.submit(functools.partial(self._speak, clip, _gain(volume)))

    def cue(self, cue: Cue, volume: int, queued: bool) -> Future[float]:
        """The result is how long it will sound. A hush stops only those that are `queued`."""
        return self._jobs.submit(functools.partial(self._cue, cue, _gain(volume), queued))

    def speaking(self) -> Future[bool | None]:
        """The result is None if the device was lost part way."""
        return self._jobs.submit(lambda: self._ask("speaking"))

    def hush(self) -> None:
        self._jobs.submit(self._hush)

    def restart(self) -> None:
        self._jobs.submit(self._worker.end)

    def close(self) -> None:
        self._closed = True
        self._jobs.close()
        self._worker.close()

    def _speak(self, clip: Clip, gain: float) -> bool:
        # Noted first, so that it is known before it can be heard.
        played = Played(clip.samples, clip.rate, gain, time.monotonic())
        self.played = (*self.played, played)[-_PLAYED_KEPT:]
        begun = self._use("speak", clip, gain)
        played.began = time.monotonic()
        return begun

    def _hush(self) -> None:
        self._ask("hush")
        for played in (each for each in self.played if each.samples):
            played.hushed = min(played.hushed, time.monotonic())

    def _cue(self, cue: Cue, gain: float, queued: bool) -> float:
        # A missing device is being looked for already, and cues that waited for it would be stale.
        if not (gain and self.working and cues.cues_wanted()):
            return 0
        try:
            recording = _recording_of(cue.sound)
        except (OSError, EOFError, ValueError, wave.Error) as error:
            log_error(error)
            self._problems.broke("cues", "Some sounds are missing. Set the game up again to get them back.")
            return 0
        clip = Clip(recording.samples, round(recording.rate * cues.speed_of(cue)))
        left, right = cues.balance_of(cue)
        now = time.monotonic()
        played = Played(b"", clip.rate, gain, now, now + clip.seconds)
        self.played = (*self.played, played)[-_PLAYED_KEPT:]
        begun = self._use("cue", clip, left * gain, right * gain, queued)
        played.hushed = time.monotonic() + clip.seconds
        return clip.seconds if begun else 0

    def _ask(self, method: str) -> bool | None:
        with contextlib.suppress(WorkerError):
            if self._worker.started:
                return bool(self._worker.call(method, timeout=CALL_SECONDS))
        return None

    def _use(self, *action: object) -> bool:
        """Makes a call that opens the device if need be, and reports any change in whether it can."""
        cause, crashed = UNKNOWN, False
        # A process that has died since its last call says nothing about the device.
        for _ in range(2 if self._worker.started else 1):
            try:
                self.devices = self._worker.call("use", self.name, self.steady, *action, timeout=CALL_SECONDS)
            except WorkerLostError as error:
                cause, crashed = cause_of(error), True
                # Each look would now cost a new process.
                self._look_again_after = min(2 * self._look_again_after, LONGEST_BETWEEN_LOOKS)
            except WorkerError as error:
                cause, crashed = cause_of(error), False
                self._look_again_after = LOOK_AGAIN_AFTER
                break
            else:
                self._idle_after, self._look_again_after = REST_AFTER, LOOK_AGAIN_AFTER
                self._now_working(True)
                return True
        self._idle_after = self._look_again_after
        self._now_working(False, cause, crashed)
        return False

    def _now_working(self, working: bool, cause: Cause = UNKNOWN, crashed: bool = False) -> None:
        self.working = working
        if self._closed:
            return
        report = self._problems.mended if working else self._problems.broke
        if not self.name:
            advice = SEE_LOG if crashed else "Plug in a speaker or headphones, or check the sound settings."
            missing = cause.explain("There is no sound", advice)
            report("speaker", "The sound is back." if working else missing)
        else:
            name = printable(self.name)
            missing = (
                f"The device for private speech, {name}, is missing. Plug it in, or choose another in the settings."
            )
            if cause.clause or crashed:
                missing = cause.explain(f"Private speech cannot be played on {name}", SEE_LOG)
            report(f"device {name}", f"Private speech is back on {name}." if working else missing)

    def _when_idle(self) -> None:
        if not self.working:
            self._use()
        elif not self._ask("rest"):
            self._idle_after = None
