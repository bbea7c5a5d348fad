"""Speech made slower or faster at the same pitch, so that one rendering serves every rate.

The method is WSOLA: overlapping frames, each moved a little to where it best continues the one before.
"""

import numpy as np

from accessible_cards.audio.clip import Clip

_HOP_SECONDS = 0.014
# Over half the period of the deepest voice.
_SEARCH_SECONDS = 0.007


def stretched(clip: Clip, length: float) -> Clip:
    hop, search = round(_HOP_SECONDS * clip.rate), round(_SEARCH_SECONDS * clip.rate)
    samples = np.frombuffer(clip.samples, np.int16).astype(np.float32)
    wanted = round(len(samples) * length)
    source = np.pad(samples, (hop + search, 4 * hop + 2 * search + round(2 * hop / length)))
    window = np.hanning(2 * hop + 1)[:-1].astype(np.float32)
    result = np.zeros(wanted + 4 * hop, np.float32)
    taken = search
    for start in range(0, wanted + hop, hop):
        earliest = round(start / length)
        if start:
            continuation = source[taken + hop : taken + 3 * hop]
            taken = earliest + int(
                np.correlate(source[earliest : earliest + 2 * (hop + search)], continuation).argmax()
            )
        result[start : start + 2 * hop] += window * source[taken : taken + 2 * hop]
    return Clip(result[hop : hop + wanted].round().clip(-32768, 32767).astype(np.int16).tobytes(), clip.rate)
