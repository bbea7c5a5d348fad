"""What reaches the ear and the braille display, and what a key does to it."""

from accessible_cards.announcements import Sound
from tests.support.facts import mentions
from tests.support.player import Player


def test_a_key_drops_stale_speech_but_the_history_has_it():
    player = Player().referee("99")
    player.speaker.slow = True
    player.press("k 5")
    assert [each.text for each in player.speaker.queued] == ["Five. 15.", "Sue."]
    assert player.press("comma comma") == "King. 10."
    assert player.press("full_stop") == "Five. 15."


def test_vital_news_that_a_key_cut_off_is_said_again_but_not_for_ever():
    player = Player().referee("99")
    player.speaker.slow = True
    player.press("9 space")
    assert "Earlier: Tom loses a life" in player.press("t")
    del player.speaker.queued[0]
    assert "Earlier" not in player.press("t")


def test_hush_means_hush():
    player = Player().referee("99")
    player.speaker.slow = True
    player.press("9 space ctrl")
    assert not player.speaker.busy


def test_detail_runs_from_brief_to_teaching():
    brief, normal, teaching = (
        Player(detail=d).referee("99").press("9 space 4") for d in ("brief", "normal", "teaching")
    )
    assert len(brief) <= len(normal) < len(teaching)
    assert "reverses the direction" in teaching


def test_faster_and_slower_are_remembered_and_stop_at_the_ends():
    player = Player()
    assert "450 words a minute" in player.press("equals " * 20)
    assert "425 words a minute" in player.press("minus")
    assert player.speaker.options.rate == Player().app.settings.rate == 425


def test_braille_cards_are_two_cells_and_can_be_sent_again():
    player = Player(braille_cards="rank-first").referee("blackberries")
    player.press("0 h g f3")
    assert "xh" in player.speaker.brailled[-1]
    assert "ten of hearts" in player.speaker.said[-1].text


def test_cues_come_from_each_seat_and_climb_with_the_total():
    player = Player().referee("99")
    player.press("k k k")
    cues = [each.cue for each in player.speaker.said if each.cue and each.cue.sound is Sound.TOTAL]
    assert [cue.pan for cue in cues] == [-1, 0, 1]
    assert cues[0].height < cues[1].height < cues[2].height


def test_a_problem_with_speech_is_captioned_and_printed(capsys):
    player = Player().referee("99")
    player.speaker.problems.append("There is no speaker.")
    player.wait(0)
    assert "There is no speaker." in player.app.scene().captions
    assert capsys.readouterr().err == "There is no speaker.\n"


def test_an_unexpected_error_is_spoken_and_logged_and_play_goes_on(monkeypatch, cards_home):
    player = Player().referee("99")
    player.expects_fault = True
    with monkeypatch.context() as patch:
        patch.setattr(player.game.room, "hear", lambda *_, **__: 1 / 0)
        assert "something went wrong" in player.press("k")
    assert "ZeroDivisionError" in (cards_home / "errors.log").read_text()
    assert mentions(player.press("k"), "king") and player.state.total == 10
