"""What each word of table talk is for. A line is cut into clauses of tagged words, with synonyms made one.

Wordings are written as they are said, with `(this|that)` and `[optional words]`. The longest that fits is used.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from accessible_cards.english import UNITS
from accessible_cards.language.normalise import normalise
from accessible_cards.language.slots import SLOTS

Wordings = Mapping[str, str]
"""The plain word, then the ways to say it, separated by bars. An empty plain word makes them fillers."""


class Kind(Enum):
    FILLER = auto()
    LIGHT = auto()
    """Carries a call without changing it: "I'll try a"."""
    CUE = auto()
    """Says what to do with a name and a number, in whatever order they come."""
    NAME = auto()
    THING = auto()
    """A card, suit or number."""
    TERM = auto()
    """Any other of the game's words."""
    REPAIR = auto()
    PLAIN = auto()
    """A common word that is no part of any call, such as "wanted", "if" or "was". Its clause is talk."""
    UNKNOWN = auto()


class Word(NamedTuple):
    text: str
    kind: Kind


class Clause(NamedTuple):
    words: tuple[Word, ...]
    said: str
    """Before synonyms were replaced."""
    asks: bool


Entries = dict[tuple[str, ...], tuple[Word, ...]]

_NUMBERS = {word: str(number) for number, word in enumerate(UNITS)}
_FILLERS = """
    er|erm|err|ehm|um|umm|uh|eh|mm|mmm|hmm|ah|ahh|aha|oh|ohh|ooh|oo|och|ugh|argh|ha|haha|hah|hey|oi|ho|phew|yay|wow|whoa
    |right|okey (doke|dokey)|righto|righty|alright|all right|okay|ok|well|so|now|then|anyway|look|see|like|just
    |actually|really|simply
    |please|thanks|thank (goodness|god|heavens)|and all|an all|thank you [very much]|ta|cheers|oh no|oh dear|oh god
    |oh well|damn [it]|blast|bother|drat|bugger
    |bloody [hell]|flipping [heck]|heck|blooming|blimey|crikey|gosh|wee|little|big|nice|lovely|good old|old|cheeky
    |measly|lousy|rotten|lucky
    |love|luv|dear|dearie|darling|pet|duck|hen|mate|pal|sweetheart|son|lad|lass|folks|everyone|everybody|chuck|hinny
    |grandma|granny|gran|nan|nana|nanna|grandad|grandpa|mum|mam|mummy|dad|daddy|poppet|petal|sunshine|kids
    |my (dear|love|lad)|our
    |(would|will|could|can) you [please]|[thanks] a (bunch|lot)|at all|for a change|this once|quick|maybe|for starters
    |to start [with]
    |go on|come on|here goes|there (you|we) (go|are)|here (you|we) (go|are)|let (us|me) see|let me think|you know
    |I (think|reckon|suppose|guess|believe)|I am afraid|afraid|innit
    |(is|does|was|did|are|do|has|have) not (it|he|she|they|we|I|you)|mind [you]|for now|of course|obviously
    |as well|too|again|at last|finally|though|but|tell you what|I tell you|excuse me|nice and easy|right enough
    |fair enough|sadly|why not
    |(hang|hold) on [a (minute|second|sec|moment|tick|mo)]|if you please|all right then|[to be] safe|definitely|straight
    |hang about|cross my heart|honest to (god|goodness)|I (swear|promise)|nicely
    |before I forget|(do not|dont) (panic|worry)|bad luck|hard (luck|lines)
"""
_LIGHT = """
    I|me|my|mine|myself|we|us|it|its|this|that|these|those|them|here|there|a|an|the|another|am|is|are|be|will|shall|to
    |(want|wants|would like) to|going|gonna|gotta|(have|has|got|have got|has got) to|must|let|and|on|onto|down|in|into
    |with|wi|for|from|by|of|at|up
    |top|back|over|more|you|your|yours|ya|ye|do|does|better|had better|would better|might|may|can|how about|what about
    |only
    |make|makes|making|made|brings|bringing|leaves|leaving|equals|come|comes|stays|staying|still|same|all|way|start
    |starting|open|off with|first|time|card|pile|table|go (with|for)|goes|says|say|said|calls|called|as
"""
_LAYING = """
    play|plays|played|playing|lay|lays|laid|laying|put|puts|putting|lead|leads|led|leading|try|tries|trying|pop|pops
    |chuck [in]|chucks|throw in|bung|drop|drops|dropping|follow|follows|use|risk|chance|plonk|bang|fling|offer
    |(ended|end) up with|been left with|pulled|(get|getting) (rid|shot) of|stick|sticks
    |sticking|slap|whack|ditch|dump|show|shows|showing|turn up|turning up|turned up|out comes|kick off
"""
_PLAIN = """
    not|never|nothing|nobody|had|was|were|been|did|would|could|should|if|or|because|cos|want|wants|wanted
    |need|needs|needed|wish|hope|thought|think|know|knew|he|she|they|him|her|his|their|our|what|who|whose|which|why|how
    |when|where|than|any|some|much|many|very|about|out|go|gone|went|get|came|keep|kept|done|doing|good|bad|best
    |worse|last|other|way|thing|lot|bit|beat|sure|no|yes|both|each|either|even|ever|yet|left|such|luck|hand|cards
    |save|saving|hold|miss|bet|wait|waiting|hate|waste|find|saw|seen|buy|thrown|threw away|nearly|almost|always|usually
    |anything|something|anyone|else|fine|sorry|missed|forgot|wrong|like|safe|rubbish|awful|terrible|great|poor|hard
"""
# These have a game's words or light ones in them, but are only ever talk.
_COMMENT = """
    what|who|whose|how|was|were|did|should|he|she|they|been|want|that will|(them|these|those) (two|three|four|five|six)
    |(have|has|do|does|did|can|will|would) not|never|is only|only (want|need)|it goes|(got|have|has) to go back
    |gotta go back|go back (there|to|too|in|home)|my back
    |got to give|gave me|should have (played|laid|kept|put|stuck|swapped|called|gone)
    |of (that|this|it|them|these|those)|turns up
    |no (hearts|clubs|spades|diamonds)|go and (get|make|put|see|have|find|fetch|ask|tell)|three cheers
"""
_SHARED: Wordings = {
    "yes": "yeah|yep|yup|aye|yea|that is (right|correct)|correct|it (is|was) indeed|certainly",
    "0": "none",
    "knock": "knocks|knocking",
    "a": "only (a|an)",
    "play a": "go (a|an|the)|that will be (a|an)",
    "will play": "will go",
    "minus life": "(down|drops|dropped) a (life|token)|(life|token) gone",
    "life 1": "(her|his|my|the) last (life|token)",
    "12": "[a] dozen",
    "6": "half a dozen",
    "24": "two dozen",
    "each": "apiece|a piece",
    "that": "(that|this|which|the last|that last|nice|good) one",
    "undo": """
        (undo|scrap|scrub|scratch|cancel|forget|ignore|delete|strike|rewind|disregard|wipe|unplay)
            [that|it|this|my|the] [last] [one|card|move|go|bit|claim|score|entry]
        |(take|taking|have|took) (that|it|this|my|the) [last]
        [one|card|move|go] back
        |take back (that|it|my|the) [last] [one|card|move|go]|go back [one|a (step|move|go|card)]|put (that|it) back
        |back (one|a step)
        |rub (that|it) [last] [one] out|take (that|the) last one off|did not mean (that|it)
        |(that|the) last [one|card|move|go|score] (should not (be there|count)|does not count|was a mistake)
    """,
    "cant go": """
        (can not|could not|am unable to) (go|play|lay|move|follow|do (it|anything)|put anything down)
            [anything|a card|any of (these|them|mine)] [either]
        |(nor|neither) can I
        |(nothing|no card|no cards|not (a card|anything)) (I can|to) (play|lay|put down|go with)
        |nothing (that goes|goes|fits)
        |no go|(I am|that is me) stuck|no can do
    """,
    "turn": """
        (my|your|his|her) (go|turn|shot|lead|move)|shot|over to|(back|over) to you|up next|is next|is up|next up
        |to (go|play|lay|lead|start)
    """,
    "deal": "deals|dealt|dealing|dealer",
    "total": "count|running total",
    "new round": "(new|next|fresh|another) (round|deal|hand)",
    "misdeal": "miss deal|mis deal|misdealt|redeal|re deal|deal (again|them again|it again)",
    "carry on": "crack on|play on|keep going|go ahead|as you were|(we are|I am) (back|ready)|off we go",
}
_CUES: Wordings = {
    "has": "have|(is|has|have) [only|actually] got|only (has|have|got)|holding|is holding",
    "got": "got|gotten",
    "gets": """
        get|give|gives|given|gave|add|adds|added|plus|scores|scored|score|peg|pegs|pegged|take|takes|took|taken|earns
        |earned|gains|gained|wins|won|mark|chalk|award|managed|bags|picks up|extra|(this|that) (time|round|hand|go)
        |[is|has] just got
    """,
    "minus": """
        lose|loses|lost|losing|off|deduct|subtract|dock|docked|away|less|forfeit|forfeits|remove
    """,
    "outright": """
        (is|are|am|be) [actually|really|now|only|still] (on|at)|should [only|still|really] (be|have|say|read)
        |ought to (be|have)
        |meant to be
        |score (is|should be|to)|set|change|I make (it|that)|altogether|in (all|total)
    """,
    "reaching": "back (to|on|up to|down to)|(up|down) to|(takes|brings) (it|us) [up|down] to",
    "life": "lives|token|tokens",
    "points": "point|pts|holes",
}
# How surely each means that the call after it replaces one before. The weak ones are also just talk.
_REPAIRS: Wordings = {
    "meant": """
        I (mean|meant|said) [to (say|play|lay)]|make that|rather|correction|instead|my mistake|[I] tell a lie|wrong card
        |[I] should have (been|said)|it was (meant|supposed) to be|you misheard [me]|you heard wrong
        |[I] (read|got|said|called) (it|that) wrong|[I] misread [it]|my (fault|bad)|slip of the tongue
        |[I] [have] changed my mind
    """,
    "sorry": "oops|whoops|wait|[I] beg your pardon|beg pardon",
    "not": "was not",
    "no": "nope",
    "nah": "naw|nay",
    "previously": "(it|that|mine) was|I (laid|played|led)",
}
_SPELLINGS = {
    "-": "minus",
    **dict.fromkeys(("cant", "cannot", "cannae", "canny", "canna"), "can not"),
    **{f"{word}nt": f"{word} not" for word in ("do", "does", "did", "is", "was", "has", "have", "had", "could", "are")},
    **{f"{word}nt": f"{word} not" for word in ("should", "would", "were")},
    **{f"{word}s": f"{word} is" for word in ("it", "that", "what", "who", "here", "there", "he", "she", "mine", "how")},
    **{"wont": "will not", "aint": "have not", "dinnae": "do not", "didnae": "did not", "havenae": "have not"},
    **{"ill": "i will", "im": "i am", "ive": "i have", "id": "i would", "lets": "let us", "youre": "you are"},
    **{
        "nae": "no",
        "nowt": "nothing",
        "owt": "anything",
        "gimme": "give me",
        "gies": "give us",
        "gie": "give",
        "em": "them",
        "o": "of",
        "wanna": "want to",
    },
}
_ENDINGS = {"s": " is", "ll": " will", "ve": " have", "re": " are", "m": " am", "d": " would"}
_APOSTROPHE = "['`\u2018\u2019\u02bc\u00b4]"
_CONTRACTION = re.compile(rf"(?<=\w)(?<!\blet){_APOSTROPHE}(s|ll|ve|re|m|d)\b", re.IGNORECASE)
_SCOTS_NOT = re.compile(rf"\bno{_APOSTROPHE}(?!\w)", re.IGNORECASE)
_CLAUSE = re.compile(r"((?:[^,.;:!?\u2026\u2013\u2014]|(?<=\d),(?=\d{3}\b))+)([,.;:!?\u2026\u2013\u2014]*)")
_CARD = r"(?:\d+|ace|jack|queen|king)"
_UNMEANT = r"\b(?:i )?did not mean to (?:play|lay|put down|say) (?:that|it|the)"
_NAMED_CARD = r"(?:last )?([2-9]|10|ace|jack|queen|king)(?: of \w+s)?"
# Turns of phrase with a card or a name in the middle, and what they come to.
_TURNS = (
    (r"^(?:i )?can not$", "can not go"),
    (r"(?<!\d )\b(\d|10) to (\d|1[012])\b", r"\1 or \2"),
    (rf"^(\w+) is was (?=an? |the |{_CARD})", r"i meant \1 "),
    (rf"^(?:he|she|\w+ actually|i actually) (?:actually )?said (?=(?:an? )?{_CARD})", "i meant "),
    (rf"^(?:the )?best i can do is (?=(?:an? |the )?{_CARD})", ""),
    (rf"^i said (?:an? )?({_CARD}) but (.+)", r"i meant \2 not \1"),
    (
        rf"\b(?:take|have|put) (?:that|the|my|\w+ is) {_NAMED_CARD} (?:back(?: a \w+)?|off again)$",
        r"undo not \1",
    ),
    (rf"{_UNMEANT} {_NAMED_CARD}$", r"undo not \1"),
    (rf"{_UNMEANT}(?: 1)?$", "undo"),
    (r"^(?:oh )?no it is not$", "no"),
    (r"^(.*\d+) should have been (\d+)$", r"i said \1 i meant \2"),
    (r"^which (?=makes|gives|brings|takes|is \d)", "that "),
    (r" instead of | rather than ", " not "),
    (
        rf"\b(?:undo|scrap|scrub|scratch|cancel|forget|ignore) (?:that|the|my|\w+ is) {_NAMED_CARD}$",
        r"undo not \1",
    ),
)
_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
# Typed alone these are codes for cards, but in talk they are words or murmurs.
_NOT_CODES = frozenset(("a", "as", "ah", "ad", "th", "t", "s", "c", "d", "h"))
_THING = re.compile("|".join(SLOTS[name].pattern for name in ("card", "suit", "ranks", "number")))


