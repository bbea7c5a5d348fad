"""The queue, heard at a real sound server where that matters."""

import math
import random
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

from accessible_cards.announcements import Cue, Sound
from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.speaker import Utterance
from accessible_cards.language.sayings import Sayings
from tests.support.rig import wait_until

LONG = "The player on the dealer's left lays a card and calls the total. " * 20


def heard(speaker, recording, utterance):
    """The samples that reach the recording while it is said."""
    began = time.monotonic()
    speaker.say(utterance)
    assert speaker.wait(20)
    recording.wait_for_silence(0.1)
    return recording.samples(began).astype(float)


def loudness(samples):
    return np.sqrt(np.sum(samples**2, axis=0))


def test_utterances_start_in_order_and_the_end_is_told(new_speaker):
    seen = []
    speaker = new_speaker(lambda: seen.append(speaker.current))
    utterances = [Utterance("One."), Utterance("", Cue(Sound.PEG)), Utterance("Two. Three."), Utterance("")]
    with speaker._queue._state:
        for utterance in utterances:
            speaker.say(utterance)
    assert speaker.busy
    assert wait_until(lambda: None in seen)
    assert seen == [*utterances, None]
    assert not speaker.busy
    assert speaker.take_problems() == []


def test_hush_silences_and_returns_the_very_objects(new_speaker, room):
    speaker = new_speaker()
    said, cut, dropped = Utterance("Done."), Utterance(LONG), Utterance(LONG)
    for utterance in (said, cut, dropped):
        speaker.say(utterance)
    assert wait_until(lambda: speaker.current is cut)
    assert room.wait_for_sound(time.monotonic() + 0.2)
    assert [id(utterance) for utterance in speaker.hush()] == [id(cut), id(dropped)]
    assert (speaker.busy, speaker.current, speaker.hush()) == (False, None, [])
    room.wait_for_silence(0.5, timeout=2)
    assert heard(speaker, room, "Again.").any()


def test_speech_is_audible_through_its_gaps_and_until_its_last_sound(new_speaker, room):
    speaker = new_speaker()
    assert speaker.audible_until() < time.monotonic()
    for utterance in ("Seven.", Utterance("", Cue(Sound.PEG)), "Twenty-three. Tom."):
        speaker.say(utterance)
    while (until := speaker.audible_until()) == math.inf:
        time.sleep(0.001)
    assert not speaker.busy
    assert until == pytest.approx(room.wait_for_silence(0.3), abs=0.3)


def test_a_cue_alone_does_not_shut_the_microphone(new_speaker):
    speaker = new_speaker()
    speaker.say(Utterance("", Cue(Sound.WIN)))
    assert speaker.busy
    assert speaker.audible_until() < time.monotonic()


def test_volume_changes_what_is_heard(new_speaker, room):
    speaker = new_speaker()
    full = loudness(heard(speaker, room, "Seven."))
    speaker.configure(SpeechOptions(rate=350, volume=25, use_screen_reader=False))
    assert loudness(heard(speaker, room, "Seven.")) / full == pytest.approx(0.25, abs=0.05)


def test_a_cue_comes_from_its_seat_and_climbs_with_its_height(new_speaker, room):
    speaker = new_speaker()
    low = heard(speaker, room, Utterance("", Cue(Sound.TOTAL, pan=-1)))
    high = heard(speaker, room, Utterance("", Cue(Sound.TOTAL, pan=1, height=1)))
    assert loudness(low)[0] > 3 * loudness(low)[1] > 0
    assert loudness(high)[1] > 3 * loudness(high)[0] > 0
    pitches = [np.abs(np.fft.rfft(each.sum(axis=1))).argmax() / len(each) for each in (low, high)]
    assert pitches[1] / pitches[0] == pytest.approx(2**1.5, rel=0.05)


def test_play_does_not_wait_for_the_queue_or_stop_at_a_hush(new_speaker, room):
    speaker = new_speaker(volume=0)
    speaker.say(LONG)
    speaker.play(Cue(Sound.WIN))
    began = room.wait_for_sound()
    assert speaker.hush()
    assert room.wait_for_silence(0.3) - began > 0.6


def test_sounds_off_leaves_speech(new_speaker, room, monkeypatch):
    monkeypatch.setenv("ACCESSIBLE_CARDS_SOUNDS", " OFF")
    speaker = new_speaker()
    speaker.play(Cue(Sound.WIN))
    assert not heard(speaker, room, Utterance("", Cue(Sound.WIN))).any()
    assert heard(speaker, room, Utterance("Tom wins.", Cue(Sound.WIN))).any()


