"""Anymalign's table: source, target, lexical weights, p(target|source) and p(source|target), count."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

BLOCK_ROWS = 250_000


@dataclass
class AnymalignTable:
    """A row per phrase pair. Tables get large, so text and probabilities are made a block at a time."""

    sources: np.ndarray  # per row, the number of its phrase
    targets: np.ndarray
    counts: np.ndarray
    texts: Callable[[np.ndarray], pl.DataFrame]  # `source`, `target` and their `_weight`s, for some rows

    def __len__(self) -> int:
        return len(self.counts)

    def by_count(self) -> Iterator[pl.DataFrame]:
        """The most frequent pairs first."""
        return self._blocks(np.argsort(-self.counts, kind="stable"))

    def by_source(self) -> Iterator[pl.DataFrame]:
        numbers, firsts = np.unique(self.sources, return_index=True)
        ranks = np.zeros(self.sources.max(initial=0) + 1, np.int32)
        ranks[numbers] = self.texts(firsts)["source"].rank("ordinal").to_numpy()
        return self._blocks(np.argsort(ranks[self.sources], kind="stable"))

    def _blocks(self, order: np.ndarray) -> Iterator[pl.DataFrame]:
        of_source, of_target = (np.bincount(side, self.counts) for side in (self.sources, self.targets))
        for start in range(0, len(order), BLOCK_ROWS):
            rows = order[start : start + BLOCK_ROWS]
            counts = self.counts[rows]
            yield self.texts(rows).with_columns(
                count=counts,
                target_given_source=counts / of_source[self.sources[rows]],
                source_given_target=counts / of_target[self.targets[rows]],
            )
