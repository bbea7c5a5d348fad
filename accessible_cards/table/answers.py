"""Answers to players' questions. Whatever depends on a hand is addressed to its owner alone."""

from accessible_cards.announcements import Announcement
from accessible_cards.commands import Topic
from accessible_cards.table.dialogue import Prompt
from accessible_cards.table.game import Game, Section
from accessible_cards.table.match import Match
from accessible_cards.table.rules import House, S
from accessible_cards.table.seats import Level

HISTORY_LENGTH = 10
_ALWAYS = "You can also say scores, whose turn, repeat, undo, rules or quit."
_CORRECTING = "To put me right say, for one, {name}'s turn, {name} has 2, or new round."
_NO_HANDS = "You hold real cards, so I do not know your hand."


def explanation(game: Game[S], house: House) -> list[Section]:
    in_force = " ".join(f"{rule.name}: {house[rule.name]}." for rule in game.house_rules)
    return [*game.explain(house), Section("House rules in force", in_force)]


def answer(match: Match, topic: Topic, seat: int, prompt: Prompt) -> list[Announcement]:
    match topic:
        case Topic.HAND | Topic.OPTIONS | Topic.HINT if match.dealing:
            return [Announcement(text, audience=seat) for text in _about_hand(match, topic, seat, prompt) if text]
        case Topic.HAND:
            texts = [_NO_HANDS]
        case Topic.OPTIONS | Topic.HINT:
            texts = [prompt.help or prompt.text]
        case Topic.HELP:
            correcting = "" if match.dealing else _CORRECTING.format(name=match.seats.names[0])
            texts = [prompt.text, prompt.help, _ALWAYS, correcting]
        case Topic.TURN:
            texts = [_whose_turn(match, prompt)]
        case Topic.RULES:
            texts = [f"{heading}. {text}" for heading, text in explanation(match.setup.game, match.setup.house)]
        case Topic.HISTORY:
            heard = (each for each in match.timeline.history[-200:] if each.audience in (None, seat))
            return [Announcement(each.text, audience=each.audience) for each in heard][-HISTORY_LENGTH:]
        case _:
            texts = [match.host.fact(topic, match.position.state)]
    return [Announcement(text) for text in texts if text]


def _whose_turn(match: Match, prompt: Prompt) -> str:
    turn = match.position.turn
    if match.over:
        return f"The game is over. {match.seats.all_do(match.position.state.winners, 'has')} won."
    if match.waits_for_person and prompt.text != match.host.call_on(turn):
        return prompt.text
    return match.seats.turn_of(turn)


def _about_hand(match: Match, topic: Topic, seat: int, prompt: Prompt) -> list[str]:
    in_turn = match.waits_for_person and match.position.turn == seat and not match.over
    if topic is Topic.HAND:
        hand = match.host.hand(match.view(seat).hand)
        return [hand, prompt.private if in_turn and prompt.private != hand else ""]
    if not in_turn:
        return [f"There is nothing for you to do just now. {_whose_turn(match, prompt)}"]
    if topic is Topic.HINT:
        return [match.choice(seat, Level.HARD).why]
    return [match.host.options(match.moves(seat))]
