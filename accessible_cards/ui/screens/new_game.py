"""Setting a game up: which one, who plays, and by which house rules."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from accessible_cards.english import capital, listed
from accessible_cards.games import on_offer
from accessible_cards.language.people import people_in
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.room.plan import Plan
from accessible_cards.room.session import Session
from accessible_cards.room.wishes import wish_in
from accessible_cards.table.kit.game import CARD_RULES, LEVEL_RULE, Game, HouseRule
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.setup import SetupError, checked_name, house_rules, rule_value
from accessible_cards.ui.app import App
from accessible_cards.ui.names import take_name
from accessible_cards.ui.options import hand_orders
from accessible_cards.ui.screens.entry import Entry
from accessible_cards.ui.screens.game.screen import GameScreen
from accessible_cards.ui.screens.learning import rules_menu
from accessible_cards.ui.screens.menu import Item, Menu
from accessible_cards.ui.screens.voices import sayings_menu

# So that a table can be seated by voice alone, with nothing to spell.
_READY_NAMES = ("Grandma", "Grandad", "Mum", "Dad")
_MOST_RECENT = 4
_HOW_IT_IS_SAID = "If I might get it wrong, add a comma, the words said as, and how it sounds."


def start_game(app: App, plan: Plan, *, guided: bool = False, seed: int | None = None) -> None:
    try:
        setup = plan.setup(seed)
    except SetupError as error:
        app.refuse(str(error))
        return
    app.close_screens()
    setup.hand_orders.update(hand_orders(app.settings))
    app.open(GameScreen(app, Session.start(setup), guided=guided))
    app.remember(plan)


def games_menu(app: App, title: str, choose: Callable[[Game[Any]], object], *, dealt: bool = True) -> Menu:
    """Recent games come first, and only a few are read out unasked. A terminal with none recent lists them all."""
    games = {game.id: game for game in on_offer() if dealt or game.real_cards}
    recent = [name for name in app.settings.recent if name in games]
    in_order = (games[name] for name in dict.fromkeys((*recent, *games)))
    items = [Item(game.title, partial(choose, game), other_names=game.other_names) for game in in_order]
    menu = Menu(app, title, lambda: items)
    menu.read_at_first = min(len(recent), _MOST_RECENT) or (_MOST_RECENT if app.has_keys else None)
    return menu


def usual_plan(app: App, game: Game[Any], *, dealt: bool) -> Plan:
    """The people of the last game of this sort, and the house rules remembered for this game."""
    last = Plan.recalled(app.settings.last_game)
    people = last.people if last and last.dealt == dealt and len(last.people) <= game.players[-1] else []
    rules = dict(app.settings.house_rules.get(game.id, {}))
    return Plan(
        game,
        dealt,
        [app.lone_name] if dealt and app.lone_name else list(people),
        None,
        Level(app.settings.level),
        rules,
    )


class _SeatingMenu(Menu):
    """A list of names seats those people."""

    def __init__(self, app: App, title: str, items: Callable[[], list[Item]], plan: Plan) -> None:
        super().__init__(app, title, items)
        self._plan = plan

    def from_above(self, text: str, *, spoken: bool) -> bool:
        if wish_in(text) or not (people := self._people_in(text)):
            return False
        self._plan.people, self._plan.computers = list(people), None
        self.refresh()
        self.app.say(f"Playing: {listed(people)}.")
        return True

    def vocabulary(self) -> Vocabulary:
        words = super().vocabulary()
        return replace(words, read=lambda text: words.read(text) or ", ".join(self._people_in(text)) or None)

    def _people_in(self, text: str) -> tuple[str, ...]:
        people = people_in(text, self.app.settings.names) if re.search(r",|\band\b", text) else ()
        return people if people[1:] else ()


def open_table_menu(app: App, game: Game[Any], *, dealt: bool) -> None:
    plan = usual_plan(app, game, dealt=dealt)

    def start() -> None:
        if not plan.seated_people:
            app.say("First, who is playing?")
            app.open(_players_menu(app, plan))
        else:
            start_game(app, plan, guided=app.is_new(plan))

    def items() -> list[Item]:
        alone = game.players[-1] == 1
        computers = [
            Item("Computer players", partial(_choose_computers, app, plan), str(plan.seated_computers)),
            Item("Level", partial(_choose_level, app, plan), plan.level.value),
        ]
        return [
            Item("Start", start),
            Item("Players", lambda: app.open(_players_menu(app, plan)), listed(plan.seated_people) or "nobody yet"),
            *(computers[alone:] if dealt else ()),
            *([Item("Ready settings", partial(_choose_preset, app, plan))] if game.presets else ()),
            Item("House rules", lambda: app.open(_house_rules_menu(app, plan))),
            Item("How to play", lambda: app.open(rules_menu(app, game, house_rules(game, plan.chosen_rules)))),
            Item("Match", partial(_choose_match, app, plan), _length(plan.best_of)),
        ]

    app.open(_SeatingMenu(app, game.title, items, plan))


def _pick(
    app: App, title: str, values: list[str], now: str, take: Callable[[str], object], then: Callable[[], str] = str
) -> None:
    def choose(value: str) -> None:
        take(value)
        app.back()
        if news := then():
            app.say(news)

    items = [Item(capital(value), partial(choose, value)) for value in values]
    app.open(Menu(app, title, lambda: items, values.index(now) if now in values else 0))


def _choose_computers(app: App, plan: Plan) -> None:
    people = len(plan.seated_people)
    counts = [str(total - people) for total in plan.game.players if total >= people] or ["0"]
    _pick(app, "How many?", counts, str(plan.seated_computers), lambda count: setattr(plan, "computers", int(count)))


def _length(best_of: int | None) -> str:
    return f"best of {best_of}" if best_of else "one game"


def _choose_match(app: App, plan: Plan) -> None:
    lengths = {_length(each): each for each in (None, 3, 5, 7)}
    _pick(app, "Match", list(lengths), _length(plan.best_of), lambda text: setattr(plan, "best_of", lengths[text]))


def _choose_preset(app: App, plan: Plan) -> None:
    def take(name: str) -> None:
        plan.rules = dict(plan.game.presets[name])
        app.change(house_rules={**app.settings.house_rules, plan.game.id: dict(plan.rules)})
        app.back()
        app.say(f"{name}. {plan.game.explanation(house_rules(plan.game, plan.rules))[-1].text}")

    items = [Item(name, partial(take, name)) for name in plan.game.presets]
    app.open(Menu(app, "For which game?", lambda: items))


def _choose_level(app: App, plan: Plan) -> None:
    def take(level: str) -> None:
        plan.level = Level(level)
        plan.rules.pop(LEVEL_RULE, None)
        app.change(level=level)

    _pick(app, "Level", [level.value for level in Level], plan.level.value, take)


def _players_menu(app: App, plan: Plan) -> Menu:
    known = list(dict.fromkeys((*plan.people, *app.settings.names, *_READY_NAMES)))

    def seat(typed: str) -> None:
        name = checked_name(plan.game, take_name(app, typed), plan.people)
        if plan.game.players[-1] == 1:
            plan.people.clear()
        plan.people.append(name)
        known[:] = dict.fromkeys((*known, name))
        changed(f"{name} sits down.")

    def toggle(name: str) -> None:
        if name in plan.people:
            plan.people.remove(name)
            changed(f"{name} leaves the table.")
            return
        try:
            seat(name)
        except SetupError as error:
            app.refuse(str(error))

    def changed(news: str) -> None:
        plan.computers = None
        menu.refresh()
        app.say(f"{news} Playing: {listed(plan.people) or 'nobody'}.")

    def items() -> list[Item]:
        names = (Item(name, partial(toggle, name), "playing" if name in plan.people else "") for name in known)
        return [
            Item("New name", lambda: app.open(Entry(app, "Name?", seat)), help=_HOW_IT_IS_SAID),
            *names,
            Item("How a name is said", lambda: app.open(sayings_menu(app, known))),
            Item("Done", app.back),
        ]

    menu = _SeatingMenu(app, "Choose the players in order, going clockwise", items, plan)
    menu.people = known
    return menu


def _house_rules_menu(app: App, plan: Plan, *, of_cards: bool = False) -> Menu:
    def take(rule: HouseRule, value: str) -> None:
        plan.rules[rule.name] = rule_value(rule, value)
        app.change(house_rules={**app.settings.house_rules, plan.game.id: dict(plan.rules)})

    def read_back(rule: HouseRule) -> str:
        return plan.game.in_force(rule, house_rules(plan.game, plan.rules))

    def take_number(rule: HouseRule, value: str) -> None:
        take(rule, value)
        app.screen.arrive()

    def edit(rule: HouseRule, now: str) -> None:
        title = f"{capital(rule.meaning)}?" if not rule.choices else capital(rule.meaning)
        if rule.rank:
            _pick(app, title, list(rule.choices), now, partial(take, rule), partial(read_back, rule))
        elif rule.choices:
            _pick(app, title, list(rule.choices), now, partial(take, rule))
        else:
            app.open(Entry(app, title, partial(take_number, rule), number=True))

    def items() -> list[Item]:
        house = house_rules(plan.game, plan.rules)
        rules = [rule for rule in plan.rules_on_offer if rule.name != LEVEL_RULE and bool(rule.rank) == of_cards]
        own = [
            Item(
                rule.label,
                partial(edit, rule, house[rule.name]),
                rule.shown(house),
                read_back(rule) if of_cards else f"{capital(rule.meaning)}.",
            )
            for rule in rules
        ]
        cards = Item(CARD_RULES, lambda: app.open(_house_rules_menu(app, plan, of_cards=True)))
        return [*own, cards] if plan.game.has_powers and not of_cards else own

    return Menu(app, CARD_RULES if of_cards else "House rules", items)
