"""People's names in a line, as they were written."""

import re
from collections.abc import Sequence

from accessible_cards.language.normalise import normalise, printable

_NO_NAMES = frozenset(
    """a an the my your his her our their some any this that these those it he she they we us them him who what which
    on in at to of for with from by after before when while if but or so not no yes is was are were be have has had do
    now then later again today tonight tomorrow ever once all everyone nobody someone real cards please um er erm oh
    well ok okay right just too very there here i im its back thats dont""".split()  # noqa: SIM905
)
_TITLES = frozenset(
    ("aunt", "auntie", "aunty", "uncle", "cousin", "mr", "mrs", "miss", "ms", "dr", "big", "little", "old", "young")
)
_OPENING = re.compile(r"^(?:it['\u2019]?s |it is |there['\u2019]?s |just |only )+", re.I)
_RELATION = re.compile(
    r"\bmy (?:(?:grand)?(?:son|daughter)|husband|wife|sister|brother|friend|niece|nephew),? (?=\w)(?!and )", re.I
)
_ENDING = re.compile(r"(?:,? (?:please|are playing|is playing))+$", re.I)


def as_written(name: str, line: str) -> str:
    """With the capitals and accents that reading it has lost."""
    words = [word.strip(".,!?:;\"'") for word in printable(line, 200).split()]
    runs = (" ".join(words[start:end]) for end in range(len(words), 0, -1) for start in range(max(end - 3, 0), end))
    return _tidy(next((run for run in runs if normalise(run) == normalise(name)), name))


def people_in(text: str, known: Sequence[str] = ()) -> tuple[str, ...]:
    """From "Ann, Tom and Sue", with or without the commas. Empty if any of it is not a name."""
    text = _ENDING.sub("", _OPENING.sub("", printable(text, 600).strip(" .!?")))
    text = _RELATION.sub("", text)
    spellings = {normalise(name): name for name in known}
    parts = [part.strip(" .") for part in re.split(r",|&|\band\b", text, flags=re.I) if normalise(part)]
    whole = (
        [part] if normalise(part) in spellings or ("," in text and len(part.split()) < 3) else _apart(part, spellings)
        for part in parts
    )
    names = [name for each in whole for name in each]
    strangers = (normalise(name).split() for name in names if normalise(name) not in spellings)
    if not all(map(_could_be_a_name, strangers)):
        return ()
    return tuple(spellings.get(normalise(name)) or _tidy(name) for name in names)


def _could_be_a_name(words: list[str]) -> bool:
    initials_aside = (*words[:1], *(word for word in words[1:] if len(word) > 1))
    return bool(words) and not words[0].isdigit() and _NO_NAMES.isdisjoint(initials_aside)


def _apart(part: str, known: dict[str, str]) -> list[str]:
    names: list[str] = []
    for word in part.split():
        plain = normalise(word).strip()
        follows = plain in ("jr", "sr") or plain.isdigit() or (len(plain) == 1 and word.isupper() and plain != "i")
        if names and (follows or normalise(names[-1]).strip() in _TITLES or normalise(f"{names[-1]} {word}") in known):
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names


def _tidy(name: str) -> str:
    return name.title() if name.islower() else name
