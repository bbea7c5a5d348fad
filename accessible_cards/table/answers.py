"""Answers to players' questions. Whatever depends on a hand is addressed to its owner alone."""

from typing import Any

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Command, Move, Topic
from accessible_cards.language.normalise import LONGEST_LINE, printable
from accessible_cards.table.dialogue import Prompt, Wants
from accessible_cards.table.match import Match
from accessible_cards.table.seats import Level
from accessible_cards.table.view import TableView

HISTORY_LENGTH = 10
_ALWAYS = "You can also say scores, whose turn, repeat, undo, rules or quit."
_CORRECTING = "To put me right, tell me how things stand, such as: {name}'s turn, or {name} deals."
_NO_HANDS = "You hold real cards, so I do not know your hand."


def not_understood(match: Match, line: str, prompt: Prompt) -> str:
    if len(line) > LONGEST_LINE:
        return f"That line is too long. The limit is {LONGEST_LINE} characters."
    # A mistyped move can give a dealt hand away, so it is not read out.
    what = "that" if match.seats.dealt else f'"{printable(line)}"'
    return f"I did not understand {what}. {prompt.help or prompt.text}"


def advice(match: Match, command: Command, seat: int) -> list[Announcement]:
    """What the game's coach, if it has one, thinks of a move about to be made."""
    coach = match.setup.game.coach
    text = coach(match.view(seat), command) if coach and match.dealing and isinstance(command, Move) else None
    return [Announcement(text, audience=seat)] if text else []


def answer(match: Match, topic: Topic, view: TableView[Any]) -> list[Announcement]:
    seat, prompt = view.seat, view.prompt
    match topic:
        case Topic.HAND | Topic.OPTIONS | Topic.HINT if match.dealing:
            return [Announcement(text, audience=seat) for text in _about_hand(match, topic, view) if text]
        case Topic.HAND:
            texts = [_NO_HANDS]
        case Topic.OPTIONS | Topic.HINT:
            texts = [prompt.help or prompt.text]
        case Topic.HELP:
            refereeing = match.setup.game.dealing and not match.dealing
            correcting = _CORRECTING.format(name=match.seats.names[0]) if refereeing else ""
            texts = [_whose_turn(match, view), prompt.help, _ALWAYS, correcting, _unusual_rules(match)]
        case Topic.TURN:
            texts = [_whose_turn(match, view)]
        case Topic.RULES:
            texts = [f"{heading}. {text}" for heading, text in match.setup.game.explanation(match.setup.house)]
        case Topic.HISTORY:
            heard = (each for each in match.timeline.history[-200:] if each.audience in (None, seat))
            return [Announcement(each.text, audience=each.audience) for each in heard][-HISTORY_LENGTH:]
        case _:
            texts = [match.host.fact(topic, view.state)]
    return [Announcement(text) for text in texts if text]


def _unusual_rules(match: Match) -> str:
    house, rules = match.setup.house, match.setup.game.house_rules
    return " ".join(rule.in_words(house[rule.name]) for rule in rules if house[rule.name] != rule.default)


def _whose_turn(match: Match, view: TableView[Any]) -> str:
    turn, prompt = view.turn, view.prompt
    if match.over:
        return f"The game is over. {match.seats.all_do(view.state.winners, 'has')} won."
    if not match.waits_for_person or prompt.text == match.host.call_on(turn):
        return match.seats.turn_of(turn)
    if prompt.wants in (Wants.NAME, Wants.YES_OR_NO) or prompt.text.startswith(match.seats.names[turn]):
        return prompt.text
    return f"{match.seats.turn_of(turn)} {prompt.text}"


def _about_hand(match: Match, topic: Topic, view: TableView[Any]) -> list[str]:
    prompt = view.prompt
    if topic is Topic.HAND:
        return [match.host.hand(view.hand), prompt.private if view.my_turn and not prompt.reminder else ""]
    if not view.my_turn:
        return [f"There is nothing for you to do just now. {_whose_turn(match, view)}"]
    if prompt.private and not prompt.reminder and topic is Topic.OPTIONS:
        return [prompt.private]
    return [match.choosing(view.seat, Level.HARD)().why if topic is Topic.HINT else match.host.options(view.moves)]
