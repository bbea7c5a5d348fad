"""In one game, a wish for another. It asks for what is missing, and any line but an answer drops the question."""

import os
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound
from accessible_cards.english import listed
from accessible_cards.games import on_offer
from accessible_cards.language.people import people_in
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.room.plan import Plan
from accessible_cards.room.session import Session, setup_of
from accessible_cards.room.wishes import Habits, Resume, Start, line_for, plan_for, strangers_in, which_game, wish_in
from accessible_cards.storage.saves import Save, SaveError, unfinished_saves
from accessible_cards.table.play.attendance import next_players
from accessible_cards.table.play.setup import SetupError
from accessible_cards.table.talking.conversation import Message, Reply, Source


class Needs(Enum):
    GAME = auto()
    PEOPLE = auto()
    YES = auto()


@dataclass(frozen=True)
class Question:
    text: str
    needs: Needs
    wish: Start | Resume
    step: int
    seat: int | None


class Chosen(NamedTuple):
    title: str
    open: Callable[[], Session]
    plan: Plan | None = None
    guided: bool = False


def save_for(wish: Resume) -> Save | None:
    for save in unfinished_saves():
        with suppress(SaveError):
            if not save.in_use and wish.game in (None, setup_of(save.header).game):
                return save
    return None


def take_up(save: Save) -> Session:
    """It is now the latest game, even if no move is made. Raises `SaveError`."""
    session = Session.resume(save)
    with suppress(OSError):
        os.utime(save.path)
    return session


