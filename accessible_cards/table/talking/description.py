"""Each seat's view, with its prompt and the one description of the table, made from what that seat may know."""

from dataclasses import replace
from operator import is_
from typing import Any

from accessible_cards.english import counted, listed
from accessible_cards.table.kit.dialogue import Awaited, Prompt
from accessible_cards.table.kit.host import Host
from accessible_cards.table.kit.offers import YES_OR_NO, saying
from accessible_cards.table.kit.view import Description, InReach, Peg, Player, TableView, View
from accessible_cards.table.kit.zones import Shown
from accessible_cards.table.play.attendance import waiting_to_end
from accessible_cards.table.play.match import Match
from accessible_cards.table.talking.conversation import Asked, Conversation

_MOST_TRACKS = 4
GAME_OVER = Prompt("Play again?", YES_OR_NO, "Say yes for another game, or undo.")
HOLDING = Prompt(
    "Waiting. Say carry on when you are ready.", saying("carry on"), "", "carry on", waits_for=Awaited.A_KEY
)


class Views:
    def __init__(self, match: Match, memory: Conversation) -> None:
        self._match, self._memory = match, memory
        self._kept: dict[int, tuple[tuple[object, ...], TableView[Any]]] = {}

    def of(self, seat: int) -> TableView[Any]:
        match, asked, host = self._match, self._memory.question_for(seat), self._match.host
        causes = match.position, asked, self._memory.holding, host.order_for(seat)
        if (kept := self._kept.get(seat)) and all(map(is_, kept[0], causes)):
            return replace(kept[1], step=match.timeline.step) if kept[1].step != match.timeline.step else kept[1]
        seen = match.view(seat)
        prompt = self._prompt(seen, asked)
        seen = replace(seen, hand=host.arranged(seen))
        my_turn = seen.turn == seat and not seen.state.stopped and (match.waits_for_person or seen.waiting)
        view: TableView[Any] = TableView(
            **vars(seen),
            step=match.timeline.step,
            prompt=prompt,
            asking=bool(asked and not asked.offered),
            offering=bool(asked and asked.offered),
            waits_for_person=match.waits_for_person,
            paused=self._memory.holding or (bool(match.automatic()) and prompt.waits_for is Awaited.A_KEY),
            table=_describe(host, seen, prompt, my_turn=my_turn),
            suits_matter=host.SUITS_MATTER,
        )
        self._kept[seat] = causes, view
        return view

    def _prompt(self, seen: View[Any], asked: Asked | None) -> Prompt:
        match = self._match
        if self._memory.holding:
            return HOLDING
        if asked and not asked.offered:
            question = asked.question.prompt(match.seats.names)
            if len(match.seats) > 1 or seen.state.stopped:
                return question
            # Nobody is kept waiting for the answer, so the cards stay in reach and play may simply go on.
            own = match.host.prompt(seen)
            return replace(question, offers=(*question.offers, *own.with_cards), space=own.space, focus=own.focus)
        if seen.state.stopped:
            return GAME_OVER if match.over else waiting_to_end(match.seats, seen.state)
        if seen.turn == seen.seat:
            return match.host.prompt(seen)
        return replace(match.host.prompt(match.view(seen.turn)), private="", reminder=True, for_a_learner=False)


def _describe(host: Host[Any], view: View[Any], prompt: Prompt, *, my_turn: bool) -> Description:
    state, seats = view.state, host.seats
    back = state.back_pegs or (0,) * len(seats)
    pegs = tuple(
        Peg(listed(seats.names[seat] for seat in side), max(state.scores[side[0]], 0), max(back[side[0]], 0))
        for side in (seats.sides if host.PEGS and host.target and len(seats.sides) <= _MOST_TRACKS else ())
    )
    zones = (*host.face_up(state), *view.zones)
    return Description(
        headline=seats.win(state.winners) if state.over else host.headline(state),
        zones=zones,
        players={seat: _player(host, view, seat) for seat in seats.clockwise},
        pegs=pegs,
        target=host.target,
        tallies=host.tallies(state),
        cards=_in_reach(host, view, zones, prompt, my_turn=my_turn),
    )


def _player(host: Host[Any], view: View[Any], seat: int) -> Player:
    state, rules = view.state, host.rules
    held = f"{counted(state.counts[seat], 'card')}, " if host.COUNTS_MATTER and rules.is_playing(state, seat) else ""
    standing, to_play = held + host.present_standing(state, seat), seat == view.turn and not state.over
    return Player(host.seats.names[seat], standing, to_play, seat == state.dealer, not rules.is_in(state, seat))


def _in_reach(
    host: Host[Any], view: View[Any], zones: tuple[Shown, ...], prompt: Prompt, *, my_turn: bool
) -> tuple[InReach, ...]:
    named = {name for offer in prompt.with_cards for slot in offer.slots for name in slot.zones}
    cards = [
        InReach(card, None, zone.label or zone.name) for zone in zones if zone.name in named for card in zone.in_reach
    ]
    playable = {getattr(move, "card", None) for move in (prompt.offers if prompt.focus else view.moves)}
    choosing = my_turn and prompt.with_cards and not prompt.marks_cards
    goes = (each._replace(goes=each.card in playable if choosing else None) for each in (*host.in_hand(view), *cards))
    return tuple(goes)
