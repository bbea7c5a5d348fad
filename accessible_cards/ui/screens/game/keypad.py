"""Turns a run of single keys into one line of the game's words: a card and its suit, a number, a group."""

from typing import Protocol

from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.english import capital, number_words, of_a_rank
from accessible_cards.table.conversation import Source
from accessible_cards.table.dialogue import Wants
from accessible_cards.ui.keys import DIGITS, RANKS, SUITS
from accessible_cards.ui.screens.game.hand_over import TIMES_IN_FULL, HandOver

CARD_WANTS = (Wants.CARD, Wants.SUITED_CARD, Wants.CARD_AND_MAYBE_SUIT)
MARKING_WANTS = (Wants.MARKED_CARDS, Wants.GROUP)
_LONGEST_NUMBER = 6


class Submit(Protocol):
    def __call__(self, text: str, seat: int | None = None, source: Source = Source.KEY) -> None: ...


class Keypad:
    def __init__(self, here: HandOver, submit: Submit) -> None:
        self._here = here
        self._submit = submit
        self._offers = 0
        self.clear()

    def clear(self) -> None:
        self._digits = ""
        self._rank: Rank | None = None
        self._count = 0
        self._offered = ""
        self._marked: Cards = ()

    @property
    def pending(self) -> str:
        """What has been keyed so far, to be shown."""
        if self._offered:
            return f"{capital(self._offered)}?"
        return self._digits or (capital(self._rank.word) if self._rank else "")

    def offer_group(self, count: int, rank: Rank, marked: Cards = (), note: str = "") -> None:
        self.clear()
        self._offered, self._marked = of_a_rank(count, rank), marked
        offer, choose = self._here.view.prompt.picking.offer, self._here.app.keymap.key("choose")
        self._offers += 1
        explain = self._offers <= TIMES_IN_FULL or self._here.app.settings.detail == "teaching"
        how = f" {choose}, or another number and rank." if explain else ""
        self._here.whisper(f"{offer.format(group=self._offered)} {note}".strip() + how)

    def key(self, key: str, action: str) -> bool:
        view, dealt = self._here.view, self._here.room.setup.seats.dealt
        wants = view.prompt.wants
        if self.pending and (key in ("backspace", "pad dot") or action == "menu"):
            rest = "" if action == "menu" else self._digits[:-1]
            self.clear()
            self._digits = rest
            self._here.app.say(rest or "Cancelled.")
            return True
        if wants is Wants.SUIT and key in SUITS:
            return self._send(SUITS[key].word)
        if wants in (Wants.NUMBER, Wants.NAME):
            return self._number_key(key, action)
        if wants is Wants.GROUP and (self._marked or not dealt):
            return self._group_key(key, action)
        if dealt and not view.asking:
            return False
        if wants in CARD_WANTS:
            return self._card_key(key, action, wants)
        return False

    def _send(self, line: str) -> bool:
        self.clear()
        self._submit(line, self._here.acting)
        return True

    def _send_group(self, group: str) -> bool:
        # Codes keep even a whole hand within the longest line.
        cards = " ".join(card.code for card in self._marked)
        return self._send(self._here.view.prompt.picking.line.format(cards=cards, group=group))

    def _card_key(self, key: str, action: str, wants: Wants) -> bool:
        if self._rank and key in SUITS:
            return self._send(f"play {Card(self._rank, SUITS[key]).words}")
        if self._rank and action == "choose":
            return self._send(f"play {self._rank.word}")
        if key not in RANKS:
            return False
        if wants is Wants.CARD:
            return self._send(f"play {RANKS[key].word}")
        self._rank = RANKS[key]
        self._here.app.say(f"{capital(self._rank.word)} of?")
        return True

    def _number_key(self, key: str, action: str) -> bool:
        view = self._here.view
        name = self._here.room.setup.seats.names[view.turn] if view.prompt.number_is_for_turn else ""
        if key in DIGITS:
            self._digits = (self._digits + DIGITS[key])[:_LONGEST_NUMBER]
            self._here.app.say(f"{name}, {self._digits}" if name and len(self._digits) == 1 else self._digits)
            return True
        line = f"{name} pegs {self._digits}" if name else self._digits
        return bool(self._digits) and action == "choose" and self._send(line)

    def _group_key(self, key: str, action: str) -> bool:
        """A number and then a rank; or a rank, a mark for each card of it, and Enter."""
        first, largest = self._rank, self._here.view.prompt.picking.count
        if key in RANKS and first and first <= largest and not self._count:
            return self._send_group(of_a_rank(first.value, RANKS[key]))
        if key in RANKS:
            self._rank, self._count = RANKS[key], 0
            is_count = self._rank <= largest
            self._here.whisper(f"{capital(number_words(self._rank.value) if is_count else self._rank.word)}.")
        elif action == "mark" and first:
            self._count = self._count % largest + 1
            self._here.whisper(f"{capital(of_a_rank(self._count, first))}.")
        elif action == "choose" and first:
            self.offer_group(self._count or 1, first, self._marked)
        elif action == "choose" and self._offered:
            return self._send_group(self._offered)
        else:
            return False
        return True
