"""People come and go: sitting out, coming back, joining and leaving, and who will play the next game."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from accessible_cards import commands as c
from accessible_cards.english import counted, listed
from accessible_cards.language.normalise import normalise
from accessible_cards.table.company import Company, Newcomer, besides
from accessible_cards.table.crew import Crew
from accessible_cards.table.dealing import Position
from accessible_cards.table.dialogue import Echo, Refusal, offer
from accessible_cards.table.events import CameOrWent, Event, HandDealt, Shuffled, Tell
from accessible_cards.table.rules import State, changed
from accessible_cards.table.seats import Level
from accessible_cards.table.setup import SetupError, checked_name


class Attendance:
    def __init__(self, crew_for: Callable[[State], Crew]) -> None:
        self._crew_for = crew_for

    def obey(self, position: Position[Any], command: c.Attendance, tell: Tell) -> Position[Any]:
        crew, state = self._crew_for(position.state), position.state
        if isinstance(command, c.IsBack) and command.seat in (*state.company.left, *state.company.last_game):
            command = c.Joins(crew.seats.names[command.seat])
        if isinstance(command, c.Joins):
            return replace(position, state=_expecting(crew, state, command, tell))
        assert isinstance(command, c.SitsOut | c.IsBack | c.Leaves)
        if command.seat not in crew.seats.people:
            raise Refusal(f"{crew.seats.names[command.seat]} is a computer player, and always stays.", public=True)
        if command.seat in state.company.left:
            raise Refusal(f"{crew.seats.does(command.seat, 'has')} left already.", public=True)
        if isinstance(command, c.Leaves):
            return _leaving(crew, position, command, tell)
        if state.winners:
            raise Refusal("The game is over. Say play again, or undo.", public=True)
        change = _sitting_out if isinstance(command, c.SitsOut) else _back
        return replace(position, state=change(crew, state, command.seat, tell))

    def settled(self, before: State, position: Position[Any], events: list[Event]) -> Position[Any]:
        """After any step: seat those who were waiting for a deal, and call back those who cannot be spared."""
        state, crew = position.state, self._crew_for(position.state)
        if state.winners:
            return position
        if needed := [seat for seat in state.company.passed_over if crew.rules.is_playing(state, seat)]:
            wanted = f"Too few are playing, so {listed(map(crew.seats.name, needed))} must come back."
            events.append(CameOrWent(wanted))
            state = _with(state, away=(), passed_over=())
            if not all(crew.rules.dealt_in(state, seat) == state for seat in needed):
                state = crew.rules.next_round(state, events.append)
        if not state.company.next_round or (state.round == before.round and _under_way(crew, state)):
            return replace(position, state=state)
        for newcomer in state.company.next_round:
            state = self._seated(state, newcomer, events.append)
        crew = self._crew_for(state)
        state = crew.rules.dealt_afresh(_with(state, next_round=()))
        if not (crew.dealing and position.hidden):
            return Position(state)
        events[:] = [each for each in events if not isinstance(each, HandDealt | Shuffled)]
        return crew.dealing.afresh(state, position.hidden, events.append)

    def _seated(self, state: State, newcomer: Newcomer, tell: Tell) -> State:
        crew = self._crew_for(state)
        scores = [state.scores[seat] for seat in crew.rules.everyone_in(state)]
        score = max(scores) if crew.host.lowest_wins else min(scores)
        order = crew.seats.clockwise
        if (seat := _seat_called(crew, newcomer.name)) is None:
            seat, back_pegs = len(order), state.back_pegs and (*state.back_pegs, score)
            state = replace(state, scores=(*state.scores, score), back_pegs=back_pegs)
            state, order = _with(state, joined=(*state.company.joined, newcomer.name)), (*order, seat)
        if newcomer.after not in (None, seat):
            others = besides(order, seat)
            place = others.index(newcomer.after) + 1
            order = (*others[:place], seat, *others[place:])
        state = _with(state, order=order, left=besides(state.company.left, seat))
        crew = self._crew_for(state)
        before = next(each for each in reversed(crew.seats.left_of(seat)[:-1]) if each not in state.company.left)
        level = f", on {crew.host.score(score)}" if score else ""
        tell(CameOrWent(f"{crew.seats.does(seat, 'joins')}, after {crew.seats.name(before)}{level}."))
        return replace(state, scores=changed(state.scores, seat, score))


def next_players(crew: Crew, company: Company) -> dict[str, Level | None]:
    """Clockwise."""
    seats, players = crew.seats, {}
    newcomers = (*company.next_round, *company.next_game)
    for seat in seats.clockwise:
        if seat not in (*company.left, *company.last_game):
            players[seats.names[seat]] = seats.levels[seat]
        players |= {each.name: None for each in newcomers if each.after == seat}
    return players | {each.name: None for each in newcomers if each.after is None}


def _with(state: State, **changes: Any) -> State:
    return replace(state, company=replace(state.company, **changes))


def _under_way(crew: Crew, state: State) -> bool:
    return crew.referee.under_way(state) or state.trusting


def _seat_called(crew: Crew, name: str) -> int | None:
    return next((seat for seat, each in enumerate(crew.seats.names) if normalise(each) == normalise(name)), None)


def _expect_table_of(crew: Crew, players: int) -> None:
    game = crew.setup.game
    if players not in game.players:
        allowed = f"{game.title} is for {game.players[0]} to {game.players[-1]} players"
        raise Refusal(f"{allowed}, and that would make {players}.", public=True)
    if objection := game.objection(crew.setup.house, players):
        raise Refusal(objection, public=True)


def _expecting(crew: Crew, state: State, joins: c.Joins, tell: Tell) -> State:
    company, rules, seat = state.company, crew.rules, _seat_called(crew, joins.name)
    if seat is not None and seat in company.last_game:
        tell(CameOrWent(f"{crew.seats.does(seat, 'stays')} for the next game."))
        return _with(state, last_game=besides(company.last_game, seat))
    if seat is not None and seat in company.away:
        raise Refusal(f"{joins.name} is sitting out. Say: {joins.name} is back.", public=True)
    expected = next_players(crew, company)
    try:
        name = checked_name(crew.setup.game, joins.name if seat is None else crew.seats.names[seat], list(expected))
    except SetupError as error:
        raise Refusal(str(error), public=True) from None
    _expect_table_of(crew, len(expected) + 1)
    newcomer = Newcomer(name, joins.after)
    if joins.later or state.winners:
        tell(CameOrWent(f"{name} joins the next game."))
        return _with(state, next_game=(*company.next_game, newcomer))
    in_between = rules.NEEDS_EVERYONE and joins.after not in (None, crew.seats.clockwise[-1])
    if rules.NO_NEWCOMERS and (rules.has_begun(state) or _under_way(crew, state) or in_between):
        question = offer(f"Shall {name} join the next game?", c.Said(replace(joins, later=True)))
        raise Refusal(rules.NO_NEWCOMERS, public=True, offer=question)
    _expect_table_of(crew, len(crew.seats) - len(company.left) + len(company.next_round) + 1)
    if _under_way(crew, state):
        tell(CameOrWent(f"{name} joins from the next round."))
    return _with(state, next_round=(*company.next_round, newcomer))


def _sitting_out(crew: Crew, state: State, seat: int, tell: Tell) -> State:
    seats, rules, company = crew.seats, crew.rules, state.company
    if seat in company.away:
        raise Echo(f"Yes, {seats.name(seat)} {seats.agree(seat, 'is')} sitting out.")
    if not rules.is_in(state, seat):
        raise Refusal(f"{seats.does(seat, 'is')} out already.", public=True)
    after = _with(state, away=(*company.away, seat))
    if seats.dealt:
        if set(seats.people) <= {*after.company.away, *company.left}:
            raise Refusal("The computer cannot play for everyone. The game will wait.", public=True)
        tell(CameOrWent(f"{seats.does(seat, 'sits')} out, and I will play that hand."))
        return after
    if rules.NEEDS_EVERYONE:
        raise Refusal(f"{crew.setup.game.title} needs every hand played. Say hang on, and I will wait.", public=True)
    if len(others := besides(rules.still_in(state, seat), seat)) < rules.FEWEST_PLAYING:
        raise Refusal(f"That would leave {counted(len(others), 'player')}. Say hang on, and I will wait.", public=True)
    tell(CameOrWent(f"{seats.does(seat, 'sits')} out."))
    after = _with(after, passed_over=(*besides(company.passed_over, seat), seat))
    return _going_on(crew, state, after, seat, tell)


def _going_on(crew: Crew, before: State, after: State, seat: int, tell: Tell) -> State:
    """With real cards. Before the first card, who leads may also change who holds how many."""
    leads = before.turn == seat and not _under_way(crew, before)
    going_on: State = crew.rules.dealt_afresh(after) if leads else crew.rules.without(after, seat, tell)
    return going_on


def _back(crew: Crew, state: State, seat: int, tell: Tell) -> State:
    seats, rules, company = crew.seats, crew.rules, state.company
    if seat not in company.away:
        raise Echo(f"{seats.does(seat, 'is')} not sitting out.")
    waiting = _with(state, away=besides(company.away, seat))
    at_once = _with(waiting, passed_over=besides(company.passed_over, seat))
    after = at_once if seats.dealt else rules.dealt_in(at_once, seat)
    if not seats.dealt and not _under_way(crew, state):
        after = rules.dealt_afresh(at_once)
    cards = after.counts[seat] if after and after.counts and not state.counts[seat] else 0
    how = ", from the next round" if after is None else f", and takes {counted(cards, 'card')}" if cards else ""
    tell(CameOrWent(f"{seats.does(seat, 'is')} back{how}."))
    return after or waiting


def _leaving(crew: Crew, position: Position[Any], leaves: c.Leaves, tell: Tell) -> Position[Any]:
    state, seat, seats, rules = position.state, leaves.seat, crew.seats, crew.rules
    company = state.company
    staying = next_players(crew, replace(company, last_game=(*company.last_game, seat)))
    if None not in staying.values():
        raise Refusal("That would leave nobody. Say quit, and the game is saved.", public=True)
    _expect_table_of(crew, len(staying))
    if leaves.later or state.winners:
        tell(CameOrWent(f"{seats.does(seat, 'leaves')} after this game."))
        return replace(position, state=_with(state, last_game=(*besides(company.last_game, seat), seat)))
    if rules.NEEDS_EVERYONE:
        question = offer(f"Does {seats.names[seat]} leave after this game?", c.Said(c.Leaves(seat, later=True)))
        raise Refusal(f"{crew.setup.game.title} needs every hand played.", public=True, offer=question)
    _expect_table_of(crew, len(seats) - len(company.left) - 1)
    if seats.dealt and set(seats.people) <= {seat, *company.away, *company.left}:
        raise Refusal("That would leave nobody but the computer playing.", public=True)
    tell(CameOrWent(f"{seats.does(seat, 'leaves')} the game."))
    away, passed_over, last_game = (
        besides(each, seat) for each in (company.away, company.passed_over, company.last_game)
    )
    after = _with(state, left=(*company.left, seat), away=away, passed_over=passed_over, last_game=last_game)
    after = replace(after, scores=changed(after.scores, seat, 0 if rules.lives else after.scores[seat]))
    after = rules.end_if_won(replace(after, counts=after.counts and changed(after.counts, seat, 0)), tell)
    if after.winners:
        return replace(position, state=after)
    if crew.dealing and position.hidden:
        return crew.dealing.without(after, position.hidden, seat, tell)
    return Position(_going_on(crew, state, after, seat, tell))
