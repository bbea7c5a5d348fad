"""Fills an offer's slots from single keys, and sends the line that they make. Cards come from `hand_keys`."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from accessible_cards.cards import Cards, Rank
from accessible_cards.english import capital
from accessible_cards.table.kit.offers import RANK, Kind, Offer, Option, Slot, worded
from accessible_cards.table.talking.conversation import Source
from accessible_cards.ui.app import Task
from accessible_cards.ui.keys import DIGITS, RANKS, SUITS
from accessible_cards.ui.screens.game.hand_over import TIMES_IN_FULL, HandOver

_LONGEST_NUMBER = 6
_KEYED = (Kind.RANK, Kind.SUIT, Kind.COUNT, Kind.NUMBER)


class Submit(Protocol):
    def __call__(self, text: str, seat: int | None = None, source: Source = Source.KEY) -> None: ...


def _option_for(slot: Slot, key: str) -> Option | None:
    if slot.kind is Kind.SUIT and key in SUITS:
        return next((each for each in slot.options if each.label == SUITS[key].word), None)
    if slot.kind is Kind.RANK and key in RANKS:
        return next((each for each in slot.options if each.label == RANKS[key].word), None)
    return (
        slot.options[RANKS[key] - 1] if slot.kind is Kind.COUNT and 0 < RANKS.get(key, 0) <= len(slot.options) else None
    )


class Keypad:
    def __init__(self, here: HandOver, submit: Submit, pick: Callable[[str, Mapping[str, Task]], None]) -> None:
        """`pick` opens a menu, for a slot that has no keys of its own."""
        self._here, self._submit, self._pick = here, submit, pick
        self._checks = 0
        self.clear()

    def clear(self) -> None:
        self._begun: Offer | None = None
        self._filled: dict[Kind, Option] = {}
        self._digits = ""
        self._rank: Rank | None = None
        """Of the last key, which was perhaps no count after all."""
        self._marks = 0
        self._checking: dict[Kind, Option] = {}

    @property
    def offer(self) -> Offer | None:
        """The one that keys go to."""
        offers = (each for each in self._here.view.prompt.offers if not each.slot(Kind.CARDS))
        return self._begun or next((each for each in offers if any(s.kind in _KEYED for s in each.slots)), None)

    @property
    def slot(self) -> Slot | None:
        slots = self.offer.slots if self.offer else ()
        return next((each for each in slots if each.kind not in self._filled and each.usual is None), None)

    @property
    def pending(self) -> str:
        """What has been keyed so far, to be shown."""
        if self._checking:
            return capital(worded("{count} {rank}?", self._checking))
        return self._digits or (capital(self._rank.word) if self._rank else "")

    def begin(self, offer: Offer, cards: Cards = ()) -> None:
        self.clear()
        self._begun = offer
        # Codes keep even a whole hand within the longest line.
        words = " ".join(card.code if offer.label else card.words for card in cards)
        self._filled = {Kind.CARDS: Option(words, words)}
        if cards and offer.check:
            rank, alike = Counter(card.rank for card in cards).most_common(1)[0]
            self._check(len(cards), rank, "" if alike == len(cards) else f"That is {offer.if_unlike}.")
        else:
            self._go_on()

    def key(self, key: str, action: str) -> bool:
        offer, slot = self.offer, self.slot
        if (self.pending or self._begun) and (key in ("backspace", "pad dot") or action == "menu"):
            if action == "menu" or not (rest := self._digits[:-1]):
                self.clear()
            else:
                self._digits = rest
            self._here.app.say(self._digits or "Cancelled.")
        elif not (offer and slot):
            return False
        elif slot.kind is Kind.NUMBER:
            return self._number_key(offer, key, action)
        elif (option := _option_for(slot, key)) and not self._marks:
            self._rank, self._checking = RANKS.get(key), {}
            self._fill(slot, option)
        elif key in RANKS and offer.slot(Kind.RANK):
            self._start_again(key)
        elif action == "mark" and self._rank and (count := offer.slot(Kind.COUNT)):
            self._marks = self._marks % len(count.options) + 1
            self._here.whisper(capital(worded("{count} {rank}.", self._group(self._marks, self._rank))))
        elif action == "choose" and self._rank and offer.check:
            self._check(self._marks or 1, self._rank)
        elif action == "choose" and self.pending:
            self._filled |= self._checking
            self._send()
        else:
            return False
        return True

    def _keep_only_cards(self) -> None:
        self._filled = {kind: each for kind, each in self._filled.items() if kind is Kind.CARDS}

    def _start_again(self, key: str) -> None:
        self._keep_only_cards()
        self._rank, self._marks, self._checking = RANKS[key], 0, {}
        if (slot := self.slot) and (option := _option_for(slot, key)):
            self._fill(slot, option)
        else:
            self._here.whisper(f"{capital(self._rank.word)}.")

    def _fill(self, slot: Slot, option: Option) -> None:
        self._filled[slot.kind] = option
        if slot.kind is Kind.COUNT and self.slot:
            self._here.whisper(f"{capital(option.label)}.")
        else:
            self._go_on()

    def _go_on(self) -> None:
        if not (slot := self.slot):
            self._send()
        elif slot.kind in _KEYED:
            self._here.whisper(capital(worded(slot.ask, self._filled)) or f"Which {slot.kind}?")
        else:
            offer, filled = self.offer, self._filled
            # If the menu is left, nothing is half done.
            self.clear()

            def take(option: Option) -> None:
                self._begun, self._filled = offer, filled
                self._fill(slot, option)

            tasks = {capital(each.label): partial(take, each) for each in slot.options}
            self._pick(capital(worded(slot.ask, filled)), tasks)

    def _number_key(self, offer: Offer, key: str, action: str) -> bool:
        if key in DIGITS:
            self._digits = (self._digits + DIGITS[key])[:_LONGEST_NUMBER]
            whose = self._usual(offer).get(Kind.SEAT) if len(self._digits) == 1 else None
            self._here.app.say(f"{whose.label}, {self._digits}" if whose else self._digits)
        elif self._digits and action == "choose":
            self._filled[Kind.NUMBER], self._digits = Option(self._digits, self._digits), ""
            self._go_on()
        else:
            return False
        return True

    def _usual(self, offer: Offer) -> dict[Kind, Option]:
        return {slot.kind: slot.options[slot.usual] for slot in offer.slots if slot.usual is not None}

    def _group(self, count: int, rank: Rank) -> dict[Kind, Option]:
        counts = self.offer and self.offer.slot(Kind.COUNT)
        assert counts
        return {Kind.COUNT: counts.options[:count][-1], Kind.RANK: RANK.options[rank - 1]}

    def _check(self, count: int, rank: Rank, note: str = "") -> None:
        assert self.offer
        self._keep_only_cards()
        self._checking, self._rank, self._marks = self._group(count, rank), None, 0
        self._checks += 1
        explain = self._checks <= TIMES_IN_FULL or self._here.app.settings.detail == "teaching"
        how = f" {self._here.app.keymap.key('choose')}, or another number and rank." if explain else ""
        self._here.whisper(f"{worded(self.offer.check, self._checking)} {note}".strip() + how)

    def _send(self) -> None:
        assert self.offer
        line = self.offer.words(self._usual(self.offer) | self._filled)
        self.clear()
        self._submit(line, self._here.acting)
