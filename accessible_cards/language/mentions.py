"""A loose line as words, in which each card, number, suit and name is one word that says what blanks it can fill."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from accessible_cards.cards import Card, Rank, Suit
from accessible_cards.language.normalise import normalise
from accessible_cards.language.slots import SLOTS

NAME = "NAME"


class Word(NamedTuple):
    text: str
    mask: str
    """For a mention, what kind it is. Any other word is its own mask."""
    fills: Mapping[str, str] = {}
    """For a mention, the words that it puts in each kind of blank."""
    opens: bool = False
    """It begins a clause."""


_CLAUSE = re.compile(r"(?:[^,.;:!?\u2026\u2013\u2014]|(?<=\d),(?=\d{3}\b))+")
_APOSTROPHE = "['`\u2018\u2019\u02bc\u00b4]"
_ENDING = re.compile(rf"(?<=\w){_APOSTROPHE}(s|ll|ve|re|m|d)\b", re.IGNORECASE)
_ENDINGS = {"s": " is", "ll": " will", "ve": " have", "re": " are", "m": " am", "d": " would"}
# A recogniser or a hasty typist leaves apostrophes out. Each pattern is of whole words of normalised text.
_SPELLINGS = tuple(
    (re.compile(rf"(?<![^ ])(?:{said}) "), f"{plain} ")
    for said, plain in (
        ("cant|cannot|cannae|canna", "can not"),
        ("wont", "will not"),
        ("aint", "have not"),
        ("(do|does|did|is|was|has|have|had|are|were|could|should|would|dare|must|need|sha)(?:nt|nae)", r"\1 not"),
        ("(it|that|what|who|here|there|where|how|he|she|let|mine)s", r"\1 is"),
        ("(i|you|we|they)ve", r"\1 have"),
        ("(i|you|that|it)ll", r"\1 will"),
        ("(you|they)re", r"\1 are"),
        ("im", "i am"),
        ("id", "i would"),
        ("-|negative", "minus"),
        ("half a dozen", "6"),
        (r"(?:a )?ton(?= \d\d )", "1"),
        ("a ton(?! of)", "100"),
        ("(?:a )?(?:single|solitary|lone)(?= (?:\\d+|ace|jack|queen|king) )", "1"),
        (f"(?:a )?(?:pair|couple|brace)(?: of)?(?= {SLOTS['ranks'].pattern})", "2"),
    )
)
_DOZENS = re.compile(r"(?<![^ ])(?:(\d) |a )?dozen ")
_NICKNAMES = {
    "lady": "queen",
    "cowboy": "king",
    "bullet": "ace",
    "ladies": "queens",
    "cowboys": "kings",
    "deuces": "twos",
}
_NOUGHTS = ("nothing", "nowt", "none", "zilch")
_RANK = r"(?:[2-9]|10|ace|jack|queen|king|knave|deuce)"
_SUIT = r"(?:club|diamond|heart|spade)s?"
_THING = re.compile(
    rf"(?P<card>{_RANK} (?:of |o )?{_SUIT} |(?:[2-9]|10)[cdh] |[jqk][cdhs] )|(?P<number>\d{{1,6}} )|(?P<rank>{_RANK} )"
    rf"|(?P<suit>{_SUIT} )|(?P<ranks>(?!ones |[ajqkt]s ){SLOTS['ranks'].pattern})"
)
_NEWCOMER = re.compile(r"(?:is |has |wants to |would like to |is going to |will )?join(?:s|ing|ed)? ")


def words_in(line: str, seats: Mapping[str, int]) -> list[Word]:
    """`seats` has each name normalised, the longest first."""
    words: list[Word] = []
    for clause in _CLAUSE.findall(_ENDING.sub(lambda found: _ENDINGS[found[1].lower()], line)):
        text = normalise(clause, keep_minus=True)
        text = "".join(f"{word if f'{word} ' in seats else _NICKNAMES.get(word, word)} " for word in text.split())
        for said, plain in _SPELLINGS:
            text = said.sub(plain, text)
        text = _DOZENS.sub(lambda found: f"{12 * int(found[1] or 1)} ", text)
        words += (word._replace(opens=not place) for place, word in enumerate(_words(text, seats)))
    return words


def _words(text: str, seats: Mapping[str, int]) -> Iterator[Word]:
    before = ""
    while text:
        name = next((name for name in seats if text.startswith((name, f"{name[:-1]}s "))), None)
        thing = _THING.match(text)
        # With a Jack at the table, only "a jack" and "jack of hearts" are cards.
        if name and not (thing and (thing["card"] or thing["ranks"] or before in ("a", "the", "my", "another"))):
            yield Word(name.strip(), NAME, {"seat": name.strip()})
            text = text[len(name) :] if text.startswith(name) else f"is {text[len(name) + 1 :]}"
            before = name
            continue
        before, text = (thing[0].strip(), text[thing.end() :]) if thing else text.split(" ", 1)
        if thing:
            yield _mention(before, str(thing.lastgroup))
        elif before in _NOUGHTS:
            yield Word(before, "nothing", {"number": "0"})
        elif _NEWCOMER.match(text) and before not in ("is", "has", "to", "will"):
            yield Word(before, "NEWCOMER", {"name": before})
        else:
            yield Word(before, before)


def _mention(text: str, kind: str) -> Word:
    if kind == "suit":
        suit = SLOTS["suit"].read(text)
        assert isinstance(suit, Suit)
        return Word(suit.word, "SUIT", {"suit": suit.word})
    if kind == "ranks":
        rank = SLOTS["ranks"].read(text)
        assert isinstance(rank, Rank)
        return Word(rank.plural, "RANKS", {"ranks": rank.plural})
    if kind == "number" and not 1 <= int(text) <= 10:
        return Word(text, "FIGURE", {"number": text})
    card = SLOTS["card"].read(f"{text.replace(' o ', ' of ')} " if kind != "number" else f"{int(text)} ")
    assert isinstance(card, Card)
    fills = {"card": f"a {card.words}", "rank": card.rank.word, "ranks": card.rank.plural}
    if kind == "number":
        return Word(text, "one" if card.rank is Rank.ACE else "NUMBER", fills | {"number": text})
    return Word(normalise(card.words).strip(), "CARD" if card.suit else "PICTURE", fills)
