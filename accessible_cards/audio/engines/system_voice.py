"""Text to sound with pyttsx3. Runs in a worker process, since its drivers can hang, crash and print."""

import contextlib
import ctypes
import os
import re
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pyttsx3
from pyttsx3.voice import Voice

from accessible_cards.audio.clip import Clip
from accessible_cards.audio.scratch import scratch_file

# eSpeak lists only men's voices, and makes others from them by a suffix.
_ESPEAK_VARIANTS = {"female": "+f3"}
# The voice that macOS has had longest for British English; its newer lists begin with novelty voices.
_FAVOURITE = "Daniel"


def _load_bundled_espeak() -> None:
    """Once loaded, this copy answers pyttsx3's request for the library by name."""
    with contextlib.suppress(ImportError, OSError, RuntimeError):
        import espeakng_loader

        folder = Path(espeakng_loader.get_data_path()).parent
        ctypes.CDLL(espeakng_loader.get_library_path())
        # eSpeak dies on a data path of more than 160 characters.
        os.chdir(folder)
        os.environ["ESPEAK_DATA_PATH"] = "."


def _language(voice: Voice) -> str:
    return str(next(iter(voice.languages), "")).lower().replace("_", "-")


class Engine:
    def __init__(self) -> None:
        self._driver = pyttsx3.engine.default_engine_by_sys_platform()
        if self._driver == "espeak":
            _load_bundled_espeak()
        self._engine = pyttsx3.init(self._driver)
        self._finished = threading.Event()
        self._errors: list[Exception] = []
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.connect("error", lambda exception, **_: self._errors.append(exception))
        self._voices = self._find_voices()
        self._default = next(iter(self._voices.values()), None)
        self._voice_id: str | None = None
        if self._driver == "sapi5":
            # Its own loop would sleep for 50 ms after every sentence.
            self._engine.startLoop(False)
            self._engine.iterate()
        elif self._driver == "espeak":
            # Its loop naps for 10 ms at a time, which is longer than most sentences take.
            vars(sys.modules["pyttsx3.drivers.espeak"])["time"] = SimpleNamespace(sleep=self._finished.wait)

    def _find_voices(self) -> dict[str, str]:
        """Name to id: the English voices if there are any, the most British first."""
        try:
            voices = self._engine.getProperty("voices")
        except Exception:
            # One Windows voice with two languages, or with no age, breaks the driver's whole list.
            return {}
        # eSpeak's "en-shaw" is not a voice but another alphabet.
        english = [voice for voice in voices if re.match(r"en\b(?!-shaw)", _language(voice))]
        english.sort(key=lambda voice: (_language(voice) != "en-gb", voice.name != _FAVOURITE))
        found = {}
        for voice in english or voices:
            found[str(voice.name)] = str(voice.id)
            if self._driver == "espeak" and _language(voice) in ("en-gb", "en-us"):
                found |= {f"{voice.name}, {kind}": voice.id + end for kind, end in _ESPEAK_VARIANTS.items()}
        return found

    def voices(self) -> list[str]:
        return list(self._voices)

    def render(self, text: str, voice: str, rate: int, longest_pause: float) -> Clip:
        with scratch_file() as path:
            self._save(text, self._voices.get(voice, self._default), rate, path)
            return Clip.from_file(path.read_bytes()).tightened(longest_pause)

    def _save(self, text: str, voice_id: str | None, rate: int, path: Path) -> None:
        self._finished.clear()
        self._errors.clear()
        # SAPI saves at once. The others, unless held back until their loop runs, stop before the end.
        self._engine.proxy.setBusy(self._driver != "sapi5")
        if voice_id != self._voice_id:
            self._engine.setProperty("voice", voice_id)
            self._voice_id = voice_id
        if self._driver == "espeak":
            # At the very top of its range it is a little slower than it claims.
            rate += max(rate - 400, 0) // 2
        self._engine.setProperty("rate", rate)
        self._engine.save_to_file(text, str(path))
        if self._driver == "sapi5":
            self._engine.iterate()
        elif self._driver == "espeak":
            # Not runAndWait, which cancels eSpeak's own queue, and with it any change of rate or voice.
            self._engine.proxy.startLoop(True)
        else:
            self._engine.runAndWait()
        if self._errors:
            raise self._errors[0]
