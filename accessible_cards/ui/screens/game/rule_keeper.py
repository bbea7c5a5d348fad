"""A house rule that is given at the table is remembered for the next game, and forgotten again if it is undone."""

from accessible_cards.room.plan import Plan
from accessible_cards.room.room import Room
from accessible_cards.table.play.setup import house_rules
from accessible_cards.ui.app import App


class RuleKeeper:
    def __init__(self, app: App, room: Room) -> None:
        self._app, self._room = app, room
        self._agreed = dict(room.view().state.agreed)

    def follow(self) -> None:
        before, self._agreed = self._agreed, dict(self._room.view().state.agreed)
        if before == self._agreed:
            return
        settings, game, house = self._app.settings, self._room.setup.game, self._room.setup.house
        changes = {name: house[name] for name in before | self._agreed if before.get(name) != self._agreed.get(name)}
        kept = {**settings.house_rules.get(game.id, {}), **changes}
        for name in changes:
            others = {other: value for other, value in kept.items() if other != name}
            kept = others if house_rules(game, others)[name] == kept[name] else kept
        last_game = settings.last_game
        if (last := Plan.recalled(last_game)) and last.game is game:
            last.rules |= changes
            last_game = last.remembered()
        self._app.change(house_rules={**settings.house_rules, game.id: kept}, last_game=last_game)