def test_private_speech_and_its_cue_reach_only_the_headphones(new_speaker, sound, room):
    speaker = new_speaker(private_device="headphones")
    assert {"speaker", "headphones"} <= set(speaker.output_devices())
    with sound.record("headphones") as headphones:
        speaker.play(Cue(Sound.PLAYABLE), private=True)
        speaker.say(Utterance("Two, nine, king.", Cue(Sound.MARK), private=True))
        assert speaker.audible_until() < time.monotonic()
        assert speaker.wait(20)
        assert headphones.heard()
        assert not room.heard()
        ended = headphones.wait_for_silence(0.1)
        assert heard(speaker, room, "Tom's turn.").any()
        assert not headphones.heard(ended)


def test_without_a_private_device_private_speech_goes_with_the_rest(new_speaker, room):
    assert heard(new_speaker(), room, Utterance("King.", private=True)).any()


def test_headphones_pulled_out_never_put_a_hand_in_the_room(new_speaker, sound, room):
    speaker = new_speaker(private_device="headphones")
    with sound.record("headphones") as headphones:
        speaker.say(Utterance(LONG, private=True))
        assert headphones.wait_for_sound()
    sound.unplug("headphones")
    assert speaker.wait(20)
    missing, unsaid = speaker.take_problems()
    assert "headphones, is missing" in missing
    assert "not been said" in unsaid
    speaker.say(Utterance("King.", private=True))
    assert speaker.wait(20)
    assert speaker.take_problems() == [unsaid]
    assert not room.heard()
    sound.replug("headphones")
    assert wait_until(speaker.take_problems) == ["Private speech is back on headphones."]
    with sound.record("headphones") as headphones:
        assert heard(speaker, headphones, Utterance("King.", private=True)).any()


def test_changing_the_private_device_while_it_speaks(new_speaker, sound, room):
    speaker = new_speaker(private_device="headphones")
    speaker.say(Utterance(LONG, private=True))
    assert wait_until(lambda: speaker.current)
    time.sleep(0.3)
    speaker.configure(SpeechOptions(use_screen_reader=False))
    assert speaker.wait(20)
    assert not room.heard()
    assert speaker.take_problems() == []


def test_the_device_is_let_go_when_idle(new_speaker, sound, room):
    speaker = new_speaker()
    assert wait_until(lambda: not sound.pactl("list", "short", "sink-inputs"))
    assert heard(speaker, room, "Awake.").any()


def test_an_unknown_voice_is_named_once(new_speaker):
    speaker = new_speaker(voice="Dalek")
    speaker.say("One. Two.")
    assert speaker.wait(20)
    (problem,) = speaker.take_problems()
    assert "no voice called Dalek" in problem


def test_many_threads_lose_nothing_and_hang_nothing(new_speaker):
    speaker = new_speaker()
    returned = []
    utterances = [Utterance(f"{number} {LONG}") for number in range(200)]

    def use(seed):
        chance = random.Random(seed)
        for utterance in utterances[seed::4]:
            speaker.say(utterance)
            speaker.prepare([utterance.text[:9]])
            time.sleep(chance.uniform(0, 0.01))
            if chance.random() < 0.5:
                returned.extend(speaker.hush())

    threads = [threading.Thread(target=use, args=(seed,)) for seed in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(map(id, returned + speaker.hush())) == sorted(map(id, utterances))
    speaker.say("Still here.")
    assert speaker.wait(20)
    assert speaker.take_problems() == []


def test_importing_is_light_and_prints_nothing():
    code = "import sys, accessible_cards.audio.speaker; assert not {'pygame', 'numpy'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b""


def last_clip(speaker, utterance):
    speaker.say(utterance)
    assert speaker.wait(20)
    return np.frombuffer(speaker.lately_played()[-1].samples, np.int16).astype(float)


def test_past_full_volume_it_is_louder_still_and_no_peak_wraps_round(new_speaker):
    speaker = new_speaker()
    usual = last_clip(speaker, "Twenty-three.")
    speaker.configure(SpeechOptions(rate=350, volume=200, use_screen_reader=False))
    loud = last_clip(speaker, "Twenty-three.")
    assert 20 * np.log10(loudness(loud) / loudness(usual)) > 4.5
    assert np.array_equal(np.sign(loud), np.sign(usual))


def test_slowly_is_for_one_utterance(new_speaker):
    speaker = new_speaker()
    usual, slow, again = (len(last_clip(speaker, Utterance("Twenty-three.", slowly=s))) for s in (False, True, False))
    assert slow > 1.25 * usual
    assert again == usual


def test_a_name_is_rendered_as_it_is_said(new_speaker):
    speaker = new_speaker(sayings=Sayings.from_lines(["Niamh said as Neev"]))
    assert np.array_equal(last_clip(speaker, "Niamh's turn."), last_clip(speaker, "Neev's turn."))