def _ways_to_say(wording: str) -> Iterator[str]:
    """The list is split before any bracket is opened, or each would multiply the whole of it."""
    depths = accumulate((character in "([") - (character in ")]") for character in wording)
    marked = "".join(
        "\0" if character == "|" and not depth else character for character, depth in zip(wording, depths, strict=True)
    )
    ways = marked.split("\0")
    while ways:
        if choice := _CHOICE.search(way := ways.pop()):
            options = choice[1].split("|") if choice[1] else (*choice[2].split("|"), "")
            ways += (way[: choice.start()] + option + way[choice.end() :] for option in options)
        elif way.strip():
            yield way


def _spelt(way: str) -> tuple[str, ...]:
    return tuple(_NUMBERS.get(word, word) for word in way.lower().split())


def _synonyms(wordings: Wordings, kind: Kind) -> Entries:
    return {
        _spelt(way): tuple(Word(word, _kind_of(word, kind)) for word in plain.split())
        for plain, wording in wordings.items()
        for way in (*_ways_to_say(wording), *([plain] if plain else ()))
    }


def _as_themselves(wording: str, kind: Kind) -> Entries:
    return {(spelt := _spelt(way)): (Word(spelt[-1], kind),) for way in _ways_to_say(wording)}


def _kind_of(word: str, otherwise: Kind) -> Kind:
    if word not in _NOT_CODES and _THING.fullmatch(f"{word} "):
        return Kind.THING
    return Kind.CUE if word in _CUES else Kind.LIGHT if word in ("that", "play", "a", "to", "will") else otherwise


