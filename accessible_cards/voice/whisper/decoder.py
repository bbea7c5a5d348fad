"""Whisper's decoder, over a tree of transcripts. Each beginning is worked out once, however many share it."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from accessible_cards.voice.network import Arrays, Network
from accessible_cards.voice.sound import Samples
from accessible_cards.voice.whisper.encoder import HEAD_SIZE, UNSEEN

Written = tuple[int, ...]


class Decoder:
    def __init__(self, model: Path, threads: int) -> None:
        self._network = Network(model / "decoder.onnx", threads)
        self._embeddings = np.load(model / "embeddings.npy", mmap_mode="r")
        with np.load(model / "extras.npz") as extras:
            self._scales, self._positions = extras["scales"], extras["positions"]
            self.fingerprint = int(extras["fingerprint"])
        nothing = np.zeros((self._positions.shape[1] // HEAD_SIZE, 0, HEAD_SIZE), np.float32)
        self._no_memory = {name: nothing for name in self._network.inputs if name.startswith("own")}

    def remember(self, tokens: list[int], heard: Arrays, memory: Arrays | None = None) -> tuple[Arrays, Samples]:
        """The memory after these tokens too, and the log probability of each token that could follow."""
        memory = memory or self._no_memory
        before, count = length_of(memory), len(tokens)
        mask = np.triu(np.full((count, before + count), UNSEEN), before + 1)
        memory, following = self.step(tokens, [*range(before, before + count)], mask, [count - 1], heard, memory)
        return memory, following[0]

    def step(
        self, tokens: list[int], places: list[int], mask: Samples, wanted: list[int], heard: Arrays, memory: Arrays
    ) -> tuple[Arrays, Samples]:
        embedded = self._embeddings[tokens] * self._scales[tokens, None] + self._positions[places]
        outputs = self._network(
            heard | memory | {"embedded": embedded, "mask": mask, "wanted": np.array(wanted, np.int64)}
        )
        return {
            name: np.concatenate([earlier, outputs[name.replace(".", ".new_")]], axis=1)
            for name, earlier in memory.items()
        }, outputs["next"]


def length_of(memory: Arrays) -> int:
    return int(memory["own0.keys"].shape[1])


class Tree:
    """The transcripts of one sound that have been looked into. Each is its tokens."""

    def __init__(self, decoder: Decoder, heard: Arrays, prompt: Arrays, start: list[int]) -> None:
        self._decoder, self._heard = decoder, heard
        self._memory, first = decoder.remember(start, heard, prompt)
        self._shared = length_of(self._memory)
        self._columns: dict[Written, list[int]] = {(): []}
        self.following: dict[Written, Samples] = {(): first}

    def grow(self, transcripts: Iterable[Written]) -> None:
        """In one pass, finds what may follow each of these and each of their beginnings."""
        beginnings = (each[:end] for each in transcripts for end in range(1, len(each) + 1))
        new = list(dict.fromkeys(each for each in beginnings if each not in self.following))
        if not new:
            return
        before = length_of(self._memory)
        mask = np.full((len(new), before + len(new)), UNSEEN)
        mask[:, : self._shared] = 0
        for row, written in enumerate(new):
            self._columns[written] = [*self._columns[written[:-1]], before + row]
            mask[row, self._columns[written]] = 0
        tokens, places = [each[-1] for each in new], [self._shared + len(each) - 1 for each in new]
        self._memory, following = self._decoder.step(
            tokens, places, mask, [*range(len(new))], self._heard, self._memory
        )
        self.following.update(zip(new, following, strict=True))

    def score(self, written: Written) -> float:
        """The log probability that the transcript begins so."""
        return float(sum(self.following[written[:place]][token] for place, token in enumerate(written)))
