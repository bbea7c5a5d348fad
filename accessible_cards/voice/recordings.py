"""Commands from a recording, through the same detector and recogniser as the microphone."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Self

import numpy as np
import soundfile
import soxr

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.attention import Attention
from accessible_cards.voice.detector import DETECTOR_FAILED, Detector
from accessible_cards.voice.events import Event, Notice, Sure, Unsure, VoiceError
from accessible_cards.voice.model import ready_model
from accessible_cards.voice.options import WAKE_WORD, VoiceOptions
from accessible_cards.voice.recogniser import recognise
from accessible_cards.voice.sound import FRAME, FRAME_SECONDS, RATE, Samples
from accessible_cards.voice.transcriber import RECOGNISER_FAILED, Transcriber
from accessible_cards.voice.utterances import Cutter, Ended
from accessible_cards.voice.workers import WorkerLost, Workers

LONGEST_HOURS = 4
_LOWEST_RATE = 4000


def hear_recording(
    path: Path | str,
    vocabulary: Callable[[], Vocabulary],
    options: VoiceOptions,
    on_notice: Callable[[Notice], None],
) -> Iterator[Sure | Unsure]:
    with Recordings(options, on_notice) as recordings:
        yield from recordings.hear(path, vocabulary)


class Recordings:
    """Loads the model once, when it is first needed, for any number of recordings."""

    def __init__(self, options: VoiceOptions, on_notice: Callable[[Notice], None]) -> None:
        self._options = options
        self._on_notice = on_notice
        self._workers = Workers()
        self._detector: Detector | None = None
        self._transcriber: Transcriber | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._workers.close()

    def hear(self, path: Path | str, vocabulary: Callable[[], Vocabulary]) -> Iterator[Sure | Unsure]:
        """`vocabulary` is asked afresh for each utterance, after the one before has been taken."""
        with _opened(Path(path)) as file:
            yield from self.hear_sound(_blocks(file, Path(path)), vocabulary)

    def hear_sound(self, blocks: Iterable[Samples], vocabulary: Callable[[], Vocabulary]) -> Iterator[Sure | Unsure]:
        events: list[Event] = []
        # A recording has no key to push.
        attention = Attention(self._options if self._options.mode == WAKE_WORD else VoiceOptions(), events.append)
        attention.set_able(True)
        self._load()
        cutter = Cutter()
        for frame, speech in self._detected(_frames(blocks)):
            cut = cutter.feed(frame, speech)
            if isinstance(cut, Ended) and cut.utterance:
                words = attention.words_in_force(vocabulary())
                attention.conclude(self._recognise(cut.utterance.samples, words))
                yield from (event for event in events if isinstance(event, Sure | Unsure))
                events.clear()
            elif not cutter.in_utterance:
                attention.nothing_said_for(FRAME_SECONDS)

    def _load(self) -> Transcriber:
        if not self._transcriber:
            model = ready_model(self._options, self._workers, self._on_notice)
            try:
                self._transcriber = Transcriber(model, self._workers)
            except WorkerLost:
                raise VoiceError(RECOGNISER_FAILED) from None
        return self._transcriber

    def _detected(self, frames: Iterator[Samples]) -> Iterator[tuple[Samples, float]]:
        try:
            self._detector = self._detector or Detector(self._workers)
            self._detector.forget()
            for frame in frames:
                yield frame, self._detector.speech_in(frame)
        except WorkerLost:
            self._detector = None
            raise VoiceError(DETECTOR_FAILED) from None

    def _recognise(self, samples: Samples, vocabulary: Vocabulary) -> Sure | Unsure | None:
        for _ in range(2):
            try:
                return recognise(samples, vocabulary, self._load())
            except WorkerLost:
                self._transcriber = None
        raise VoiceError(RECOGNISER_FAILED)


def _opened(path: Path) -> soundfile.SoundFile:
    try:
        # By descriptor, so that the kind of file is told from what is in it, never from its name.
        with path.open("rb") as raw:
            file = soundfile.SoundFile(os.dup(raw.fileno()))
    except FileNotFoundError:
        raise VoiceError(f"There is no file called {path}. Check its name.") from None
    except OSError as error:
        raise VoiceError(f"I can't read {path}: {error.strerror}.") from None
    except (soundfile.SoundFileError, ValueError):
        raise VoiceError(f"{path} is not an audio file that I can read. Use WAV, FLAC, Ogg or MP3.") from None
    if file.samplerate < _LOWEST_RATE:
        trouble = f"{path} has too few samples a second to hold speech. Record at 8,000 or more."
    elif file.seekable() and file.frames > LONGEST_HOURS * 3600 * file.samplerate:
        trouble = f"{path} is too long. A recording can last up to {LONGEST_HOURS} hours."
    else:
        return file
    file.close()
    raise VoiceError(trouble)


def _blocks(file: soundfile.SoundFile, path: Path) -> Iterator[Samples]:
    resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
    try:
        while len(block := file.read(RATE, dtype="float32", always_2d=True)):
            yield resampler.resample_chunk(np.clip(np.nan_to_num(block), -1, 1).mean(axis=1))
    except soundfile.SoundFileError:
        raise VoiceError(f"{path} is damaged part of the way through. Record or copy it again.") from None
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _frames(blocks: Iterable[Samples]) -> Iterator[Samples]:
    """Whole frames, then a second of silence to end the last utterance."""
    rest: Samples = np.zeros(0, np.float32)
    for block in blocks:
        rest = np.concatenate([rest, block])
        whole = len(rest) // FRAME * FRAME
        yield from rest[:whole].reshape(-1, FRAME)
        rest = rest[whole:]
    yield from np.pad(rest, (0, round(1 / FRAME_SECONDS) * FRAME - len(rest))).reshape(-1, FRAME)
