"""What a click can mean. Each index counts from the start of the scene's own list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CardTarget:
    index: int


@dataclass(frozen=True)
class ItemTarget:
    index: int


@dataclass(frozen=True)
class ButtonTarget:
    index: int


Target = CardTarget | ItemTarget | ButtonTarget
