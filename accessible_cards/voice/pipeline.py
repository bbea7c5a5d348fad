"""The one way from sound to commands, for the microphone, for recordings and for the microphone check.

Each frame goes through the detector and the echo gate, which `cut` it into utterances. Those are recognised,
and attention decides whether they were meant for the game. Cutting and recognising may each have a thread.
"""

from collections.abc import Callable

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.attention import Attention
from accessible_cards.voice.capture.detector import Detector
from accessible_cards.voice.capture.utterances import EchoGate, Ended, Paused
from accessible_cards.voice.events import Event, Sure, TalkedOver, Unsure
from accessible_cards.voice.matching.recogniser import recognise
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.sound import FRAME_SECONDS, Samples
from accessible_cards.voice.whisper.transcriber import Transcriber


class Pipeline:
    def __init__(self, options: VoiceOptions, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        self._gate = EchoGate()
        self.detector = Detector()
        self.transcriber = Transcriber(options, emit)
        self.attention = Attention(options, emit)

    def begin_stream(self) -> None:
        self._gate = EchoGate()
        self.detector.forget()

    def cut(self, frame: Samples, game_audible: bool = False, recognising: bool = False) -> Paused | Ended | None:
        """Takes the stream's next frame. Raises DetectorLost."""
        speech = self.detector.speech_in(frame) if self.attention.wants_sound else 0
        cut = self._gate.feed(frame, speech, game_audible)
        if isinstance(cut, TalkedOver):
            if self.attention.listening:
                self._emit(cut)
            return None
        if not (cut or game_audible or recognising or self._gate.in_utterance):
            self.attention.nothing_said_for(FRAME_SECONDS)
        return cut

    def recognise(
        self, samples: Samples, vocabulary: Vocabulary, go_on: Callable[[], bool] = lambda: True
    ) -> Sure | Unsure | None:
        """Raises TranscriberLost, after which it may be tried again."""
        self.transcriber.load()
        return recognise(samples, self.attention.words_in_force(vocabulary), self.transcriber, go_on)

    def conclude(self, heard: Sure | Unsure | None) -> None:
        """The utterance has ended, so what it was recognised as now counts."""
        if heard:
            self._gate.command_heard()
        self.attention.conclude(heard)

    def close(self) -> None:
        self.detector.worker.close()
        self.transcriber.close()
