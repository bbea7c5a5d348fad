"""Asking for a game in so many words, in any menu or game. Only a whole line counts, so talk about a game is talk."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

from accessible_cards.commands import Command
from accessible_cards.english import listed
from accessible_cards.games import BOARD, on_offer
from accessible_cards.language.grammar import Grammar, Phrase
from accessible_cards.language.normalise import LONGEST_LINE, normalise
from accessible_cards.language.people import people_in
from accessible_cards.language.slots import Slot
from accessible_cards.room.plan import Plan
from accessible_cards.table.kit.game import Game
from accessible_cards.table.kit.seats import LONE_PLAYER, Level
from accessible_cards.table.play.setup import SetupError

WHO_IS_PLAYING = "Who's playing?"


class Start(Command):
    """Whatever it leaves out is as the table has it now, or is asked for."""

    game: Game[Any] | None = None
    dealt: bool | None = None
    people: tuple[str, ...] = ()
    bare: bool = False
    """Only the game's name was said, which may mean something else."""
    guided: bool = False

    def words(self, names: Sequence[str] = ()) -> str:
        people = f" for {', '.join(self.people)}" if self.people else ""
        if self.game is BOARD:
            return f"keep score{people}"
        verb = "teach me" if self.guided else {None: "play", True: "deal", False: "referee"}[self.dealt]
        title = self.game.title.lower() if self.game else "something else"
        return title if self.bare else f"{verb} {title}{people}"


class Resume(Command):
    game: Game[Any] | None = None

    def words(self, names: Sequence[str] = ()) -> str:
        return f"carry on with {self.game.title.lower() if self.game else 'my game'}"


_OPENING = re.compile(r"^(?:(?:ok|okay|right|now|well|no|so|then|oh|and|come on|go on|actually)\b[ ,.!]*)+", re.I)
# "I play whist" is news, where "I'd like to play whist" is a wish.
_NEWS = re.compile("i (?!want |would |will |shall |think ill |fancy |feel like )")
_PEOPLE = re.compile(r"(.+?),? (for|with|against|between)[: ](.+)", re.I)
_WE = "[shall we|can we|could we|may we|let us|let me|we'll|we want to|we'd like to|we would like to|why don't we]"
_FANCY = "(how about|what about|fancy|feel like|I'd like|would like|want|we'd like|we want|time for)"
_A_GAME = "[a|another|a new|a quick] [game of|hand of|round of|some]"
_THEN = "[now|instead|next|again|then]"
_ANOTHER = "(something else|something different|a different game|a different one|some other game|cards|a game)"
_NOT_HERE = "(rummy|bridge|snap|poker|canasta|pontoon|blackjack|euchre|uno|go fish|old maid|happy families)"
_COMPUTER = "(with|against) (you|the computer)"
_REAL = "with (real|our own|our) cards"
_GO_ON = "(carry on with|continue|continue with|go on with|resume|finish|[go] back to|get back to|return to)"
_MINE = "(my|our|the|that|yesterday's|last night's) [last|old|other|saved|unfinished|previous]"


