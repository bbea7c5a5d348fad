"""Finds what Whisper would write if it were free, and which of the phrases in force it finds likeliest.

Both searches go a token at a time through one tree, so each pass of the decoder serves them both.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from accessible_cards.voice.whisper.decoder import Tree, Written
from accessible_cards.voice.whisper.spellings import spellings
from accessible_cards.voice.whisper.tokens import Tokens

_FREE_PATHS = 4
_PHRASE_PATHS = 4
# A path is dropped when it falls this far behind, in nats. So clear speech costs little.
_FREE_MARGIN = 3.0
_PHRASE_MARGIN = 4.0
_SPELLING_MARGIN = 2.5


class Search:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        (self._end,) = tokens.special("endoftext")
        self._stops = [token for mark in (".", "!", "?", "...") for token in tokens.encode(mark)]
        self.spelt = lru_cache(maxsize=4096)(self._spelt)
        self._branches = lru_cache(maxsize=4)(self._branches_of)

    def run(
        self, tree: Tree, phrases: tuple[str, ...], favourites: list[str], most_tokens: int
    ) -> tuple[list[Written], list[str]]:
        """Free transcripts, likeliest first, and the phrases worth scoring. `favourites` are always among those."""
        branches, whole = self._branches(phrases)
        free: list[Written] = [()]
        bound: list[Written] = [()]
        finished: dict[Written, float] = {}
        found = dict.fromkeys(favourites)
        forced = [written for phrase in favourites for written in self.likely_spellings(tree, phrase)]
        best_phrase = -np.inf
        for _ in range(most_tokens):
            free = self._free_step(tree, free, finished)
            longer = [(*path, token) for path in bound for token in branches.get(path, ())]
            bound = _best(tree, longer, _PHRASE_PATHS, _PHRASE_MARGIN, max([best_phrase, *finished.values()]))
            if not (free or bound):
                break
            tree.grow([*free, *bound, *forced])
            for path in filter(whole.__contains__, bound):
                found[whole[path]] = None
                best_phrase = max(best_phrase, self.whole_score(tree, path))
        tree.grow(forced)
        transcripts = [*sorted(finished, key=finished.__getitem__, reverse=True), *free][:_FREE_PATHS]
        return [*dict.fromkeys(map(self._unstopped, transcripts))], [*found]

    def likely_spellings(self, tree: Tree, text: str) -> list[Written]:
        first = {written: tree.score(written[:1]) for written in self.spelt(text)}
        return [written for written, score in first.items() if score > max(first.values()) - _SPELLING_MARGIN]

    def whole_score(self, tree: Tree, written: Written) -> float:
        """The log probability of these tokens and then any kind of full stop."""
        return tree.score(written) + float(np.logaddexp.reduce(tree.following[written][[self._end, *self._stops]]))

    def _free_step(self, tree: Tree, paths: list[Written], finished: dict[Written, float]) -> list[Written]:
        longer = []
        for path in paths:
            following = tree.following[path]
            likeliest = np.flatnonzero(following > following.max() - _FREE_MARGIN)
            for token in map(int, likeliest[np.argsort(-following[likeliest])[:_FREE_PATHS]]):
                if token == self._end or _goes_round(path):
                    finished[path] = tree.score((*path, token))
                else:
                    longer.append((*path, token))
        return _best(tree, longer, _FREE_PATHS, _FREE_MARGIN, max(finished.values(), default=-np.inf))

    def _unstopped(self, written: Written) -> Written:
        return written[:-1] if written and written[-1] in self._stops else written

    def _spelt(self, text: str) -> list[Written]:
        return [tuple(self._tokens.encode(f" {spelling}")) for spelling in spellings(text)]

    def _branches_of(self, phrases: tuple[str, ...]) -> tuple[dict[Written, set[int]], dict[Written, str]]:
        whole = {written: phrase for phrase in phrases for written in self.spelt(phrase)}
        branches = defaultdict(set)
        for written in whole:
            for place, token in enumerate(written):
                branches[written[:place]].add(token)
        return branches, whole


def _best(tree: Tree, paths: Iterable[Written], most: int, margin: float, rival: float) -> list[Written]:
    scored = sorted(((tree.score(path), path) for path in paths), reverse=True)[:most]
    return [path for score, path in scored if score > max(scored[0][0], rival) - margin]


def _goes_round(path: Written) -> bool:
    """Whisper can repeat itself for ever."""
    return any(path[-size:] * 3 == path[-3 * size :] for size in range(1, len(path) // 3 + 1))
