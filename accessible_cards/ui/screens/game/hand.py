"""The focus and the marks in a hand. They stay on the same cards however the hand changes around them."""

from collections import Counter
from collections.abc import Callable

from accessible_cards.cards import Card, Cards

# With two packs a hand can hold twins, so each card carries which copy it is.
Slot = tuple[Card, int]


class HandCursor:
    def __init__(self) -> None:
        self._slots: list[Slot] = []
        self._marks: set[Slot] = set()
        self.focus = 0

    def update(self, cards: Cards) -> None:
        focused = self._slots[self.focus] if self._slots else None
        copies: Counter[Card] = Counter()
        self._slots = []
        for card in cards:
            self._slots.append((card, copies[card]))
            copies[card] += 1
        self._marks.intersection_update(self._slots)
        self.focus = self._slots.index(focused) if focused in self._slots else max(min(self.focus, len(cards) - 1), 0)

    @property
    def cards(self) -> Cards:
        return tuple(card for card, _ in self._slots)

    @property
    def card(self) -> Card:
        return self._slots[self.focus][0]

    @property
    def marked(self) -> Cards:
        return tuple(slot[0] for slot in self._slots if slot in self._marks)

    def is_marked(self, place: int) -> bool:
        return self._slots[place] in self._marks

    def toggle_mark(self) -> bool:
        self._marks ^= {self._slots[self.focus]}
        return self.is_marked(self.focus)

    def clear_marks(self) -> None:
        self._marks.clear()

    def move_to(self, place: int) -> None:
        self.focus = place % len(self._slots)

    def find(self, wanted: Callable[[int], bool], *, from_start: bool = False) -> bool:
        """Move on to the next place that is wanted, going round. False if there is none."""
        start, size = (0 if from_start else self.focus + 1), len(self._slots)
        found = next((place % size for place in range(start, start + size) if wanted(place % size)), None)
        if found is not None:
            self.focus = found
        return found is not None