class AnotherGame:
    def __init__(self, session: Session, habits: Callable[[], Habits], *, follows_unfinished: bool) -> None:
        self._session, self._table, self._habits = session, session.table, habits
        self._follows_unfinished = follows_unfinished
        self._asked: Question | None = None

    @property
    def question(self) -> Question | None:
        return self._asked if self._asked and self._asked.step == self._table.match.timeline.step else None

    def drop(self) -> None:
        self._asked = None

    def heard_in(self, words: Vocabulary) -> Vocabulary:
        known, needs = self._known, self.question and self.question.needs

        def read(text: str) -> str | None:
            names = ", ".join(people_in(text, known)) if needs is Needs.PEOPLE else ""
            return (words.read(text) or line_for(text, known)) or names or None

        titles = tuple(game.title.lower() for game in on_offer() if game.title.replace(" ", "").isalpha())
        answers = titles if needs is Needs.GAME else ("yes", "no") if needs is Needs.YES else ()
        return replace(words, read=read, likely=(*words.likely, *answers))

    def hear(self, message: Message) -> Reply | Chosen | str | None:
        """Text is the line that the table should hear in its place. None leaves it this one."""
        asked, wish = self.question, wish_in(message.text, self._known)
        exact = self._table.talk.grammar.readings(message.text) if asked or wish else []
        own = exact[0].command if exact else None
        if asked and asked.seat == _phone(message):
            if own == c.Query(c.Topic.REPEAT) or own in (c.Pardon(), c.Query(c.Topic.HELP)):
                return Reply([Announcement(asked.text)])
            self.drop()
            if answer := self._answer(asked, message, wish, own):
                return answer
        if isinstance(wish, Resume):
            return self._resume(wish, message)
        if not wish or (own and not wish.game):
            return None
        view, title = self._table.view(self._table.person), wish.game.title.lower() if wish.game else ""
        if title in view.prompt.choices and not (wish.bare or wish.people or wish.dealt is not None):
            return title
        if wish.bare and (wish.game is self._table.setup.game if view.over and own else own):
            return None
        # In mid-game, "switch" is far more often a swap or a change of suit.
        if wish.bare and (wish.game is self._table.setup.game or title == "switch") and not view.over:
            return None
        # In a game of tricks, "play hearts" is as likely to be advice.
        advice = title == "hearts" and wish.game is self._table.setup.game and not (view.over or wish.people)
        money = len(wish.people) == 1 and wish.people[0] not in message.text and strangers_in(wish, self._known)
        return self._start(wish, message, doubtful=bool(own or money or (advice and wish.dealt is None)))

    @property
    def _people(self) -> list[str]:
        match = self._table.match
        return [name for name, level in next_players(match.crew, match.position.state.company).items() if not level]

    @property
    def _known(self) -> Sequence[str]:
        return (*self._habits().names, *self._table.seats.names)

    def _answer(
        self, asked: Question, message: Message, wish: Start | Resume | None, own: c.Command | None
    ) -> Reply | Chosen | str | None:
        wanted = asked.wish
        if own in (c.No(), c.Undo()):
            return Reply([Announcement("All right."), *self._table.prompting(message.seat)[:1]])
        if asked.needs is Needs.YES and own == c.Yes():
            message = replace(message, confirmed=True)
            return self._resume(wanted, message) if isinstance(wanted, Resume) else self._start(wanted, message)
        if isinstance(wanted, Resume):
            return None
        if asked.needs is Needs.GAME and isinstance(wish, Start) and wish.game:
            dealt = wanted.dealt if wish.dealt is None else wish.dealt
            return self._start(
                replace(wanted, game=wish.game, dealt=dealt, people=wish.people or wanted.people), message
            )
        if asked.needs is Needs.PEOPLE and not wish and (own is None or isinstance(own, c.Name)):
            people = people_in(message.text, self._known)
            return self._start(replace(wanted, people=people), message) if people else None
        return None

    def _ask(self, text: str, needs: Needs, wish: Start | Resume, message: Message) -> Reply:
        self._asked = Question(text, needs, wish, self._table.match.timeline.step, _phone(message))
        return Reply([Announcement(text, audience=_phone(message))])

    def _must_confirm(self, message: Message, *, doubtful: bool = False) -> bool:
        overheard = message.source is Source.VOICE and not self._table.match.over
        return (overheard or doubtful) and not message.confirmed and message.source is not Source.OWN_DEVICE

    def _start(self, wish: Start, message: Message, *, doubtful: bool = False) -> Reply | Chosen:
        table = self._table
        if not wish.game:
            return self._ask(which_game(dealt=wish.dealt), Needs.GAME, wish, message)
        try:
            plan = plan_for(wish, self._people, table.seats.dealt, self._habits())
        except SetupError as error:
            return self._ask(str(error), Needs.PEOPLE, wish, message)
        misheard = message.source is Source.VOICE and strangers_in(wish, self._known)
        if self._must_confirm(message, doubtful=doubtful or misheard):
            what = plan.game.title + (f", with {listed(plan.people)}" if wish.people else "")
            text = f"Start {what}?" if table.match.over else f"Leave this game for {what}?"
            return self._ask(text, Needs.YES, wish, message)
        # A program's seed settles its whole evening.
        seed = Random(f"{table.setup.seed} {plan.game.id}").getrandbits(63) if table.trusted else secrets.randbits(63)
        saved = bool(self._session.id)
        return Chosen(plan.game.title, lambda: Session.start(plan.setup(seed), saved=saved), plan, wish.guided)

    def _resume(self, wish: Resume, message: Message) -> Reply | Chosen | str:
        table = self._table
        begun = any(step.by in table.seats.people for step in table.match.timeline.steps)
        this_one = wish.game is table.setup.game or (not wish.game and begun and not self._follows_unfinished)
        if not table.match.over and (this_one or (table.holding and not wish.game)):
            return c.CarryOn().words()
        if not (save := save_for(wish) if self._session.id else None):
            if not (wish.game or table.match.over):
                return c.CarryOn().words()
            text = f"There is no unfinished game{f' of {wish.game.title}' if wish.game else ''}."
            return Reply([Announcement(text, cue=Cue(Sound.REFUSAL), audience=_phone(message))], ok=False)
        title = setup_of(save.header).game.title
        if self._must_confirm(message):
            return self._ask(f"Leave this game, and go back to {title}?", Needs.YES, wish, message)
        return Chosen(title, lambda: take_up(save))


def _phone(message: Message) -> int | None:
    return message.seat if message.source is Source.OWN_DEVICE else None
