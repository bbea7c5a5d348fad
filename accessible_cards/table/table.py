"""A table talks to seats: a line comes in, and a reply goes out.

A refused line changes nothing, neither the game nor a question that was open.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.commands import Request, Said, Topic
from accessible_cards.language.grammar import Grammar, Reading
from accessible_cards.language.phrases import SHARED
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.table import undo
from accessible_cards.table.answers import advice, answer, not_understood
from accessible_cards.table.conversation import Asked, Conversation, Message, Reply, Source
from accessible_cards.table.dialogue import Ask, Echo, Prompt, Refusal, Wants, missed_card, offer
from accessible_cards.table.events import Event, Miscalled
from accessible_cards.table.match import Match
from accessible_cards.table.meaning import likeliest_first, likely_phrases, settled
from accessible_cards.table.setup import Setup, introduction
from accessible_cards.table.timeline import Step
from accessible_cards.table.view import ONLOOKER, TableView

_GAME_OVER = Prompt(Wants.YES_OR_NO, "Play again?", "Say yes for another game, or undo.", ("yes", "no"))
_CONFIRMED = {Request.QUIT: "Quit?", Request.PLAY_AGAIN: "Leave this game and start another?"}


class Table:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.seats = setup.seats
        self.match = Match(setup)
        self.grammar = Grammar((*setup.game.phrases, *SHARED), setup.seats.names)
        self.coaching = False
        self._talk = Conversation(setup.seats.people)
        self._views: dict[int, tuple[object, Asked | None, TableView[Any]]] = {}

    def begin(self) -> list[Announcement]:
        return self._talk.hears([Announcement(introduction(self.setup)), *self.match.begin()])

    def reopen(self) -> list[Announcement]:
        """Say where a resumed game stands."""
        host, state = self.match.host, self.match.position.state
        texts = [f"Carrying on: {introduction(self.setup)}", host.scores(state), host.summary(state)]
        return self._talk.hears([*(Announcement(text) for text in dict.fromkeys(texts)), *undo.hands(self.match)])

    @property
    def person(self) -> int:
        """Who an unnamed question comes from: the person in turn, or else the last to act."""
        turn = self.match.position.turn
        return turn if turn in self.seats.people and not self.match.automatic() else self._talk.last_to_act

    def view(self, seat: int) -> TableView[Any]:
        match, asked = self.match, self._talk.question_for(seat)
        if (kept := self._views.get(seat)) and kept[0] is match.position and kept[1] is asked:
            return replace(kept[2], step=match.timeline.step) if kept[2].step != match.timeline.step else kept[2]
        seen, host = match.view(seat), match.host
        if asked and not asked.offered:
            prompt = asked.question.prompt(self.seats.names)
        elif match.over or seen.turn == seat:
            prompt = _GAME_OVER if match.over else host.prompt(seen)
        else:
            prompt = replace(host.prompt(match.view(seen.turn)), private="", reminder=True)
        view: TableView[Any] = TableView(
            **vars(replace(seen, hand=host.in_order(seen.hand))),
            step=match.timeline.step,
            prompt=prompt,
            asking=bool(asked and not asked.offered),
            offering=bool(asked and asked.offered),
            waits_for_person=match.waits_for_person,
            paused=bool(match.automatic()) and prompt.wants is Wants.NEXT,
            display=host.display(seen.state),
            standings=tuple(host.standing(seen.state, each) for each in range(len(self.seats))),
            still_in=match.rules.still_in(seen.state, len(self.seats) - 1),
            suits_matter=host.SUITS_MATTER,
        )
        self._views[seat] = match.position, asked, view
        return view

    def vocabulary(self) -> Vocabulary:
        view = self.view(self.person)
        likely = likely_phrases(self.match, view) + (("yes", "no") if view.asking or view.offering else ())
        return Vocabulary(self.grammar.standard_line, self.grammar.common_phrases(), likely, self.seats.names)

    def advance(self, move: c.Move | None = None) -> list[Announcement]:
        """One step that needs no person. `move` is the computer player's, if it has been thought out already."""
        self._talk.drop_replacements()
        return self._talk.hears(self.match.advance(move))

    def prompting(self, seat: int | None = None, *, remembered: bool = False) -> list[Announcement]:
        view = self.view(self.person if seat is None else seat)
        prompt, cue = view.prompt, None
        if self.seats.dealt and not view.over and not self.match.automatic():
            cue = Cue(Sound.CALL if prompt.wants is Wants.CALL else Sound.YOUR_TURN, self.seats.pan(view.turn))
        said = [Announcement(prompt.text, cue=cue, urgency=Urgency.PASSING, lesson=prompt.help)]
        if prompt.private and Announcement(prompt.private, audience=view.seat) not in self._talk.last_heard(view.seat):
            brief = "" if prompt.reminder else None
            said.append(Announcement(prompt.private, brief, audience=view.seat, urgency=Urgency.PASSING))
        return self._talk.hears(said) if remembered else said

    def first_reading(self, text: str) -> Reading | None:
        return next(iter(self.grammar.readings(text)), None)

    def hear(self, message: Message) -> Reply:
        spoken = message.source is Source.VOICE
        readings = self.grammar.readings(message.text, spoken=spoken, turn=self.match.position.turn)
        if readings:
            readings = likeliest_first(self.match, readings, self.view(self.person).prompt.wants)
            reply = replace(self._take(message, readings), heard=readings[0].line(self.seats.names, reported=True))
        elif message.text.strip():
            reason = not_understood(self.match, message.text, self.view(self._seat_of(message)).prompt)
            reply = Reply([Announcement(reason, cue=Cue(Sound.REFUSAL))], ok=False)
        else:
            reply = Reply(self.prompting(message.seat)[:1])
        asked = self._talk.question_for(ONLOOKER)
        if message.source is Source.OWN_DEVICE and not reply.moved and not (asked and _asks(reply, asked)):
            reply = replace(reply, said=[replace(each, audience=message.seat) for each in reply.said])
        if readings and readings[0].command != c.Query(Topic.REPEAT) and not reply.idle and (reply.said or reply.moved):
            self._talk.hears(reply.said, afresh=True)
        return reply

    def _seat_of(self, message: Message, speaker: int | None = None) -> int:
        return next(each for each in (message.seat, speaker, self.person) if each is not None)

    def _take(self, message: Message, readings: list[Reading]) -> Reply:
        talk, back = self._talk, 0
        seat = self._seat_of(message, readings[0].speaker)
        try:
            readings = self._from_its_seat(message, readings)
            back = self._steps_replaced(message, readings[0])
            return self._obey(message, readings, seat, back)
        except Refusal as refusal:
            reply = self._refused(refusal, message, seat, back)
        except Ask as ask:
            talk.ask(Asked(ask.question, back=back))
            audience = ask.question.seat if ask.question.private else None
            reply = Reply([Announcement(ask.question.text, audience=audience)])
        except Echo as echo:
            return Reply([Announcement(str(echo))], idle=True)
        if not readings[0].instead:
            talk.may_restate.add(message.seat)
        return reply

    def _from_its_seat(self, message: Message, readings: list[Reading]) -> list[Reading]:
        command, speaker = readings[0].command, readings[0].speaker
        if speaker is not None and speaker not in self.seats.people:
            raise Refusal(f"{self.seats.names[speaker]} is a computer player, and needs no help.", public=True)
        stale = message.step is not None and message.step < self.match.timeline.stale_before
        if stale and not isinstance(command, c.Query | c.Control):
            raise Refusal("The game had moved on, so nothing was done.", public=True)
        if message.seat is None or not self.seats.dealt:
            return readings
        if speaker not in (None, message.seat):
            raise Refusal("You can speak only for yourself.", public=True)
        return [replace(each, speaker=message.seat) for each in readings if each.speaker in (None, message.seat)]

    def _steps_replaced(self, message: Message, reading: Reading) -> int:
        back = self.match.timeline.since_decision(None)
        if not (reading.instead and back) or message.seat in self._talk.may_restate:
            return 0
        if not {message.seat, reading.speaker if self.seats.dealt else message.seat} <= self._talk.may_replace:
            raise Refusal("There is no move of yours to replace. Say undo, or give the move alone.", public=True)
        return back

    def _obey(self, message: Message, readings: Sequence[Reading], seat: int, back: int) -> Reply:
        command, speaker = readings[0].command, readings[0].speaker
        if (asked := self._talk.question_for(seat)) and (reply := self._answer(message, asked, readings)):
            return reply
        view = self.view(seat)
        match command:
            case c.Query(Topic.REPEAT):
                last = self._talk.last_heard(seat)
                return Reply([Announcement(each.text, audience=each.audience, cover=each.cover) for each in last])
            case c.Query(topic):
                return Reply(answer(self.match, topic, view), asked_by=seat if topic.private else None)
            case c.Control(request):
                unsure = message.source is Source.VOICE and request in _CONFIRMED
                if unsure and not (view.over and request is Request.PLAY_AGAIN):
                    raise Ask(offer(_CONFIRMED[request], Said(command)))
                return Reply(request=request)
            case c.Undo():
                reply = self._moved(*undo.undo(self.match, speaker if self.seats.dealt else None))
                self._talk.may_restate.add(message.seat)
                return replace(reply, took_back=True)
            case c.Redo():
                return self._moved(*undo.redo(self.match))
            case c.Next():
                return Reply(self.match.advance(), moved=True) if view.paused else Reply(self.prompting(seat)[:1])
            case c.Yes() | c.No() if view.prompt is _GAME_OVER:
                return Reply(request=Request.PLAY_AGAIN if command == c.Yes() else Request.MENU)
            case c.Yes() | c.No() if view.prompt.wants is not Wants.YES_OR_NO:
                text = f"There is no yes or no question just now. {view.prompt.text}"
                return Reply([Announcement(text, cue=Cue(Sound.REFUSAL))], ok=False, idle=True)
        position = self.match.timeline.steps[-1 - back].position
        return self._carry_out(
            message, [settled(self.match, position, readings, message, self._talk.last_to_act)], back
        )

    def _answer(self, message: Message, asked: Asked, readings: Sequence[Reading]) -> Reply | None:
        """None if the line is no answer, and so is to be taken on its own."""
        question = asked.question
        readings = [each for each in readings if question.seat is None or each.speaker in (None, question.seat)]
        orders = next((question.answers[each.command] for each in readings if each.command in question.answers), None)
        ways_out = (c.No(),) if asked.offered else (c.No(), c.Undo())
        if orders is None and not (readings and readings[0].command in ways_out):
            return None
        if orders and not isinstance(orders[0].command, c.Control):
            return self._carry_out(replace(message, after_a_gap=False), orders, asked.back)
        self._talk.drop(asked)
        if orders and isinstance(control := orders[0].command, c.Control):
            return Reply(request=control.request)
        return Reply([Announcement("All right."), *self.prompting(message.seat)[:1]])

    def _carry_out(self, message: Message, orders: Sequence[Said], back: int) -> Reply:
        match, (command, seat) = self.match, orders[-1]
        seat = self.person if seat is None else seat
        overtakes = not back and match.overtakes_chance(command, seat)
        said = match.let_chance_go(seat) if overtakes else []
        events: list[Event] = []
        after = match.after(match.timeline.steps[-1 - back].position, orders, events.append)
        if back:
            said += undo.make_way(match, back)
        coaching = advice(match, command, seat) if self.coaching else []
        said += match.commit(Step(after, command.words(self.seats.names), None if overtakes else seat), events)
        reply = self._moved(said + coaching, seat)
        (self._talk.may_replace if isinstance(command, c.Move) else self._talk.may_restate).update(
            (None, seat, message.seat)
        )
        # A wrong sum, just after the microphone was shut, may be the right sum of a card that went unheard.
        called = next((event.called for event in events if isinstance(event, Miscalled)), None)
        if message.after_a_gap and called is not None and after.state.pile and match.takes(c.SetTotal(called)):
            self._talk.ask(Asked(missed_card(called, match.rules.next_turn(after.state, after.state.turn))))
        return reply

    def _moved(self, said: Sequence[Announcement], seat: int | None) -> Reply:
        self._talk.moved(seat)
        return Reply(said, moved=True)

    def _refused(self, refusal: Refusal, message: Message, seat: int, back: int) -> Reply:
        talk, view, sentences = self._talk, self.view(seat), [refusal.reason]
        insists = talk.last_refusals.get(message.seat) == refusal.reason
        talk.last_refusals[message.seat] = refusal.reason
        private = self.seats.dealt and not refusal.public
        if private and view.my_turn and not back:
            sentences.append(self.match.host.options(view.moves))
        elif not self.seats.dealt:
            sentences.append(refusal.way_on)
            if refusal.offer and (insists or not refusal.must_insist) and not view.asking:
                talk.ask(Asked(refusal.offer, offered=True, back=back))
                sentences.append(refusal.offer.text)
        refused = Announcement(" ".join(filter(None, sentences)), cue=Cue(Sound.REFUSAL))
        return Reply([replace(refused, audience=seat, cover="That cannot be done.") if private else refused], ok=False)


def _asks(reply: Reply, asked: Asked) -> bool:
    """A question to the whole table is heard by it, whoever raised it."""
    return any(each.text.endswith(asked.question.text) for each in reply.said)
