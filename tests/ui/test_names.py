"""A name is spoken and heard as it is said, and printed and brailled as it is spelt."""

import pytest

from accessible_cards.language.sayings import Saying, Sayings
from accessible_cards.storage.settings import Settings, change_settings, settings_path
from accessible_cards.table.talking.conversation import Message, Source
from tests.support.facts import asks, mentions
from tests.support.player import Player
from tests.support.program import objects, run


def aloud(player):
    return player.speaker.options.sayings.aloud(player.heard)


@pytest.mark.parametrize(
    "typed",
    [
        "Niamh, said as Neev",
        "Niamh said as Neev.",
        "  Niamh  is pronounced  Neev",
        "say Niamh as Neev",
        "Niamh, SAID AS 'Neev'",
    ],
)
def test_it_can_be_put_in_several_ways(typed):
    assert Saying.read(typed) == ("Niamh", "Neev")


def test_only_whole_names_are_changed_and_nothing_in_them_is_a_pattern():
    sayings = Sayings.from_lines(
        ["Will said as Wheel", "A.J. said as \\1 Ajay", "Jo said as Yo", "Jo Ann said as Joanne"]
    )
    assert sayings.aloud("Will will lay. Will's go. Willow.") == "Wheel will lay. Wheel's go. Willow."
    assert sayings.aloud("A.J. and AxJx, Jo Ann and Jo") == "\\1 Ajay and AxJx, Joanne and Yo"


def test_given_with_a_new_name_it_is_kept_for_every_later_game():
    player = Player()
    player.pick("Referee", "99", "Players", "New name")
    assert mentions(player.type("Niamh, said as Neev"), "Niamh") and "Neev" not in player.heard
    assert mentions(aloud(player), "Neev") and "Niamh" not in aloud(player)
    assert player.speaker.said[-1].braille.startswith("Niamh")
    later = Player().referee("99", "Niamh,Tom")
    assert later.speak("Neev loses a life").startswith("Niamh loses a life")
    assert later.game.body().seats[0].name == "Niamh"


def test_typed_in_mid_game_it_is_heard_at_once_and_from_a_phone_too():
    player = Player().referee("99", "Niamh,Tom")
    player.press("slash")
    assert mentions(player.type("niamh, said as Neev"), "say", "Neev")
    assert "Neev" in player.game.vocabulary().names
    assert player.game.room.hear(Message("neev loses a life", 1, Source.OWN_DEVICE)).ok
    player.press("slash")
    player.type("Niamh said as Niamh")
    assert player.app.settings.said_as == ()


@pytest.mark.parametrize("heard", ["Niamh, said as Neev.", "Niam said as Neev", "Neve, said as Neev"])
def test_by_voice_it_is_asked_about_first(heard):
    player = Player().referee("99", "Niamh,Tom")
    assert asks(player.speak(heard), "Niamh", "Neev")
    assert player.app.settings.said_as == ()
    player.speak("yes")
    assert player.app.settings.said_as == ("Niamh said as Neev",)


@pytest.mark.parametrize("talk", ["Tom said as much", "she said as she went out", "that sounds like rain"])
def test_talk_is_no_name(talk):
    assert Player().referee("99", "Niamh,Tom").game.vocabulary().read(talk) is None


def test_the_settings_take_it_by_voice_for_a_name_that_the_recogniser_cannot_guess():
    player = Player(names=("Caoimhe", "Tom"))
    player.pick("Settings", "Speech", "How a name is said", "Caoimhe")
    player.speak("said as Keeva", "yes")
    assert player.app.settings.said_as == ("Caoimhe said as Keeva",)
    assert mentions(player.speak("Keeva"), "how", "Caoimhe")


@pytest.mark.parametrize("sound", ["two", "Tom"])
def test_a_sound_that_means_something_already_keeps_its_meaning(sound):
    player = Player(said_as=(f"Tu said as {sound}",)).referee("99", "Tu,Tom")
    player.speak("two" if sound == "two" else "Tom loses a life")
    assert (player.state.total, player.state.scores) == ((2, (3, 3)) if sound == "two" else (0, (3, 2)))


def test_a_sound_can_be_given_on_the_command_line():
    arguments = ["referee", "99", "--players", "Niamh, said as Neev,Tom"]
    opened, corrected = objects(arguments, "Neev loses a life\n")
    assert (list(opened["scores"]), corrected["scores"]["Niamh"]) == (["Niamh", "Tom"], 2)
    assert Player().app.settings.said_as == ("Niamh said as Neev",)


def test_a_program_is_told_when_a_sound_cannot_be_kept():
    change_settings(Settings(), rate=200)
    settings_path().chmod(0o444)
    assert "read-only" in run(["referee", "99", "--players", "Niamh said as Neev,Tom", "--json"]).stderr
