"""Names that are not said as they are spelt: "Niamh, said as Neev"."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from accessible_cards.language.normalise import normalise, printable
from accessible_cards.language.vocabulary import Vocabulary

_LINK = r"(?:(?:is|should be) )?(?:(?:said|set|sad|says|say it|pronounced) (?:as|like)|pronounced|sounds like)"
_SAYING = re.compile(rf"(?:(?P<name>.+?)[,:]? ?\b)?{_LINK}[,:]? (?P<sound>[^,]+?)[.!]?", re.I)
_SAY = re.compile(r"(?:say|pronounce) (?P<name>.+?) (?:as|like) (?P<sound>[^,]+?)[.!]?", re.I)


class Saying(NamedTuple):
    name: str
    """Empty in "said as Neev"."""
    sound: str

    @classmethod
    def read(cls, text: str) -> "Saying | None":
        line = printable(text, 200)
        found = _SAYING.fullmatch(line) or _SAY.fullmatch(line)
        sound = found["sound"].strip("\"' ") if found else ""
        return cls((found["name"] or "").strip(), sound) if found and normalise(sound) else None

    @property
    def line(self) -> str:
        return f"{self.name} said as {self.sound}".strip()


@dataclass(frozen=True)
class Sayings:
    known: tuple[Saying, ...] = ()

    @classmethod
    def from_lines(cls, lines: Iterable[str]) -> "Sayings":
        return cls(tuple(saying for line in lines if (saying := Saying.read(line)) and saying.name))

    def __bool__(self) -> bool:
        return bool(self.known)

    def sound_of(self, name: str) -> str:
        return next((each.sound for each in self.known if each.name.casefold() == name.casefold()), "")

    def with_new(self, saying: Saying) -> "Sayings":
        """A name that is said as it is spelt is forgotten."""
        others = tuple(each for each in self.known if each.name.casefold() != saying.name.casefold())
        return Sayings(others if saying.sound.casefold() == saying.name.casefold() else (*others, saying))

    def aloud(self, text: str) -> str:
        """A name in small letters is left alone, unless it was given so: "will" is not Will."""
        sounds = {each.name: each.sound for each in self.known}
        return _replaced(text, sounds, lambda word: word in sounds or not word.islower())

    def spelt(self, text: str) -> str:
        return _replaced(text, {each.sound: each.name for each in self.known}, bool)

    def among(self, names: Sequence[str], means: Callable[[str], object]) -> "Sayings":
        """Those that can be heard: of these names, and where the sound does not mean something already."""
        spellings = {name.casefold(): name for name in names}
        present = [each for each in self.known if each.name.casefold() in spellings]
        sounds = [normalise(each.sound) for each in present]
        return Sayings(
            tuple(
                Saying(spellings[each.name.casefold()], each.sound)
                for each, sound in zip(present, sounds, strict=True)
                if sounds.count(sound) == 1 and not means(each.sound)
            )
        )

    def heard_in(self, words: Vocabulary, names: Sequence[str] = ()) -> Vocabulary:
        """The same words, with each name known by its sound too."""
        if not (heard := self.among(names or words.names, words.read)):
            return words
        loose = words.loose

        def sounded(phrases: tuple[str, ...]) -> tuple[str, ...]:
            sounds = {each.name: each.sound.lower() for each in heard.known}
            return tuple(dict.fromkeys((*phrases, *(_replaced(phrase, sounds, bool) for phrase in phrases))))

        return Vocabulary(
            lambda text: words.read(heard.spelt(text)),
            sounded(words.phrases),
            sounded(words.likely),
            tuple(heard.sound_of(name) or name for name in words.names),
            loose and (lambda text: loose(heard.spelt(text))),
            lambda text: words.unfinished(heard.spelt(text)),
        )


def _replaced(text: str, words: dict[str, str], counts: Callable[[str], bool]) -> str:
    if not words:
        return text
    longest_first = sorted(words, key=len, reverse=True)
    pattern = "|".join(f"({re.escape(word)})" for word in longest_first)

    def instead(found: re.Match[str]) -> str:
        return words[longest_first[(found.lastindex or 1) - 1]] if counts(found[0]) else found[0]

    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", instead, text, flags=re.I)
