"""People come and go: sitting out, coming back, joining and leaving, and who will play the next game.

Nobody gains by it. What is already on the table is scored first, a return is never to a better score, and a win waits
for a winner who is sitting out.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from accessible_cards import commands as c
from accessible_cards.english import counted, listed
from accessible_cards.language.normalise import normalise
from accessible_cards.language.people import people_in
from accessible_cards.table.kit.company import Company, Newcomer, besides
from accessible_cards.table.kit.dialogue import Echo, Prompt, Refusal, offer
from accessible_cards.table.kit.events import CameOrWent, Event, HandDealt, NobodyWon, Shuffled, Tell, TurnedUp, Won
from accessible_cards.table.kit.offers import saying
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.rules import State, changed
from accessible_cards.table.kit.seats import Level, Seats
from accessible_cards.table.play.crew import Crew
from accessible_cards.table.play.setup import SetupError, checked_name


class Attendance:
    def __init__(self, crew_for: Callable[[State], Crew]) -> None:
        self._crew_for = crew_for

    def obey(self, position: Position[Any], command: c.Attendance, tell: Tell) -> Position[Any]:
        crew, state = self._crew_for(position.state), position.state
        company = state.company
        if isinstance(command, c.IsBack) and command.seat in (*company.left, *company.last_game, *company.going):
            command = c.Joins(crew.seats.names[command.seat]) if command.seat not in _sitting(company) else command
        if isinstance(command, c.Joins):
            return replace(position, state=_expecting(crew, state, command, tell))
        if isinstance(command, c.Withdraws):
            return replace(position, state=_withdrawn(crew, state, command.name, tell))
        if isinstance(command, c.Renames):
            return replace(position, state=_renamed(crew, state, command, tell))
        assert isinstance(command, c.SitsOut | c.IsBack | c.Leaves)
        if command.seat not in crew.seats.people:
            raise Refusal(f"{crew.seats.names[command.seat]} is a computer player, and always stays.", public=True)
        if command.seat in state.company.left:
            raise Refusal(f"{crew.seats.does(command.seat, 'has')} left already.", public=True)
        if isinstance(command, c.Leaves):
            return _leaving(crew, position, command, tell)
        if command.seat in company.away and isinstance(command, c.IsBack) and company.held_win:
            tell(CameOrWent(f"{crew.seats.does(command.seat, 'is')} back."))
            return replace(
                position, state=_released(crew, _with(state, away=besides(company.away, command.seat)), tell)
            )
        expect_unfinished(crew.seats, state)
        change = _sitting_out if isinstance(command, c.SitsOut) else _back
        return replace(position, state=change(crew, state, command.seat, tell))

    def settled(self, before: State, position: Position[Any], mover: int | None, events: list[Event]) -> Position[Any]:
        """After any step: see off those who were waiting to go, hold a win, call back, and seat newcomers."""
        crew = self._crew_for(position.state)
        position = _seen_off(crew, position, events.append)
        state = position.state
        if state.stopped:
            return _held(crew, position, events)
        if mover in state.company.away and mover in _called_back(crew, before):
            state = _returned(state, mover)
        if (needed := _called_back(crew, state)) and not _called_back(self._crew_for(before), before):
            wanted = f"Too few are playing, so {listed(map(crew.seats.name, needed))} must come back."
            events.append(CameOrWent(wanted))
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
        events[:] = [each for each in events if not isinstance(each, HandDealt | Shuffled | TurnedUp)]
        return crew.dealing.afresh(state, position.hidden, events.append)

    def _seated(self, state: State, newcomer: Newcomer, tell: Tell) -> State:
        crew = self._crew_for(state)
        scores = [state.scores[seat] for seat in crew.rules.everyone_in(state)]
        order, seat = crew.seats.clockwise, _seat_called(crew, newcomer.name)
        scores += [score for leaver, score in state.company.left_on if leaver == seat]
        score = max(scores) if crew.host.lowest_wins else min(scores)
        if seat is None:
            seat, back_pegs = len(order), state.back_pegs and (*state.back_pegs, score)
            state = replace(state, scores=(*state.scores, score), back_pegs=back_pegs)
            state, order = _with(state, joined=(*state.company.joined, newcomer.name)), (*order, seat)
        if newcomer.after not in (None, seat):
            others = besides(order, seat)
            place = others.index(newcomer.after) + 1
            order = (*others[:place], seat, *others[place:])
        left_on = tuple(each for each in state.company.left_on if each[0] != seat)
        state = _with(state, order=order, left=besides(state.company.left, seat), left_on=left_on)
        crew = self._crew_for(state)
        before = next(each for each in reversed(crew.seats.left_of(seat)[:-1]) if each not in state.company.left)
        level = f", on {crew.host.score(score)}" if score or crew.rules.lives else ""
        tell(CameOrWent(f"{crew.seats.does(seat, 'joins')}, after {crew.seats.name(before)}{level}."))
        return replace(state, scores=changed(state.scores, seat, score))


def next_players(crew: Crew, company: Company) -> dict[str, Level | None]:
    """Clockwise."""
    seats, players = crew.seats, {}
    newcomers = (*company.next_round, *company.next_game)
    for seat in seats.clockwise:
        if seat not in (*company.left, *company.last_game, *company.going):
            players[seats.names[seat]] = seats.levels[seat]
        players |= {each.name: None for each in newcomers if each.after == seat}
    return players | {each.name: None for each in newcomers if each.after is None}


def waiting_to_end(seats: Seats, state: State) -> Prompt:
    absent = [seat for seat in state.company.held_win if seat in state.company.away]
    lines = (c.IsBack(absent[0]).words(seats.names), c.Leaves(absent[0]).words(seats.names))
    why = f"The game cannot end while {listed(seats.names[seat] for seat in absent)} {'are' if absent[1:] else 'is'}"
    return Prompt(f"{why} sitting out. Say {lines[0]}, or {lines[1]}.", saying(*lines))


def expect_unfinished(seats: Seats, state: State) -> None:
    if state.stopped:
        reason = "The game is over. Say play again, or undo." if state.over else waiting_to_end(seats, state).text
        raise Refusal(reason, public=True)


def _held(crew: Crew, position: Position[Any], events: list[Event]) -> Position[Any]:
    state = position.state
    if not (absent := [seat for seat in state.winners or state.company.held_win if seat in state.company.away]):
        return position
    del events[next((n for n, each in enumerate(events) if isinstance(each, Won | NobodyWon)), len(events)) :]
    state = _with(replace(state, winners=(), turn=absent[0]), held_win=state.winners or state.company.held_win)
    return Position(state, position.hidden and replace(position.hidden, waiting=()))


def _released(crew: Crew, state: State, tell: Tell) -> State:
    """If every winner has left instead, the best of the rest win, where the scores can tell."""
    rules, winners = crew.rules, [seat for seat in state.company.held_win if seat not in state.company.left]
    return cast(State, rules.win(_with(state, held_win=()), winners or rules.leaders(state), tell))


def _sitting(company: Company) -> tuple[int, ...]:
    return tuple(seat for seat in company.away if seat not in company.going)


def _called_back(crew: Crew, state: State) -> list[int]:
    """They are still away until they move, or say that they are back."""
    return [seat for seat in state.company.passed_over if crew.rules.is_playing(state, seat)]


def _returned(state: State, seat: int) -> State:
    away = besides(state.company.away, seat)
    return _with(state, away=away, passed_over=state.company.passed_over if away else ())


def _seen_off(crew: Crew, position: Position[Any], tell: Tell) -> Position[Any]:
    """Those who asked to go while a round was being scored."""
    for seat in position.state.company.away:
        state, company = position.state, position.state.company
        if seat in company.going and state.stopped:
            going, away = besides(company.going, seat), besides(company.away, seat)
            last_game = (*besides(company.last_game, seat), seat)
            position = replace(position, state=_with(state, going=going, away=away, last_game=last_game))
        elif state.stopped or crew.rules.counts_first(state, seat):
            continue
        elif seat in company.going:
            position = _gone(crew, position, seat, tell)
        elif seat not in company.passed_over and not crew.seats.dealt:
            position = Position(_passed_over(crew, state, seat, tell))
    return position


def _with(state: State, **changes: Any) -> State:
    return replace(state, company=replace(state.company, **changes))


def _under_way(crew: Crew, state: State) -> bool:
    return crew.referee.under_way(state) or state.trusting


def _seat_called(crew: Crew, name: str) -> int | None:
    return next((seat for seat, each in enumerate(crew.seats.names) if normalise(each) == normalise(name)), None)


def _expect_table_of(crew: Crew, players: int) -> None:
    game = crew.setup.game
    if players not in game.players:
        raise Refusal(f"{game.title} is for {game.table_sizes}, and that would make {players}.", public=True)
    if objection := game.objection(crew.setup.house, players):
        raise Refusal(objection, public=True)


def _expecting(crew: Crew, state: State, joins: c.Joins, tell: Tell) -> State:
    company, rules, seat = state.company, crew.rules, _seat_called(crew, joins.name)
    if seat is not None and seat in company.going:
        tell(CameOrWent(f"{crew.seats.does(seat, 'stays')}."))
        return _with(state, going=besides(company.going, seat), away=besides(company.away, seat))
    if seat is not None and seat in company.last_game:
        out = "" if state.stopped or rules.is_in(state, seat) else f"{crew.seats.does(seat, 'is')} out of this game. "
        tell(CameOrWent(f"{out}{crew.seats.does(seat, 'stays')} for the next game."))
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
    if joins.later or state.stopped:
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


def _renamed(crew: Crew, state: State, renames: c.Renames, tell: Tell) -> State:
    if renames.seat is None and (crew.seats.people[1:] or not people_in(renames.name)):
        raise Echo(f"To change a name, say whose, such as: rename {crew.seats.names[0]} to Pat.")
    seat = crew.seats.people[0] if renames.seat is None else renames.seat
    company, was = state.company, crew.seats.names[seat]
    others = [name for name in (*crew.seats.names, *next_players(crew, company)) if name != was]
    try:
        name = checked_name(crew.setup.game, renames.name, others)
    except SetupError as error:
        raise Refusal(str(error), public=True) from None
    tell(CameOrWent(f"{crew.seats.does(seat, 'is')} now {name}."))
    return _with(state, renamed=tuple((dict(company.renamed) | {seat: name}).items()))


def _withdrawn(crew: Crew, state: State, name: str, tell: Tell) -> State:
    """Someone who was to join, and has no seat yet."""
    company = state.company
    found = [each for each in (*company.next_round, *company.next_game) if normalise(each.name) == normalise(name)]
    if not found:
        raise Refusal(f"Nobody called {name} is playing.", public=True)
    next_round, next_game = (
        tuple(each for each in newcomers if each not in found) for newcomers in (company.next_round, company.next_game)
    )
    state = _with(state, next_round=next_round, next_game=next_game)
    expect_next_game(crew, state.company)
    tell(CameOrWent(f"{found[0].name} will not join after all."))
    return state


def expect_next_game(crew: Crew, company: Company) -> None:
    if None not in (staying := next_players(crew, company)).values():
        raise Refusal("That would leave nobody. Say quit, and the game is saved.", public=True)
    _expect_table_of(crew, len(staying))


def _sitting_out(crew: Crew, state: State, seat: int, tell: Tell) -> State:
    seats, rules, company, fewest = crew.seats, crew.rules, state.company, crew.rules.fewest_playing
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
    if len(others := [each for each in rules.still_in(state, seat) if each not in after.company.away]) < fewest:
        raise Refusal(f"That would leave {counted(len(others), 'player')}. Say hang on, and I will wait.", public=True)
    if rules.counts_first(state, seat):
        tell(CameOrWent(f"{seats.does(seat, 'sits')} out once this play is settled."))
        return after
    tell(CameOrWent(f"{seats.does(seat, 'sits')} out."))
    return _passed_over(crew, after, seat, tell)


def _passed_over(crew: Crew, state: State, seat: int, tell: Tell) -> State:
    after = _with(state, passed_over=(*besides(state.company.passed_over, seat), seat))
    return _going_on(crew, state, after, seat, tell) if not crew.rules.is_playing(after, seat) else after


def _going_on(crew: Crew, before: State, after: State, seat: int, tell: Tell) -> State:
    """With real cards. Before the first card, who leads may also change who holds how many."""
    leads = before.turn == seat and not _under_way(crew, before)
    going_on: State = crew.rules.dealt_afresh(after) if leads else crew.rules.without(after, seat, tell)
    return going_on


def _back(crew: Crew, state: State, seat: int, tell: Tell) -> State:
    seats, rules, company = crew.seats, crew.rules, state.company
    if seat not in company.away:
        raise Echo(f"{seats.does(seat, 'is')} not sitting out.")
    if not seats.dealt and rules.is_playing(state, seat):
        tell(CameOrWent(f"{seats.does(seat, 'is')} back."))
        return _returned(state, seat) if seat in company.passed_over else _with(state, away=besides(company.away, seat))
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
    if seat in company.going:
        raise Echo(f"Yes, {seats.name(seat)} {seats.agree(seat, 'leaves')} once this play is settled.")
    alone = set(seats.people) <= {seat, *company.left}
    if seat in company.held_win and seat in company.away and not (leaves.later or alone):
        tell(CameOrWent(f"{seats.does(seat, 'leaves')} the game."))
        return replace(position, state=_released(crew, _left(crew, state, seat), tell))
    if seats.dealt and rules.NEEDS_EVERYONE and len(crew.setup.game.players) == 1 and not (leaves.later or alone):
        question = offer(f"Shall I play {seats.whose(seat)} hand?", c.Said(c.SitsOut(seat)))
        if not (state.stopped or seat in company.away):
            raise Refusal(f"{crew.setup.game.title} needs every hand played.", public=True, offer=question)
    expect_next_game(crew, replace(company, last_game=(*company.last_game, seat)))
    # Someone who is out has lost, and keeps their seat so that it counts.
    if leaves.later or state.stopped or not rules.is_in(state, seat):
        tell(CameOrWent(f"{seats.does(seat, 'leaves')}{' after this game' * (leaves.later or state.stopped)}."))
        return replace(position, state=_with(state, last_game=(*besides(company.last_game, seat), seat)))
    if rules.NEEDS_EVERYONE:
        question = offer(f"Does {seats.names[seat]} leave after this game?", c.Said(c.Leaves(seat, later=True)))
        raise Refusal(f"{crew.setup.game.title} needs every hand played.", public=True, offer=question)
    _expect_table_of(crew, len(seats) - len(company.left) - len(company.going) - 1)
    if seats.dealt and set(seats.people) <= {seat, *company.away, *company.left}:
        raise Refusal("That would leave nobody but the computer playing.", public=True)
    if not rules.counts_first(state, seat):
        return _gone(crew, position, seat, tell)
    tell(CameOrWent(f"{seats.does(seat, 'leaves')} once this play is settled."))
    return replace(
        position, state=_with(state, going=(*company.going, seat), away=(*besides(company.away, seat), seat))
    )


def _left(crew: Crew, state: State, seat: int) -> State:
    company = state.company
    lists = {name: besides(getattr(company, name), seat) for name in ("away", "passed_over", "last_game", "going")}
    state = _with(state, left=(*company.left, seat), left_on=(*company.left_on, (seat, state.scores[seat])), **lists)
    scores = changed(state.scores, seat, 0) if crew.rules.lives else state.scores
    return replace(state, scores=scores, counts=state.counts and changed(state.counts, seat, 0))


def _gone(crew: Crew, position: Position[Any], seat: int, tell: Tell) -> Position[Any]:
    state, company = position.state, position.state.company
    tell(CameOrWent(f"{crew.seats.does(seat, 'leaves')} the game."))
    if not crew.rules.is_in(state, seat):
        lists = {name: besides(getattr(company, name), seat) for name in ("away", "passed_over", "going")}
        return replace(position, state=_with(state, last_game=(*besides(company.last_game, seat), seat), **lists))
    if (after := crew.rules.end_if_won(_left(crew, state, seat), tell)).over:
        return replace(position, state=after)
    if crew.dealing and position.hidden:
        return crew.dealing.without(after, position.hidden, seat, tell)
    return Position(_going_on(crew, state, after, seat, tell))
