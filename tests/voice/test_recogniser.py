"""The decision, given what Whisper might say. Each case is transcripts with their probabilities."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from accessible_cards.games import every_games_vocabulary
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.voice.events import Sure, Unsure
from accessible_cards.voice.matching.meanings import distance, sounds
from accessible_cards.voice.matching.prompts import prompt
from accessible_cards.voice.matching.recogniser import recognise
from accessible_cards.voice.sound import RATE, decibels, noisiness, without_noise
from tests.support.speech_clips import game_of_99, quiet


def utterance(seconds=1.2):
    tone = np.sin(np.arange(int((seconds - 0.45) * RATE)) / 10) / 4
    sound = np.pad(tone, (int(0.3 * RATE), int(0.15 * RATE))).astype(np.float32)
    return sound + quiet(len(sound) / RATE)


def decided(chances, vocabulary=None, seconds=1.2, attempts=None, **more):
    def transcribe(samples, attempt):
        if attempts is not None:
            attempts.append(attempt)
        return [(text, math.log(chance)) for text, chance in chances.items()]

    return recognise(utterance(seconds), vocabulary or every_games_vocabulary(), transcribe, **more)


def expecting(*likely):
    return replace(every_games_vocabulary(), likely=likely)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("8.", "eight"),
        ("Eight. Eight. 8.", "eight"),
        ("Seven, thirty. Seven, thirty.", "seven, thirty"),
        ("Ate.", "eight"),
        ("Too.", "two"),
        ("No, no.", "no"),
        ("No. Eight.", "no, eight"),
        ("Eight on hearts.", "eight of hearts"),
        ("For of spades", "four of spades"),
        ("Four choose.", "four twos"),
        ("5, 23.", "five, twenty-three"),
        ("Yeah.", "yes"),
    ],
)
def test_spelling_repeats_and_near_misses_are_mended(text, line):
    assert decided({text: 0.8}) == Sure(line)


@pytest.mark.parametrize(
    "text", ["I had seven of those.", "Fine.", "Late.", "Two sugars, please.", "No way.", "Go on then.", "", "..."]
)
def test_talk_is_nothing(text):
    assert decided({text: 0.8}) is None


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Anne, seven.", "Ann: seven"),
        ("Pria loses a life.", "Priya loses a life"),
        ("Tom looses a life", "Tom loses a life"),
        ("Tom -2", "Tom minus two"),
    ],
)
def test_names_and_corrections_are_heard(text, line):
    assert decided({text: 0.6}, game_of_99().vocabulary(), seconds=1.6) == Sure(line)


def test_a_close_call_between_two_cards_is_asked_about():
    assert decided({"Eight.": 0.45, "Ace.": 0.4}) == Unsure("eight")


def test_one_short_word_cannot_account_for_a_long_utterance():
    assert decided({"Eight.": 0.3}, seconds=3.5) is None


def test_an_illegal_card_is_heard_as_itself():
    assert decided({"Eight.": 0.7, "Ace.": 0.2}, expecting("ace")) == Sure("eight")


def test_a_legal_card_is_no_surer_for_its_rival_being_illegal():
    assert decided({"Ace.": 0.45, "Eight.": 0.4}, expecting("ace")) == Unsure("ace")


def test_the_total_that_fits_settles_thirteen_or_thirty():
    chances = {"Thirty.": 0.55, "Thirteen.": 0.3}
    assert decided(chances) == Unsure("thirty")
    assert decided(chances, expecting("thirty")) == Sure("thirty")
    assert decided(chances, expecting("thirteen")) == Sure("thirteen")
    assert decided({"Thirty.": 0.8, "Thirteen.": 0.02}, expecting("thirteen")) == Sure("thirty")


def test_only_a_doubtful_utterance_is_heard_again_and_only_if_there_is_time():
    clear, doubtful, hurried = [], [], []
    decided({"Eight.": 0.9}, attempts=clear)
    decided({"Eight.": 0.45, "Ace.": 0.4}, attempts=doubtful)
    decided({"Eight.": 0.45, "Ace.": 0.4}, attempts=hurried, go_on=lambda: False)
    assert len(clear) == len(hurried) == 1 < len(doubtful)


PHRASES = st.sampled_from(every_games_vocabulary().phrases)
WRITINGS = st.sampled_from(["{0}", "{0}.", " {0}?!", "{0}. {0}.", "{0}, please"])
MISHEARINGS = st.sampled_from([("", ""), (" of ", " on "), ("two", "too"), ("four", "for"), ("eight", "ate")])
RIVALS = st.dictionaries(st.text(max_size=30) | PHRASES, st.floats(1e-40, 0.3), max_size=2)


@given(PHRASES, WRITINGS, MISHEARINGS, st.floats(0.3, 1), RIVALS)
def test_whatever_comes_out_is_a_command_in_its_standard_form(phrase, writing, mishearing, chance, rivals):
    heard = decided(rivals | {writing.format(phrase.replace(*mishearing)): chance}, seconds=1.5)
    assume(heard)
    assert every_games_vocabulary().read(heard.line) == heard.line


@given(st.dictionaries(st.text(max_size=30), st.floats(1e-40, 1), min_size=1, max_size=3))
def test_with_no_command_in_force_whatever_whisper_says_is_nothing(chances):
    assert decided(chances, replace(every_games_vocabulary(), read=lambda text: None)) is None


@pytest.mark.parametrize("order", range(3))
def test_the_prompt_has_the_names_and_is_blind_to_which_cards_are_legal(order):
    words = game_of_99().vocabulary()
    prompts = {prompt(replace(words, likely=likely), order) for likely in [(), ("six", "ace of clubs")]}
    (only,) = prompts
    assert all(name in only for name in words.names)
    assert "Cheat" not in only


@pytest.mark.parametrize("order", range(3))
def test_the_prompt_has_the_calls_of_a_game_that_voice_has_never_heard_of(order):
    words = Vocabulary(str, ("ace", "king", "misere", "no trumps"))
    assert {"Misere", "No trumps"} < set(prompt(words, order).rstrip(".").split(". "))


def test_a_menus_prompt_is_its_items():
    assert prompt(Vocabulary(str, ("play", "settings")), 0) == "Play. Settings."


def test_words_are_compared_by_sound():
    assert sounds("eight") == ("EY", "T")
    assert distance("15", "fifteen") == 0
    assert 0 < distance("nine", "mine") < distance("nine", "wine")


def test_cleaning_lowers_the_noise_and_keeps_the_voice():
    noisy = utterance() + quiet(1.2, seed=1) * 100
    cleaned = without_noise(noisy)
    room, voice = slice(0, RATE // 4), slice(RATE // 2, RATE)
    assert decibels(cleaned[room]) < decibels(noisy[room]) - 6
    assert decibels(cleaned[voice]) == pytest.approx(decibels(noisy[voice]), abs=0.5)
    assert (noisiness(utterance()), noisiness(noisy)) == (0, 1)
