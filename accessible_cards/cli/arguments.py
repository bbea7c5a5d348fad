"""The command line's shape. A wrong call raises `UsageError` with one sentence that says how to put it right."""

import argparse
import re
from collections.abc import Sequence
from typing import NoReturn

_PROGRAM = "accessible-cards"
_COMMANDS = {
    "play": "play with dealt cards, against the computer or each other",
    "referee": "keep track while you play with real cards",
    "board": "a talking scoreboard for any game",
    "resume": "carry on with the latest unfinished game",
    "count": "score a hand, any starter last; with no cards, one hand a line",
    "rules": "explain a game",
    "simulate": "match the computer players against each other",
    "hear": "say what voice input makes of each recording",
    "check": "try the speaker, voice, microphone, model and screen reader",
}


class UsageError(Exception):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if "argument COMMAND" in message:
            raise UsageError(f"That is not a command, so use one of {', '.join(_COMMANDS)}.")
        message = re.sub(r"^argument (\S+): ", r"for \1, ", message.replace("unrecognized", "unknown"))
        raise UsageError(f"{message[0].upper()}{message[1:]}, so add --help to see what to give.")


def _front_end_flags(parser: argparse.ArgumentParser) -> None:
    """These work before the command as well as after it, so neither place may set a default."""
    flags = {
        "--text": "typed lines instead of the window",
        "--json": "one JSON object a line, for programs",
        "--speak": "read the lines aloud",
        "--voice": "listen for spoken commands",
    }
    for flag, help in flags.items():
        parser.add_argument(flag, action="store_true", default=argparse.SUPPRESS, help=help)
    parser.add_argument("--hear", metavar="FILE", default=argparse.SUPPRESS, help="take voice from a recording")


def _parser() -> _Parser:
    parser = _Parser(prog=_PROGRAM, description="A card table that needs no eyes. With no command, a spoken menu.")
    _front_end_flags(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    sub = {name: commands.add_parser(name, help=help, description=help) for name, help in _COMMANDS.items()}
    for each in sub.values():
        _front_end_flags(each)
    for name in ("play", "referee", "rules", "simulate"):
        sub[name].add_argument("game", nargs="+", metavar="GAME")
    for name in ("play", "referee", "board", "rules", "simulate"):
        sub[name].add_argument("--rule", action="append", default=[], metavar="NAME=VALUE", help="set a house rule")
    for name in ("play", "referee", "board"):
        sub[name].add_argument("--players", metavar="Ann,Tom", help="the people, clockwise")
        sub[name].add_argument("--match", type=int, metavar="N", help="play the best of N games")
    for each in (parser, *(sub[name] for name in ("play", "referee", "board", "resume"))):
        help = "let phones join, on the home network or only at this address"
        each.add_argument("--phones", nargs="?", const="", default=argparse.SUPPRESS, metavar="HOST:PORT", help=help)
    for name in ("play", "referee", "simulate"):
        sub[name].add_argument("--seed", type=int, metavar="N", help="the same number deals the same cards")
    sub["play"].add_argument("--bots", type=int, metavar="N", help="how many computer players")
    sub["play"].add_argument("--level", metavar="easy|normal|hard", help="how well they play")
    sub["board"].add_argument("--target", type=int, metavar="N", help="the score that wins")
    sub["board"].add_argument("--lives", type=int, metavar="N", help="keep lives instead of points")
    sub["count"].add_argument("cards", nargs="*", metavar="CARD")
    sub["count"].add_argument("--game", metavar="GAME", help="whose rules to count by")
    sub["count"].add_argument("--crib", action="store_true", help="the hand is a crib")
    sub["simulate"].add_argument("--levels", default="hard,easy", metavar="hard,easy", help="a level for each seat")
    sub["simulate"].add_argument("--games", type=int, default=100, metavar="N", help="how many games")
    sub["hear"].add_argument("files", nargs="+", metavar="FILE")
    return parser


def front_end_only(arguments: Sequence[str]) -> argparse.Namespace:
    """As much of a wrong call as is needed to tell where its complaint should go."""
    flags = {name: f"--{name}" in arguments for name in ("text", "json", "speak", "voice", "hear")}
    return argparse.Namespace(command=None, phones=None, **flags)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    words = list(arguments)
    first = next((place for place, word in enumerate(words) if not word.startswith("-")), None)
    if first is not None and words[first].lower() in _COMMANDS:
        words[first] = words[first].lower()
    options = argparse.Namespace(**vars(front_end_only(())) | vars(_parser().parse_args(words)))
    if options.json and (options.text or options.speak or (options.voice and not options.hear)):
        raise UsageError("With --json nothing is spoken or listened to, so leave out --text, --speak and --voice.")
    if options.json and not options.command:
        raise UsageError("The menu has no JSON form, so name a command, such as play, before --json.")
    return options