@cache
def _grammar(games: tuple[Game[Any], ...]) -> Grammar:
    named = {normalise(name): game for game in games for name in (game.id, game.title, *game.other_names)}
    slots = {"game": Slot(f"(?:{'|'.join(named)})", named.get)}
    phrase, game = partial(Phrase, slots=slots), f"{_A_GAME} {{game}}"
    either = f"({game}|{_ANOTHER}) {_THEN}"
    return Grammar(
        (
            phrase(partial(Start, bare=True), "{game}"),
            phrase(
                Start,
                f"{_WE} (play|start|begin|have|try|switch to|change to) {game} {_THEN}",
                f"{_WE} (play|start|try|switch to|change to) {_ANOTHER} {_THEN}",
                f"{_FANCY} [playing] {game} {_THEN}",
                f"(a|another|a new|new) game of {{game}} {_THEN}",
                "{game} (now|instead|next)",
                f"{_WE} (change|switch) [the] (game|games)",
                "(something else|a different game|play another game|what (games are there|games have you got))",
                "(I'd like|want) to play",
                f"{_WE} play {_A_GAME} {_NOT_HERE}",
            ),
            phrase(partial(Start, dealt=True), f"deal [me|us] {either}", f"{_WE} play {either} {_COMPUTER}"),
            phrase(
                partial(Start, dealt=False),
                f"{_WE} (referee|ref|umpire) [our game of] {either} [for us]",
                f"{_WE} play {either} {_REAL}",
            ),
            phrase(
                partial(Start, dealt=True, guided=True),
                f"(teach me|teach us|learn|show me) [to play|how to play] ({{game}}|{_ANOTHER})",
            ),
            phrase(
                partial(Start, BOARD, dealt=False),
                f"{_WE} [just] keep [the] (score|scores) [for us]",
                "[start|open] [a|the] (scoreboard|score board)",
            ),
            phrase(Resume, f"{_WE} {_GO_ON} {_MINE} game [of {{game}}]", f"{_WE} {_GO_ON} [{_MINE}] {{game}} [game]"),
            phrase(Resume, "resume [game]"),
            phrase(Resume, f"{_WE} (carry on|continue|pick up) [from] where (I|we) (left off|were|was|stopped)"),
        )
    )


def _whole(text: str) -> Start | Resume | None:
    found = () if _NEWS.match(normalise(text)) else _grammar(tuple(on_offer())).readings(text, spoken=True)
    return next((each.command for each in found if isinstance(each.command, Start | Resume)), None)


def wish_in(text: str, known: Sequence[str] = ()) -> Start | Resume | None:
    """`known` names keep their spelling."""
    if len(text) > LONGEST_LINE:
        return None
    text = " ".join(text.split())
    if wish := _whole(text):
        return wish
    if (wish := _whole(text := _OPENING.sub("", text))) or not (parts := _PEOPLE.fullmatch(text)):
        return None if isinstance(wish, Start) and wish.bare else wish
    if not (isinstance(wish := _whole(parts[1]), Start) and (people := people_in(parts[3], known))):
        return None
    me_too = parts[2].lower() in ("with", "against") and len(people) == 1
    return replace(wish, people=("Me", *people) if me_too else people, bare=False)


def line_for(text: str, known: Sequence[str] = ()) -> str | None:
    wish = wish_in(text, known)
    return wish.words() if wish else None


@dataclass(frozen=True)
class Habits:
    """How this household likes its games."""

    level: Level = Level.NORMAL
    house_rules: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    names: Sequence[str] = ()


def plan_for(wish: Start, at_the_table: Sequence[str], dealt: bool, habits: Habits) -> Plan:
    """Raises `SetupError`, with a question, if it must be told who is playing."""
    assert wish.game
    game, me = wish.game, at_the_table[0] if len(at_the_table) == 1 else LONE_PLAYER
    people = [me if name.casefold() in ("me", "myself") else name for name in wish.people] or list(at_the_table)
    if wish.dealt is None:
        dealt = dealt or len(people) == 1
    dealt = (dealt if wish.dealt is None else wish.dealt) or not game.real_cards
    if not dealt and (not people or LONE_PLAYER in people):
        raise SetupError(f"{'I need your name too. ' * bool(wish.people)}{WHO_IS_PLAYING}")
    rules = dict(habits.house_rules.get(game.id, {}))
    plan = Plan(game, dealt, [] if people == [LONE_PLAYER] else people, None, habits.level, rules)
    if len(plan.seated_people) + plan.seated_computers not in game.players:
        raise SetupError(f"{game.title} is for {game.table_sizes}. {WHO_IS_PLAYING}")
    try:
        plan.setup()
    except SetupError as error:
        raise SetupError(f"{error} {WHO_IS_PLAYING}") from None
    return plan


def strangers_in(wish: Start, known: Sequence[str]) -> bool:
    return not {*wish.people} <= {*known, "Me"}


def which_game(*, dealt: bool | None) -> str:
    titles = (game.title for game in on_offer() if dealt is not False or game.real_cards)
    return f"I know {listed(titles)}. Which game?"
