"""Cards called while the game is speaking, through real PulseAudio with the speaker looped into the microphone.

python -m benchmarks.listening_over_speech [--lag MILLISECONDS]
"""

import argparse
import os
import queue
import time
from contextlib import closing

from accessible_cards.announcements import Cue, Sound
from accessible_cards.audio.options import SpeechOptions
from accessible_cards.audio.speaker import Speaker, Utterance
from accessible_cards.voice.events import HearsOverSpeech, Listening, Sure
from accessible_cards.voice.listener import Listener
from accessible_cards.voice.options import VoiceOptions
from tests.support.rig import SoundServer
from tests.support.speech_clips import game_of_99, made_clip

WELCOME = "Ninety-nine, for Ann, Tom and Sue. Ann deals, and Tom goes first. Say each card as you lay it."
CALLED = ("seven", "king", "five of hearts", "queen", "nine", "jack of clubs", "four", "ace", "ten of spades", "two")
SPOKEN = ("Eight. Thirty-one. Tom.", "Six. Forty-two. Sue.", "Three. Ninety-nine. Ann.")


def taken_over_speech(sound, called, voice="flite:rms"):
    """What was acted on for each call, with the game's own speech as None; and each change in the cancellation."""
    events, words = queue.Queue(), game_of_99().vocabulary()
    clips = [made_clip(each, voice) for each in called]
    results, changes = [], []

    def drain(call):
        assert speaker.wait(60)
        time.sleep(1.5)
        latest = [events.get() for _ in range(events.qsize())]
        changes.extend(event.on for event in latest if isinstance(event, HearsOverSpeech))
        results.append((call, [event.line for event in latest if isinstance(event, Sure)]))

    with closing(Speaker(SpeechOptions(microphone_on=True))) as speaker:
        listener = Listener(VoiceOptions(), events.put, lambda: words, speaker.audible_until, speaker.lately_played)
        with closing(listener):
            listener.start()
            while events.get(timeout=60) != Listening(True):
                pass
            speaker.say(WELCOME)
            drain(None)
            for number, clip in enumerate(clips):
                speaker.say(Utterance(SPOKEN[number % len(SPOKEN)], Cue(Sound.LAY)))
                time.sleep(0.1 + sound.lag / 1000 + 0.1 * (number % 5))
                sound.play_into_mic(clip.path)
                drain(clip.words)
    return results, changes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lag", type=int, default=30)
    parser.add_argument("--voice", default="flite:rms")
    arguments = parser.parse_args()
    with SoundServer(loopback=True, lag=arguments.lag) as sound:
        os.environ.update(sound.variables)
        results, changes = taken_over_speech(sound, CALLED, arguments.voice)
    print(*results, sep="\n")
    taken = sum(call in lines for call, lines in results)
    invented = sum(line != call for call, lines in results for line in lines)
    print(f"{taken} of {len(CALLED)} taken, {invented} invented. Trusted: {changes}. Load {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
