"""Decides what an utterance was: a command to act on, one to ask about, or chatter.

A clear utterance takes one hearing. A doubtful one is heard again in other ways, whose mistakes differ.
"""

import math
import re
from collections.abc import Callable, Iterator

import numpy as np

from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.cleaning import noisiness, without_noise
from accessible_cards.voice.events import Sure, Unsure
from accessible_cards.voice.evidence import Evidence, Finding
from accessible_cards.voice.hearing import Hearing, Transcripts
from accessible_cards.voice.prompts import prompt
from accessible_cards.voice.sound import RATE, Samples

Transcribe = Callable[[Samples, Hearing], Transcripts]

# Each pair is the least (if_command, is_command).
_BEYOND_DOUBT = (0.99, 0.9)
_SURE = (0.8, 0.53)
_WORTH_ASKING = (0.3, 0.25)
_PLAINLY_CHATTER = 0.03
_LONGEST_DOUBLED = 4


def recognise(
    samples: Samples,
    vocabulary: Vocabulary,
    transcribe: Transcribe,
    go_on: Callable[[], bool] = lambda: True,
) -> Sure | Unsure | None:
    """`go_on` is asked before each further hearing."""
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
    evidence.add(transcribe(cleaned, Hearing(prompt(vocabulary, 0), peak=1.5, lead_in=0.3)), weight=2)
    yield evidence.finding()
    evidence.add_unprompted(transcribe(cleaned, Hearing("", peak=1.5, lead_in=0.3)))
    if seconds <= _LONGEST_DOUBLED:
        doubled = transcribe(np.tile(cleaned, 2), Hearing(prompt(vocabulary, 1), peak=1.5))
        evidence.add(_halves(doubled), weight=1)
    yield evidence.finding()
    evidence.add(transcribe(samples, Hearing(prompt(vocabulary, 2), seconds=20)), weight=1.5)
    evidence.add_unprompted(transcribe(samples, Hearing("", seconds=20)))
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
