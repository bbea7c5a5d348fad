"""The one game loop. A front end hands it lines and the time, and presents the replies and views that it gets back.

It runs on one thread and never waits. Everything in a reply has been saved already. With phones, each reply is also
kept as news, which they fetch when they are ready.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from accessible_cards.announcements import Announcement, Urgency
from accessible_cards.commands import Move, Pass, PlaysAt, Query, Request, Topic
from accessible_cards.language.sayings import Sayings
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.room import manners
from accessible_cards.room.consent import Consent
from accessible_cards.room.places import Place, Places
from accessible_cards.room.records import results_of, tally, this_evening
from accessible_cards.room.roll_call import RollCall, may_act
from accessible_cards.room.session import Session
from accessible_cards.storage.results import Outcome
from accessible_cards.table.kit.dialogue import Awaited, Prompt, Refusal
from accessible_cards.table.kit.facts import own_facts
from accessible_cards.table.kit.host import Heard
from accessible_cards.table.kit.offers import YES_OR_NO, Offer
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.view import ONLOOKER, TableView
from accessible_cards.table.play.series import Series
from accessible_cards.table.play.setup import Setup
from accessible_cards.table.talking.conversation import Message, Reply, Source

Background = Callable[[Callable[[], None]], None]
"""Runs a task on another thread, and has the room ticked when it is done."""


@dataclass(frozen=True)
class Pacing:
    pace: float
    """Seconds that a computer player waits."""
    call_time: float | None
    """Seconds for a chance to call. None while it must not run out."""
    speaking: bool
    """Both clocks wait for speech to end, so nobody is hurried for having to listen."""


@dataclass(frozen=True)
class FrontEnd:
    grants: Collection[Request] = tuple(Request)
    """The requests that come back to it. Results, the evening and another game are the room's own to give."""
    otherwise: Reply = field(default_factory=Reply)
    trusted: bool = False
    """Its lines come from a host who may speak for any seat, and needs nobody's yes."""


_FOR_PEOPLE = FrontEnd()