@cache
def _shared() -> Entries:
    return (
        _as_themselves(_LIGHT, Kind.LIGHT)
        | _synonyms({"play": _LAYING, "": _FILLERS, **_SHARED}, Kind.TERM)
        | _synonyms(_CUES, Kind.CUE)
        | _synonyms(_REPAIRS, Kind.REPAIR)
        | _as_themselves(_COMMENT, Kind.PLAIN)
    )


class Lexicon:
    def __init__(self, terms: Iterable[str], wordings: Wordings, names: Sequence[str]) -> None:
        """Where two entries have the same words the later wins, so a game can give a shared word its own sense."""
        self._entries = (
            _as_themselves(_PLAIN, Kind.PLAIN)
            | {(term,): (Word(term, _kind_of(term, Kind.TERM)),) for term in terms}
            | _shared()
            | _synonyms(wordings, Kind.TERM)
        )
        for name in names:
            word = Word(normalise(name).strip(), Kind.NAME)
            # A Jack is a card as often as not, and the grammar knows how to tell.
            if _kind_of(word.text, Kind.NAME) is not Kind.THING:
                self._entries[tuple(normalise(f"{name}'s").split())] = (word, Word("is", Kind.LIGHT))
                self._entries[tuple(word.text.split())] = (word,)
        self._longest = max(map(len, self._entries))

    def clauses(self, line: str) -> list[Clause]:
        line = _CONTRACTION.sub(lambda found: _ENDINGS[found[1].lower()], _SCOTS_NOT.sub("not", line))
        found, subject = [], ""
        for text, marks in _CLAUSE.findall(line):
            spelt = (_SPELLINGS.get(word, word) for word in normalise(text, keep_minus=True).split())
            # In "Tom's wrong, he's on twenty" the he is Tom.
            if said := " ".join(
                subject if subject and not n and word in ("he", "she") else word for n, word in enumerate(spelt)
            ):
                for turn, plain in _TURNS:
                    said = re.sub(turn, plain, said)
                found.append(Clause(tuple(self._words(said.split())), said, "?" in marks))
                names = [word.text for word in found[-1].words[:-1] if word.kind is Kind.NAME]
                subject = names[0] if names else subject
        return found

    def _words(self, said: list[str]) -> Iterator[Word]:
        place = 0
        while place < len(said):
            ends = range(min(len(said), place + self._longest), place, -1)
            end = next((end for end in ends if self._fits(said, place, end)), place + 1)
            unknown = (Word(said[place], _kind_of(said[place], Kind.UNKNOWN)),)
            yield from self._entries.get(tuple(said[place:end]), unknown)
            place = end

    def _fits(self, said: list[str], start: int, end: int) -> bool:
        """In "just the one queen" the one is a number after all."""
        counts = said[end - 1] == "1" and end < len(said) and _kind_of(said[end], Kind.UNKNOWN) is Kind.THING
        return tuple(said[start:end]) in self._entries and not counts
