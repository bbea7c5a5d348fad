"""Sends each key in a game to whatever it means just now, says what they mean, and offers them as buttons."""

from functools import partial

from accessible_cards.cards import Rank, Suit
from accessible_cards.commands import Request
from accessible_cards.english import a_rank, capital
from accessible_cards.table.kit.offers import Kind
from accessible_cards.table.play.setup import Setup
from accessible_cards.ui.app import Screen, Task
from accessible_cards.ui.keys import ANSWERS, DIGITS, PAD_ANSWERS, RANKS, SUITS
from accessible_cards.ui.screens.game.actions import KEY_LINES, GameMenus
from accessible_cards.ui.screens.game.hand_keys import HAND_ACTIONS, HandKeys
from accessible_cards.ui.screens.game.hand_over import HandOver
from accessible_cards.ui.screens.game.keypad import Keypad, Submit
from accessible_cards.ui.screens.learning import KeyLearning

_RANK_KEYS = "a234567890jqk"
_RANKS = "A, 2 to 9, 0 for ten, J, Q or K"
_SUITS = "C, D, H or S"


class GameControls:
    def __init__(self, game: Screen, here: HandOver, submit: Submit) -> None:
        self._here = here
        self._submit = submit
        self._app = here.app
        self.menus = GameMenus(game, here, submit, lambda offer: self.keypad.begin(offer))
        self.keypad: Keypad = Keypad(here, submit, self.menus.pick)
        self.hand = HandKeys(here, self.keypad, submit, self.menus.pick)

    @property
    def _setup(self) -> Setup:
        return self._here.room.setup

    @property
    def _waiting(self) -> bool:
        """The prompt stands, and nothing will happen until a person answers it."""
        return self._here.view.waits_for_person or self._here.view.paused

    def clear(self) -> None:
        self.keypad.clear()
        self.hand.cursor.clear_marks()

    def key(self, key: str, action: str) -> bool:
        view = self._here.view
        # An offer leaves the pad's digits free for the next card.
        answers = ANSWERS | ({"pad enter": "yes"} if view.offering else PAD_ANSWERS)
        if view.paused and action in ("choose", "go", "next"):
            self._submit(view.prompt.space)
        elif view.asks_yes_or_no and key in answers and not self.keypad.pending:
            self._submit(answers[key])
        elif self.keypad.key(key, action) or self._choice_key(key):
            pass
        elif task := self._tasks().get(action):
            if action == "hint":
                self.hand.go_to_hint()
            elif key in DIGITS:
                self.hand.go_to_place(action)
            task()
        elif not self._setup.seats.dealt or (action not in HAND_ACTIONS and key not in RANKS):
            return False
        elif self._here.holder is None:
            self.ask_who_is_there()
        else:
            self.hand.key(key, action)
        return True

    def ask_who_is_there(self) -> None:
        if (seat := self._here.due) is not None:
            self._here.call(seat)
        elif len(here := self._here.room.places.here) == 1:
            self._here.call(here[0])
        elif not here:
            self._app.refuse("No hand is at the keyboard.")
        elif self._app.has_keys and not self._app.voice.wanted:
            self._here.close()
            self.menus.open_players()
        else:
            self._here.close()
            self._app.say(f"Whose hand? Say your name first, such as: {self._setup.seats.names[here[0]]}, my hand.")

    def help(self) -> None:
        key = self._app.keymap.key
        if self._waiting:
            self._app.say(f"{self._here.view.prompt.text} {keys_for_now(self._here)}")
        else:
            self._submit("whose turn")
        if len(self._setup.seats) == 1 and self._setup.seats.dealt:
            self._app.say(f"{key('hint')} gives a hint, {key('undo')} undoes, and {key('menu')} lists everything.")
            return
        own = f"{key('hand')} reads your hand, {key('hint')} gives a hint"
        if self._here.guarded:
            own += f", {key('player')} is for a hand out of turn"
        self._app.say(
            f"{own if self._setup.seats.dealt else key('player') + ' puts a player right'}, {key('total')} gives the "
            f"total or top card, {key('scores')} the scores, {key('repeat')} repeats, and {key('undo')} undoes. "
            f"{key('menu')} lists everything."
        )

    def buttons(self) -> list[tuple[str, Task]]:
        view = self._here.view
        # A useful move needs no button, since its card can be clicked.
        choices = [each.line for each in view.prompt.offers if not (each.slots or each.card)]
        lines = ("yes", "no") if view.offering else choices if self._waiting else ()
        buttons: list[tuple[str, Task]] = [(capital(line), partial(self.menus.say_for_someone, line)) for line in lines]
        if self._here.holder is None:
            buttons += [("My hand", partial(self._submit, "my hand"))] if self._here.room.places.here else []
        elif self._setup.seats.dealt and self.hand.marking:
            buttons.append((view.prompt.with_cards[0].label, partial(self.key, "", "choose")))
        elif not self._setup.seats.dealt and self._waiting:
            buttons += [(label, partial(self.key, key, action)) for label, key, action in self._keys_on_screen()]
        return [*buttons, ("Menu", self.menus.open_actions)]

    def _keys_on_screen(self) -> list[tuple[str, str, str]]:
        """A referee's keys as buttons: each one's label, key and action."""
        slot, enter = self.keypad.slot, [("Enter", "", "choose")] if self.keypad.pending else []
        match slot and slot.kind:
            case Kind.SUIT:
                return [*((capital(suit.word), suit.lower(), "") for suit in Suit), *enter]
            case Kind.RANK | Kind.COUNT:
                return [("10" if rank is Rank.TEN else rank.code, _RANK_KEYS[rank - 1], "") for rank in Rank]
            case Kind.NUMBER:
                return [*((digit, digit, "") for digit in "1234567890"), *enter]
        return []

    def _tasks(self) -> dict[str, Task]:
        app, menus = self._app, self.menus
        tasks: dict[str, Task] = {
            **{action: partial(self._submit, line) for action, line in KEY_LINES.items()},
            **{key.line: partial(menus.say_for_someone, key.line) for key in self._setup.keys},
            "repeat": partial(self._submit, "repeat", self._here.acting),
            "pardon": partial(self._submit, "pardon", self._here.acting),
            "go": self._say_space,
            "menu": menus.open_actions,
            "type": menus.type_command,
            "learn keys": lambda: app.open(KeyLearning(app)),
            "again": partial(self._submit, Request.PLAY_AGAIN),
        }
        if self._here.guarded or not self._setup.seats.dealt:
            tasks["player"] = menus.open_players
        if not self._setup.seats.dealt:
            tasks["choose"] = menus.open_actions
        elif not self._here.view.prompt.with_cards:
            tasks["choose"] = self._offer_choices
        return tasks

    def _choice_key(self, key: str) -> bool:
        """A rank's or suit's key picks its own word. Where the move is one of a few words, the pad numbers them."""
        prompt = self._here.view.prompt
        by_number = (
            key.startswith("pad") and key in DIGITS and prompt.space and len(prompt.offers) == len(prompt.choices)
        )
        lines = (
            SUITS[key].word if key in SUITS else "",
            dict(enumerate(prompt.choices, 1)).get(RANKS[key], "") if by_number else "",
            RANKS[key].word if key in RANKS else "",
        )
        if line := next((each for each in lines if each in prompt.choices), ""):
            self._submit(line, self._here.acting) if line == lines[0] else self.menus.say_for_someone(line)
        return bool(line)

    def _offer_choices(self) -> None:
        prompt = self._here.view.prompt
        if self._waiting and prompt.choices:
            lines = sorted(prompt.choices, key=lambda line: line != prompt.space)
            title = prompt.text if prompt.text.endswith("?") else "Which move?"
            self.menus.choose(title, {capital(line): line for line in lines})
        else:
            self.help()

    def _say_space(self) -> None:
        if not self._waiting:
            self._submit("whose turn")
        elif space := self._here.view.prompt.space:
            self._submit(space)
        else:
            self._app.refuse(f"You cannot pass just now. {keys_for_now(self._here)}")


