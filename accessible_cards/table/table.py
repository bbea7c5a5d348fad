"""The conversation at one table: a line comes in, and a reply goes out.

A refused line changes nothing, neither the game nor a question that was open.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.commands import Request, Said, Topic
from accessible_cards.language.grammar import Grammar, Reading
from accessible_cards.language.phrases import SHARED
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.table import retracing
from accessible_cards.table.answers import advice, answer, not_understood
from accessible_cards.table.dialogue import Ask, Echo, Prompt, Question, Refusal, Wants, offer
from accessible_cards.table.events import Event
from accessible_cards.table.expectation import likely_phrases
from accessible_cards.table.match import Match
from accessible_cards.table.meaning import likeliest_first, settled
from accessible_cards.table.reply import Reply
from accessible_cards.table.setup import Setup, introduction
from accessible_cards.table.timeline import Step
from accessible_cards.table.totals import doubt_about

_GAME_OVER = Prompt(Wants.YES_OR_NO, "Play again?", "Say yes for another game, or undo.", ("yes", "no"))
_CONFIRMED = {Request.QUIT: "Quit?", Request.PLAY_AGAIN: "Leave this game and start another?"}


class _Asked(NamedTuple):
    question: Question
    offered: bool = False
    """It came with a refusal, so the game's own prompt still stands."""
    back: int = 0
    """How many steps its answer replaces, if it was raised by "no, ..."."""


