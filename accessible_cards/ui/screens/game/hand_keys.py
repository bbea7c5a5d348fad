"""The keys that move through a dealt hand, mark cards in it and lay them."""

from collections import Counter
from typing import TYPE_CHECKING

from accessible_cards.announcements import Cue, Sound
from accessible_cards.cards import Card, Rank
from accessible_cards.commands import Lay
from accessible_cards.english import capital, card_names, counted, number_words, of_a_rank
from accessible_cards.table.dialogue import Wants
from accessible_cards.ui.keys import RANKS
from accessible_cards.ui.screens.game.hand import HandCursor
from accessible_cards.ui.screens.game.keypad import CARD_WANTS, LARGEST_CLAIM, MARKING_WANTS

if TYPE_CHECKING:
    from accessible_cards.ui.screens.game.screen import GameScreen

_ACTIONS = ("previous", "next", "first", "last", "next playable", "choose", "mark")


class HandKeys:
    def __init__(self, game: "GameScreen") -> None:
        self._game = game
        self._cursors = {seat: HandCursor() for seat in game.table.seats.people}
        self._playable: frozenset[Card] = frozenset()
        self._position: object = None

    @property
    def cursor(self) -> HandCursor:
        table = self._game.table
        position, cursor = table.match.position, self._cursors[table.person]
        if position is not self._position and position.hidden:
            self._position = position
            for seat, each in self._cursors.items():
                each.update(table.match.host.in_order(position.hidden.hands[seat]))
            moves = table.match.moves(table.person) if self._game.my_turn else ()
            self._playable = frozenset(move.card for move in moves if isinstance(move, Lay))
            self._game.app.narrator.prepare(self._name(card) for card in cursor.cards)
        return cursor

    @property
    def marking(self) -> bool:
        return self._game.my_turn and self._game.table.prompt.wants in MARKING_WANTS

    def looks_playable(self, card: Card) -> bool:
        """Cards are only dimmed when there is a card to choose."""
        laying = self._game.table.prompt.wants in CARD_WANTS
        return card in self._playable or not (laying and self._game.my_turn)

    def key(self, key: str, action: str) -> bool:
        game = self._game
        if action not in _ACTIONS and key not in RANKS:
            return False
        if not game.privacy.is_open_to(game.table.person):
            game.ask_for_hand_over()
            return True
        cursor = self.cursor
        places = {"previous": cursor.focus - 1, "next": cursor.focus + 1, "first": 0, "last": -1}
        if not cursor.cards:
            game.whisper("You hold no cards.")
        elif action in places:
            cursor.move_to(places[action])
            self._say_card()
        elif key in RANKS:
            self._go_to_rank(RANKS[key])
        elif action == "next playable":
            found = cursor.find(lambda place: cursor.cards[place] in self._playable)
            self._say_card() if found else game.submit("what can I play")
        elif action == "mark":
            self._mark()
        else:
            self._choose()
        return True

    def say_focus(self) -> None:
        """Enter lays the card in focus, so a turn starts by naming it."""
        game, cursor = self._game, self.cursor
        if game.table.prompt.wants in (*CARD_WANTS, Wants.MARKED_CARDS) and len(cursor.cards) > 1 and not game.asking:
            game.whisper(f"On the {game.table.match.host.card(cursor.card)}.")

    def click(self, place: int) -> None:
        """The first click picks a card out and the second lays it. A card to be marked needs only one."""
        cursor = self.cursor
        again, cursor.focus = place == cursor.focus, place
        if self.marking:
            self._mark(move_on=False)
        else:
            self._choose() if again else self._say_card()

    def _name(self, card: Card) -> str:
        return f"{capital(self._game.table.match.host.card(card))}."

    def _say_card(self, more: str = "") -> None:
        cursor = self.cursor
        if cursor.card in self._playable:
            self._game.app.narrator.play(Cue(Sound.PLAYABLE), private=True)
        self._game.whisper(self._name(cursor.card) + (" Marked." if cursor.is_marked(cursor.focus) else "") + more)

    def _go_to_rank(self, rank: Rank) -> None:
        cursor = self.cursor
        held = sum(card.rank is rank for card in cursor.cards)
        arriving = cursor.card.rank is not rank
        if self._game.table.match.host.SUITS_MATTER or not held:
            found = cursor.find(lambda place: cursor.cards[place].rank is rank, from_start=arriving)
            self._say_card() if found else self._game.whisper(f"No {rank.plural}.")
            return
        # Where suits do not matter, alike cards are one group, and the key goes to its first unmarked card.
        if not cursor.find(lambda p: cursor.cards[p].rank is rank and not cursor.is_marked(p), from_start=True):
            cursor.find(lambda place: cursor.cards[place].rank is rank)
        self._say_card(f" You hold {number_words(held)}." if held > 1 else "")

    def _mark(self, *, move_on: bool = True) -> None:
        game, cursor = self._game, self.cursor
        if not self.marking:
            game.app.refuse("There is nothing to mark cards for just now.")
            return
        card, marked = cursor.card, cursor.toggle_mark()
        game.app.narrator.play(Cue(Sound.MARK), private=True)
        if game.table.prompt.wants is not Wants.CLAIM or not marked:
            game.whisper(f"{self._name(card)} {'Marked' if marked else 'Unmarked'}.")
            return
        alike = sum(each.rank is card.rank for each in cursor.marked)
        in_all = f" {len(cursor.marked)} in all." if len(cursor.marked) > alike else ""
        game.whisper(f"{capital(of_a_rank(alike, card.rank))} marked.{in_all}")
        if move_on:
            cursor.find(lambda place: cursor.cards[place].rank is card.rank and not cursor.is_marked(place))

    def _choose(self) -> None:
        game, cursor = self._game, self.cursor
        prompt, cards = game.table.prompt, cursor.marked or (cursor.card,)
        if not self.marking:
            game.submit(f"play {cursor.card.words}")
        elif prompt.wants is Wants.CLAIM:
            rank, alike = Counter(card.rank for card in cards).most_common(1)[0]
            note = "" if alike == len(cards) else " That is a lie."
            game.keypad.offer_claim(min(len(cards), LARGEST_CLAIM), rank, f"lay {_codes(cards)} as ", note)
        elif len(cards) == prompt.count:
            game.submit(f"discard {card_names(cards)}")
        else:
            so_far = counted(len(cursor.marked), "card")
            game.app.refuse(
                f"Mark {counted(prompt.count, 'card')} with {game.app.keymap.key('mark')} first: {so_far} marked."
            )


def _codes(cards: tuple[Card, ...]) -> str:
    """Codes keep even a whole hand within the longest line."""
    return " ".join(card.code for card in cards)
