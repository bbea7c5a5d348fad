"""The conversation at one table: a line comes in, and a reply goes out.

A refused line changes nothing, neither the game nor a question that was open.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.commands import Request, Said, Topic
from accessible_cards.english import capital
from accessible_cards.language.grammar import LONGEST_LINE, Grammar, Reading
from accessible_cards.language.phrases import SHARED
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.table.answers import answer
from accessible_cards.table.dealing import Position
from accessible_cards.table.dialogue import Ask, Echo, Prompt, Question, Refusal, Wants, offer
from accessible_cards.table.events import Event, ignore
from accessible_cards.table.expectation import likely_phrases
from accessible_cards.table.host import Heard
from accessible_cards.table.match import Match
from accessible_cards.table.setup import Setup, introduction, printable
from accessible_cards.table.timeline import Step

_GAME_OVER = Prompt(Wants.YES_OR_NO, "Play again?", "Say yes for another game, or undo.", ("yes", "no"))
_CONFIRMED = {Request.QUIT: "Quit?", Request.PLAY_AGAIN: "Leave this game and start another?"}


@dataclass(frozen=True)
class Reply:
    said: Sequence[Announcement] = ()
    ok: bool = True
    moved: bool = False
    """The game changed, so there may be computer moves to make and a player to prompt."""
    request: Request | None = None
    heard: str = ""
    asked_by: int | None = None
    """The person who asked about their own hand, and so is ready to hear it."""
    idle: bool = False
    """An echo, or a yes or no with no question: overheard by a microphone, it deserves no answer."""


class Table:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.seats = setup.seats
        self.match = Match(setup)
        self.grammar = Grammar((*setup.game.phrases, *SHARED), setup.seats.names)
        self.question: Question | None = None
        self.coaching = False
        self._replaceable = False
        self._question_is_offer = False
        self._last_person = setup.seats.people[0] if setup.seats.people else 0
        self._last_said: list[Announcement] = []

    def begin(self) -> list[Announcement]:
        return self._remember([Announcement(introduction(self.setup)), *self.match.begin()])

    def reopen(self) -> list[Announcement]:
        """Say where a resumed game stands."""
        host, state = self.match.host, self.match.position.state
        texts = [f"Carrying on with {introduction(self.setup)}", host.scores(state), host.summary(state)]
        return self._remember([*(Announcement(text) for text in dict.fromkeys(texts)), *self._hands()])

    @property
    def prompt(self) -> Prompt:
        if self.question and not self._question_is_offer:
            choices = tuple(each.words(self.seats.names) for each in self.question.answers)
            text = self.question.text if self.question.audience is None else "One question."
            private = "" if self.question.audience is None else self.question.text
            return Prompt(self.question.wants, text, "", choices, private=private)
        return _GAME_OVER if self.match.over else self.match.host.prompt(self.match.position)

    @property
    def paused(self) -> bool:
        """The table would move on by itself, but this is a good place to wait for a key."""
        return bool(self.match.automatic) and self.prompt.wants is Wants.NEXT

    @property
    def person(self) -> int:
        """Who an unnamed question comes from: the person in turn, or else the last to act."""
        turn = self.match.position.turn
        return turn if turn in self.seats.people and not self.match.automatic else self._last_person

    def advance(self) -> list[Announcement]:
        return self._remember(self.match.advance())

    def prompting(self) -> list[Announcement]:
        prompt, turn = self.prompt, self.match.position.turn
        cue = None
        if self.seats.dealt and not self.match.over and not self.match.automatic:
            cue = Cue(Sound.CALL if prompt.wants is Wants.CALL else Sound.YOUR_TURN, self.seats.pan(turn))
        said = [Announcement(prompt.text, cue=cue, urgency=Urgency.PASSING, lesson=prompt.help)]
        if prompt.private:
            brief = "" if prompt.private.startswith("You ") else None
            said.append(Announcement(prompt.private, brief, audience=turn, urgency=Urgency.PASSING))
        return self._remember(said)

    def carry_on(self) -> list[Announcement]:
        """Every step up to the next point where a person may act, and then the prompt."""
        said = []
        while not self.match.waits_for_person:
            said += self.advance()
        return said + self.prompting()

    def vocabulary(self) -> Vocabulary:
        likely = likely_phrases(self.match, self.prompt, self.question is not None and not self._question_is_offer)
        if self.question:
            likely += ("yes", "no")
        return Vocabulary(self.grammar.standard_line, self.grammar.common_phrases(), likely, self.seats.names)

    def hear(self, line: str, *, spoken: bool = False, deaf: bool = False) -> Reply:
        """`deaf`: the microphone has been shut since the last move, so a call may have been missed."""
        if not line.strip():
            return Reply(self.prompting()[:1])
        readings = self.grammar.readings(line, spoken=spoken, turn=self.match.position.turn)
        if not readings:
            return self._refused(Refusal(self._not_understood(line), public=True), None)
        reading = readings[0]
        try:
            reply = self._obey(readings, spoken, deaf)
        except Refusal as refusal:
            reply = self._refused(refusal, self.person if reading.speaker is None else reading.speaker)
            self._replaceable = self._replaceable and reading.instead
        except Ask as ask:
            self.question, self._question_is_offer, self._replaceable = ask.question, False, False
            reply = Reply([Announcement(ask.question.text, audience=ask.question.audience)])
        except Echo as echo:
            reply = Reply([Announcement(str(echo))], idle=True)
        if reading.command != c.Query(Topic.REPEAT) and not reply.idle and reply.said:
            self._last_said = list(reply.said)
        return replace(reply, heard=reading.line(self.seats.names, reported=True))

    def _obey(self, readings: Sequence[Reading], spoken: bool, deaf: bool) -> Reply:
        command, speaker = readings[0].command, readings[0].speaker
        if speaker is not None and speaker not in self.seats.people:
            raise Refusal(f"{self.seats.names[speaker]} is the computer, and speaks for itself.", public=True)
        if self.question and (reply := self._answer(self.question, readings)):
            return reply
        match command:
            case c.Query(topic):
                return self._query(topic, self.person if speaker is None else speaker)
            case c.Control(request):
                if spoken and request in _CONFIRMED and not (self.match.over and request is Request.PLAY_AGAIN):
                    raise Ask(offer(_CONFIRMED[request], Said(command)))
                return Reply(request=request)
            case c.Undo():
                return self._undo(speaker if self.seats.dealt else None)
            case c.Redo():
                return self._redo()
            case c.Next():
                return Reply(self.match.advance(), moved=True) if self.paused else Reply(self.prompting()[:1])
            case c.Yes() | c.No() if self.match.over:
                return Reply(request=Request.PLAY_AGAIN if command == c.Yes() else Request.MENU)
            case c.Yes() | c.No() if self.prompt.wants is not Wants.YES_OR_NO:
                text = f"There is no yes or no question just now. {self.prompt.text}"
                return Reply([Announcement(text, cue=Cue(Sound.REFUSAL))], ok=False, idle=True)
        return self._act(readings, deaf)

    def _query(self, topic: Topic, seat: int) -> Reply:
        if topic is Topic.REPEAT:
            return Reply([Announcement(each.text, audience=each.audience) for each in self._last_said])
        said = answer(self.match, topic, seat, self.prompt)
        return Reply(said, asked_by=seat if topic in (Topic.HAND, Topic.OPTIONS, Topic.HINT) else None)

    def _answer(self, question: Question, readings: Sequence[Reading]) -> Reply | None:
        orders = next((question.answers[r.command] for r in readings if r.command in question.answers), None)
        dropped = readings[0].command in ((c.No(),) if self._question_is_offer else (c.No(), c.Undo()))
        if orders is None and not dropped:
            return None
        if orders and not isinstance(orders[0].command, c.Control):
            return self._carry_out(orders, self.match.position, 0)
        self.question = None
        if orders and isinstance(control := orders[0].command, c.Control):
            return Reply(request=control.request)
        return Reply([Announcement("All right."), *self.prompting()[:1]])

    def _act(self, readings: Sequence[Reading], deaf: bool) -> Reply:
        match = self.match
        replacing = readings[0].instead and self._replaceable and not self.question
        back = match.timeline.since_decision(None) if replacing else 0
        position = match.timeline.steps[-1 - back].position
        command, seat = readings[0].command, readings[0].speaker
        if isinstance(command, c.Move) and not position.state.winners:
            moves = [r.command for r in readings if r.speaker == seat and isinstance(r.command, c.Move)]
            named = seat is not None
            if seat is None:
                seat = self._speaker(position, command)
            command = match.host.settle(position, Heard(seat, moves, named, deaf))
        return self._carry_out([Said(command, seat)], position, back)

    def _speaker(self, position: Position[Any], move: c.Move) -> int:
        if self.seats.you is not None:
            return self.seats.you
        seat = self.match.rules.speaker(position.state, move)
        seat = position.turn if seat is None else seat
        return seat if seat in self.seats.people else self._last_person

    def _carry_out(self, orders: Sequence[Said], position: Position[Any], back: int) -> Reply:
        match = self.match
        command, seat = orders[-1]
        seat = self.person if seat is None else seat
        said: list[Announcement] = []
        if not back and isinstance(command, c.Move) and self._overtakes_chance(command, seat):
            laid = len(position.hidden.pile if position.hidden else ())
            said += match.make(c.Pass(), seat, by=seat)
            while (hidden := match.position.hidden) and hidden.waiting:
                said += match.advance()
            position = match.position
            if match.over or len(hidden.pile if hidden else ()) != laid:
                return self._moved(said, seat)
        events: list[Event] = []
        after = match.after(position, orders, events.append)
        if back:
            match.timeline.undo(back, taken_back := [Announcement("Sorry.", "")])
            said += taken_back
        advice = self._advice(command, seat)
        said += match.commit(Step(after, command.words(self.seats.names), seat), events)
        reply = self._moved(said + advice, seat)
        self._replaceable = isinstance(command, c.Move)
        return reply

    def _overtakes_chance(self, move: c.Move, seat: int) -> bool:
        """A next move made during a chance to call lets that chance go, but only if the move is sound."""
        match, hidden = self.match, self.match.position.hidden
        if not (match.dealing and hidden and hidden.waiting):
            return False
        if not match.dealing.closes_chance(match.position.state, seat, move):
            return False
        match.after(Position(match.position.state, replace(hidden, waiting=())), [Said(move, seat)], ignore)
        return True

    def _advice(self, command: c.Command, seat: int) -> list[Announcement]:
        coach = self.setup.game.coach
        if not (self.coaching and coach and self.seats.dealt and isinstance(command, c.Move)):
            return []
        advice = coach(self.match.view(seat), command)
        return [Announcement(advice, audience=seat)] if advice else []

    def _moved(self, said: Sequence[Announcement], seat: int | None = None) -> Reply:
        self.question, self._replaceable = None, False
        if seat is not None:
            self._last_person = seat
        return Reply(said, moved=True)

    def _undo(self, seat: int | None) -> Reply:
        timeline = self.match.timeline
        if not (count := timeline.since_decision(seat)):
            raise Refusal("There is nothing to undo.", public=True)
        step = timeline.steps[-count]
        said = self._retraced(step, "takes back", "Undone", timeline.steps[-count - 1].position)
        timeline.undo(count, said)
        return self._moved([*said, *self._hands(step.by)], step.by)

    def _redo(self) -> Reply:
        timeline = self.match.timeline
        if not (steps := timeline.redoable):
            raise Refusal("There is nothing to redo.", public=True)
        said = self._retraced(steps[0], "puts back", "Redone", steps[-1].position)
        timeline.redo(said)
        return self._moved([*said, *self._hands(steps[0].by)], steps[0].by)

    def _retraced(self, step: Step[Any], verb: str, label: str, now: Position[Any]) -> list[Announcement]:
        """With dealt cards the move itself may be a secret, so it is not named."""
        host, state = self.match.host, now.state
        what = f"{self.seats.does(step.by or 0, verb)} a move." if self.seats.dealt else f"{label}: {step.line}."
        texts = [what, host.summary(state)]
        if state.scores != self.match.position.state.scores:
            texts.append(host.scores(state))
        return [Announcement(capital(text)) for text in dict.fromkeys(texts)]

    def _hands(self, seat: int | None = None) -> list[Announcement]:
        hidden = self.match.position.hidden
        seats = self.seats.people if seat is None else (seat,)
        return [Announcement(self.match.host.hand(hidden.hands[s]), audience=s) for s in seats] if hidden else []

    def _refused(self, refusal: Refusal, seat: int | None) -> Reply:
        reason, audience = refusal.reason, None
        if self.seats.dealt and not refusal.public and seat is not None:
            audience = seat
            if self.match.waits_for_person and seat == self.match.position.turn:
                reason = f"{reason} {self.match.host.options(self.match.moves(seat))}".strip()
        elif refusal.offer and not self.seats.dealt and (not self.question or self._question_is_offer):
            self.question, self._question_is_offer = refusal.offer, True
            reason = f"{reason} {refusal.offer.text}"
        return Reply([Announcement(reason, cue=Cue(Sound.REFUSAL), audience=audience)], ok=False)

    def _not_understood(self, line: str) -> str:
        if len(line) > LONGEST_LINE:
            return f"That line is too long. The limit is {LONGEST_LINE} characters."
        # A mistyped move can give a dealt hand away, so it is not read out.
        what = "that" if self.seats.dealt else f'"{printable(line)}"'
        return f"I did not understand {what}. {self.prompt.help or self.prompt.text}"

    def _remember(self, said: list[Announcement]) -> list[Announcement]:
        self._last_said += [each for each in said if each not in self._last_said[-2:]]
        return said
