"""Choosing the next game on a phone: which one, who plays, and by which house rules."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from accessible_cards.english import capital, listed
from accessible_cards.games import BOARD, on_offer
from accessible_cards.room.plan import Plan
from accessible_cards.room.session import Session, setup_of
from accessible_cards.storage.results import folded
from accessible_cards.storage.saves import SaveError, unfinished_saves
from accessible_cards.storage.settings import Settings
from accessible_cards.table.kit.game import CARD_RULES, Game, HouseRule
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.setup import SetupError, checked_name, house_rules, rule_value
from accessible_cards.ui.phone.menus import Item, Menu

_MOST_SAVES = 10


class NextGame:
    """Its menus raise `SetupError`."""

    def __init__(
        self,
        settings: Settings,
        asker: str,
        people: Sequence[str],
        known: Iterable[str],
        start: Callable[[str, Callable[[], Session]], None],
        remember: Callable[[Plan], None],
    ) -> None:
        self._settings, self._start, self._remember = settings, start, remember
        self._asker, self._people = asker, list(people)
        self._known = [*known, *settings.names]

    def menu(self) -> Menu:
        items = [
            Item("Play, with cards dealt to phones", partial(self._games, dealt=True)),
            Item("Referee, with real cards", partial(self._games, dealt=False)),
            Item("Scoreboard", partial(self._choose, BOARD, dealt=False)),
            Item("Resume an unfinished game", self._unfinished),
        ]
        return Menu("Next game", items)

    def _games(self, *, dealt: bool) -> Menu:
        games = (game for game in on_offer() if dealt or game.real_cards)
        items = [Item(game.title, partial(self._choose, game, dealt=dealt)) for game in games]
        return Menu("Which game?", items, back=self.menu)

    def _unfinished(self) -> Menu:
        items = []
        for save in [each for each in unfinished_saves() if not each.in_use][:_MOST_SAVES]:
            with suppress(SaveError):
                setup, played = setup_of(save.header), time.localtime(save.last_played)
                when = f"{played.tm_mday} {time.strftime('%B at %H:%M', played)}"
                label = f"{setup.game.title}: {listed(setup.seats.names)}, {when}"
                items.append(Item(label, partial(self._start, setup.game.title, partial(Session.resume, save))))
        return Menu("Unfinished games", items, "" if items else "There are none.", self.menu)

    def _choose(self, game: Game[Any], *, dealt: bool) -> Menu:
        rules = dict(self._settings.house_rules.get(game.id, {}))
        people = [self._asker] if game.players[-1] == 1 and self._asker else list(self._people)
        return self._table(Plan(game, dealt, people, None, Level(self._settings.level), rules))

    def _table(self, plan: Plan) -> Menu:
        people, levels = len(plan.seated_people), {level.value: level for level in Level}
        counts = {str(total - people): total - people for total in plan.game.players if total >= people}
        lengths = {_length(each): each for each in (None, 3, 5, 7)}

        def pick(title: str, now: object, field: str, values: Mapping[str, object]) -> Item:
            def take(value: object) -> Menu:
                setattr(plan, field, dict(value) if isinstance(value, Mapping) else value)
                return self._table(plan)

            items = [Item(capital(label), partial(take, value)) for label, value in values.items()]
            return Item(f"{title}: {now}" if now != "" else title, lambda: Menu(title, items, back=back))

        back = partial(self._table, plan)
        computers = [pick("Computer players", plan.seated_computers, "computers", counts)] * (len(counts) > 1)
        computers += [pick("Level", plan.level.value, "level", levels)] * bool(plan.seated_computers)
        items = [
            Item("Start", partial(self._begin, plan)),
            Item(f"Players: {listed(plan.people) or 'nobody yet'}", partial(self._players, plan)),
            *(computers if plan.dealt else ()),
            *([pick("Ready settings", "", "rules", plan.game.presets)] if plan.game.presets else ()),
            Item("House rules", partial(self._rules, plan)),
            pick("Match", _length(plan.best_of), "best_of", lengths),
        ]
        in_force = plan.game.explanation(house_rules(plan.game, plan.chosen_rules))[-1].text if plan.rules else ""
        try:
            plan.setup()
        except SetupError as error:
            in_force = str(error)
        return Menu(plan.game.title, items, in_force, self.menu)

    def _begin(self, plan: Plan) -> None:
        setup = plan.setup()

        def session() -> Session:
            self._remember(plan)
            return Session.start(setup)

        house, usual = house_rules(plan.game, plan.rules), house_rules(plan.game, {})
        changed = [
            f"the rule that {rule.line(house[rule.name])}" if rule.rank else f"{rule.name} {house[rule.name]}"
            for rule in plan.game.house_rules
            if house[rule.name] != usual[rule.name]
        ]
        self._start(plan.description() + (f", with {listed(changed)}" if changed else ""), session)

    def _players(self, plan: Plan) -> Menu:
        def toggle(name: str) -> Menu:
            if name in plan.people:
                plan.people.remove(name)
            else:
                plan.people.append(checked_name(plan.game, name, plan.people))
            self._known += [*plan.people, *self._people]
            self._people = list(plan.people)
            plan.computers = None
            return self._players(plan)

        known = {folded(name): name for name in (*self._known, *plan.people)}
        items = [
            Item(f"{name}: {'playing' if name in plan.people else 'not playing'}", partial(toggle, name))
            for name in known.values()
        ]
        items += [Item("New name", toggle, ask="Name?"), Item("Done", partial(self._table, plan))]
        return Menu("Players", items, f"Clockwise: {listed(plan.people) or 'nobody'}.", partial(self._table, plan))

    def _rules(self, plan: Plan, *, of_cards: bool = False, news: str = "") -> Menu:
        house, back = house_rules(plan.game, plan.chosen_rules), partial(self._rules, plan, of_cards=of_cards)

        def take(rule: HouseRule, value: str) -> Menu:
            plan.rules[rule.name] = rule_value(rule, value)
            return back(news=plan.game.in_force(rule, house_rules(plan.game, plan.chosen_rules)) if of_cards else "")

        def item(rule: HouseRule) -> Item:
            label = f"{rule.label}: {rule.shown(house)}"
            if not rule.choices:
                return Item(label, partial(take, rule), ask=f"{capital(rule.meaning)}?", number=True)
            values = [Item(capital(each), partial(take, rule, each)) for each in rule.choices]
            return Item(label, lambda: Menu(capital(rule.meaning), values, plan.game.in_force(rule, house), back))

        items = [item(rule) for rule in plan.rules_on_offer if rule.applies(house) and bool(rule.rank) == of_cards]
        if plan.game.has_powers and not of_cards:
            items.append(Item(CARD_RULES, partial(self._rules, plan, of_cards=True)))
        done = partial(self._rules if of_cards else self._table, plan)
        return Menu(CARD_RULES if of_cards else "House rules", [*items, Item("Done", done)], news, done)


def _length(best_of: int | None) -> str:
    return f"best of {best_of}" if best_of else "one game"
