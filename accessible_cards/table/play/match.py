"""One game in progress: it makes moves, and is the one place that decides what each seat may see and who hears of
each event. It knows nothing of words; `Table` adds the conversation.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Urgency
from accessible_cards.commands import Command, Correction, Move, Pass, Said
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Ask, Echo, Prompt, Refusal
from accessible_cards.table.kit.events import CameOrWent, Event, NobodyWon, Private, Public, Tell, Won, ignore
from accessible_cards.table.kit.game import Choice
from accessible_cards.table.kit.host import Host
from accessible_cards.table.kit.position import Position, Record, Step
from accessible_cards.table.kit.rules import Rules, State
from accessible_cards.table.kit.seats import Level, Seats
from accessible_cards.table.kit.view import ONLOOKER, View
from accessible_cards.table.play.amending import amended
from accessible_cards.table.play.attendance import Attendance, expect_unfinished, next_players
from accessible_cards.table.play.crew import Crew
from accessible_cards.table.play.script import Called, stored
from accessible_cards.table.play.series import Series
from accessible_cards.table.play.setup import Setup
from accessible_cards.table.play.timeline import Timeline


class Match:
    def __init__(self, setup: Setup) -> None:
        self._first = Crew(setup)
        self._crews: dict[object, Crew] = {((), (), (), (), ()): self._first}
        self._attendance = Attendance(self.crew_for)
        self.timeline = Timeline(self._first.rules.state_type, setup.seats, setup.game.upgrades)

    def crew_for(self, state: State) -> Crew:
        company, setup = state.company, self._first.setup
        if (key := (company.joined, company.order, company.sides, company.renamed, state.agreed)) not in self._crews:
            seats, series = company.seated(setup.seats), setup.series
            if series:
                now = dict(zip((*setup.seats.names, *company.joined), seats.names, strict=True))
                series = replace(series, won={now.get(name, name): games for name, games in series.won.items()})
            house = {**setup.house, **dict(state.agreed)}
            self._crews[key] = Crew(replace(setup, seats=seats, series=series, house=house))
        return self._crews[key]

    @property
    def crew(self) -> Crew:
        return self.crew_for(self.position.state) if self.timeline.steps else self._first

    @property
    def setup(self) -> Setup:
        return self.crew.setup

    @property
    def seats(self) -> Seats:
        return self.crew.seats

    @property
    def rules(self) -> Rules[Any]:
        return self.crew.rules

    @property
    def host(self) -> Host[Any]:
        return self.crew.host

    @property
    def dealing(self) -> Dealing[Any] | None:
        return self.crew.dealing

    @property
    def series(self) -> Series | None:
        """With this game counted, once it is over."""
        return self._series_at(self.position.state)

    @property
    def series_winners(self) -> list[str]:
        playing = (self.seats.names[seat] for seat in self._present(self.position.state))
        return self.series.winners(playing) if self.series and self.over else []

    @property
    def series_over(self) -> bool:
        alone = len(self.seats) == 1 and self.series and self.over and self.series.lost_alone
        return bool(self.series_winners or alone)

    def series_standing(self, state: State) -> str:
        series = self._series_at(state)
        return series.standing(self.crew_for(state).seats, self._present(state)) if series else ""

    def _present(self, state: State) -> list[int]:
        return [seat for seat in self.crew_for(state).seats.clockwise if seat not in state.company.left]

    def _series_at(self, state: State) -> Series | None:
        crew = self.crew_for(state)
        if not (crew.setup.series and state.over):
            return crew.setup.series
        return crew.setup.series.after({crew.seats.names[seat]: crew.rules.games_won(state) for seat in state.winners})

    def next_setup(self) -> Setup:
        """Those who are staying, cut and shuffled afresh."""
        setup, state, series = self.setup, self.position.state, self.series
        players = next_players(self.crew, state.company)
        seats = Seats(tuple(players), tuple(players.values()), setup.seats.dealt)
        dealer = None
        if series and self.series_over:
            series = Series(series.best_of)
        elif series and self.over and (seat := self.rules.next_first_dealer(state)) is not None:
            dealer = seats.names.index(self.seats.names[seat]) if self.seats.names[seat] in players else None
        # A game that is left unfinished can be resumed, and followed by another.
        seed = Random(f"{setup.seed} again{'' if self.over else self.timeline.step}").getrandbits(63)
        staying = (
            [name for each in side if (name := self.seats.names[each]) in players] for side in state.company.sides
        )
        sides = tuple(tuple(map(seats.names.index, side)) for side in staying if side[1:])
        return replace(setup, seats=seats, seed=seed, series=series, first_dealer=dealer, sides=sides)

    @property
    def position(self) -> Position[Any]:
        return self.timeline.position

    @property
    def over(self) -> bool:
        return bool(self.position.state.over)

    def begin(self) -> list[Announcement]:
        events: list[Event] = []
        dealer = self.setup.first_dealer
        if self.dealing:
            position = self.dealing.begin(events.append, dealer)
        else:
            position = Position(self.rules.start(len(self.seats) - 1 if dealer is None else dealer, events.append))
        if sides := self.setup.sides:
            events += (CameOrWent(f"{self.seats.all_do(side, 'is')} partners.") for side in sides)
            position = Position(replace(position.state, company=replace(position.state.company, sides=sides)))
        return self.commit(Step(position), events)

    def after(self, position: Position[Any], orders: Iterable[Said], tell: Tell) -> Position[Any]:
        """Where these commands would lead. Nothing changes until `commit`."""
        for command, speaker in orders:
            position, events = self._with_a_fresh_shuffle(
                position, command, position.turn if speaker is None else speaker
            )
            for event in events:
                tell(event)
            if position.state.stopped:
                break
        return position

    def _with_a_fresh_shuffle(
        self, start: Position[Any], command: Command, seat: int
    ) -> tuple[Position[Any], list[Event]]:
        """After an undo the same deal comes again, but its shuffle is never used for another."""
        while True:
            events: list[Event] = []
            after = self._obeyed(start, command, seat, events.append)
            after = self._attendance.settled(start.state, after, seat if isinstance(command, Move) else None, events)
            if not (start.hidden and after.hidden and self.timeline.reuses_a_shuffle(start.hidden, after.hidden)):
                return after, events
            start = replace(start, hidden=replace(start.hidden, shuffles=start.hidden.shuffles + 1))

    def _obeyed(self, position: Position[Any], command: Command, seat: int, tell: Tell) -> Position[Any]:
        crew = self.crew_for(position.state)
        assert isinstance(command, Move | Correction)
        if isinstance(command, c.Attendance):
            return self._attendance.obey(position, command, tell)
        if isinstance(command, c.Hindsight) and not crew.dealing:
            return position
        expect_unfinished(crew.seats, position.state)
        if isinstance(command, c.SetRule):
            return amended(self.crew_for, position, command, tell)
        if not (crew.dealing and position.hidden):
            return Position(crew.referee.obey(position.state, seat, command, tell))
        if isinstance(command, Move):
            return crew.dealing.play(position.state, position.hidden, seat, command, tell)
        raise Refusal("I deal this game, so it needs no correcting. You can say undo.", public=True)

    def commit(
        self, step: Step[Any], events: Sequence[Event], first: Sequence[Announcement] = ()
    ) -> list[Announcement]:
        crew = self.crew_for(step.position.state)
        said = [*first, *filter(None, (_announce(crew, event) for event in events))]
        state = step.position.state
        if any(isinstance(event, Won | NobodyWon) for event in events) and (standing := self.series_standing(state)):
            said.append(Announcement(standing, urgency=Urgency.VITAL))
        self.timeline.add(step, said)
        return said

    def make(self, move: Move, seat: int, *, by: int | None = None) -> list[Announcement]:
        events: list[Event] = []
        position = self.after(self.position, [Said(move, seat)], events.append)
        script = {} if self.dealing else stored([Called(move, seat, by_itself=True)])
        return self.commit(Step(position, move.words(self.seats.names), by, script=script), events)

    def script_of(self, start: Position[Any], orders: Sequence[Said], heard: Sequence[Said]) -> Record:
        """What to keep of a step, so that it can be played again. `heard` is each reading of its line."""
        if self.dealing:
            return {}
        calls, named = [], any(each.speaker is not None for each in heard[:1])
        moves = tuple(each.command for each in heard if isinstance(each.command, Move) and not orders[1:])
        for command, speaker in orders:
            due = self.due(command, start) if isinstance(command, Move) else start.turn
            seat = start.turn if speaker is None else speaker
            names_suit = type(command) is c.NameSuit and command.words() in self.prompt_at(start).choices
            asked = self.prompt_at(start).text if isinstance(command, c.Yes | c.No) or names_suit else ""
            worked_out = moves if isinstance(command, Move) and moves[:1] != (command,) else ()
            calls.append(Called(command, seat, named or seat != due, worked_out, asked))
            if orders[1:] and (start := self.after(start, [Said(command, speaker)], ignore)).state.stopped:
                break
        return stored(calls)

    def due(self, move: Move, position: Position[Any]) -> int:
        """Whose move it is, if nobody is named."""
        seat = self.crew_for(position.state).rules.speaker(position.state, move)
        return position.turn if seat is None else seat

    def prompt_at(self, position: Position[Any]) -> Prompt:
        return self.crew_for(position.state).host.prompt(self.view(position.turn, position))

    def overtakes_chance(self, command: Command, seat: int) -> bool:
        """Whether this is the next move, made while others may still call. An unsound one is refused first."""
        state, hidden = self.position.state, self.position.hidden
        if not (self.dealing and hidden and hidden.waiting and self.dealing.closes_chance(state, seat, command)):
            return False
        self.after(Position(state, replace(hidden, waiting=())), [Said(command, seat)], ignore)
        return True

    def let_chance_go(self, seat: int) -> list[Announcement]:
        """The people pass, and the computer players still have their say."""
        said = self.make(Pass(), self.position.turn, by=seat)
        while self.position.hidden and self.position.hidden.waiting:
            said += self.advance()
        return said

    def automatic(self, position: Position[Any] | None = None) -> Move | None:
        """A move that the table itself is about to make."""
        state, hidden = (position or self.position).state, (position or self.position).hidden
        if state.stopped:
            return None
        crew = self.crew_for(state)
        return crew.dealing.automatic(state, hidden) if crew.dealing and hidden else crew.rules.automatic(state)

    @property
    def waits_for_person(self) -> bool:
        return self.position.state.stopped or (self.position.turn in self.seats.people and not self.automatic())

    def advance(self, move: Move | None = None) -> list[Announcement]:
        """One step that needs no person."""
        seat = self.position.turn
        level = self.seats.levels[seat] or Level.HARD
        return self.make(self.automatic() or move or self.choosing(seat, level)().move, seat)

    def view(self, seat: int, position: Position[Any] | None = None) -> View[Any]:
        """The one way from hidden cards to anyone who plays or speaks."""
        position = (position or self.position).as_played_by(seat)
        state, hidden = position.state, position.hidden
        zones = hidden.shown_to(seat) if hidden else ()
        seen = View(seat=seat, state=state, house=self.crew_for(state).setup.house, turn=position.turn, zones=zones)
        if not ((dealing := self.crew_for(state).dealing) and hidden) or seat == ONLOOKER:
            return seen
        followed = set(hidden.followed)
        return replace(
            seen,
            waiting=seat in hidden.waiting,
            hand=hidden.hands[seat],
            moves=dealing.moves(state, hidden, seat),
            late_calls=() if state.stopped else dealing.late_calls(state, seat),
            remembered=hidden.memory[seat] if hidden.memory else (),
            pack=tuple(card if card in followed else None for card in hidden.pack) if followed else (),
            known_hands=tuple(tuple(sorted(followed.intersection(hand))) for hand in hidden.hands),
        )

    def choosing(self, seat: int, level: Level) -> Callable[[], Choice]:
        """The thought itself, which needs nothing more of the match and so can run on any thread."""
        assert self.setup.game.choose
        random = Random(f"{self.setup.seed} choice {len(self.timeline.steps)}")
        return partial(self.setup.game.choose, self.view(seat), level, random)

    def takes(self, *orders: Said | Command) -> bool:
        try:
            self.after(self.position, [each if isinstance(each, Said) else Said(each) for each in orders], ignore)
        except (Refusal, Ask, Echo):
            return False
        return True


def _announce(crew: Crew, event: Event) -> Announcement | None:
    if isinstance(event, Public):
        return crew.host.announce(event)
    if isinstance(event, Private) and event.seat in crew.seats.people:
        announcement = crew.host.announce(event)
        return announcement and replace(announcement, audience=event.seat)
    return None
