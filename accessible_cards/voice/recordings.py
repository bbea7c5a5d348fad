"""Commands from a recording, through the same recogniser as the microphone."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import soundfile
import soxr
from speech_recognition import AudioData, AudioSource

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.capture.utterances import Ended, Paused
from accessible_cards.voice.events import Event, Notice, Sure, Unsure, VoiceError
from accessible_cards.voice.options import ALWAYS, WAKE_WORD, VoiceOptions
from accessible_cards.voice.pipeline import JOINS_WITHIN, Recogniser
from accessible_cards.voice.sound import FRAME, FRAME_SECONDS, RATE, WIDTH, Samples, from_pcm, to_pcm, whole_frames
from accessible_cards.voice.whisper.transcriber import TranscriberLost

LONGEST_HOURS = 4
_LOWEST_RATE = 4000


class Recording(AudioSource):  # type: ignore[misc]
    """A sound file. SpeechRecognition's own AudioFile reads no Ogg, MP3 or floating point, and two channels at most."""

    SAMPLE_WIDTH = WIDTH
    CHUNK = FRAME

    def __init__(self, path: Path | str) -> None:
        self._path = Path(path)
        self.stream: Self | None = None

    def __enter__(self) -> Self:
        self._file = _opened(self._path)
        self.SAMPLE_RATE, self.stream = self._file.samplerate, self
        return self

    def __exit__(self, *_: object) -> None:
        self.stream = None
        self._file.close()

    def read(self, size: int) -> bytes:
        try:
            block = self._file.read(size, dtype="float32", always_2d=True)
        except soundfile.SoundFileError:
            raise VoiceError(f"{self._path} is damaged part of the way through. Record or copy it again.") from None
        return to_pcm(np.clip(np.nan_to_num(block), -1, 1).mean(axis=1))


def hear_recording(
    path: Path | str,
    vocabulary: Callable[[], Vocabulary],
    options: VoiceOptions,
    on_notice: Callable[[Notice], None],
) -> Iterator[Sure | Unsure]:
    with Recordings(options, on_notice) as recordings:
        yield from recordings.hear(Recording(path), vocabulary)


class Recordings(Recogniser):
    """The recogniser on one thread, for sources that end. It loads the model once, when that is first needed."""

    def __init__(self, options: VoiceOptions, on_notice: Callable[[Notice], None], hurried: bool = False) -> None:
        """`hurried` answers as early as the microphone does. Otherwise a command waits for any continuation."""
        # A recording has no key to push.
        super().__init__(options if options.mode == WAKE_WORD else replace(options, mode=ALWAYS), self._take, hurried)
        self._on_notice = on_notice
        self._commands: list[Sure | Unsure] = []

    def hear(self, source: AudioSource, vocabulary: Callable[[], Vocabulary]) -> Iterator[Sure | Unsure]:
        """Enters the source. `vocabulary` is asked afresh for each utterance, after the one before has been taken."""
        with source:
            self.transcriber.load()
            self.begin_stream()
            self.attention.set_able(False)  # Forgets a wake word that ended the last recording.
            self.attention.set_able(True)
            self._commands.clear()
            for frame in _frames(source, JOINS_WITHIN + self._extra_pause + 0.5):
                cut = self.cut(frame)
                if isinstance(cut, Ended) and cut.utterance:
                    self.conclude()
                elif isinstance(cut, Paused):
                    if not self.may_continue(cut):
                        yield from self._taken()
                    if self._consider_despite_a_crash(cut, vocabulary()):
                        self.conclude()
        yield from self._taken()

    def _consider_despite_a_crash(self, utterance: Paused, vocabulary: Vocabulary) -> bool:
        try:
            return self.consider(utterance, vocabulary)
        except TranscriberLost:
            return self.consider(utterance, vocabulary)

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


def _frames(source: AudioSource, silence: float) -> Iterator[Samples]:
    """Whole frames, then seconds of silence to end the last utterance."""
    rate, rest, ended = source.SAMPLE_RATE, np.zeros(0, np.float32), False
    # AudioData could change the rate too, but would fold high sounds down among the speech.
    resampler = soxr.ResampleStream(rate, RATE, 1)
    while not ended:
        pcm = AudioData(source.stream.read(RATE), rate, source.SAMPLE_WIDTH).get_raw_data(convert_width=WIDTH)
        rest = np.concatenate([rest, resampler.resample_chunk(from_pcm(pcm), last=(ended := not pcm))])
        yield from (frames := whole_frames(rest))
        rest = rest[frames.size :]
    yield from np.pad(rest, (0, round(silence / FRAME_SECONDS) * FRAME - len(rest))).reshape(-1, FRAME)
