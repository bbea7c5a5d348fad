"""A game in progress. Keys, clicks and voice all become lines for the table, and its replies are presented."""

from collections.abc import Sequence

from accessible_cards.announcements import Announcement, Urgency
from accessible_cards.commands import Move, Request
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.session import Session, played_again
from accessible_cards.table.dialogue import Wants
from accessible_cards.table.reply import Reply
from accessible_cards.ui.app import App
from accessible_cards.ui.controls import do_anywhere
from accessible_cards.ui.results import results_at
from accessible_cards.ui.scene import TableScene
from accessible_cards.ui.screen import Screen
from accessible_cards.ui.screens.game.actions import action_menu, choice_menu
from accessible_cards.ui.screens.game.controls import GameControls
from accessible_cards.ui.screens.game.guide import Guide
from accessible_cards.ui.screens.game.hand_keys import HandKeys
from accessible_cards.ui.screens.game.keypad import MARKING_WANTS, Keypad
from accessible_cards.ui.screens.game.pacing import Pacing
from accessible_cards.ui.screens.game.picture import picture
from accessible_cards.ui.screens.game.privacy import Privacy


class GameScreen(Screen):
    def __init__(self, app: App, session: Session, *, guided: bool = False) -> None:
        super().__init__(app)
        self.session = session
        self.table = session.table
        self.privacy = Privacy(self.table.seats)
        self.hand = HandKeys(self)
        self.keypad = Keypad(self)
        self.controls = GameControls(self)
        self._pacing = Pacing(self)
        self._guide = Guide(self) if guided else None
        self._opened = False
        self._warned = False
        self._round = self.table.match.position.state.round
        self._words: tuple[object, Vocabulary] | None = None

    @property
    def my_turn(self) -> bool:
        return self.table.match.waits_for_person and not self.table.match.over

    @property
    def waiting(self) -> bool:
        """The prompt stands, and nothing will happen until a person answers it."""
        return self.table.match.waits_for_person or self.table.paused

    @property
    def asking(self) -> bool:
        return self.table.question is not None and not self.table.offering

    @property
    def asks_yes_or_no(self) -> bool:
        return self.table.asks_yes_or_no

    @property
    def guiding(self) -> bool:
        return self._guide is not None and not self._guide.finished

    @property
    def anyone_playing(self) -> bool:
        match = self.table.match
        return any(match.rules.is_in(match.position.state, seat) for seat in match.seats.people)

    def arrive(self) -> None:
        self._follow_settings()
        self._pacing.restart()
        if self._opened:
            self._present(self.table.prompting() if self.waiting else ())
            return
        self._opened = True
        opening = self.session.opening
        history = self.table.match.timeline.history
        self.app.narrator.restart_history(each for each in history if each not in opening)
        if self._guide:
            self._guide.introduce()
        self._present(opening)
        self._carry_on()

    def leave(self) -> None:
        self.app.narrator.detail = None
        self._present(self.session.close())

    def go_home(self) -> None:
        self.app.close_screens()
        self.app.screen.arrive()

    def line(self, text: str, *, spoken: bool) -> None:
        self.submit(text, spoken=spoken)

    def submit(self, line: str, *, spoken: bool = False) -> None:
        self._follow_settings()
        self._pacing.restart()
        if self.table.paused and any(isinstance(r.command, Move) for r in self.table.grammar.readings(line)[:1]):
            self.run_past_pause()
        person, steps = self.table.person, len(self.table.match.timeline.steps)
        reply = self.session.hear(line, spoken=spoken, deaf=self.app.ears.may_have_missed)
        if reply.idle and spoken:
            return
        if reply.asked_by is not None:
            self.privacy.open_to(reply.asked_by)
        if len(self.table.match.timeline.steps) < steps:
            self.app.narrator.forget_missed()
        self._present(reply.said)
        if reply.said and not reply.ok and not any(map(self.privacy.allows, reply.said)):
            self.app.refuse("That cannot be done.")
            self.ask_for_hand_over()
        if reply.moved:
            self.keypad.clear()
            self.hand.cursor.clear_marks()
            if self.table.match.position.turn != person:
                self.privacy.close()
            self._carry_on()
        self._follow_up(reply, spoken)

    def advance(self, move: Move | None) -> None:
        said = self.session.advance(move)
        if not self.anyone_playing and not self.table.match.over:
            # With only computers left nobody wants every card; the history still has them.
            for each in said:
                self.app.narrator.note(each)
        else:
            self._present(said)
        self._pacing.restart()
        self._carry_on()
        self._pacing.spoke = any(each.brief for each in said)

    def whisper(self, text: str) -> None:
        audience = self.table.person if self.table.seats.dealt else None
        self.app.narrator.say(Announcement(text, audience=audience, urgency=Urgency.PASSING))

    def ask_for_hand_over(self) -> None:
        how = f"press {self.app.keymap.key('hand')}" if self.app.has_keys else "say my hand"
        self.app.say(f"When only {self.table.seats.names[self.table.person]} can see and hear, {how}.")

    def key(self, key: str, action: str) -> bool:
        self._pacing.restart()
        return self.controls.key(key, action)

    def click(self, kind: str, index: int) -> None:
        self.hand.click(index) if kind == "card" else self.controls.buttons()[index][1]()

    def help(self) -> None:
        self.controls.help()

    def repeat(self) -> None:
        self.submit("repeat")

    def may_hear(self, announcement: Announcement) -> bool:
        return self.privacy.allows(announcement)

    def body(self) -> TableScene:
        return picture(self)

    def vocabulary(self) -> Vocabulary:
        now = (self.table.match.position, self.table.question)
        if not self._words or self._words[0] != now:
            self._words = (now, self.table.vocabulary())
        return self._words[1]

    def tick(self, now: float) -> float | None:
        overheard = self.privacy.guarded and self.app.ears.wanted and not self._warned
        if overheard and self.table.prompt.wants in MARKING_WANTS:
            self._warned = True
            self.app.warn("Everyone will overhear cards that you name aloud. The keys keep them secret.")
        return self._pacing.tick(now) if self.app.has_keys else None

    def run_past_pause(self) -> None:
        """At a real table the next card need not wait for a key."""
        while not self.table.seats.dealt and not self.table.match.waits_for_person:
            self._present(self.session.advance())

    def _follow_settings(self) -> None:
        settings = self.app.settings
        self.privacy.open_hands, self.table.coaching = settings.open_hands, settings.coach
        # The microphone is shut while the referee speaks, so then it says as little as it can.
        terse = self.app.ears.may_have_missed and not self.table.seats.dealt and settings.detail == "normal"
        self.app.narrator.detail = "brief" if terse else None

    def _present(self, said: Sequence[Announcement]) -> None:
        if (number := self.table.match.position.state.round) != self._round:
            self._round = number
            self.privacy.close()
        for each in said:
            self.app.narrator.say(each) if self.privacy.allows(each) else self.app.narrator.note(each)

    def _carry_on(self) -> None:
        """Prompt if it is time. A terminal has no clock, so there the computer players move at once."""
        table = self.table
        self._pacing.spoke = True
        while not self.app.has_keys and not table.match.waits_for_person:
            self._present(self.session.advance())
        if not self.waiting:
            return
        guide = self._guide if self.guiding else None
        if guide and not table.paused:
            guide.before_prompt()
        self._present(table.prompting())
        if self.my_turn and not self.privacy.is_open_to(table.person):
            self.privacy.close()
            self.app.narrator.forget_private()
            if table.prompt.wants not in (Wants.CALL, Wants.NUMBER):
                self.ask_for_hand_over()
        elif self.my_turn and table.seats.dealt and self.app.has_keys and not self.app.ears.wanted:
            self.hand.say_focus()
        if guide and self.guiding:
            guide.after_prompt()

    def _follow_up(self, reply: Reply, spoken: bool) -> None:
        app, table = self.app, self.table
        match reply.request:
            case None:
                if self.asking and table.prompt.wants is Wants.NAME and reply.ok and app.has_keys and not spoken:
                    app.narrator.interrupt()
                    app.open(choice_menu(self, table.prompt.text, {name: name for name in table.prompt.choices}))
            case Request.PLAY_AGAIN:
                app.close_screens()
                app.open(GameScreen(app, Session.start(played_again(table.setup))))
            case Request.QUIT:
                app.quit()
            case Request.MENU:
                self.go_home() if table.match.over else app.open(action_menu(self))
            case Request.RESULTS:
                for text in results_at(table.seats):
                    app.tell(text)
            case request:
                do_anywhere(app, request.value)
