"""The commands that are not games."""

import secrets
from argparse import Namespace

from accessible_cards.cli.arguments import UsageError
from accessible_cards.cli.choices import level_of, rules_of
from accessible_cards.cli.output import Output
from accessible_cards.english import listed
from accessible_cards.games import GAMES, find_game
from accessible_cards.room.plan import split_list
from accessible_cards.storage.settings import Settings
from accessible_cards.system.log import ExplainedError
from accessible_cards.table.play.setup import arrange, house_rules
from accessible_cards.table.play.simulate import play_matches, standings
from accessible_cards.ui.check import check_everything
from accessible_cards.ui.recordings import describe, hear_files
from accessible_cards.ui.streams import legible, read_lines, write_json, write_progress


def count(options: Namespace, settings: Settings, output: Output) -> int:
    counted = [each for each in GAMES if each.counters]
    game = counted[0] if options.game is None else find_game(options.game)
    if not game.counters:
        games = listed((each.id for each in counted), "or")
        raise UsageError(f"{game.title} has no hands to count, so give --game {games}.")
    if options.crib and not game.counters[1:]:
        raise UsageError(f"{game.title} has no crib, so leave out --crib.")
    score = game.counters[options.crib].score
    for line in [" ".join(options.cards)] if options.cards else filter(str.strip, read_lines()):
        points: int | None
        try:
            points, said = score(legible(line))
        except (ValueError, ExplainedError) as error:
            points, said = None, [str(error)]
        if options.json:
            write_json({"ok": points is not None, "points": points, "said": said})
        if points is None and options.cards:
            raise UsageError(said[0])
        if not options.json:
            output.say(" ".join(said))
    return 0


def rules(options: Namespace, settings: Settings, output: Output) -> int:
    game = find_game(" ".join(options.game))
    sections = game.explanation(house_rules(game, rules_of(options.rule)))
    said = [f"{game.title}.", *(f"{heading}. {text}" for heading, text in sections)]
    if options.json:
        write_json({"ok": True, "said": said})
    for text in () if options.json else said:
        output.say(text)
    return 0


def simulate(options: Namespace, settings: Settings, output: Output) -> int:
    game, house = find_game(" ".join(options.game)), rules_of(options.rule)
    levels = [level_of(word) for word in split_list(options.levels)]
    arrange(game, (), levels[:1] if game.players[-1] == 1 else levels, dealt=True, rules=house)
    if options.games < 1:
        raise UsageError("There must be a game to play, so give --games 1 or more.")
    seed = secrets.randbits(32) if options.seed is None else options.seed
    wins = play_matches(game, levels, options.games, seed, house, write_progress)
    if options.json:
        write_json({"games": options.games, "wins": wins})
    for text in () if options.json else standings(levels, wins, options.games):
        output.say(text)
    return 0


def hear(options: Namespace, settings: Settings, output: Output) -> int:
    failed = False
    for result in hear_files(options.files, settings, write_progress):
        if error := result.get("error"):
            failed = True
            output.complain(error)
        if options.json:
            write_json(result)
        elif not error:
            output.say(describe(result))
    return 2 if failed else 0


def check(options: Namespace, settings: Settings, output: Output) -> int:
    """Exits 0 whatever it finds, since finding a fault is its job."""
    said: list[str] = []

    def say(text: str) -> None:
        said.append(text)
        output.speak(text) if options.json else output.say(text)

    ok = check_everything(settings, output.speaker, say)
    if options.json:
        write_json({"ok": ok, "said": said})
    return 0


TOOLS = {tool.__name__: tool for tool in (count, rules, simulate, hear, check)}
