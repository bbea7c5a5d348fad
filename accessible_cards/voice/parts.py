"""Whether this computer has, and can run, the libraries that voice input needs. Ask before importing any of them."""

import importlib
import importlib.util
import sys
from contextlib import closing

from accessible_cards.system.causes import cause_of
from accessible_cards.system.log import SEE_LOG, log_error
from accessible_cards.system.worker import Worker, WorkerError
from accessible_cards.voice.events import VoiceError

_IN_THE_GAME = ("numpy", "soundfile", "soxr", "safetensors.numpy", "speech_recognition")
_TIMEOUT = 120


class Trial:
    def load(self) -> None:
        for name in _IN_THE_GAME:
            importlib.import_module(name)
        if not importlib.util.find_spec("onnxruntime"):  # Only workers load it.
            raise ModuleNotFoundError(name="onnxruntime")


def require_parts() -> None:
    """Raises VoiceError. They are tried in a worker first, since on an old processor an import can kill the game."""
    try:
        if not all(sys.modules.get(name) for name in _IN_THE_GAME):
            with closing(Worker(f"{__name__}:Trial")) as trial:
                trial.call("load", timeout=_TIMEOUT)
        Trial().load()
    except Exception as error:
        if not isinstance(error, WorkerError):
            log_error(error)
        trouble = cause_of(error).explain("Voice input cannot work", SEE_LOG)
        raise VoiceError(f"{trouble} The keys still work.") from error
