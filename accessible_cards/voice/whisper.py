"""Whisper through CTranslate2: the likeliest transcripts of a sound, each with its log probability."""

from dataclasses import replace
from pathlib import Path

import ctranslate2
import numpy as np

from accessible_cards.voice.features import log_mel
from accessible_cards.voice.hearing import Hearing, Transcripts
from accessible_cards.voice.sound import RATE, Samples
from accessible_cards.voice.tokens import Tokens

_BEAM = 12
_MOST_PROMPT_TOKENS = 150
_TOKENS_A_SECOND = 5
_FEWEST_TOKENS = 8


class Whisper:
    def __init__(self, model: Path, threads: int) -> None:
        self._model = ctranslate2.models.Whisper(str(model), compute_type="int8", intra_threads=threads)
        self._tokens = Tokens(model)
        self._encoded_for: tuple[bytes, Hearing] | None = None

    def transcripts(self, samples: Samples, hearing: Hearing) -> Transcripts:
        start = [
            *self._tokens.special("startofprev"),
            *self._tokens.encode(f" {hearing.prompt}")[-_MOST_PROMPT_TOKENS:],
            *self._tokens.special("startoftranscript", "en", "transcribe", "notimestamps"),
        ]
        most = _FEWEST_TOKENS + round(_TOKENS_A_SECOND * len(samples) / RATE)
        result = self._model.generate(
            self._encoding(samples, hearing),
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

    def _encoding(self, samples: Samples, hearing: Hearing) -> ctranslate2.StorageView:
        """The slow half of the work, kept in case the same sound comes again with another prompt."""
        wanted = (samples.tobytes(), replace(hearing, prompt=""))
        if wanted != self._encoded_for:
            samples = samples * np.float32(hearing.peak / max(np.abs(samples).max(), 1e-5))
            samples = np.pad(samples, (round(hearing.lead_in * RATE), 0))
            features = log_mel(samples, hearing.seconds, self._model.n_mels)[None]
            self._encoded = self._model.encode(ctranslate2.StorageView.from_array(features))
            self._encoded_for = wanted
        return self._encoded
