"""Weighs the transcripts of an utterance, and decides: a command to act on, one to ask about, or chatter.

A clear utterance takes one attempt. A doubtful one is heard again in other ways, whose mistakes differ.
Weights are in nats. They were fitted on the shared recordings and the tuning voices: docs/voice-accuracy.md.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from accessible_cards.cards import Rank
from accessible_cards.language.normalise import normalise
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.events import Sure, Unsure
from accessible_cards.voice.matching.meanings import Meaning, distance, is_total, meanings, once, plain, sounds
from accessible_cards.voice.matching.prompts import prompt
from accessible_cards.voice.sound import RATE, Samples, noisiness, without_noise
from accessible_cards.voice.whisper.transcriber import Attempt, Transcripts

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
Transcribe = Callable[[Samples, Attempt], Transcripts]

# Each pair is the least (if_command, is_command).
_BEYOND_DOUBT = (0.99, 0.9)
_SURE = (0.8, 0.53)
_WORTH_ASKING = (0.3, 0.25)
_PLAINLY_CHATTER = 0.03
_LONGEST_DOUBLED = 4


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


def recognise(
    samples: Samples,
    vocabulary: Vocabulary,
    transcribe: Transcribe,
    go_on: Callable[[], bool] = lambda: True,
) -> Sure | Unsure | None:
    """`go_on` is asked before each further attempt."""
    finding = None
    for finding in _findings(samples, vocabulary, transcribe):
        if not finding or finding.is_command < _PLAINLY_CHATTER:
            return None
        if _reaches(finding, _BEYOND_DOUBT) or not go_on():
            break
    if finding and _reaches(finding, _SURE):
        return Sure(finding.line)
    if finding and _reaches(finding, _WORTH_ASKING):
        unexpected = vocabulary.likely and not finding.likely
        return None if unexpected and finding.is_command < _SURE[1] else Unsure(finding.line)
    return None


def _findings(samples: Samples, vocabulary: Vocabulary, transcribe: Transcribe) -> Iterator[Finding | None]:
    seconds = len(samples) / RATE
    evidence = Evidence(vocabulary, seconds, noisiness(samples))
    cleaned = without_noise(samples)
    evidence.add(transcribe(cleaned, Attempt(prompt(vocabulary, 0), peak=1.5, lead_in=0.3)), weight=2)
    yield evidence.finding()
    evidence.add_unprompted(transcribe(cleaned, Attempt("", peak=1.5, lead_in=0.3)))
    if seconds <= _LONGEST_DOUBLED:
        doubled = transcribe(np.tile(cleaned, 2), Attempt(prompt(vocabulary, 1), peak=1.5))
        evidence.add(_halves(doubled), weight=1)
    yield evidence.finding()
    evidence.add(transcribe(samples, Attempt(prompt(vocabulary, 2), seconds=20)), weight=1.5)
    evidence.add_unprompted(transcribe(samples, Attempt("", seconds=20)))
    yield evidence.finding()


def _halves(doubled: Transcripts) -> Transcripts:
    """Of a sound played twice, "Five. Nine." is half a vote for each."""
    transcripts: Transcripts = []
    for text, score in doubled:
        halves = re.findall(r"[^.?!]*\w[^.?!]*", text)
        alike = len(halves) == 2 and len(halves[0].split()) == len(halves[1].split())
        transcripts += [(half, score - math.log(2)) for half in halves] if alike else [(text, score)]
    return transcripts


def _reaches(finding: Finding, least: tuple[float, float]) -> bool:
    return finding.if_command >= least[0] and finding.is_command >= least[1]
