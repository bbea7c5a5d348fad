"""Weighs the transcripts of one utterance: which command is likeliest, and is it a command at all?

Weights are in nats. They were fitted on the shared recordings and the tuning voices: docs/voice-accuracy.md.
"""

import math
import re
from collections import defaultdict
from dataclasses import dataclass

from accessible_cards.cards import Rank
from accessible_cards.language.normalise import normalise
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.hearing import Transcripts
from accessible_cards.voice.meanings import Meaning, is_total, meanings, once, plain
from accessible_cards.voice.pronunciation import distance, sounds

# Whisper charges for every word, yet chatter is far less likely to resemble a long command than a short one.
_FOR_EACH_SOUND = 0.45
_SOUNDS_REWARDED = range(3, 17)
_WHOLLY_MISHEARD = 12.0
_UNCOMMON = 2.0
_UNCOMMON_AND_MISHEARD = 4.0
_TOO_LONG_A_SECOND = 2.0
_TOO_SHORT_A_SECOND = 15.0
_MOST_DOUBT = 3.0
_USUAL_DOUBT = 1.0
_UNLISTED_CHATTER = -3.0
_UNLISTED_RIVAL = -6.25
_UNREAD_RIVAL = -4.0
_ONE_OF_FEW = 0.5
_FEW = 16
_UNLIKELY_RIVAL = 1.5
_CHATTER_SHARPNESS = 1.6
# Each of these is (in quiet, in noise). Noise makes Whisper lean on its prompt, and be surer than it should.
_UNPROMPTED_DOUBT = (0.4, 0.7)
_CHATTER = (-1.75, -1.4)
_RIVAL_SHARPNESS = (2.2, 1.5)
_CANDIDATES = 6
_RANKS = frozenset(rank.word for rank in Rank)


@dataclass(frozen=True)
class Finding:
    line: str
    if_command: float
    """How likely it is to be this command, if it is one."""
    is_command: float
    likely: bool
    """The game would accept it now."""


class Evidence:
    def __init__(self, vocabulary: Vocabulary, seconds: float, noisiness: float) -> None:
        """`seconds` is the length of the utterance, with its lead-in and its pause. `noisiness` is 0 to 1."""
        self._vocabulary = vocabulary
        self._seconds = seconds
        self._noisiness = noisiness
        self._meanings: dict[str, list[Meaning]] = {}
        self._commands: defaultdict[str, float] = defaultdict(float)
        self._best_said: dict[str, tuple[float, str]] = {}
        self._chatter = 0.0
        self._weight = 0.0
        self._unprompted: list[Transcripts] = []

    def add(self, transcripts: Transcripts, weight: float) -> None:
        self._weight += weight
        for transcript, score in transcripts:
            if (text := once(transcript)) not in self._meanings:
                self._meanings[text] = meanings(text, self._vocabulary)
            chance = weight * math.exp(score)
            if all(meaning.misheard for meaning in self._meanings[text]):
                self._chatter += chance
            for meaning in self._meanings[text]:
                cost = _WHOLLY_MISHEARD * meaning.misheard
                if not meaning.common:
                    cost += _UNCOMMON_AND_MISHEARD if meaning.misheard else _UNCOMMON
                support = chance * math.exp(_for_length(meaning.said) - cost)
                self._commands[meaning.line] += support
                self._best_said[meaning.line] = max(
                    self._best_said.get(meaning.line, (-1, "")), (support, meaning.said)
                )

    def add_unprompted(self, transcripts: Transcripts) -> None:
        """A prompt can talk Whisper into a card. Without one it spells badly, but shows what it really heard."""
        self._unprompted.append([(once(text), score) for text, score in transcripts])

    def finding(self) -> Finding | None:
        lines = sorted(self._commands, key=self._commands.__getitem__, reverse=True)[:_CANDIDATES]
        if not lines:
            return None
        scores = {line: self._score(line) for line in lines}
        # What the game expects can choose between two totals. A card is picked by its sound alone.
        best = max(scores, key=scores.__getitem__)
        if is_total(best):
            totals = filter(is_total, scores)
            best = max(totals, key=lambda line: scores[line] + _UNLIKELY_RIVAL * self._is_likely(line))
        likely = self._is_likely(best)
        rivals = [
            score - _UNLIKELY_RIVAL * (likely and not self._is_likely(line) and not _names_a_card(line))
            for line, score in scores.items()
            if line != best
        ]
        # Whatever could not be read may have been some other command.
        unread = self._chatter / self._weight
        unlisted = math.log(math.exp(_UNLISTED_RIVAL) + unread * math.exp(_UNREAD_RIVAL))
        rivals.append(unlisted + _for_length(self._best_said[best][1]))
        against = sum(math.exp(self._here(_RIVAL_SHARPNESS) * min(rival - scores[best], 50)) for rival in rivals)
        one_of_few = likely and len(self._vocabulary.likely) <= _FEW
        command = sum(map(math.exp, scores.values())) * math.exp(_ONE_OF_FEW * one_of_few)
        chatter = unread * math.exp(self._here(_CHATTER)) + math.exp(_UNLISTED_CHATTER)
        odds = (command / chatter) ** _CHATTER_SHARPNESS
        return Finding(best, 1 / (1 + against), odds / (1 + odds), likely)

    def _here(self, quiet_and_noisy: tuple[float, float]) -> float:
        quiet, noisy = quiet_and_noisy
        return quiet + (noisy - quiet) * self._noisiness

    def _is_likely(self, line: str) -> bool:
        return normalise(line) in plain(self._vocabulary.likely)

    def _score(self, line: str) -> float:
        said = self._best_said[line][1]
        length = len(sounds(said))
        score = math.log(max(self._commands[line] / self._weight, 1e-30))
        score -= _TOO_LONG_A_SECOND * max(0, self._seconds - (1.05 + 0.13 * length))
        score -= _TOO_SHORT_A_SECOND * max(0, 0.55 + 0.04 * length - self._seconds)
        if self._unprompted:
            doubts = [_doubt(said, transcripts) for transcripts in self._unprompted]
            score -= self._here(_UNPROMPTED_DOUBT) * (sum(doubts) / len(doubts) - _USUAL_DOUBT)
        return score


def _for_length(said: str) -> float:
    return _FOR_EACH_SOUND * sum(place < len(sounds(said)) for place in _SOUNDS_REWARDED)


def _doubt(said: str, transcripts: Transcripts) -> float:
    """About how many sounds of a short word part it from the nearest of the likely transcripts."""
    scale = min(1, math.sqrt(3 / max(1, len(sounds(said)))))
    near = sum(math.exp(score - 2 * scale * distance(text, said)) for text, score in transcripts)
    whole = sum(math.exp(score) for _, score in transcripts)
    return min(_MOST_DOUBT, math.log(whole / near) / 2) if near else _MOST_DOUBT


def _names_a_card(line: str) -> bool:
    return not _RANKS.isdisjoint(re.split(r"[^\w-]+", line))