def how_to_move(here: HandOver) -> str:
    return keys_for_now(here) if here.app.has_keys and not here.app.voice.in_use else here.view.prompt.help


def keys_for_now(here: HandOver) -> str:
    key, prompt, setup = here.app.keymap.key, here.view.prompt, here.room.setup
    names = {"mark": key("mark"), "choose": key("choose"), "player": key("player"), "ranks": _RANKS, "suits": _SUITS}
    ways = list(dict.fromkeys(each.keys.format(**names) for each in prompt.offers))
    if prompt.focus:
        ways.insert(0, f"{key('next playable')} steps through the useful moves, and {key('choose')} makes one.")
        ways += ["Press Y for yes, or N for no."] * ("yes" in prompt.choices)
    elif prompt.with_cards and not any(each.check for each in prompt.with_cards):
        ways.insert(0, f"{key('next')} and {key('previous')} move through your hand, and a rank's own key goes to it.")
    if prompt.with_cards and not (prompt.marks_cards or prompt.focus or prompt.with_cards[0].keys):
        ways.append(f"{key('next playable')} finds a card that goes, and {key('choose')} lays it.")
    if "yes" in prompt.choices and not any(ways):
        ways = ["Press Y for yes, or N for no."]
    elif any(suit.word in prompt.choices for suit in Suit):
        ways = [f"Press {_SUITS}."]
    elif here.view.asking and not any(ways):
        ways = [f"{key('menu')} lists the answers."]
    elif not any(ways):
        ways = [f"{rank.code} is for {a_rank(rank)}." for rank in Rank if rank.word in prompt.choices]
    own = [f"{key(each.line)} says {each.line}." for each in setup.game.keys if each.line in prompt.choices]
    space = f"{key('go')} says {prompt.space}." if prompt.space else ""
    return " ".join(filter(None, (*ways, space, *own)))
