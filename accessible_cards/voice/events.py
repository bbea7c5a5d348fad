"""What voice input tells the game. A raw transcript is never among it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from accessible_cards.system.causes import cause_of
from accessible_cards.system.log import SEE_LOG, ExplainedError

if TYPE_CHECKING:
    from accessible_cards.voice.sound import Samples


@dataclass(frozen=True, eq=False)
class Features:
    """What the recogniser made of an utterance, from which a voice can be learnt. It is not sound."""

    steps: "Samples"
    model: int
    """They can be compared only with those of the same model."""
    could_be: frozenset[str] = frozenset()
    """Every line that the utterance at all resembled."""


@dataclass(frozen=True)
class _Heard:
    line: str
    continues: str = ""
    """The line that its first words were taken for, before the speaker went on."""
    features: Features | None = field(default=None, compare=False, repr=False)


class Sure(_Heard):
    """A command to act on."""


class Unsure(_Heard):
    """A command to ask about first."""


@dataclass(frozen=True)
class TalkedOver:
    """Someone was already talking when the game stopped speaking, and should say it again."""


@dataclass(frozen=True)
class Notice:
    """A sentence for the player. It is vital when voice input has stopped working or works again."""

    text: str
    vital: bool = False
    final: bool = False
    """Voice input has given up, until it is turned on again."""


@dataclass(frozen=True)
class Listening:
    """Commands have really begun, or ceased, to be taken."""

    on: bool


@dataclass(frozen=True)
class HearsOverSpeech:
    """The game's own voice has begun, or ceased, to be cancelled well enough for players to talk over it."""

    on: bool


Event = Sure | Unsure | TalkedOver | Notice | Listening | HearsOverSpeech


class VoiceError(ExplainedError):
    """Voice input cannot go on as it is."""


def stopped_by(error: Exception) -> Notice:
    if isinstance(error, VoiceError):
        return Notice(str(error), vital=True, final=True)
    advice = f"{SEE_LOG} Turn it on again, or use the keys."
    return Notice(cause_of(error).explain("Voice input has stopped", advice), vital=True, final=True)