class Table:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.seats = setup.seats
        self.match = Match(setup)
        self.grammar = Grammar((*setup.game.phrases, *SHARED), setup.seats.names)
        self.coaching = False
        self._asked: _Asked | None = None
        self._replaceable = False
        self._last_refusal = ""
        self._last_person = setup.seats.people[0] if setup.seats.people else 0
        self._last_said: list[Announcement] = []

    def begin(self) -> list[Announcement]:
        return self._remember([Announcement(introduction(self.setup)), *self.match.begin()])

    def reopen(self) -> list[Announcement]:
        """Say where a resumed game stands."""
        host, state = self.match.host, self.match.position.state
        texts = [f"Carrying on: {introduction(self.setup)}", host.scores(state), host.summary(state)]
        return self._remember([*(Announcement(text) for text in dict.fromkeys(texts)), *retracing.hands(self.match)])

    @property
    def question(self) -> Question | None:
        return self._asked.question if self._asked else None

    @property
    def offering(self) -> bool:
        """The open question is only an offer, so `prompt` is still the game's."""
        return bool(self._asked and self._asked.offered)

    @property
    def asks_yes_or_no(self) -> bool:
        return self.offering or self.prompt.wants is Wants.YES_OR_NO

    @property
    def prompt(self) -> Prompt:
        if self._asked and not self._asked.offered:
            return self._asked.question.prompt(self.seats.names)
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

    def advance(self, move: c.Move | None = None) -> list[Announcement]:
        """`move` is the computer player's, if a front end has already had `match.choice` work it out."""
        if self._asked and self._asked.back:
            self._asked = None
        return self._remember(self.match.advance(move))

    def prompting(self) -> list[Announcement]:
        prompt, turn = self.prompt, self.match.position.turn
        cue = None
        if self.seats.dealt and not self.match.over and not self.match.automatic:
            cue = Cue(Sound.CALL if prompt.wants is Wants.CALL else Sound.YOUR_TURN, self.seats.pan(turn))
        said = [Announcement(prompt.text, cue=cue, urgency=Urgency.PASSING, lesson=prompt.help)]
        if prompt.private and Announcement(prompt.private, audience=turn) not in self._last_said:
            brief = "" if prompt.reminder else None
            said.append(Announcement(prompt.private, brief, audience=turn, urgency=Urgency.PASSING))
        return self._remember(said)

    def carry_on(self) -> list[Announcement]:
        """Every step up to the next point where a person may act, and then the prompt."""
        said = []
        while not self.match.waits_for_person:
            said += self.advance()
        return said + self.prompting()

    def vocabulary(self) -> Vocabulary:
        likely = likely_phrases(self.match, self.prompt, self._asked is not None and not self._asked.offered)
        if self._asked:
            likely += ("yes", "no")
        return Vocabulary(self.grammar.standard_line, self.grammar.common_phrases(), likely, self.seats.names)

    def hear(self, line: str, *, spoken: bool = False, deaf: bool = False) -> Reply:
        """`deaf`: the microphone has been shut since the last move, so a call may have been missed."""
        if not line.strip():
            return Reply(self.prompting()[:1])
        readings = self.grammar.readings(line, spoken=spoken, turn=self.match.position.turn)
        if not readings:
            return self._refused(Refusal(not_understood(self.match, line, self.prompt), public=True), self.person, 0)
        readings = likeliest_first(self.match, readings, self.prompt.wants)
        reading = readings[0]
        back = self.match.timeline.since_decision(None) if reading.instead and self._replaceable else 0
        try:
            reply = self._obey(readings, back, spoken, deaf)
        except Refusal as refusal:
            reply = self._refused(refusal, self.person if reading.speaker is None else reading.speaker, back)
            self._replaceable = bool(back)
        except Ask as ask:
            self._asked, self._replaceable = _Asked(ask.question, back=back), bool(back)
            reply = Reply([Announcement(ask.question.text, audience=ask.question.audience)])
        except Echo as echo:
            reply = Reply([Announcement(str(echo))], idle=True)
        if reading.command != c.Query(Topic.REPEAT) and not reply.idle and (reply.said or reply.moved):
            self._last_said = list(reply.said)
        return replace(reply, heard=reading.line(self.seats.names, reported=True))

    def _obey(self, readings: Sequence[Reading], back: int, spoken: bool, deaf: bool) -> Reply:
        command, speaker = readings[0].command, readings[0].speaker
        if speaker is not None and speaker not in self.seats.people:
            raise Refusal(f"{self.seats.names[speaker]} is a computer player, and needs no help.", public=True)
        if self._asked and (reply := self._answer(self._asked, readings)):
            return reply
        match command:
            case c.Query(topic):
                return self._query(topic, self.person if speaker is None else speaker)
            case c.Control(request):
                if spoken and request in _CONFIRMED and not (self.match.over and request is Request.PLAY_AGAIN):
                    raise Ask(offer(_CONFIRMED[request], Said(command)))
                return Reply(request=request)
            case c.Undo():
                return self._moved(*retracing.undo(self.match, speaker if self.seats.dealt else None))
            case c.Redo():
                return self._moved(*retracing.redo(self.match))
            case c.Next():
                return Reply(self.match.advance(), moved=True) if self.paused else Reply(self.prompting()[:1])
            case c.Yes() | c.No() if self.prompt is _GAME_OVER:
                return Reply(request=Request.PLAY_AGAIN if command == c.Yes() else Request.MENU)
            case c.Yes() | c.No() if self.prompt.wants is not Wants.YES_OR_NO:
                text = f"There is no yes or no question just now. {self.prompt.text}"
                return Reply([Announcement(text, cue=Cue(Sound.REFUSAL))], ok=False, idle=True)
        position = self.match.timeline.steps[-1 - back].position
        return self._carry_out([settled(self.match, position, readings, self._last_person, deaf)], back, deaf)

    def _query(self, topic: Topic, seat: int) -> Reply:
        if topic is Topic.REPEAT:
            return Reply([Announcement(each.text, audience=each.audience) for each in self._last_said])
        said = answer(self.match, topic, seat, self.prompt)
        return Reply(said, asked_by=seat if topic in (Topic.HAND, Topic.OPTIONS, Topic.HINT) else None)

    def _answer(self, asked: _Asked, readings: Sequence[Reading]) -> Reply | None:
        """None if the line is no answer, and so is to be taken on its own."""
        answers = asked.question.answers
        orders = next((answers[each.command] for each in readings if each.command in answers), None)
        if orders is None and readings[0].command not in ((c.No(),) if asked.offered else (c.No(), c.Undo())):
            return None
        if orders and not isinstance(orders[0].command, c.Control):
            return self._carry_out(orders, asked.back)
        self._asked = None
        if orders and isinstance(control := orders[0].command, c.Control):
            return Reply(request=control.request)
        return Reply([Announcement("All right."), *self.prompting()[:1]])

    def _carry_out(self, orders: Sequence[Said], back: int, deaf: bool = False) -> Reply:
        match, (command, seat) = self.match, orders[-1]
        seat = self.person if seat is None else seat
        overtakes = not back and match.overtakes_chance(command, seat)
        said = match.let_chance_go(seat) if overtakes else []
        events: list[Event] = []
        after = match.after(match.timeline.steps[-1 - back].position, orders, events.append)
        if back:
            said += retracing.make_way(match, back)
        coaching = advice(match, command, seat) if self.coaching else []
        said += match.commit(Step(after, command.words(self.seats.names), None if overtakes else seat), events)
        reply = self._moved(said + coaching, seat)
        self._replaceable = isinstance(command, c.Move)
        if deaf and (question := doubt_about(match, events)):
            self._asked = _Asked(question)
        return reply

    def _moved(self, said: Sequence[Announcement], seat: int | None) -> Reply:
        self._asked, self._replaceable, self._last_refusal = None, False, ""
        if seat is not None:
            self._last_person = seat
        return Reply(said, moved=True)

    def _refused(self, refusal: Refusal, seat: int, back: int) -> Reply:
        reason, audience = refusal.reason, None
        offering = refusal.offer if not refusal.must_insist or reason == self._last_refusal else None
        self._last_refusal = reason
        if not self.seats.dealt:
            reason = f"{reason} {refusal.way_on}".strip()
        if self.seats.dealt and not refusal.public:
            audience = seat
            if self.match.waits_for_person and seat == self.match.position.turn and not back:
                reason = f"{reason} {self.match.host.options(self.match.own_moves(seat))}".strip()
        elif offering and not self.seats.dealt and (not self._asked or self._asked.offered):
            self._asked = _Asked(offering, offered=True, back=back)
            reason = f"{reason} {offering.text}"
        return Reply([Announcement(reason, cue=Cue(Sound.REFUSAL), audience=audience)], ok=False)

    def _remember(self, said: list[Announcement]) -> list[Announcement]:
        self._last_said += [each for each in said if each not in self._last_said[-2:]]
        return said
