"""The real program with its real voice, which also prints each sentence, so that a test knows what it has heard."""

import secrets
import sys

from accessible_cards.audio.speaker import Speaker
from accessible_cards.cli import main, output


class OverheardSpeaker(Speaker):
    def say(self, utterance):
        print(utterance.text, flush=True)
        super().say(utterance)


if __name__ == "__main__":
    output.Speaker, secrets.randbits = OverheardSpeaker, lambda bits: 1
    sys.exit(main())
