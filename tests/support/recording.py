"""What a device of the rig played, and when. Times are those of time.monotonic()."""

import subprocess
import threading
import time
import wave

import numpy as np

RATE = 44100
BLOCK = 128
# About 50 dB below full scale. A null sink's silence is exact.
AUDIBLE = 100


class Recording:
    def __init__(self, source, env):
        self._command = ["parec", f"--device={source}", f"--rate={RATE}", "--channels=2", "--format=s16le"]
        self._env = env
        self._blocks = []
        self._loud = []
        self._arrived = threading.Condition()

    def __enter__(self):
        command = [*self._command, "--latency-msec=5"]
        self._process = subprocess.Popen(command, env=self._env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        if not self._wait(lambda: self._blocks, 10):
            self.__exit__()
            raise RuntimeError(f"{' '.join(self._command)} recorded nothing")
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        self._reader.join()
        self._process.stdout.close()

    def _read(self):
        while len(data := self._process.stdout.read(BLOCK * 4)) == BLOCK * 4:
            now = time.monotonic()
            block = np.frombuffer(data, np.int16).reshape(-1, 2)
            with self._arrived:
                self._blocks.append((now, block))
                if block.max() > AUDIBLE:
                    self._loud.append(now)
                self._arrived.notify_all()

    def _wait(self, condition, timeout):
        with self._arrived:
            return self._arrived.wait_for(condition, timeout)

    def heard(self, after=0.0, before=float("inf")):
        """The times of all the sound in that span: empty if it was silent."""
        return [moment for moment in self._loud if after < moment < before]

    def wait_for_sound(self, after=0.0, timeout=10.0):
        """When sound was first heard after that moment, or None."""
        found = self._wait(lambda: self._loud and self._loud[-1] > after, timeout)
        return self.heard(after)[0] if found else None

    def wait_for_silence(self, quiet=0.5, timeout=30.0):
        """Waits for `quiet` seconds without sound. Returns when sound was last heard, or None if never."""
        began = time.monotonic()
        if not self._wait(lambda: self._blocks[-1][0] - max([began, *self._loud[-1:]]) >= quiet, timeout):
            raise TimeoutError("the sound did not stop")
        return self._loud[-1] if self._loud else None

    def bursts(self, after=0.0, gap=0.3):
        """The (start, end) of each stretch of sound that has no pause as long as `gap`."""
        spans = []
        for moment in self.heard(after):
            if spans and moment - spans[-1][1] < gap:
                spans[-1] = (spans[-1][0], moment)
            else:
                spans.append((moment, moment))
        return spans

    def samples(self, after=0.0, before=float("inf")):
        """16-bit samples, a row of (left, right) each."""
        blocks = [block for moment, block in self._blocks if after < moment < before]
        return np.concatenate([np.zeros((0, 2), np.int16), *blocks])

    def save(self, path, after=0.0, before=float("inf")):
        with wave.open(str(path), "wb") as file:
            file.setparams((2, 2, RATE, 0, "NONE", ""))
            file.writeframes(self.samples(after, before).tobytes())
