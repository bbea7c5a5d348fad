"""Prints the table of mended parts for audio/natural/carriers.py: python -m tools.mend_voices

Each card, total and stock call is heard in quiet by Whisper small. One that is misheard gets the first carrier in which
it is heard rightly. After a change, raise the recipe's number in audio/natural/store.py.
"""

import sys

from accessible_cards.audio.engines.piper_voice import Engine
from accessible_cards.audio.natural.carriers import CARRIERS, MENDED
from accessible_cards.audio.natural.catalogue import NATURAL_VOICES, voices_folder
from accessible_cards.audio.natural.parts import parts_of
from accessible_cards.ui.stock import cards_and_totals
from benchmarks.voice_clarity import CALLS, as_heard, listener, same_words


def main():
    hear = listener()
    parts = dict.fromkeys(part for text in (*cards_and_totals(), *CALLS) for part in parts_of(text))
    for model in NATURAL_VOICES:
        engine, mended = Engine(), {}
        MENDED[model.name].clear()
        for news in engine.load(model, voices_folder()):
            print(news, file=sys.stderr)
        for part in parts:
            for number, carrier in [(None, None), *enumerate(CARRIERS)]:
                if same_words(part, heard := hear(as_heard(engine.render(part, carrier), through_a_room=False))):
                    mended |= {part: number} if carrier else {}
                    break
            else:
                print(f"{model.name}: nothing mends {part} It was last heard as {heard}", file=sys.stderr)
        print(f'"{model.name}": {mended},', flush=True)


if __name__ == "__main__":
    main()
