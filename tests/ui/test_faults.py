import errno

from accessible_cards.ui.faults import report_fault
from accessible_cards.voice.events import Notice
from tests.support.facts import mentions
from tests.support.player import Player


def test_a_fault_with_a_known_cause_is_not_called_the_games_own(cards_home):
    known = report_fault(OSError(errno.ENOSPC, "full"))
    assert mentions(known, "disk", "full") and "inside the game" not in known
    assert "inside the game" in report_fault(ValueError())
    assert "ValueError" in (cards_home / "errors.log").read_text()


def test_when_voice_input_gives_up_one_press_turns_it_on_again():
    player = Player()
    player.press("v")
    player.app.hear(Notice("The microphone is unplugged.", vital=True))
    assert player.speaker.options.microphone_on
    player.app.hear(Notice("Voice input cannot work.", vital=True, final=True))
    assert not player.speaker.options.microphone_on
    assert mentions(player.press("v"), "on") and player.speaker.options.microphone_on
