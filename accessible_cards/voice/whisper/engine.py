"""Hears one utterance: the words that it could be, each with how well it fits. Runs in a worker process."""

from functools import lru_cache
from pathlib import Path

from accessible_cards.system.causes import cause_of
from accessible_cards.system.log import SEE_LOG
from accessible_cards.voice.events import VoiceError
from accessible_cards.voice.network import Arrays
from accessible_cards.voice.pronunciation import sounds
from accessible_cards.voice.sound import RATE, Samples
from accessible_cards.voice.whisper.decoder import Decoder, Tree, Written
from accessible_cards.voice.whisper.encoder import Encoder
from accessible_cards.voice.whisper.model import is_whole
from accessible_cards.voice.whisper.phoneme_head import PhonemeHead, fits, in_steps
from accessible_cards.voice.whisper.search import Search
from accessible_cards.voice.whisper.tokens import Tokens
from accessible_cards.voice.whisper.transcriber import Candidate, Hearing

_MOST_PROMPT_TOKENS = 150
_TOKENS_A_SECOND = 6
_FEWEST_TOKENS = 4
_FAVOURITES = 4
_FAVOURITE_MARGIN = 7.0
_HOPELESS_FIT = -25.0


class Whisper:
    def load(self, model: Path, threads: int) -> None:
        try:
            self._encoder, self._decoder, self._tokens = Encoder(model, threads), Decoder(model, threads), Tokens(model)
        except Exception as error:  # ONNX Runtime's errors have no common base.
            advice = SEE_LOG if is_whole(model) else f"Its files in {model} are damaged. Copy them again."
            raise VoiceError(cause_of(error).explain("The speech model would not load", advice)) from error
        head = PhonemeHead()
        self._head = head if head.fingerprint == self._decoder.fingerprint else None
        self._search = Search(self._tokens)
        self._start = self._tokens.special("startoftranscript", "en", "transcribe", "notimestamps")
        self._remembered = lru_cache(maxsize=3)(self._remember)

    def expect(self, prompt: str, phrases: tuple[str, ...]) -> None:
        """Does ahead of time the work that depends only on the words in force."""
        self._remembered(prompt)
        for phrase in phrases:
            self._search.spelt(phrase)
            sounds(phrase)

    def hear(self, samples: Samples, prompt: str, phrases: tuple[str, ...]) -> Hearing:
        encoded = self._encoder(samples)
        steps = in_steps(encoded.frames)
        self._chances = self._head(steps) if self._head else None
        self._tree = Tree(self._decoder, encoded.for_decoder, self._remembered(prompt), self._start)
        most_tokens = _FEWEST_TOKENS + round(_TOKENS_A_SECOND * len(samples) / RATE)
        transcripts, found = self._search.run(self._tree, phrases, self._favourites(phrases), most_tokens)
        free = self._candidates({self._tokens.decode([*each]).strip(): [each] for each in transcripts}, free=True)
        return Hearing([*free, *self.score(found)], steps[:, steps.shape[1] // 2 :], self._decoder.fingerprint)

    def score(self, texts: list[str]) -> list[Candidate]:
        """Against the sound last heard."""
        return self._candidates({text: self._search.likely_spellings(self._tree, text) for text in texts}, free=False)

    def _candidates(self, spelt: dict[str, list[Written]], free: bool) -> list[Candidate]:
        self._tree.grow(written for spellings in spelt.values() for written in spellings)
        fitting = [None] * len(spelt) if self._chances is None else fits(self._chances, tuple(spelt))
        return [
            Candidate(text, {each: self._search.whole_score(self._tree, each) for each in spellings}, fit, free)
            for (text, spellings), fit in zip(spelt.items(), fitting, strict=True)
        ]

    def _favourites(self, phrases: tuple[str, ...]) -> list[str]:
        if self._chances is None:
            return []
        best = sorted(zip(fits(self._chances, phrases), phrases, strict=True), reverse=True)[:_FAVOURITES]
        return [phrase for fit, phrase in best if fit > max(best[0][0] - _FAVOURITE_MARGIN, _HOPELESS_FIT)]

    def _remember(self, prompt: str) -> Arrays:
        tokens = [*self._tokens.special("startofprev"), *self._tokens.encode(f" {prompt}")[-_MOST_PROMPT_TOKENS:]]
        return self._decoder.remember(tokens, self._encoder.silence)[0]
