"""How often voice input is right, through the same pipeline as the microphone.

python -m benchmarks.voice_accuracy [shared] [held-out] [table] [--misses] [--noise-seed N]
"""

import argparse
from collections import Counter

from accessible_cards.games import every_games_vocabulary
from accessible_cards.voice.events import Sure
from accessible_cards.voice.options import VoiceOptions
from accessible_cards.voice.recordings import Recordings
from benchmarks.voice_scripts import made_clips
from tests.support.speech_clips import HELD_OUT_VOICES, SHARED, can_speak, game_of_99, shared_clips, with_washing_up


def groups(name):
    """(title, clips, vocabulary) for each line of the results."""
    everything = every_games_vocabulary()
    if name == "shared":
        return [("shared recordings", shared_clips(), everything)] if SHARED.exists() else []
    print("Voices:", ", ".join(filter(can_speak, HELD_OUT_VOICES)))
    if name == "held-out":
        return [("held out", made_clips(HELD_OUT_VOICES, "commands", "chatter"), everything)]
    return [
        ("held out: table talk", made_clips(HELD_OUT_VOICES, "table talk"), everything),
        ("held out: a game of 99", made_clips(HELD_OUT_VOICES, "99", "names"), game_of_99().vocabulary()),
    ]


def outcome(clip, heard, vocabulary):
    acted = [each.line for each in heard if isinstance(each, Sure)]
    if not clip.is_command:
        return "chatter taken" if acted else "chatter asked" if heard else "chatter ignored"
    meant = vocabulary.read(clip.words)
    if acted:
        return "right" if acted == [meant] else "wrong"
    return "asked" if meant in [each.line for each in heard] else "missed"


def measure(recordings, clips, vocabulary, noise_seed, show_misses):
    counts = Counter()
    for number, clip in enumerate(clips):
        sound = clip.samples() if noise_seed is None else with_washing_up(clip.samples(), (noise_seed, number))
        heard = list(recordings.hear_sound([sound], lambda: vocabulary))
        counts[result := outcome(clip, heard, vocabulary)] += 1
        if show_misses and result not in ("right", "chatter ignored"):
            print(f"  {clip.path.name} {clip.words}: {result} {heard}")
    commands = sum(clip.is_command for clip in clips)
    line = f"{counts['right']} of {commands} right ({counts['right'] / commands:.1%}), "
    line += ", ".join(f"{counts[result]} {result}" for result in ("wrong", "asked", "missed"))
    if chatter := len(clips) - commands:
        line += f"; chatter: {counts['chatter taken']} of {chatter} taken, {counts['chatter asked']} asked"
    return line


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["shared" if SHARED.exists() else "held-out"])
    parser.add_argument("--misses", action="store_true", help="list each clip that went wrong")
    parser.add_argument("--noise-seed", type=int, default=0, help="picks other stretches of the noise")
    arguments = parser.parse_args()
    rooms = {"quiet": None} | ({"washing-up at 10 dB": arguments.noise_seed} if SHARED.exists() else {})
    with Recordings(VoiceOptions(), lambda notice: print(notice.text)) as recordings:
        for name in arguments.sets:
            for title, clips, vocabulary in groups(name):
                for room, seed in rooms.items():
                    figures = measure(recordings, clips, vocabulary, seed, arguments.misses)
                    print(f"{title}, {room}: {figures}", flush=True)


if __name__ == "__main__":
    main()
