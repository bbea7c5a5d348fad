"""What a lesson gains: each held-out synthetic voice says its words once, and is then heard anew through noise.

python -m benchmarks.voice_family
"""

import os
import tempfile

from accessible_cards.games import every_games_vocabulary
from accessible_cards.language.vocabulary import Vocabulary
from accessible_cards.ui.screens.voice_lesson import WORDS
from accessible_cards.voice.events import Sure
from accessible_cards.voice.family.examples import forget, keep
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.recordings import Recordings
from benchmarks.voice_accuracy import summary
from benchmarks.voice_scripts import made_clips
from tests.support.speech_clips import HELD_OUT_VOICES, as_heard, can_speak, made_clip, recorded

UNTAUGHT = ("sixteen", "sixty", "ninety", "go", "undo", "twenty-three")


def hear(recordings, clips):
    heard = (recordings.hear(recorded(as_heard(clip, 10)), every_games_vocabulary) for clip in clips)
    return [[(isinstance(each, Sure), each.line) for each in one] for one in heard]


def main():
    clips, before, after = [], [], []
    with tempfile.TemporaryDirectory() as home, Recordings(VoiceOptions(), print) as recordings:
        os.environ["ACCESSIBLE_CARDS_HOME"] = home
        for voice in filter(can_speak, HELD_OUT_VOICES):
            own = [
                *(made_clip(words, voice, varied=True) for words in (*WORDS, *UNTAUGHT)),
                *made_clips([voice], "chatter"),
            ]
            clips += own
            before += hear(recordings, own)
            for word in WORDS:
                lesson = Vocabulary(lambda text, word=word: word, (word,))
                for heard in recordings.hear(recorded(as_heard(made_clip(word, voice))), lambda words=lesson: words):
                    keep(word, heard.features)
            after += hear(recordings, own)
            forget()
    for title, heard in (("Before", before), ("After", after)):
        print(f"{title}: {summary(clips, heard, every_games_vocabulary(), False)}")


if __name__ == "__main__":
    main()
