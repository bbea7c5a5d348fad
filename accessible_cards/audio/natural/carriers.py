"""Words to say around a part, and then cut off.

These voices learnt from audiobooks, and garble a word that stands alone. Inside a passage they say it well.
"""

import re
from typing import NamedTuple


class Carrier(NamedTuple):
    before: str = ""
    after: str = ""
    length: float = 1.0
    """How far to draw the words out."""
    little_words: bool = False
    """Say "of" and "for" in full, which are otherwise hardly there."""


CARRIERS = (
    Carrier("It is.", "Next."),
    Carrier("It is.", "Next.", 1.15),
    Carrier("", "Next."),
    Carrier("", "Next.", 1.15),
    Carrier("I said,", "Next."),
    Carrier("I said,", "Next.", 1.15),
    Carrier("She looked at her cards.", "That was all."),
    Carrier("She looked at her cards.", "That was all.", 1.15),
    Carrier("It is.", "Next.", 1.0, little_words=True),
    Carrier("", "Next.", 1.15, little_words=True),
    Carrier("She looked at her cards.", "That was all.", 1.15, little_words=True),
    Carrier("It is.", "Next.", 1.3),
    Carrier("She looked at her cards.", "That was all.", 1.3),
)
_WORDS_IN_A_SHORT_PART = 4
# The parts that are misheard in the usual carrier, each with a better one. tools/mend_voices.py finds them.
MENDED: dict[str, dict[str, int]] = {
    "Cori": {},
    "John": {},
}


def carrier_for(voice: str, part: str) -> Carrier:
    short = len(part.split()) <= _WORDS_IN_A_SHORT_PART
    return CARRIERS[MENDED[voice].get(part, 0)] if short or part in MENDED[voice] else Carrier()


def as_read(part: str, carrier: Carrier) -> str:
    if carrier.little_words:
        part = part.replace(" of ", " ov ").replace(" for ", " four ")
    # With its hyphen, "forty-two" is said as "four two".
    return re.sub(r"(?<=ty)-", " ", part)
