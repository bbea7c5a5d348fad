import errno

from accessible_cards.ui.faults import report_fault
from accessible_cards.voice.events import Notice
from tests.support.player import Player


def test_a_fault_with_a_known_cause_is_not_called_the_games_own(cards_home):
    assert report_fault(OSError(errno.ENOSPC, "full")).startswith("That could not be done, because the disk is full.")
    assert report_fault(ValueError()).startswith("Sorry, something went wrong inside the game.")
    assert "ValueError" in (cards_home / "errors.log").read_text()


def test_when_voice_input_gives_up_one_press_turns_it_on_again():
    player = Player()
    player.press("v")
    player.app.hear(Notice("The microphone is unplugged.", vital=True))
    assert player.speaker.options.microphone_on
    player.app.hear(Notice("Voice input cannot work.", vital=True, final=True))
    assert not player.speaker.options.microphone_on
    assert player.press("v") == "Voice input on."