class Room:
    def __init__(
        self, session: Session, background: Background | None = None, front_end: FrontEnd = _FOR_PEOPLE
    ) -> None:
        """With no `background` there is no clock either: the computer players move at once, and calls wait."""
        self.coaching = self.teaching = False
        self.sayings = Sayings()
        self._front_end, self.trusted = front_end, front_end.trusted
        self.places = Places(lambda: self.setup.seats, self._absent)
        self._news: list[Reply] | None = None
        self._background = background
        self._earlier: list[Session] = []
        self._finished: list[Sequence[Outcome]] = []
        self._sit_down(session)

    def _sit_down(self, session: Session) -> None:
        self._session, self._table = session, session.table
        self._table.trusted = self.trusted
        self._quiet_since: float | None = None
        self._spoke = True
        self._thinking_at = -1
        self._thought: tuple[int, Move] | None = None
        self.consent = Consent(self._table, self.places)
        self.roll_call = RollCall(self._table, self.places)

    @property
    def setup(self) -> Setup:
        return self._table.setup

    @property
    def series(self) -> Series | None:
        return self._table.match.series

    @property
    def series_winners(self) -> list[str]:
        return self._table.match.series_winners

    def _absent(self) -> tuple[int, ...]:
        company = self._table.match.position.state.company
        return company.away + company.left if self.setup.seats.dealt else ()

    @property
    def person(self) -> int:
        if self.setup.seats.dealt and self.places.away:
            return manners.person_here(self._table, self.places)
        return self._table.person

    @property
    def game_id(self) -> str:
        return self._session.id

    @property
    def chance(self) -> int:
        """Changes with every move, except when one of several seats acts and the rest still may."""
        return self._table.match.timeline.stale_before

    @property
    def awaited(self) -> list[int]:
        return self.roll_call.awaited

    @property
    def history(self) -> Sequence[Announcement]:
        return self._table.match.timeline.history

    @property
    def anyone_playing(self) -> bool:
        return not set(self.view().still_in).isdisjoint(self.setup.seats.people)

    def read(self, message: Message) -> Message:
        if not message.read and (sayings := self.sayings.among(self.setup.seats.names, self._table.meaning_of)):
            message = replace(message, text=sayings.spelt(message.text))
        return self._table.read(message)

    def view(self, seat: int = ONLOOKER) -> TableView[Any]:
        view = self._table.view(seat)
        if self._minding:
            view = replace(view, waits_for_person=False)
        if not (owed := self.consent.owed):
            return view
        here = self.places.at(Place.KEYBOARD, Place.COMPUTER)
        asked = seat in owed or (seat in (ONLOOKER, *here) and not set(owed).isdisjoint(here))
        return replace(view, prompt=Prompt(self.consent.question, YES_OR_NO), asking=True) if asked else view

    @property
    def summary(self) -> str:
        return self._table.match.host.summary(self.view().state)

    def hand_in_words(self, seat: int) -> list[str]:
        return [self._table.match.host.holding(self.view(seat))] if self.setup.seats.dealt else []

    def late_calls(self, seat: int) -> list[Move]:
        """What this seat may still say, though the turn has moved on."""
        match = self._table.match
        calls = self._table.view(match.position.turn).late_calls
        return [move for move in calls if match.rules.speaker(match.position.state, move) == seat]

    def vocabulary(self) -> Vocabulary:
        words = self._table.vocabulary()
        if self.consent.owed:
            words = replace(words, likely=(*words.likely, "yes", "no"))
        return self.sayings.heard_in(words)

    def open_to_phones(self) -> None:
        self._news = []

    def close_to_phones(self) -> None:
        for seat in self.places.at(Place.PHONE, Place.ASLEEP):
            self.places.put(seat, Place.KEYBOARD)
        self.consent = Consent(self._table, self.places)
        self._news = [] if self.places.away else None

    def take_news(self) -> list[Reply]:
        news = list(self._news or ())
        if self._news:
            self._news.clear()
        return news

    def move_seat(self, seat: int, place: Place, news: str = "") -> Reply:
        self.places.put(seat, place)
        self.restart_clock()
        said = [Announcement(news, urgency=Urgency.VITAL)] if news else []
        if place in (Place.KEYBOARD, Place.COMPUTER) and seat in may_act(self._table):
            return self._relayed(self._carry_on(Reply(said, moved=True)))
        return self._relayed(Reply([*said, *self.roll_call.sleepers()]))

    def corrections(self, seat: int | None = None) -> list[Offer]:
        """Those about this player, or about none, that the rules would take now."""
        match, name = self._table.match, "" if seat is None else self.setup.seats.names[seat]
        offers = (each for each in match.host.corrections() if ("{seat}" in each.line) == bool(name))
        named = (
            replace(each, line=each.line.replace("{seat}", name.replace("{", "{{").replace("}", "}}")))
            for each in offers
        )
        return [
            each
            for each in named
            if (command := self._table.meaning_of(next(each.examples()))) and match.takes(command)
        ]

    @property
    def questions(self) -> list[str]:
        """This game's own, that need nothing filled in."""
        facts = own_facts(self.setup.game.host)
        return [
            each.question for each in facts if "{" not in each.question and (self.setup.seats.dealt or not each.private)
        ]

    def hint(self, seat: int) -> str:
        return self._table.match.choosing(seat, Level.HARD)().why

    def open(self) -> Reply:
        return self._relayed(self._carry_on(Reply(self._session.opening, moved=True)))

    def prompting(self) -> Reply:
        self._table.teaching = self.teaching
        view = self.view()
        if not (view.waits_for_person or view.paused):
            return Reply()
        if self.trusted or not self.places.away:
            return Reply(prompt=[*self._table.prompting(remembered=True), *self.roll_call.sleepers()])
        awaited = self.awaited
        if not (awaited and self.setup.seats.dealt) or not set(awaited).isdisjoint(self.places.here):
            return Reply(prompt=self._table.prompting(self.person, remembered=True))
        together = view.prompt.waits_for in (Awaited.A_CALL, Awaited.EVERYONE)
        text = self.roll_call.waiting_for(awaited) if together else view.prompt.text
        self._table.prompting(remembered=True)
        return Reply(prompt=self.roll_call.sleepers() or [Announcement(text, urgency=Urgency.PASSING)])

    def hear(self, message: Message) -> Reply:
        message, from_phone = self.read(message), message.source is Source.OWN_DEVICE
        try:
            if self._news is not None and (reply := self._about_places(message)):
                return reply
            lines = [message]
            if not from_phone and self._news is not None:
                lines = manners.as_spoken_here(self._table, self.places, message, trusted=self.trusted)
            if self._news is not None:
                manners.expect_fair_chance(self._table, self.places, lines[0])
        except Refusal as refusal:
            reply = manners.refused(refusal.reason, message)
            return self._relayed(reply) if from_phone else reply
        if isinstance(agreed := self.consent.hear(message), Reply):
            return self._relayed(agreed)
        replies = [self._acted_on(self._table.granted(agreed.do))] if agreed else [self._obey(line) for line in lines]
        reply = replace(replies[-1], said=[each for reply in replies for each in reply.said])
        if reply.moved and self._news is not None:
            self.consent.moved(agreed.message if agreed else message)
        # With real cards a phone stands in for hearing the referee, so it has the referee's answers too.
        refereed = not self.setup.seats.dealt and message.text.strip() and not reply.idle
        return self._relayed(reply) if reply.moved or reply.to_all or from_phone or refereed else reply

    def _about_places(self, message: Message) -> Reply | None:
        """Raises `Refusal`."""
        if isinstance(command := message.command, PlaysAt):
            seat, place = command.seat, Place.KEYBOARD if command.keyboard else Place.COMPUTER
            manners.expect_movable(self._table, self.places, message, seat, place)
            return self.move_seat(seat, place, f"{self.setup.seats.does(seat, 'is')} now {place.value}.")
        if not (command == Query(Topic.TURN) and (text := self.roll_call.whose_turn(self.consent.owed))):
            return None
        if message.source is Source.OWN_DEVICE:
            return self._relayed(Reply([Announcement(text, audience=message.seat)]))
        return Reply([Announcement(text)])

    def _relayed(self, reply: Reply) -> Reply:
        if self._news is not None:
            self._news.append(reply)
        return reply

    def _obey(self, message: Message) -> Reply:
        table = self._table
        table.coaching = self.coaching
        if message.source is not Source.OWN_DEVICE:
            self.restart_clock()
        counted = self._past_pause() if self.view().paused and isinstance(message.command, Move) else ()
        reply = self._granted(message, table.hear(message))
        if reply.moved:
            self.restart_clock()
        return self._acted_on(replace(reply, said=[*counted, *reply.said], moved=reply.moved or bool(counted)))

    def _acted_on(self, reply: Reply) -> Reply:
        return self._play_again(reply) if reply.request is Request.PLAY_AGAIN else self._carry_on(reply)

    def _granted(self, message: Message, reply: Reply) -> Reply:
        """The one place where a request is answered, refused, or passed on to the front end."""
        request, seats, over = reply.request, self.setup.seats, self.view().over
        phone = message.seat if message.source is Source.OWN_DEVICE else None
        if request is Request.EVENING:
            texts = [self._evening()]
        elif request is Request.RESULTS and self.game_id:
            texts = [text for seat in seats.people if phone in (None, seat) for text in results_of(seats.names[seat])]
        elif request is None or (request is Request.PLAY_AGAIN and (over or phone is None)):
            return reply
        elif phone is None:
            return reply if request in self._front_end.grants else replace(self._front_end.otherwise, heard=reply.heard)
        elif request is Request.MENU and over:
            texts = ["Thank you for playing."]
        else:
            return manners.refused(manners.FOR_THE_COMPUTER, message)
        return replace(reply, said=[Announcement(text, audience=phone) for text in texts], request=None)

    def _evening(self) -> str:
        games = this_evening() if self.game_id else [*self._finished, self._session.outcomes()]
        return f"{tally(games)} {self._table.match.series_standing(self.view().state)}".strip()

    def run_past_pause(self) -> Reply:
        """At a real table the next card need not wait for a key."""
        return self._relayed(Reply(self._past_pause()))

    def _past_pause(self) -> list[Announcement]:
        said = []
        while not self.setup.seats.dealt and not self._table.match.waits_for_person:
            said += self._table.advance()
        return self._session.saved(said)

    def restart_clock(self) -> None:
        """Someone is busy at the table."""
        self._quiet_since = None

    def tick(self, now: float, pacing: Pacing) -> Reply | float | None:
        """What has fallen due, if anything has. Otherwise the seconds until something will, if anything will."""
        match, view = self._table.match, self.view()
        automatic = match.automatic()
        if not view.waits_for_person and not automatic:
            self._think(view)
        hurry = not match.seats.dealt or not self.anyone_playing
        timed_call = match.seats.dealt and view.prompt.is_a_chance and pacing.call_time
        if (
            view.paused
            or self.consent.owed
            or (pacing.speaking and not hurry)
            or (view.waits_for_person and not timed_call)
        ):
            self._quiet_since = None
            return None
        self._quiet_since = now if self._quiet_since is None else self._quiet_since
        pause = pacing.pace if self._spoke and not automatic and not hurry else 0
        if (wait := self._quiet_since + ((pacing.call_time or 0) if view.waits_for_person else pause) - now) > 0:
            return wait
        if view.waits_for_person:
            return self._relayed(self._obey(Message(view.prompt.space)))
        thought = self._thought[1] if self._thought and self._thought[0] == view.step else None
        if not (automatic or thought):
            return None
        reply = self._carry_on(Reply(self._advance(thought), moved=True))
        self._quiet_since, self._spoke = None, any(each.brief for each in reply.said)
        return self._relayed(reply)

    def close(self) -> list[Announcement]:
        return [trouble for session in (*self._earlier, self._session) for trouble in session.close()]

    @property
    def _minding(self) -> bool:
        """The move is due from a person for whom the computer is playing."""
        match = self._table.match
        due = not (match.position.state.stopped or match.automatic())
        return due and match.position.turn in self.places.at(Place.COMPUTER)

    def _advance(self, thought: Move | None = None) -> list[Announcement]:
        if not self._minding:
            return self._table.advance(thought)
        match = self._table.match
        seat = match.position.turn
        move = thought or match.choosing(seat, Level.NORMAL)().move
        if self.awaited and self._table.view(seat).prompt.is_a_chance:
            # The computer never takes a person's chance to call, and a named pass is for one seat alone.
            alone = match.host.settle(match.view(seat), Heard(seat, [Pass()], named=True))
            move = alone if isinstance(alone, Move) else Pass()
        return self._table.advance(move)

    def _think(self, view: TableView[Any]) -> None:
        level = Level.NORMAL if self._minding else self.setup.seats.levels[view.turn]
        if self._background and level and self._thinking_at != view.step:
            self._thinking_at, table, choose = view.step, self._table, self._table.match.choosing(view.turn, level)

            def think() -> None:
                move = choose().move
                if self._table is table and self._thinking_at == view.step:
                    self._thought = view.step, move

            self._background(think)

    def _carry_on(self, reply: Reply) -> Reply:
        said = list(reply.said)
        while reply.moved and not self._background and (self._minding or not self._table.match.waits_for_person):
            said += self._advance()
        self._spoke = self._spoke or reply.moved
        asks = reply.moved and not self.view().prompt.routine
        return replace(reply, said=self._session.saved(said), prompt=self.prompting().prompt if asks else ())

    def _play_again(self, reply: Reply) -> Reply:
        last = self._session
        following = last.again()
        troubles = last.saved(())
        # A result that the disk has refused gets another try when the room closes.
        self._earlier.append(last) if last.result_due else troubles.extend(last.close())
        self._finished.append(last.outcomes())
        self._sit_down(following)
        return self._carry_on(replace(reply, said=[*troubles, *self._session.opening], moved=True))
