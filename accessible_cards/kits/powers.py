"""For games in which any rank may have a power: the house rules that give them, and how a family says those."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Generic, Protocol, TypeVar

from accessible_cards.cards import Rank
from accessible_cards.commands import SetRule
from accessible_cards.english import a_rank, capital
from accessible_cards.language.grammar import Phrase
from accessible_cards.table.kit.game import OUR_RULE, USUAL, HouseRule, choice_rule, rule_phrase
from accessible_cards.table.kit.rules import House


class Power(Protocol):
    @property
    def said(self) -> tuple[str, ...]:
        """What follows "kings" to give it. The first is the standard line."""

    def does(self, rank: Rank) -> str:
        """What follows "a king" to explain it."""


class Style(Protocol):
    @property
    def powers(self) -> Mapping[Rank, str]:
        """Any other rank is plain."""

    @property
    def in_words(self) -> str: ...

    @property
    def said(self) -> tuple[str, ...]: ...


P = TypeVar("P", bound=Power)
_RULE_NAMES = {rank: f"card-{'10' if rank is Rank.TEN else rank.code.lower()}" for rank in Rank}


def given(house: House, rank: Rank) -> str | None:
    """The power that the family gave this rank, whatever the style."""
    return None if (name := house[_RULE_NAMES[rank]]) == USUAL else name


def sentence(rank: Rank, power: Power) -> str:
    return f"{capital(a_rank(rank))} {power.does(rank)}."


class Powers(Generic[P]):
    def __init__(self, powers: Mapping[str, P], styles: Mapping[str, Style]) -> None:
        self._powers, self._styles = powers, styles
        self._style_rule = choice_rule(
            "style", "which ready set of powers the cards have", {name: each.in_words for name, each in styles.items()}
        )

    def of(self, house: House) -> dict[Rank, P]:
        style = self._styles[house["style"]].powers
        return {rank: self._powers[given(house, rank) or style.get(rank, "plain")] for rank in Rank}

    @property
    def house_rules(self) -> tuple[HouseRule, ...]:
        return (self._style_rule, *map(self._rule_for, Rank))

    def _rule_for(self, rank: Rank) -> HouseRule:
        return HouseRule(
            _RULE_NAMES[rank],
            f"what {a_rank(rank)} does",
            USUAL,
            (USUAL, *self._powers),
            in_words=lambda name: "" if name == USUAL else sentence(rank, self._powers[name]),
            other_names=(f"card-{rank.word}", f"card-{rank.code}"),
            rank=rank,
            line=lambda name: self.giving(name, rank).line,
        )

    def giving(self, name: str, rank: Rank) -> SetRule:
        return SetRule(_RULE_NAMES[rank], name, f"{rank.plural} {self._powers[name].said[0]}")

    def phrases(self) -> Iterator[Phrase]:
        """A single card is a call, so only "kings" makes a rule, unless the line says that it is one."""
        for name, power in self._powers.items():
            does = f"({'|'.join(power.said)})"
            yield Phrase(
                partial(self.giving, name),
                f"[{OUR_RULE}] [the|all] {{rank:ranks}} [always] {does} [here|in our house|in this house]",
                f"{OUR_RULE} [a|an|the] {{rank}} [always] {does}",
                f"(a|an) {{rank}} always {does}",
                doubt=2,
            )
        for name, style in self._styles.items():
            yield rule_phrase(self._style_rule.name, name, *style.said)
