"""A simulated room in which the microphone hears the game's speech: late, drifting, echoing and perhaps distorted."""

import numpy as np
import soxr

from accessible_cards.audio.device import Played
from accessible_cards.voice.sound import FRAME, FRAME_SECONDS, RATE, to_pcm, whole_frames
from tests.support.speech_clips import convolved, quiet


class EchoRoom:
    def __init__(self, lag=0.137, drift=1e-4, distortion=0.0, seed=0):
        self.lag, self.drift, self.distortion, self.gain = lag, drift, distortion, 0.5
        self.random = np.random.default_rng(seed)
        self.sound = quiet(120, seed)
        self.played = []
        self.now = 0.5
        self.move_the_speaker()

    def move_the_speaker(self):
        length = int(0.3 * RATE)
        echoes = self.random.normal(size=length) * 10 ** (-3 * np.arange(length) / length)
        self._echoes = echoes * 0.5 / np.linalg.norm(echoes)
        self._echoes[0] = 1

    def game_says(self, speech, pause=0.2):
        """The mixer starts each clip up to 20 ms from when it was sent."""
        speech = speech * (0.5 / np.abs(speech).max())
        self.played.append(Played(to_pcm(speech), RATE, 1.0, self.now))
        loud = np.tanh(speech * self.distortion) / 3 if self.distortion else speech
        fine = np.pad(soxr.resample(loud, RATE, 4 * RATE * (1 + self.drift)), (self.random.integers(1280), 0))
        self.add(convolved(soxr.resample(fine, 4 * RATE, RATE), self._echoes) * self.gain, self.now + self.lag)
        self.now += len(speech) / RATE + pause

    def add(self, sound, at):
        self.sound[int(at * RATE) :][: len(sound)] += sound

    def frames(self):
        """(samples, time), while `played_by_now` and `audible_until` follow that time."""
        for number, frame in enumerate(whole_frames(self.sound[: int((self.now + 2) * RATE) + FRAME]), 1):
            self.time = number * FRAME_SECONDS
            yield frame, self.time

    def played_by_now(self):
        return [each for each in self.played if each.began <= self.time][-6:]

    def audible_until(self):
        ends = [each.began + len(each.samples) / 2 / RATE for each in self.played_by_now()]
        return -np.inf if not ends else np.inf if ends[-1] > self.time else ends[-1] + 0.08
