"""A hand's count as players say it: "fifteen two, fifteen four, and a pair is six"."""

import re

from accessible_cards.cards import Rank
from accessible_cards.commands import Move, Number
from accessible_cards.english import number_words
from accessible_cards.language.slots import Slot

BEST_HAND = 29
_RANKS = "|".join(rank.plural for rank in Rank)
_TERMS = "double|treble|triple|royal|prial|alike|kind|pair|pairs|run|runs|flush|fifteens"
_TERMS += "|his|nob|nobs|knob|knobs|jack|box|crib|hand"
_JOINS = (
    "and|a|the|is|are|makes|make|for|of|in|with|that|thats|more|plus|gets|has|got|points|point|another|my|i|only|just"
)
_ENDING = "enough "
_ENDINGS = r"(?:thats all|thats it|is all|all|no more|the rest dont score|the rest wont do|enough) "
_PART = re.compile(
    r"(?<![^ ])(?:"
    r"15 (?:for )?(?P<fifteens>\d?[02468]) (?!for (?:his |the |a )?(?:k?nob|pair|run|flush))"
    r"|(?P<few>[2-8]) fifteens "
    rf"|(?P<worth>\d+) for (?:his |the |a |my )?(?:double run|k?nobs?|pairs?|runs?(?: of \d)?|flush|jack|{_RANKS}) "
    rf"(?:of (?:{_RANKS}) )?"
    r"|(?P<runs>(?:double |treble |triple |[2-4] (?=runs))*)runs? (?:of (?P<length>[345]) )?"
    r"|(?P<flush>flush) (?:of (?P<suited>[345]) )?"
    rf"|(?P<named>pairs? royal|prial|[34] (?:alike|of (?:a )?kind|{_RANKS})|[23] pairs?|2 (?:{_RANKS})|pairs?|k?nobs?) "
    r"|(?P<joined>(?:and|for|plus) )?(?P<number>\d+) (?!for (?:his |the )(?:k?nob|pair|run|flush|jack)))"
)
_RUNS = {"": (1, 0), "double": (2, 2), "treble": (3, 6), "triple": (3, 6), "double double": (4, 4)}


class Counting(Move):
    """The words are kept, since what they come to can depend on the hand and on what was said before them."""

    text: str

    def words(self, names: object = ()) -> str:
        return (
            re.sub(r"\d+", lambda digits: number_words(int(digits[0])), self.text).strip().replace("enough", "no more")
        )

    def first_form(self, names: object = ()) -> str:
        points = self.figures()[0]
        return Number(15, points).words() if self.text.startswith("15 2 ") else f"I count {number_words(points)}"

    @property
    def may_go_on(self) -> bool:
        return not self.text.endswith(_ENDING) and not re.search(r"\b(box|crib|hand) $", self.text)

    @property
    def ends_on_a_figure(self) -> bool:
        """If not, the sum is the referee's own working, which may be wrong."""
        parts = list(_PART.finditer(self.text))
        figures = [int(figure) for part in parts if (figure := part["number"] or part["fifteens"] or part["worth"])]
        last = parts[-1]
        return bool(last["number"] or last["fifteens"] or (last["worth"] and not parts[1:])) and figures[-1] == max(
            figures
        )

    def figures(self, so_far: int = 0) -> list[int]:
        """What it could come to, likeliest first. The last figure said is the claim, with what is named after it."""
        totals, before = [so_far], [so_far]
        for part in _PART.finditer(self.text):
            if part["fifteens"] or part["number"]:
                said = int(part["fifteens"] or part["number"])
                # In "fifteen two and two" and "a pair for two" the figure may be those points alone.
                added = (
                    [each + said for each in (before if part["joined"] == "for " else totals)] if part["joined"] else []
                )
                totals = before = [*added, said] if added and said <= before[0] else [said, *added]
            else:
                before, totals = totals, [each + more for each in totals for more in _worth(part)]
            totals = list(dict.fromkeys(totals))[:6]
        return totals


def _worth(part: re.Match[str]) -> list[int]:
    if part["worth"] or part["few"]:
        return [int(part["worth"] or 2 * int(part["few"]))]
    if part["flush"]:
        return [int(part["suited"])] if part["suited"] else [4, 5, 3]
    if not (named := part["named"]):
        kind = part["runs"].strip()
        runs, pairs = (int(kind), 0) if kind.isdigit() else _RUNS.get(kind, (1, 0))
        return [runs * length + pairs for length in ([int(part["length"])] if part["length"] else (3, 4, 5))]
    if "royal" in named or named == "prial":
        return [6]
    count = int(named[0]) if named[0].isdigit() else 1
    return [1 if "nob" in named else 2 * count if "pair" in named else count * (count - 1)]


def _counting(text: str) -> Counting | None:
    """Bare numbers are a count only if they climb from a low one, as "two four six" does."""
    text = re.sub(rf"(?:and )?{_ENDINGS}$", _ENDING, text)
    parts = list(_PART.finditer(text))
    numbers = [int(part["number"]) for part in parts if part["number"]]
    if not parts or max(numbers, default=0) > BEST_HAND:
        return None
    if len(numbers) == len(parts) and not re.search(r"\b(box|crib|hand|enough) $|^and \d+ ", text):
        climbs = len(numbers) > 1 and (numbers[0] <= 8 or " is " in text) and numbers[-1] == max(numbers) > numbers[0]
        return Counting(text) if climbs and numbers[0] != numbers[1] else None
    return (
        Counting(text) if re.search(r"\d|pair|run|flush|nob|prial", re.sub(rf"[2-4] ({_RANKS}) $", "", text)) else None
    )


def _pegging(text: str) -> Number | None:
    """A total with its reasons: "fourteen and a pair is two". A hand's count only climbs, which tells them apart."""
    total, _, reasons = text.partition(" ")
    if total == "15" and not reasons.startswith(("and ", "for a", "with ")):
        reasons = text
    elif re.match(r"(for )?\d+ ", reasons):
        reasons = reasons.removeprefix("for ")
    parts = list(_PART.finditer(reasons))
    points = Counting(reasons).figures()[0]
    named = any(not (part["number"] or part["fifteens"]) for part in parts) and not re.search("nob|flush", reasons)
    return Number(int(total), points) if named and int(total) > max(points, 10) else None


_WORDS = rf"(?>(?:\d{{1,2}}|{_JOINS}|{_TERMS}|{_RANKS}) )+"
COUNT = Slot(rf"{_WORDS}(?:{_ENDINGS})?", _counting, ("a pair is 2",))
PEGGING = Slot(rf"\d\d {_WORDS}", _pegging, ("14 and a pair",))
