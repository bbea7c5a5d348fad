"""How often voice input is right, through the same pipeline as the microphone.

python -m benchmarks.voice_accuracy [people] [shared] [made] [table] [cards] [patience] [talk] [--misses] [--hurried]

people: real speakers who were neither trained nor tuned on. shared: cards, calls and chatter, with no room.
made, table: held-out synthetic voices. cards: they each say all 52. patience: they say that game's calls.
talk: meetings, with no commands in them.
"""

import argparse
from collections import Counter

import soundfile

from accessible_cards.games import every_games_vocabulary
from accessible_cards.voice.events import Sure
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.recordings import Recordings
from benchmarks.voice_scripts import made_clips
from tests.support.speakers import HELD_OUT, real_clips
from tests.support.speech_clips import HELD_OUT_VOICES, SHARED, as_heard, game_of_99, recorded, shared_clips
from tests.support.tables import Sitting


def groups(name):
    """(title, clips, vocabulary) for each line of the results."""
    everything = every_games_vocabulary()
    if name == "people":
        return [("held-out people", real_clips(HELD_OUT), everything)]
    if name == "shared":
        return [("shared recordings", shared_clips(), everything)]
    if name == "made":
        return [("held-out voices", made_clips(HELD_OUT_VOICES, "commands", "table talk", "chatter"), everything)]
    if name == "cards":
        made = [(f"52 cards, {voice}", made_clips([voice], "cards"), everything) for voice in HELD_OUT_VOICES]
        return [each for each in made if each[1]]
    if name == "patience":
        table = Sitting("patience", dealt=True, seed=1).table
        return [("a game of Patience", made_clips(HELD_OUT_VOICES, "patience"), table.vocabulary())]
    return [("a game of 99", made_clips(HELD_OUT_VOICES, "99", "names"), game_of_99().vocabulary())]


def outcome(clip, heard, vocabulary):
    """`heard` is (whether sure, line) for each utterance."""
    acted = [line for sure, line in heard if sure]
    if not clip.is_command:
        return "chatter taken" if acted else "chatter asked" if heard else "chatter ignored"
    meant = vocabulary.read(clip.words)
    if acted:
        return "right" if acted == [meant] else "wrong"
    return "asked" if meant in [line for _, line in heard] else "missed"


def summary(clips, heard, vocabulary, show_misses):
    counts = Counter()
    for clip, one in zip(clips, heard, strict=True):
        counts[result := outcome(clip, one, vocabulary)] += 1
        if show_misses and result not in ("right", "chatter ignored"):
            print(f"  {clip.path.name} {clip.words}: {result} {one}")
    commands = sum(clip.is_command for clip in clips)
    line = f"{counts['right']} of {commands} right ({counts['right'] / commands:.1%}), "
    line += ", ".join(f"{counts[result]} {result}" for result in ("wrong", "asked", "missed"))
    if chatter := len(clips) - commands:
        line += f"; chatter: {counts['chatter taken']} of {chatter} taken, {counts['chatter asked']} asked"
    return line


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", default=["people"])
    parser.add_argument("--misses", action="store_true", help="list each clip that went wrong")
    parser.add_argument("--noise-seeds", type=int, nargs="*", default=[10], help="each picks stretches of the noise")
    parser.add_argument("--hurried", action="store_true", help="answer at the first pause, as from the microphone")
    arguments = parser.parse_args()
    if not SHARED.exists():
        parser.error("This needs the recordings in ../shared/speech.")
    with Recordings(VoiceOptions(), lambda notice: print(notice.text), arguments.hurried) as recordings:

        def hear(sounds, vocabulary):
            heard = (recordings.hear(recorded(sound), lambda: vocabulary) for sound in sounds)
            return [[(isinstance(each, Sure), each.line) for each in one] for one in heard]

        for name in arguments.sets:
            if name == "talk":
                talk = [soundfile.read(path, dtype="float32")[0] for path in sorted((SHARED / "talk").glob("*.wav"))]
                for title, words in (("every game", every_games_vocabulary()), ("99", game_of_99().vocabulary())):
                    print(f"talk, with the words of {title}:", [each for one in hear(talk, words) for each in one])
                continue
            far = name != "shared"
            for title, clips, vocabulary in groups(name):
                for seed in (None, *arguments.noise_seeds):
                    heard = hear([as_heard(clip, seed, far) for clip in clips], vocabulary)
                    room = "close up" if seed is None else "living room, " * far + "washing-up at 10 dB"
                    print(f"{title}, {room}: {summary(clips, heard, vocabulary, arguments.misses)}", flush=True)


if __name__ == "__main__":
    main()
