from dataclasses import replace

import pytest

from accessible_cards.games import every_games_vocabulary
from accessible_cards.voice.attention import PATIENCE, Attention
from accessible_cards.voice.events import Listening, Sure, Unsure
from accessible_cards.voice.options import VoiceOptions

ON, OFF = Listening(True), Listening(False)


def attentive(**options):
    events = []
    attention = Attention(VoiceOptions(**options), events.append)
    attention.set_able(True)
    return attention, events


def say(attention, text, kind=Sure):
    line = attention.words_in_force(every_games_vocabulary()).read(text)
    attention.conclude(kind(line) if line else None)


def test_always_listens_for_as_long_as_it_is_able():
    attention, events = attentive()
    say(attention, "seven")
    attention.nothing_said_for(60)
    attention.set_able(False)
    assert events == [ON, Sure("seven"), OFF]


@pytest.mark.parametrize("text", ["Dealer, seven.", "dealer 7", "Hey dealer: seven", "Dealer. Dealer, seven"])
def test_a_command_needs_the_wake_word(text):
    attention, events = attentive(mode="wake-word")
    for each in ("eight", "dealership eight", text, "nine"):
        say(attention, each)
    assert events == [Sure("seven")]


def test_the_wake_word_alone_waits_through_chatter_for_one_command():
    attention, events = attentive(mode="wake-word", wake_word=" Card  Table! ")
    for each in ("card table", "let me see", "seven", "eight"):
        say(attention, each)
    assert events == [ON, Sure("seven"), OFF]


def test_the_answer_to_a_question_needs_no_wake_word():
    attention, events = attentive(mode="wake-word")
    say(attention, "dealer eight", Unsure)
    say(attention, "yes")
    assert events == [Unsure("eight"), ON, Sure("yes"), OFF]


def test_a_push_takes_one_utterance_whatever_it_is():
    attention, events = attentive(mode="push-to-talk")
    assert not attention.wants_sound
    attention.call()
    assert attention.wants_sound
    say(attention, "put the kettle on")
    assert events == [ON, OFF]


@pytest.mark.parametrize("mode", ["push-to-talk", "wake-word"])
def test_it_stops_waiting_when_nothing_is_said(mode):
    attention, events = attentive(mode=mode)
    attention.call()
    attention.nothing_said_for(PATIENCE - 1)
    assert events == [ON]
    attention.nothing_said_for(1)
    assert events == [ON, OFF]


def test_loose_and_unfinished_talk_are_judged_without_the_wake_word():
    attention, _ = attentive(mode="wake-word")
    words = replace(every_games_vocabulary(), loose={"a seven then": "seven"}.get, unfinished="twenty".__eq__)
    words = attention.words_in_force(words)
    assert (words.loose("Dealer, a seven then"), words.loose("a seven then")) == ("seven", None)
    assert words.unfinished("dealer twenty")
