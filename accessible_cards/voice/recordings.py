"""Commands from a recording, through the same pipeline as the microphone."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import soundfile
import soxr

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.capture.utterances import Ended, Paused
from accessible_cards.voice.events import Event, Notice, Sure, Unsure, VoiceError
from accessible_cards.voice.options import ALWAYS, WAKE_WORD, VoiceOptions
from accessible_cards.voice.pipeline import JOINS_WITHIN, Pipeline
from accessible_cards.voice.sound import FRAME, FRAME_SECONDS, RATE, Samples, whole_frames
from accessible_cards.voice.whisper.transcriber import TranscriberLost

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

    def __init__(self, options: VoiceOptions, on_notice: Callable[[Notice], None], hurried: bool = False) -> None:
        """`hurried` answers as early as the microphone does. Otherwise a command waits for any continuation."""
        self._on_notice = on_notice
        self._commands: list[Sure | Unsure] = []
        # A recording has no key to push.
        options = options if options.mode == WAKE_WORD else replace(options, mode=ALWAYS)
        self._pipeline = Pipeline(options, self._take, hurried)
        self._last_silence = JOINS_WITHIN + options.extra_pause + 0.5

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pipeline.close()

    def hear(self, path: Path | str, vocabulary: Callable[[], Vocabulary]) -> Iterator[Sure | Unsure]:
        """`vocabulary` is asked afresh for each utterance, after the one before has been taken."""
        with _opened(Path(path)) as file:
            yield from self.hear_sound(_blocks(file, Path(path)), vocabulary)

    def hear_sound(self, blocks: Iterable[Samples], vocabulary: Callable[[], Vocabulary]) -> Iterator[Sure | Unsure]:
        self._pipeline.transcriber.load()
        self._pipeline.begin_stream()
        self._pipeline.attention.set_able(False)  # Forgets a wake word that ended the last recording.
        self._pipeline.attention.set_able(True)
        self._commands.clear()
        for frame in _frames(blocks, self._last_silence):
            cut = self._pipeline.cut(frame)
            if isinstance(cut, Ended) and cut.utterance:
                self._pipeline.conclude()
            elif isinstance(cut, Paused):
                if not self._pipeline.may_continue(cut):
                    yield from self._taken()
                self._recognise(cut, vocabulary())
        yield from self._taken()

    def _recognise(self, utterance: Paused, vocabulary: Vocabulary) -> None:
        try:
            ended = self._pipeline.recognise(utterance, vocabulary)
        except TranscriberLost:
            ended = self._pipeline.recognise(utterance, vocabulary)
        if ended:
            self._pipeline.conclude()

    def _taken(self) -> Iterator[Sure | Unsure]:
        while self._commands:
            yield self._commands.pop(0)

    def _take(self, event: Event) -> None:
        if isinstance(event, Notice):
            self._on_notice(event)
        elif isinstance(event, Sure | Unsure):
            if event.continues and self._commands:
                self._commands.pop()
            self._commands.append(replace(event, continues=""))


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


def _frames(blocks: Iterable[Samples], silence: float) -> Iterator[Samples]:
    """Whole frames, then seconds of silence to end the last utterance."""
    rest: Samples = np.zeros(0, np.float32)
    for block in blocks:
        rest = np.concatenate([rest, block])
        yield from (frames := whole_frames(rest))
        rest = rest[frames.size :]
    yield from np.pad(rest, (0, round(silence / FRAME_SECONDS) * FRAME - len(rest))).reshape(-1, FRAME)
