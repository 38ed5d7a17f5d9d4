"""Anymalign's table: source, target, lexical weights, p(target|source) and p(source|target), count."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from jazh.align.anymalign.numbering import PhraseNumbers
from jazh.align.entries import Entries
from jazh.text.sentences import Sentences, as_column, spelling

BLOCK_ROWS = 100_000


@dataclass
class AnymalignTable:
    """A row per distinct phrase pair. Probabilities are made a block at a time."""

    source: Sentences
    target: Sentences
    counts: np.ndarray
    weights: np.ndarray  # (rows, 2) lexical weights of the source and the target; NaN if unknown
    vocabulary: list[str]

    def __len__(self) -> int:
        return len(self.counts)

    def by_count(self) -> Iterator[Entries]:
        """The most frequent pairs first."""
        return self._blocks(np.argsort(-self.counts, kind="stable"), PhraseNumbers()(self.source))

    def by_source(self) -> Iterator[Entries]:
        numbers = PhraseNumbers()(self.source)
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))
        ranks = as_column(spelling(self.vocabulary), self.source.take(firsts)).rank("ordinal").to_numpy()
        keys = ranks[numbers].astype(np.int64) << 32 | np.arange(len(self))
        return self._blocks(np.sort(keys) & 0xFFFFFFFF, numbers)

    def _blocks(self, order: np.ndarray, sources: np.ndarray) -> Iterator[Entries]:
        targets = PhraseNumbers()(self.target)
        of_source, of_target = (
            np.bincount(side, self.counts).astype(np.int64) for side in (sources, targets)
        )
        for start in range(0, len(order), BLOCK_ROWS):
            rows = order[start : start + BLOCK_ROWS]
            counts = np.column_stack([of_target[targets[rows]], of_source[sources[rows]], self.counts[rows]])
            scores = np.empty((len(rows), 4))
            scores[:, 0::2], scores[:, 1::2] = counts[:, 2:] / counts[:, :2], self.weights.take(rows, 0)
            yield Entries.of(self.source.take(rows), self.target.take(rows), scores)._replace(counts=counts)
