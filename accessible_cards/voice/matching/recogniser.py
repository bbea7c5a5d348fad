"""Weighs what an utterance could be, and decides: a command to act on, one to ask about, or chatter.

The weights are in nats. tools/fit_recogniser.py fits them on the tuning speakers. Those never mumble, so "unlisted",
which stands for all that was not thought of, is then raised by 1.3 to keep out "um" and "mm-hm".
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from accessible_cards.cards import Rank
from accessible_cards.language.normalise import normalise
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.events import Features, Sure, Unsure
from accessible_cards.voice.family.examples import Examples
from accessible_cards.voice.family.likeness import most_alike
from accessible_cards.voice.matching.mending import is_total, mended, plain
from accessible_cards.voice.matching.prompts import named_phrases, prompt
from accessible_cards.voice.matching.readings import Kind, Reading, readings
from accessible_cards.voice.pronunciation import sounds
from accessible_cards.voice.sound import Samples
from accessible_cards.voice.whisper.transcriber import Hearing, Transcriber

WEIGHTS = {
    "whisper": 1.53,
    "fit": 1.57,
    "sounds": 0.54,
    "sounds of a command": 0.13,
    "teen": -2.39,
    "common": -0.54,
    "uncommon": -2.25,
    "unlisted": -4.5,
}
WEIGHTS_WITHOUT_HEAD = {
    "whisper": 2.26,
    "fit": 0.0,
    "sounds": 0.16,
    "sounds of a command": 0.28,
    "teen": 0.0,
    "common": -1.14,
    "uncommon": -2.25,
    "unlisted": -4.6,
}
# Each pair is the least chance that it is this command if it is one, and that it is one.
_SURE = (0.8, 0.5)
_WORTH_ASKING = (0.3, 0.3)
# Where Whisper would not have written the command of its own accord.
_COMMAND_IF_FORCED = 0.75
_MOST_FOR_A_TWIN = 0.15
_UNEXPECTED = 1.5
# Whisper finds any name unlikely, yet chatter seldom sounds like a player's name and then a command.
_FOR_A_NAME = 2.5
_RANKS = frozenset(rank.word for rank in Rank)
_TWINS = {str(10 + unit): str(10 * unit) for unit in range(3, 10)}


@dataclass(frozen=True)
class Recognised:
    heard: Sure | Unsure | None
    unfinished: bool = False
    """More is likely to come."""


def recognise(samples: Samples, vocabulary: Vocabulary, transcriber: Transcriber, family: Examples) -> Recognised:
    hearing = listen(samples, vocabulary, transcriber)
    favoured, favour = most_alike(hearing.features, family.for_model(hearing.model))
    if favour and vocabulary.read(favoured):
        hearing.candidates.extend(transcriber.score([favoured]))
    found = readings(hearing.candidates, vocabulary)
    recognised = decide(found, vocabulary, {sounds(favoured): favour})
    if not recognised.heard:
        return recognised
    features = Features(hearing.features, hearing.model, frozenset(each.line for each in found if each.line))
    return replace(recognised, heard=replace(recognised.heard, features=features))


def prepare(vocabulary: Vocabulary, transcriber: Transcriber) -> None:
    transcriber.expect(
        prompt(vocabulary.phrases, vocabulary.names), (*vocabulary.phrases, *named_phrases(vocabulary.names))
    )


def listen(samples: Samples, vocabulary: Vocabulary, transcriber: Transcriber) -> Hearing:
    """The phrases in force are scored directly. Any other command is found by mending the free transcript."""
    phrases = tuple(dict.fromkeys((*vocabulary.phrases, *vocabulary.likely, *named_phrases(vocabulary.names))))
    hearing = transcriber.hear(samples, prompt(vocabulary.phrases, vocabulary.names), phrases)
    transcript = hearing.candidates[0].text if hearing.candidates else ""
    if not vocabulary.read(transcript) and (near := mended(transcript, vocabulary)):
        hearing.candidates.extend(transcriber.score(near))
    return hearing


def decide(found: list[Reading], vocabulary: Vocabulary, favour: Mapping[tuple[str, ...], float] = {}) -> Recognised:
    """`favour` is what the family's own examples add to words that sound so."""
    if not found:
        return Recognised(None)
    weights = WEIGHTS_WITHOUT_HEAD if found[0].fit is None else WEIGHTS
    scores = [_score(each, weights) + favour.get(sounds(each.said), 0) for each in found]
    whole = np.logaddexp.reduce([*scores, weights["unlisted"]])
    chances: defaultdict[str, float] = defaultdict(float)
    for reading, score in zip(found, scores, strict=True):
        if reading.line:
            chances[reading.line] += float(np.exp(score - whole))
    heard = _verdict(chances, vocabulary, weights)
    line = heard.line if heard else None
    best, _ = max(zip(found, scores, strict=True), key=lambda pair: (pair[0].line == line, pair[1]))
    forced = not any(each.free for each in found if each.line == line)
    # With no game to say whether it fits, "that's ace" is as likely to be chatter.
    unanchored = best.kind is Kind.LOOSE and not (vocabulary.likely or vocabulary.names)
    if heard and (unanchored or (forced and sum(chances.values()) < _COMMAND_IF_FORCED)):
        heard = Unsure(heard.line)
    return Recognised(heard, vocabulary.unfinished(best.said) or _only_begins_a_move(best.said, vocabulary))


def _score(reading: Reading, weights: Mapping[str, float]) -> float:
    fitted = sum(weights[name] * value for name, value in reading.traits().items())
    return fitted + _FOR_A_NAME * (reading.kind is Kind.NAMED)


def _verdict(chances: dict[str, float], vocabulary: Vocabulary, weights: Mapping[str, float]) -> Sure | Unsure | None:
    if (is_command := sum(chances.values())) < _WORTH_ASKING[1]:
        return None
    best = max(chances, key=chances.__getitem__)
    # What the game expects can choose between two totals. A card is picked by its sound alone.
    expected = {line for line in chances if normalise(line) in plain(vocabulary.likely)}
    tilted = {
        line: chance * (1 if line in expected or _names_a_card(line) else np.exp(-_UNEXPECTED))
        for line, chance in chances.items()
    }
    if is_total(best):
        best = max(filter(is_total, chances), key=tilted.__getitem__)
    among = tilted if best in expected else chances
    if_command = among[best] / sum(among.values())
    # The handicap on teens may raise a doubt, but never settles one.
    handicap = 1 if "teen" in best else np.exp(-weights["teen"])
    twin = handicap * sum(chance for line, chance in chances.items() if _are_twins(line, best))
    if if_command >= _SURE[0] and is_command >= _SURE[1] and twin <= _MOST_FOR_A_TWIN * chances[best]:
        return Sure(best)
    least = _SURE[1] if vocabulary.likely and best not in expected else _WORTH_ASKING[1]
    return Unsure(best) if if_command >= _WORTH_ASKING[0] and is_command >= least else None


def _are_twins(one: str, other: str) -> bool:
    """They differ only as thirteen does from thirty."""
    words = [normalise(line).split() for line in (one, other)]
    folded = [[_TWINS.get(word, word) for word in each] for each in words]
    return words[0] != words[1] and folded[0] == folded[1]


def _names_a_card(line: str) -> bool:
    return not _RANKS.isdisjoint(re.split(r"[^\w-]+", line))


def _only_begins_a_move(said: str, vocabulary: Vocabulary) -> bool:
    """As "seven" does where every move needs a suit."""
    begun, moves = normalise(said), plain(vocabulary.likely)
    return bool(begun) and begun not in moves and any(move.startswith(begun) for move in moves)
