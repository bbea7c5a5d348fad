"""Turns a run of single keys into one line of the game's words: a card and its suit, a number, a claim."""

from typing import TYPE_CHECKING

from accessible_cards.cards import Card, Rank
from accessible_cards.english import capital, number_words, of_a_rank
from accessible_cards.table.dialogue import Wants
from accessible_cards.ui.keys import DIGITS, RANKS, SUITS

if TYPE_CHECKING:
    from accessible_cards.ui.screens.game.screen import GameScreen

CARD_WANTS = (Wants.CARD, Wants.SUITED_CARD, Wants.CARD_AND_MAYBE_SUIT)
MARKING_WANTS = (Wants.MARKED_CARDS, Wants.CLAIM)
LARGEST_CLAIM = 8
_LONGEST_NUMBER = 6


class Keypad:
    def __init__(self, game: "GameScreen") -> None:
        self._game = game
        self.clear()

    def clear(self) -> None:
        self._digits = ""
        self._rank: Rank | None = None
        self._count = 0
        self._offered = ""
        self._laying = ""

    @property
    def pending(self) -> str:
        """What has been keyed so far, to be shown."""
        if self._offered:
            return f"{capital(self._offered)}?"
        return self._digits or (capital(self._rank.word) if self._rank else "")

    def offer_claim(self, count: int, rank: Rank, laying: str = "", note: str = "") -> None:
        self.clear()
        self._offered, self._laying = of_a_rank(count, rank), laying
        choose = self._game.app.keymap.key("choose")
        self._game.whisper(f"Claim {self._offered}?{note} {choose}, or another number and rank.")

    def key(self, key: str, action: str) -> bool:
        wants = self._game.table.prompt.wants
        if self.pending and (key in ("backspace", "pad dot") or action == "menu"):
            rest = "" if action == "menu" else self._digits[:-1]
            self.clear()
            self._digits = rest
            self._game.app.say(rest or "Cancelled.")
            return True
        if wants is Wants.SUIT and key in SUITS:
            return self._send(SUITS[key].word)
        if wants in (Wants.NUMBER, Wants.NAME):
            return self._number_key(key, action)
        if wants is Wants.CLAIM and (self._laying or not self._game.table.seats.dealt):
            return self._claim_key(key, action)
        if self._game.table.seats.dealt and not self._game.asking:
            return False
        if wants in CARD_WANTS:
            return self._card_key(key, action, wants)
        return False

    def _send(self, line: str) -> bool:
        self.clear()
        self._game.submit(line)
        return True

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
        self._game.app.say(f"{capital(self._rank.word)} of?")
        return True

    def _number_key(self, key: str, action: str) -> bool:
        if key in DIGITS:
            self._digits = (self._digits + DIGITS[key])[:_LONGEST_NUMBER]
            self._game.app.say(self._digits)
            return True
        return bool(self._digits) and action == "choose" and self._send(self._digits)

    def _claim_key(self, key: str, action: str) -> bool:
        """A number and then a rank; or a rank, a mark for each card of it, and Enter."""
        game, first = self._game, self._rank
        if key in RANKS and first and first <= LARGEST_CLAIM and not self._count:
            return self._send(self._laying + of_a_rank(first.value, RANKS[key]))
        if key in RANKS:
            self._rank, self._count = RANKS[key], 0
            is_count = self._rank <= LARGEST_CLAIM
            game.whisper(f"{capital(number_words(self._rank.value) if is_count else self._rank.word)}.")
        elif action == "mark" and first:
            self._count = self._count % LARGEST_CLAIM + 1
            game.whisper(f"{capital(of_a_rank(self._count, first))}.")
        elif action == "choose" and first:
            self.offer_claim(self._count or 1, first, self._laying)
        elif action == "choose" and self._offered:
            return self._send(self._laying + self._offered)
        else:
            return False
        return True
