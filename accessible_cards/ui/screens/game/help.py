"""What the keys can do right now."""

from accessible_cards.table.dialogue import Wants
from accessible_cards.table.table import Table
from accessible_cards.ui.keys import Keymap
from accessible_cards.ui.screens.game.keypad import CARD_WANTS

_RANK_KEYS = "A, 2 to 9, 0 for ten, J, Q or K"
_SUIT_KEYS = "C, D, H or S"


def keys_for_now(table: Table, keymap: Keymap) -> str:
    key, prompt = keymap.key, table.prompt
    move = f"{key('next')} and {key('previous')} move through your hand, and a rank's own key goes to it."
    by_hand = {
        Wants.MARKED_CARDS: f"{move} {key('mark')} marks a card, and {key('choose')} discards those marked.",
        Wants.CLAIM: f"Press a rank, then {key('mark')} for each card of it. {key('choose')} offers the honest claim.",
        **dict.fromkeys(
            CARD_WANTS,
            f"{move} {key('next playable')} finds a card that goes, and {key('choose')} lays it.",
        ),
    }
    by_rank = {
        Wants.CARD: f"Press the card's rank: {_RANK_KEYS}.",
        Wants.SUITED_CARD: f"Press the card's rank, {_RANK_KEYS}, and then its suit, {_SUIT_KEYS}.",
        Wants.CARD_AND_MAYBE_SUIT: f"Press the rank, {_RANK_KEYS}. Then {_SUIT_KEYS}, or {key('choose')} for no suit.",
        Wants.CLAIM: f"For a claim press its number and then its rank: {_RANK_KEYS}.",
    }
    either = {
        Wants.SUIT: f"Press {_SUIT_KEYS}.",
        Wants.NUMBER: f"Type the number, and press {key('choose')}.",
        Wants.YES_OR_NO: "Press Y for yes, or N for no.",
        Wants.NAME: f"Type the points and press {key('choose')}, or press {key('player')} to choose a player.",
        Wants.CHOICE: "K is for a king." if "king" in prompt.choices else "",
    }
    ways = by_hand if table.seats.dealt and not table.question else by_rank
    own = [f"{key(each.line)} says {each.line}." for each in table.setup.game.keys if each.line in prompt.choices]
    space = f"{key('go')} says {prompt.space}." if prompt.space else ""
    return " ".join(filter(None, ((ways | either).get(prompt.wants), space, *own)))


def keys_for_always(table: Table, keymap: Keymap) -> str:
    key = keymap.key
    own = (
        f"{key('hand')} reads your hand, {key('hint')} gives a hint"
        if table.seats.dealt
        else f"{key('player')} puts a player right"
    )
    return (
        f"{own}, {key('total')} gives the total or top card, {key('scores')} the scores, {key('repeat')} repeats, "
        f"and {key('undo')} undoes. {key('menu')} lists everything."
    )
