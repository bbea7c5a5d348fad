"""The one description of the table, made from what a seat may know."""

from typing import Any

from accessible_cards.english import counted, listed
from accessible_cards.table.dialogue import Prompt
from accessible_cards.table.host import Host
from accessible_cards.table.view import Description, InReach, Peg, Player, View

_MOST_TRACKS = 4


def describe(host: Host[Any], view: View[Any], prompt: Prompt, *, my_turn: bool) -> Description:
    state, seats = view.state, host.seats
    back = state.back_pegs or (0,) * len(seats)
    pegs = tuple(
        Peg(listed(seats.names[seat] for seat in side), max(state.scores[side[0]], 0), max(back[side[0]], 0))
        for side in (seats.sides if host.PEGS and host.target and len(seats.sides) <= _MOST_TRACKS else ())
    )
    return Description(
        headline=seats.win(state.winners) if state.over else host.headline(state),
        zones=(*host.face_up(state), *view.zones),
        players={seat: _player(host, view, seat) for seat in seats.clockwise},
        pegs=pegs,
        target=host.target,
        cards=_in_reach(view, prompt, my_turn=my_turn),
    )


def _player(host: Host[Any], view: View[Any], seat: int) -> Player:
    state, rules = view.state, host.rules
    held = f"{counted(state.counts[seat], 'card')}, " if host.COUNTS_MATTER and rules.is_playing(state, seat) else ""
    standing, to_play = held + host.present_standing(state, seat), seat == view.turn and not state.over
    return Player(host.seats.names[seat], standing, to_play, seat == state.dealer, not rules.is_in(state, seat))


def _in_reach(view: View[Any], prompt: Prompt, *, my_turn: bool) -> tuple[InReach, ...]:
    named = {name for offer in prompt.with_cards for slot in offer.slots for name in slot.zones}
    cards = [(card, zone.name) for zone in view.zones if zone.name in named for card in zone.face_up]
    playable = {getattr(move, "card", None) for move in view.moves}
    choosing = my_turn and prompt.with_cards and not prompt.marks_cards
    held = ((card, "") for card in view.hand)
    return tuple(InReach(card, card in playable if choosing else None, place) for card, place in (*held, *cards))
