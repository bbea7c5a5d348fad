"""What a question is about, from its telling words. A question changes nothing, so a near guess is safe."""

import re
from collections.abc import Mapping
from functools import cache

from accessible_cards.cards import Rank
from accessible_cards.commands import About, Query, Topic
from accessible_cards.language.slots import SLOTS

_WHO = "i|we|you|he|she|they|NAME|everyone|everybody"
_OPENING = re.compile(
    r"(?:(?:and|so|but|now|right|well|oh|er|erm|um|sorry|please|okay|ok|hang on|wait|yeah|yes|no|eh|och|aye|just) )*"
    r"(?:NAME (?=wh|how))?"
    r"(?:(?P<asking>what|who|whose|which|how|where|why|is|am|are|was|were|do|does|did|has|can|could|shall|should|have)"
    r"|(?:tell|remind) (?:me|us)|read|give (?:me|us) the|let us (?:have|hear) the(?! \d| ace| jack| queen| king)) "
)
# The first that fits is taken, so the narrower come first. WHO is any person, and a line goes on after a bar.
_TOPICS = (
    (Topic.REPEAT, r"(say|repeat) (that|it) again|what did you (just )?say|^what was that $|repeat|come again"),
    (Topic.WHY, r"""how (did|do) WHO (get|make|work|reckon|score)|how come|why|how (is|was) (that|it)
        |where did .* come from|what (was|were) (that|those|they).* for"""),
    (Topic.SHUFFLE, r"shuffl\w+"),
    (Topic.MEANING, r"""what happens|^(what|who|how|do|does) (.* )?if|have to (?!pick|take|match|beat|follow
        |draw|get)\w+
        |matter|(most|least|highest|lowest) (WHO can|card $)|many packs|how (do|does) \w+ win|comes after"""),
    (Topic.DIRECTION, r"""(which|what) way|clockwise|anticlockwise|reversed|backwards|direction|(after
        |before) (NAME|me)"""),
    (Topic.NEEDED, r"""(many|much|what|more|points) (\w+ )?(do|does) WHO (still )?(need|want)(?! to (pick|play
        |lay|follow))
        |how (far|many|much) .*(to go|from (home|the end|winning|out)|off)|how (close|near)|room"""),
    (Topic.TARGET, r"""(play|playing|going|game) (up )?to $|target|to win|first to|up to what|ends? the game
        |(game|it) (end|finish)"""),
    (Topic.GAP, r"behind|ahead|(winning|leading|losing|up|down|lead) by|gap|difference|in it|NAME is lead $|catch up"),
    (Topic.OWED, r"(?<!who )pick(ing)? up|pickup|draw|owe|owed|(do|does) \w+ (have to )?take"),
    (Topic.LEADER, r"""(who|am|is) .*(winning|leading|losing|in front|the lead|best|worst|(coming|in|is) last|bottom
        |(most|fewest|least|highest) (lives|points|score))|who is (on )?top|who leads $"""),
    (Topic.WON, r"""who (has |just |have )?(won|lost|went out|loses|wins|got \w+ed|got caught|picked|picks
        |had the low\w+
        |(is|was) (the )?low\w+)|did \w+ (win|lose)"""),
    (Topic.LEFT, r"""who (is|are) (still )?(left|in|out|playing|alive)|(is|are|am) WHO (still )?(in|out)|any\w+ out
        |many (of us|players|people)"""),
    (Topic.LAST, r"""(did|has|have|is) WHO (just )?(lay|laid|played|put|say|said|claim|claimed|call|show|do
        |done|throw|score)
        |did WHO (just )?(play|lead|have|get)|NAME is (last )?(card|claim)|what was NAME|who (laid|played|put
        |called|said)"""),
    (Topic.DEALER, r"^(?!can|does).*(crib|box|deal|deals|dealer|dealing|dealt)"),
    (Topic.STARTER, r"starter|cut|turn ?up|turned up"),
    (Topic.TURN, r"""(whose|who is|my|your|NAME is|NAME|his|her) (turn|go|shot|lead|move)|(is it|it is) (me|you
        |NAME|mine)
        |who (is )?(it (on |up )?to|kicking off|next|up|first|goes|starts|plays|lays|(still |yet )?to \w+)
        |(am i|is NAME) (next|up)|waiting (for|on)|^me( now| next)? $"""),
    (Topic.OPTIONS, r"what (can|could) i (play|lay|do|put)|can i go $|safe"),
    (Topic.MEANING, r"""worth|what (does|do|is) (a |an |the )?RANK .*(do|mean|count|score)|what does \w+ (mean|do)
        |is (a|an) RANK \d|(high|low) or|RANK (high|low|wild)|(lose|get|score|cost|is it|many) for (a|an|the|\d+|his)
        |what (is|does) (a|an|his)|allowed|^can (?!WHO (have|hear|get|tell))\w+|what (does|do) .*(score|count)
        |costs?"""),
    (Topic.SUIT, r"suit|follow|following|hearts|clubs|spades|diamonds|chang\w+ (it )?to"),
    (Topic.HINT, r"what (should|shall) i|hint"),
    (Topic.COUNTS, r"""many cards(?! (was|were|did))|cards (has|have|does|do|left)|holding|fewest cards
        |(on \w+|say|said|called) last card"""),
    (Topic.LAID, r"been (laid|played|put)|(in|on) the (pile|middle)|(have|has|is) gone|cards are down|big is the pile"),
    (Topic.TOP, r"""top|last (card|claim|1|call)|(was|were) (that|those|they|it|laid|played)|claim\w*|(went|gone) down
        |(to|i) (match|beat)|on the table|showing|what card"""),
    (Topic.TOTAL, r"""total|count|what (are we|is it) (on|at|up to)|where are we|(much|many|what) (is|does) (that|it)
        |what number|(are we|is it|is that) (on |at )?\d+|so far"""),
    (Topic.HAND, r"my (hand|cards)|what (cards )?(have i got|do i have)"),
    (Topic.SCORES, r"""scores?|lives|life|points|tokens|peg|pegs|standings?|stand|state of play
        |(what|where) (is|are|am) WHO( all)?( (on|sitting on|at|up to|got to|down to)| $)
        |(many|much|what) (has|have|does|do) WHO
        |how (is|are|am) WHO (all )?(doing|getting on)|(has|is) NAME (got|on|still)"""),
    (Topic.RULES, r"rules|how do (you|we) play"),
)  # fmt: skip
_RANK = re.compile(
    rf"\b(?:a|an|the) ({SLOTS['rank'].pattern})|\b({SLOTS['ranks'].pattern})|\b((?:ace|jack|queen|king) )"
)


