"""A house rule is changed at the table. The change is in the state, so it is saved and undone like any move."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from accessible_cards.commands import SetRule
from accessible_cards.english import listed
from accessible_cards.table.kit.dialogue import Echo, Refusal
from accessible_cards.table.kit.events import RuleSet, Tell
from accessible_cards.table.kit.game import USUAL, Game, HouseRule
from accessible_cards.table.kit.position import Position
from accessible_cards.table.kit.rules import House, State
from accessible_cards.table.kit.zones import Hidden
from accessible_cards.table.play.crew import Crew


def amended(crew_for: Callable[[State], Crew], position: Position[Any], change: SetRule, tell: Tell) -> Position[Any]:
    crew, hidden = crew_for(position.state), position.hidden
    game, house = crew.setup.game, crew.setup.house
    rules = [game.house_rule(name) for name in (change.name, *change.others)]
    if not change.value:
        offered = listed((value.replace("-", " ") for value in rules[0].choices[1:]), "or")
        raise Refusal(f"I cannot play that rule. A card can be {offered}.", public=True)
    changes = _with_its_defaults(game, house, _chosen(game, rules, change.value))
    state = replace(position.state, agreed=tuple((dict(position.state.agreed) | changes).items()))
    after = crew_for(state)
    meaning = " ".join(game.in_force(rule, after.setup.house) for rule in rules)
    # A card may have that power already, from the style.
    if meaning == " ".join(game.in_force(rule, house) for rule in rules):
        raise Echo(f"Yes. {meaning}")
    if objection := game.objection(after.setup.house, len(crew.rules.everyone_in(state))):
        raise Refusal(objection, public=True)
    state = after.rules.under_new_rules(state)
    tell(RuleSet(" ".join(rule.in_words(change.value) for rule in rules if rule.rank).strip() or meaning))
    if not (crew.dealing and after.dealing and hidden) or after.dealing.full_pack() == crew.dealing.full_pack():
        return Position(state, hidden)
    new_pack = Hidden(shuffles=hidden.shuffles).put(pack=after.dealing.full_pack())
    return after.dealing.afresh(after.rules.dealt_afresh(state), new_pack, tell)


def _chosen(game: Game[Any], rules: Sequence[HouseRule], value: str) -> dict[str, str]:
    """The usual style takes every card back with it."""
    if value != USUAL or rules[0].rank:
        return {rule.name: value for rule in rules}
    return {rule.name: rule.default for rule in game.house_rules if rule.rank or rule in rules}


def _with_its_defaults(game: Game[Any], house: House, chosen: dict[str, str]) -> dict[str, str]:
    before, after = game.defaults(house), game.defaults({**house, **chosen})
    following = {name: value for name, value in after.items() if house[name] == before.get(name) != value}
    return following | chosen
