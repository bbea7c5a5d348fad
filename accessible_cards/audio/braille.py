"""Cards in two cells, as on a braille pack."""

import re

from accessible_cards.cards import PACK

# A pack leaves out the number sign, so ace to nine are the letters a to i.
_RANK_CELLS = "abcdefghixjqk"
_CELLS = {card.words: (_RANK_CELLS[card.rank - 1], card.words.split()[-1][0]) for card in PACK}
_CARD = re.compile(rf"\b(?:{'|'.join(_CELLS)})\b", re.IGNORECASE | re.ASCII)


def with_braille_cards(text: str, suit_first: bool = False) -> str:
    """Write "seven of hearts" as "gh", or as "hg" with the suit first. A rank alone stays a word."""

    def cells(match: re.Match[str]) -> str:
        rank, suit = _CELLS[match[0].lower()]
        return suit + rank if suit_first else rank + suit

    return _CARD.sub(cells, text)
