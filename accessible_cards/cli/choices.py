"""From the command line's words to a game, its players and its house rules."""

import re
from argparse import Namespace
from collections.abc import Iterable

from accessible_cards.cli.arguments import UsageError
from accessible_cards.games import BOARD, find_game
from accessible_cards.language.normalise import printable
from accessible_cards.language.sayings import Saying, Sayings
from accessible_cards.room.plan import Plan, split_list
from accessible_cards.storage.settings import Settings, change_settings
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.play.setup import SetupError, house_rules


def players_of(options: Namespace) -> list[Saying]:
    """Each with their sound, if it was given. The comma in "Niamh, said as Neev" parts nobody."""
    typed = re.sub(r",\s*(?=said as )", " ", options.players or "", flags=re.IGNORECASE)
    return [saying if (saying := Saying.read(each)) and saying.name else Saying(each, "") for each in split_list(typed)]


def with_sayings(options: Namespace, settings: Settings) -> tuple[Settings, str | None]:
    """The settings, now with any sounds given for names, and any trouble in keeping them."""
    sayings = Sayings.from_lines(settings.said_as)
    given = [each for each in players_of(options) if each.sound]
    for each in given:
        sayings = sayings.with_new(each)
    return change_settings(settings, said_as=sayings.lines) if given else (settings, None)


def plan_of(options: Namespace, settings: Settings) -> Plan:
    dealt = options.command == "play"
    game = BOARD if options.command == "board" else find_game(" ".join(options.game))
    people = [each.name for each in players_of(options)]
    if not people and ((not dealt and game.real_cards) or options.players is not None):
        raise UsageError("Name the players, clockwise, such as --players Ann,Tom.")
    plan = Plan(game, dealt, people, rules=rules_of(options.rule), best_of=options.match)
    if dealt:
        if options.bots is not None and options.bots < 0:
            raise UsageError("There cannot be fewer than no computer players, so give --bots 0 or more.")
        plan.computers, plan.level = options.bots, level_of(options.level or settings.level)
    for name in ("target", "lives") if game is BOARD else ():
        if (number := getattr(options, name)) is not None:
            if number < 1:
                raise UsageError(f"Give --{name} a number from 1 up, or leave it out.")
            plan.rules[name] = str(number)
    plan.setup()
    return plan


def rules_of(pairs: Iterable[str]) -> dict[str, str]:
    rules = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f"The house rule {printable(pair)} has no value, so write it as --rule NAME=VALUE.")
        rules[name] = value
    return rules


def level_of(word: str) -> Level:
    try:
        return Level(word.strip().lower())
    except ValueError:
        raise UsageError(f"There is no level called {printable(word)}, so use easy, normal or hard.") from None


def check_rule(game: str, name: str, value: str) -> str | None:
    """What is wrong with a house rule in the settings file, if anything."""
    try:
        house_rules(BOARD if game == BOARD.id else find_game(game), {name: value})
    except SetupError as error:
        return str(error)
    return None
