"""A house rule is changed at the table. The change is in the state, so it is saved and undone like any move."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from accessible_cards.commands import SetRule
from accessible_cards.table.kit.dialogue import Echo, Refusal
from accessible_cards.table.kit.events import RuleSet, Tell
from accessible_cards.table.kit.game import Game
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.rules import House, State
from accessible_cards.table.kit.zones import Hidden
from accessible_cards.table.play.crew import Crew


def amended(crew_for: Callable[[State], Crew], position: Position[Any], change: SetRule, tell: Tell) -> Position[Any]:
    crew, hidden = crew_for(position.state), position.hidden
    game, house, rule = crew.setup.game, crew.setup.house, crew.setup.game.house_rule(change.name)
    changes = _with_its_defaults(game, house, change)
    state = replace(position.state, agreed=tuple((dict(position.state.agreed) | changes).items()))
    after = crew_for(state)
    meaning = game.in_force(rule, after.setup.house)
    # A card may have that power already, from the style.
    if meaning == game.in_force(rule, house):
        raise Echo(f"Yes. {meaning}")
    if objection := game.objection(after.setup.house, len(crew.rules.everyone_in(state))):
        raise Refusal(objection, public=True)
    state = after.rules.under_new_rules(state)
    tell(RuleSet(rule.in_words(change.value) or meaning))
    if not (crew.dealing and after.dealing and hidden) or after.dealing.full_pack() == crew.dealing.full_pack():
        return Position(state, hidden)
    new_pack = Hidden(shuffles=hidden.shuffles).put(pack=after.dealing.full_pack())
    return after.dealing.afresh(after.rules.dealt_afresh(state), new_pack, tell)


def _with_its_defaults(game: Game[Any], house: House, change: SetRule) -> dict[str, str]:
    before, after = game.defaults(house), game.defaults({**house, change.name: change.value})
    following = {name: value for name, value in after.items() if house[name] == before.get(name) != value}
    return following | {change.name: change.value}
