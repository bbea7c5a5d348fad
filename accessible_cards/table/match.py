"""One game in progress: it makes moves, and is the one place that decides what each seat may see and who hears of
each event. It knows nothing of words; `Table` adds the conversation.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Command, Correction, Move, Pass, Said
from accessible_cards.table.dealing import Position
from accessible_cards.table.dialogue import Ask, Echo, Refusal
from accessible_cards.table.events import Event, Private, Public, Tell, ignore
from accessible_cards.table.game import Choice
from accessible_cards.table.seats import Level
from accessible_cards.table.setup import Setup
from accessible_cards.table.timeline import Step, Timeline
from accessible_cards.table.view import ONLOOKER, View


class Match:
    def __init__(self, setup: Setup) -> None:
        game = setup.game
        self.setup = setup
        self.seats = setup.seats
        self.rules = game.rules(setup.seats, setup.house)
        self.host = game.host(self.rules)
        self.referee = game.referee(self.rules)
        self.dealing = game.dealing(self.rules, setup.seed) if game.dealing and setup.seats.dealt else None
        self.timeline = Timeline(self.rules.state_type, setup.seats, game.upgrades)

    @property
    def position(self) -> Position[Any]:
        return self.timeline.position

    @property
    def over(self) -> bool:
        return bool(self.position.state.winners)

    def begin(self) -> list[Announcement]:
        events: list[Event] = []
        if self.dealing:
            position = self.dealing.begin(events.append)
        else:
            position = Position(self.rules.start(len(self.seats) - 1, events.append))
        return self.commit(Step(position), events)

    def after(self, position: Position[Any], orders: Iterable[Said], tell: Tell) -> Position[Any]:
        """Where these commands would lead. Nothing changes until `commit`."""
        for command, speaker in orders:
            if position.state.winners:
                raise Refusal("The game is over. Say play again, or undo.", public=True)
            seat = position.turn if speaker is None else speaker
            assert isinstance(command, Move | Correction)
            if not (self.dealing and position.hidden):
                position = Position(self.referee.obey(position.state, seat, command, tell))
            elif isinstance(command, Move):
                position = self.dealing.play(position.state, position.hidden, seat, command, tell)
            else:
                raise Refusal("I deal this game, so it needs no correcting. You can say undo.", public=True)
        return position

    def commit(self, step: Step[Any], events: Sequence[Event]) -> list[Announcement]:
        said = [announcement for event in events if (announcement := self._announce(event))]
        self.timeline.add(step, said)
        return said

    def make(self, move: Move, seat: int, *, by: int | None = None) -> list[Announcement]:
        events: list[Event] = []
        position = self.after(self.position, [Said(move, seat)], events.append)
        return self.commit(Step(position, move.words(self.seats.names), by), events)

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

    def _announce(self, event: Event) -> Announcement | None:
        if isinstance(event, Public):
            return self.host.announce(event)
        if isinstance(event, Private) and event.seat in self.seats.people:
            announcement = self.host.announce(event)
            return announcement and replace(announcement, audience=event.seat)
        return None

    def automatic(self, position: Position[Any] | None = None) -> Move | None:
        """A move that the table itself is about to make."""
        state, hidden = (position or self.position).state, (position or self.position).hidden
        if state.winners:
            return None
        return self.dealing.automatic(state, hidden) if self.dealing and hidden else self.rules.automatic(state)

    @property
    def waits_for_person(self) -> bool:
        return self.over or (self.position.turn in self.seats.people and not self.automatic())

    def advance(self, move: Move | None = None) -> list[Announcement]:
        """One step that needs no person."""
        seat = self.position.turn
        level = self.seats.levels[seat] or Level.HARD
        return self.make(self.automatic() or move or self.choosing(seat, level)().move, seat)

    def view(self, seat: int, position: Position[Any] | None = None) -> View[Any]:
        """The one way from hidden cards to anyone who plays or speaks."""
        position = (position or self.position).as_played_by(seat)
        state, hidden = position.state, position.hidden
        seen = View(seat=seat, state=state, house=self.setup.house, turn=position.turn)
        if not (self.dealing and hidden) or seat == ONLOOKER:
            return seen
        followed = set(hidden.followed)
        return replace(
            seen,
            waiting=seat in hidden.waiting,
            hand=hidden.hands[seat],
            moves=self.dealing.moves(state, hidden, seat),
            late_calls=() if state.winners else self.dealing.late_calls(state, seat),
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
