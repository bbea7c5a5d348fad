"""For games in which any rank may have a power: the house rules that give them, and how a family says those."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Generic, Protocol, TypeVar

from accessible_cards.cards import Rank
from accessible_cards.commands import About, SetRule, Topic
from accessible_cards.english import a_rank, capital, listed
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.slots import SLOTS, Slot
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


def _ranks_in(text: str) -> tuple[object, ...]:
    return tuple(dict.fromkeys(SLOTS["ranks"].read(word) for word in text.split() if word != "and"))


_PLURAL = SLOTS["ranks"].pattern
_SEVERAL = {"several": Slot(f"(?:{_PLURAL})+and {_PLURAL}", _ranks_in)}


def given(house: House, rank: Rank) -> str | None:
    """The power that the family gave this rank, whatever the style."""
    return None if (name := house[_RULE_NAMES[rank]]) == USUAL else name


def sentence(rank: Rank, power: Power) -> str:
    return f"{capital(a_rank(rank))} {power.does(rank)}."


class Powers(Generic[P]):
    def __init__(
        self, powers: Mapping[str, P], styles: Mapping[str, Style], also: Callable[[House], str] = lambda house: ""
    ) -> None:
        """`also` tells of any power that is not a whole rank's."""
        self._powers, self._styles, self._also = powers, styles, also
        self._style_rule = choice_rule(
            "style",
            "which ready set of powers the cards have",
            {name: each.in_words for name, each in styles.items()},
            amounts_to=lambda house: f"{capital(house['style'].replace('-', ' '))} style. {self.summary(house)}",
        )

    def _name(self, rank: Rank, house: House) -> str:
        return given(house, rank) or self._styles[house["style"]].powers.get(rank, "plain")

    def summary(self, house: House) -> str:
        special = listed(self.giving(name, rank).line for rank in Rank if (name := self._name(rank, house)) != "plain")
        return f"{special and f'{capital(special)}.'} {self._also(house)}".strip() or "No card is special."

    def of(self, house: House) -> dict[Rank, P]:
        return {rank: self._powers[self._name(rank, house)] for rank in Rank}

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
            amounts_to=partial(self._name, rank),
            line=lambda name: self.giving(name, rank).line,
        )

    def giving(self, name: str, rank: Rank) -> SetRule:
        return SetRule(_RULE_NAMES[rank], name, f"{rank.plural} {self._powers[name].said[0]}")

    def _giving_several(self, name: str, several: tuple[Rank, ...]) -> SetRule:
        first, *others = (_RULE_NAMES[rank] for rank in several)
        line = f"{listed(rank.plural for rank in several)} {self._powers[name].said[0]}"
        return SetRule(first, name, line, tuple(others))

    def lacking(self, rank: Rank, said: str) -> SetRule:
        """A power that this game does not have, so that the table can say which it has."""
        return SetRule(_RULE_NAMES[rank], "", f"{rank.plural} {said}")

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
            yield Phrase(
                partial(self._giving_several, name), f"[{OUR_RULE}] {{several}} {does}", slots=_SEVERAL, doubt=2
            )
            asked = f"(do|are) {{rank:ranks}} {power.said[0].removeprefix('are ')}"
            yield Phrase(lambda rank: About(Topic.MEANING, rank=rank), asked, doubt=2)
        yield Phrase(
            lambda rank: SetRule(_RULE_NAMES[rank], USUAL, f"{rank.plural} are as usual"),
            "{rank:ranks} are [as] usual",
            doubt=2,
        )
        yield Phrase(partial(self.giving, "plain"), "{rank:ranks} (don't|do not) (skip|reverse)", doubt=2)
        yield rule_phrase(
            self._style_rule.name, USUAL, "we play the usual rules", "[back to] [the] (usual|normal|ordinary) rules"
        )
        for name, style in self._styles.items():
            yield rule_phrase(self._style_rule.name, name, *style.said)
