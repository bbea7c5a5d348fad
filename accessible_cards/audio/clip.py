"""A stretch of mono sound, read from the files that speech engines write."""

import functools
import io
import math
import re
import struct
import sys
import wave
from array import array
from dataclasses import dataclass

# The high byte of any sample 42 dB or more below full scale: under a faint consonant, over a voice's hiss.
_SILENT = b"\x00\xff"


@dataclass(frozen=True)
class Clip:
    samples: bytes
    """16 bits each, in this machine's byte order."""
    rate: int

    @classmethod
    def from_file(cls, data: bytes) -> "Clip":
        """Reads WAV, and the AIFF or AIFF-C that macOS writes whatever the file is called."""
        samples, channels, rate = _read_aiff(data) if data.startswith(b"FORM") else _read_wav(data)
        return cls(samples[::channels].tobytes(), rate)

    @property
    def seconds(self) -> float:
        return len(self.samples) / 2 / self.rate

    def as_wav(self) -> io.BytesIO:
        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, 2, self.rate, 0, "NONE", ""))
            writer.writeframes(self.samples)
        file.seek(0)
        return file

    def louder(self, gain: float) -> "Clip":
        """The peaks are rounded off, since a voice has little room above them."""
        levels = _louder_levels(gain)
        return Clip(array("h", [levels[sample] for sample in array("h", self.samples)]).tobytes(), self.rate)

    def tightened(self, longest_pause: float) -> "Clip":
        """Without silence at either end, and with no pause inside longer than `longest_pause`."""
        high_bytes = self.samples[sys.byteorder == "little" :: 2]
        start = len(high_bytes) - len(high_bytes.lstrip(_SILENT))
        end = len(high_bytes.rstrip(_SILENT))
        half = round(self.rate * longest_pause / 2)
        # Only from the start of a pause, or the search would begin again at every sample of a short one.
        long_pause = re.compile(b"[^%s]([%s]{%d,})" % (_SILENT, _SILENT, 2 * half))
        kept = []
        for pause in long_pause.finditer(high_bytes, start, end):
            kept.append(self.samples[2 * start : 2 * (pause.start(1) + half)])
            start = pause.end() - half
        return Clip(b"".join([*kept, self.samples[2 * start : 2 * end]]), self.rate)


@functools.lru_cache(maxsize=1)
def _louder_levels(gain: float) -> "array[int]":
    """What each level becomes. A negative one is looked up from the end."""
    knee = 0.5
    raised = (level * gain / 32767 for level in range(32768))
    bent = [
        round(32767 * (each if each < knee else knee + (1 - knee) * math.tanh((each - knee) / (1 - knee))))
        for each in raised
    ]
    return array("h", [*bent, -bent[-1], *(-level for level in bent[:0:-1])])


def _read_wav(data: bytes) -> tuple["array[int]", int, int]:
    with wave.open(io.BytesIO(data)) as file:
        if file.getsampwidth() != 2:
            raise ValueError("the sound is not 16-bit")
        return array("h", file.readframes(file.getnframes())), file.getnchannels(), file.getframerate()


def _read_aiff(data: bytes) -> tuple["array[int]", int, int]:
    # By hand, since Python 3.13 has no aifc module and the mixer rejects AIFF-C.
    chunks = {}
    position = 12
    while position + 8 <= len(data):
        name, size = struct.unpack_from(">4sI", data, position)
        chunks[name] = data[position + 8 : position + 8 + size]
        position += 8 + size + size % 2
    channels, _, bits, exponent, mantissa = struct.unpack_from(">HIHHQ", chunks[b"COMM"])
    rate = round(mantissa * 2.0 ** (exponent - 16383 - 63))
    coding = chunks[b"COMM"][18:22].lower() or b"none"
    sound = chunks[b"SSND"][8 + int.from_bytes(chunks[b"SSND"][:4]) :]
    if coding == b"fl32":
        levels = (min(max(level, -1), 1) for (level,) in struct.iter_unpack(">f", sound))
        return array("h", (round(level * 32767) for level in levels)), channels, rate
    if bits != 16 or coding not in (b"none", b"twos", b"sowt"):
        raise ValueError("the sound is in an unknown kind of AIFF")
    samples = array("h", sound)
    if sys.byteorder != ("little" if coding == b"sowt" else "big"):
        samples.byteswap()
    return samples, channels, rate
