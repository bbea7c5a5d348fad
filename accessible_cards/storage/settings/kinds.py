"""Descriptors: how each kind of setting is read, written, spoken and offered in a menu."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from accessible_cards.storage.settings.ini import quote, unquote

_ON = ("on", "yes", "true", "y", "1", "enabled")
_OFF = ("off", "no", "false", "n", "0", "disabled")
_NUMBER = re.compile(r"([-+]?(?:\d{1,9}(?:[.,]\d{0,9})?|[.,]\d{1,9}))\s*(%|[a-z][a-z /]*)?\.?")


def squash(text: str) -> str:
    """Text without its case, spacing and punctuation."""
    letters = (each for each in unicodedata.normalize("NFKC", text).casefold() if each.isalnum())
    return "".join(letters).replace("color", "colour")


def closest(text: str, candidates: Iterable[str]) -> str | None:
    """The one candidate that `text` is a misspelling of, if there is just one."""
    from difflib import get_close_matches

    by_spelling = {squash(each): each for each in candidates}
    matches = get_close_matches(squash(text)[:80], by_spelling, n=2, cutoff=0.75)
    return by_spelling[matches[0]] if len(matches) == 1 else None


@dataclass(frozen=True, kw_only=True)
class Setting(ABC):
    name: str = ""
    """The field of `Settings`, and its name in the file."""
    default: Any = None
    label: str
    group: str
    help: str

    @abstractmethod
    def parse(self, text: str) -> Any:
        """The value that `text` means. Raises ValueError with a sentence that says what is allowed."""

    @property
    @abstractmethod
    def allowed(self) -> str:
        """The values that it takes, worded to follow "must be"."""

    @property
    def steps(self) -> tuple[Any, ...]:
        """The values that a menu offers, in order. There are none where the value is free text."""
        return ()

    def guess(self, text: str) -> Any:
        """The likely meaning of text that `parse` refuses, or None."""
        return None

    def written(self, value: Any) -> str:
        return str(value)

    def spoken(self, value: Any) -> str:
        return self.written(value)

    def _refusal(self) -> ValueError:
        return ValueError(f"{self.label} must be {self.allowed}.")


@dataclass(frozen=True, kw_only=True)
class Switch(Setting):
    def parse(self, text: str) -> bool:
        if squash(text) not in _ON + _OFF:
            raise self._refusal()
        return squash(text) in _ON

    @property
    def allowed(self) -> str:
        return "on or off"

    @property
    def steps(self) -> tuple[bool, ...]:
        return (False, True)

    def written(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True, kw_only=True)
class Choice(Setting):
    choices: tuple[str, ...]

    def parse(self, text: str) -> str:
        for choice in self.choices:
            if squash(choice) == squash(text):
                return choice
        raise self._refusal()

    @property
    def allowed(self) -> str:
        return f"{', '.join(self.choices[:-1])} or {self.choices[-1]}"

    @property
    def steps(self) -> tuple[str, ...]:
        return self.choices

    def guess(self, text: str) -> str | None:
        return closest(text, self.choices)

    def spoken(self, value: str) -> str:
        return value.replace("-", " ")


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    """A whole number, unless its step is a fraction."""

    low: int
    high: int
    step: float
    unit: str
    other_units: tuple[str, ...] = ()
    """Other ways in which people write the unit."""
    zero: tuple[str, str] | None = None
    """Where nought has a meaning of its own: how it is written, and how it is spoken."""

    def parse(self, text: str) -> float:
        if self.zero and squash(text) in map(squash, self.zero):
            return 0
        number = self._number(text)
        if number is None or not self.low <= number <= self.high:
            raise self._refusal()
        return self._rounded(number)

    @property
    def allowed(self) -> str:
        if self.zero:
            return f"a number from 1 to {self.high} {self.unit}, or {self.zero[0]}"
        return f"a number from {self.low} to {self.high} {self.unit}"

    @property
    def steps(self) -> tuple[float, ...]:
        """The two ends, and whole steps either side of the default."""
        reach = int((self.high - self.low) / self.step)
        values = (self.default + count * self.step for count in range(-reach, reach + 1))
        between = (value for value in values if self.low < value < self.high)
        return tuple(map(self._rounded, (self.low, *between, self.high)))

    def guess(self, text: str) -> float | None:
        number = self._number(text)
        return None if number is None else self._rounded(min(max(number, self.low), self.high))

    def written(self, value: float) -> str:
        return self.zero[0] if self.zero and not value else f"{value:g}"

    def spoken(self, value: float) -> str:
        if self.zero and not value:
            return self.zero[1]
        return f"{value:g} {self.unit.removesuffix('s') if value == 1 else self.unit}"

    def _number(self, text: str) -> float | None:
        found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).casefold().strip())
        units = (self.unit, self.unit.removesuffix("s"), *self.other_units)
        if not found or (found[2] and found[2].strip() not in units):
            return None
        return float(found[1].replace(",", "."))

    def _rounded(self, number: float) -> float:
        if self.step % 1:
            return round(float(number), 2)
        return max(1, round(number)) if number > 0 else 0


@dataclass(frozen=True, kw_only=True)
class Text(Setting):
    empty: str | None = None
    """What leaving it empty means, as spoken. None if it may not be empty."""

    def parse(self, text: str) -> str:
        if not text.strip() and self.empty is None:
            raise self._refusal()
        return text

    @property
    def allowed(self) -> str:
        return "a word or two" if self.empty is None else f"a name, or nothing for {self.empty}"

    def spoken(self, value: str) -> str:
        return value or self.empty or ""


@dataclass(frozen=True, kw_only=True)
class Items(Setting):
    def parse(self, text: str) -> tuple[str, ...]:
        # One name must not become two because an editor composed its accents or spaces another way.
        text = unicodedata.normalize("NFC", text)
        items = (" ".join(unquote(item).split()) for item in text.split(","))
        return tuple(dict.fromkeys(item for item in items if item))

    @property
    def allowed(self) -> str:
        return "a list with commas between"

    def written(self, value: Iterable[str]) -> str:
        return ", ".join(map(quote, value))
