"""Tries the microphone, for the `check` command."""

import io
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

import numpy as np
from speech_recognition import AudioFile

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.system.log import start_thread
from accessible_cards.voice.capture.microphone import Microphone
from accessible_cards.voice.echo.canceller import EchoCanceller
from accessible_cards.voice.events import Notice, Sure, Unsure, VoiceError
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.own_speech import LatelyPlayed
from accessible_cards.voice.recordings import Recordings
from accessible_cards.voice.sound import FRAME, Samples, decibels, from_pcm, whole_frames
from accessible_cards.voice.whisper.model import model_is_present

_SILENT_DECIBELS = -75
_QUIET_DECIBELS = -42
_LEAST_ABOVE_ROOM_DECIBELS = 10
_MOST_CLIPPED_SAMPLES = 80
_LAST_ECHO_SECONDS = 1


class Verdict(Enum):
    """Each value is the sentence to say."""

    NO_MICROPHONE = "There is no microphone."
    SILENT = (
        "The microphone gives only silence. Check that it is not muted, and that this program is allowed to use it."
    )
    TOO_QUIET = "You are too quiet. Move closer to the microphone, speak up, or turn its level up."
    CLIPPING = "You are too loud for the microphone. Move back a little, or turn its level down."
    FINE = "The microphone hears you well."
    NO_RECOGNISER = "The microphone picks up sound, but I cannot make words of it."


class TalkingOver(Enum):
    """Each value is the sentence to say."""

    WORKS = "You can talk over me. I can tell your voice from my own."
    POOR = (
        "Wait for me to finish before you speak, because I cannot cancel my own voice well here. "
        "It may help to turn me down, or to move the speaker away from the microphone."
    )
    NO_ECHO = (
        "Wait for me to finish before you speak. The microphone did not pick up my voice. "
        "If I am in headphones, turn on the Headphones setting, and you can talk over me."
    )
    NO_MICROPHONE = "I could not tell, because the microphone stopped."


@dataclass(frozen=True)
class MicrophoneCheck:
    verdict: Verdict
    sentence: str
    """The verdict and how to mend it, fit to be spoken."""
    heard: Sure | Unsure | None = None
    """The first command in what was said. Always None without the model."""


def check_microphone(
    options: VoiceOptions,
    vocabulary: Vocabulary,
    prompt: Callable[[], None],
    on_notice: Callable[[Notice], None],
    seconds: float = 4,
) -> MicrophoneCheck:
    """Opens the microphone, calls `prompt` to ask for a command, and records from when that returns.

    Blocks, and never downloads the model.
    """
    with Recordings(VoiceOptions(model_folder=options.model_folder), on_notice) as recogniser:
        try:
            with Microphone(options.microphone) as microphone:
                prompt()
                microphone.skip_to_now()
                audio = recogniser.record(microphone, seconds)
        except VoiceError as error:
            return MicrophoneCheck(Verdict.NO_MICROPHONE, str(error))
        verdict, heard = level_verdict(from_pcm(audio.frame_data)), None
        if verdict is not Verdict.SILENT and model_is_present(options):
            try:
                heard = next(recogniser.hear(AudioFile(io.BytesIO(audio.get_wav_data())), lambda: vocabulary), None)
            except VoiceError as error:
                return MicrophoneCheck(Verdict.NO_RECOGNISER, f"{Verdict.NO_RECOGNISER.value} {error}")
    return MicrophoneCheck(verdict, verdict.value, heard)


def check_talking_over(options: VoiceOptions, speak: Callable[[], None], lately_played: LatelyPlayed) -> TalkingOver:
    """Listens while `speak` says several sentences, and measures how well they are cancelled. Blocks."""
    canceller, spoken = EchoCanceller(), threading.Event()

    def speak_and_wait() -> None:
        try:
            speak()
            time.sleep(_LAST_ECHO_SECONDS)
        finally:
            spoken.set()

    try:
        with Microphone(options.microphone) as microphone:
            start_thread("check speech", speak_and_wait)
            while not spoken.is_set():
                canceller.feed(from_pcm(microphone.read(FRAME)), microphone.captured_at, lately_played())
    except VoiceError:
        return TalkingOver.NO_MICROPHONE
    if canceller.trust.good:
        return TalkingOver.WORKS
    return TalkingOver.POOR if canceller.has_echo else TalkingOver.NO_ECHO


def level_verdict(samples: Samples) -> Verdict:
    levels = sorted(decibels(frame - frame.mean()) for frame in whole_frames(samples))
    # The very loudest frames may be a click.
    room, voice = levels[len(levels) // 10], levels[-4]
    if voice < _SILENT_DECIBELS:
        return Verdict.SILENT
    if np.count_nonzero(np.abs(samples) > 0.98) > _MOST_CLIPPED_SAMPLES:
        return Verdict.CLIPPING
    if voice < _QUIET_DECIBELS or voice - room < _LEAST_ABOVE_ROOM_DECIBELS:
        return Verdict.TOO_QUIET
    return Verdict.FINE
