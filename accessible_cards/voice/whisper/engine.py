"""Whisper through CTranslate2: the likeliest transcripts of a sound, each with its log probability."""

import json
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import ctranslate2
import numpy as np

from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.sound import FRAME, RATE, Samples
from accessible_cards.voice.whisper.transcriber import Attempt, Transcripts

_BEAM = 12
_MOST_PROMPT_TOKENS = 150
_TOKENS_A_SECOND = 5
_FEWEST_TOKENS = 8
_WINDOW = 400
_HOP = 160
_PIECES = re.compile(r"'s|'t|'re|'ve|'m|'ll|'d| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+|\s+")
# The list of tokens writes each byte as a printable character: itself where it can, else one from 256 upwards.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_LETTER_OF = {byte: chr(byte) for byte in _PRINTABLE} | {
    byte: chr(256 + place) for place, byte in enumerate(sorted({*range(256)} - {*_PRINTABLE}))
}
_BYTE_OF = {letter: byte for byte, letter in _LETTER_OF.items()}


class Whisper:
    """Runs in a worker process."""

    def load(self, model: Path, threads: int) -> None:
        try:
            self._model = ctranslate2.models.Whisper(str(model), compute_type="int8", intra_threads=threads)
            self._tokens = Tokens(model)
        except (RuntimeError, ValueError, OSError) as error:
            raise VoiceError(
                f"The speech model in {model} would not load. Delete that folder and try again."
            ) from error
        self._encoded_for: tuple[bytes, Attempt] | None = None
        self.transcripts(np.zeros(FRAME, np.float32), Attempt("", seconds=1))

    def transcripts(self, samples: Samples, attempt: Attempt) -> Transcripts:
        start = [
            *self._tokens.special("startofprev"),
            *self._tokens.encode(f" {attempt.prompt}")[-_MOST_PROMPT_TOKENS:],
            *self._tokens.special("startoftranscript", "en", "transcribe", "notimestamps"),
        ]
        most = _FEWEST_TOKENS + round(_TOKENS_A_SECOND * len(samples) / RATE)
        result = self._model.generate(
            self._encoding(samples, attempt),
            [start],
            beam_size=_BEAM,
            num_hypotheses=_BEAM,
            length_penalty=0,
            return_scores=True,
            # CTranslate2 counts the prompt against this, and never writes more than half of it.
            max_length=max(len(start), most) + most,
        )[0]
        texts = [self._tokens.decode(ids).strip() for ids in result.sequences_ids]
        return list(zip(texts, result.scores, strict=True))

    def _encoding(self, samples: Samples, attempt: Attempt) -> ctranslate2.StorageView:
        """The slow half of the work, kept in case the same sound comes again with another prompt."""
        wanted = (samples.tobytes(), replace(attempt, prompt=""))
        if wanted != self._encoded_for:
            samples = samples * np.float32(attempt.peak / max(np.abs(samples).max(), 1e-5))
            samples = np.pad(samples, (round(attempt.lead_in * RATE), 0))
            features = log_mel(samples, attempt.seconds, self._model.n_mels)[None]
            self._encoded = self._model.encode(ctranslate2.StorageView.from_array(features))
            self._encoded_for = wanted
        return self._encoded


def log_mel(samples: Samples, seconds: float, bands: int) -> Samples:
    """The spectrogram that Whisper was trained on: bands by steps, followed by silence up to `seconds`."""
    steps = int(seconds * RATE / _HOP)
    padded = np.pad(samples, (_WINDOW // 2, _WINDOW))
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP][:steps]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1])) ** 2
    levels = np.full((bands, steps), -10, np.float32)
    levels[:, : len(power)] = np.log10(np.maximum(_filters(bands) @ power.T, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)


@cache
def _filters(bands: int) -> Samples:
    """Triangles of equal area on Slaney's scale, which is linear to 1 kHz (15 mels) and then logarithmic."""
    growth = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / growth, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * growth))[:, None]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.maximum(0, np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)))
    return np.asarray(triangles * 2 / (high - low), np.float32)


class Tokens:
    """Text to tokens and back. An id is also a rank in byte-pair merging, so the model's own list is enough."""

    def __init__(self, model: Path) -> None:
        self._tokens: list[str] = json.loads((model / "vocabulary.json").read_text(encoding="utf-8"))
        self._ids = {token: number for number, token in enumerate(self._tokens)}

    def special(self, *names: str) -> list[int]:
        return [self._ids[f"<|{name}|>"] for name in names]

    def encode(self, text: str) -> list[int]:
        return [self._ids[token] for piece in _PIECES.findall(text) for token in self._merge(piece)]

    def decode(self, ids: list[int]) -> str:
        letters = "".join(self._tokens[number] for number in ids)
        return bytes(_BYTE_OF[letter] for letter in letters).decode(errors="replace")

    def _merge(self, piece: str) -> list[str]:
        parts = [_LETTER_OF[byte] for byte in piece.encode(errors="replace")]
        while merges := [
            (self._ids[left + right], place)
            for place, (left, right) in enumerate(pairwise(parts))
            if left + right in self._ids
        ]:
            _, place = min(merges)
            parts[place : place + 2] = [parts[place] + parts[place + 1]]
        return parts