def is_question(said: str, seats: Mapping[str, int], *, marked: bool) -> bool:
    """By how it opens. With no question mark, "have a seven" only looks like one."""
    opening = _OPENING.match(text := _masked(said, seats)[0])
    rest = text[opening.end() :] if opening else ""
    if opening and opening["asking"] in ("have", "has", "can", "could", "do", "shall", "should", "am", "are"):
        return not rest.startswith("not ") and (marked or bool(re.match(rf"(?:{_WHO}|it|any\w+) ", rest)))
    return bool(opening) and not rest.startswith("about ")


def query_in(said: str, seats: Mapping[str, int], terms: str, *, plain: bool) -> Query | None:
    """`terms` are those of its words that are in the rules. It is `plain` if it has no other unusual ones."""
    text, seat = _masked(said, seats)
    rank = None
    if found := _RANK.search(text):
        subject = found[found.lastindex or 0]
        rank = SLOTS["ranks" if found[2] else "rank"].read(subject)
        text = f"{text[: found.end() - len(subject)]}RANK {text[found.end() :]}"
    topic = next((topic for topic, pattern in _patterns() if pattern.search(text)), None)
    if topic is None and plain and _OPENING.match(text):
        topic = Topic.MEANING if terms else Topic.SCORES if seat is not None else None
    if topic is Topic.MEANING:
        return About(topic, rank=rank) if isinstance(rank, Rank) else About(topic, terms=terms) if terms else None
    return None if topic is None else Query(topic) if seat is None else About(topic, seat)


@cache
def _patterns() -> list[tuple[Topic, re.Pattern[str]]]:
    joined = ((topic, re.sub(r"\n *", "", pattern).replace("WHO", f"(?:{_WHO})")) for topic, pattern in _TOPICS)
    return [(topic, re.compile(rf"\b(?:{pattern})(?!\w)")) for topic, pattern in joined]


def _masked(said: str, seats: Mapping[str, int]) -> tuple[str, int | None]:
    """With each player's name as NAME, and the seat that it is about. Where "I" ask, a name is only addressed."""
    text, places = f" {said} ", []
    for name, seat in seats.items():
        if found := re.search(rf"(?<! a)(?<! the) {re.escape(name[:-1])}(s?) ", text):
            places.append((found.start(), seat))
            text = text.replace(found[0], " NAME is " if found[1] else " NAME ")
    about = [seat for place, seat in sorted(places) if place and " i " not in text]
    return text[1:], about[-1] if about else None
