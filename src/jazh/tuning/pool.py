"""The hypotheses that tuning has met so far."""

from typing import NamedTuple

import numpy as np

from jazh.text.sentences import offsets


class Pool(NamedTuple):
    """Sentence `n` has the hypotheses `range(starts[n], starts[n + 1])`."""

    starts: np.ndarray
    values: np.ndarray  # (hypotheses, tuned features), float32
    statistics: np.ndarray  # (hypotheses, 8), for BLEU
    reference_length: int


def new_pool(
    sentences: np.ndarray, values: np.ndarray, statistics: np.ndarray, reference_length: int
) -> Pool:
    """`sentences` gives each hypothesis's sentence. Hypotheses that tuning cannot tell apart count once."""
    values = values.astype(np.float32)
    columns = np.concatenate([values.view(np.int32), statistics], axis=1)
    multipliers = np.random.default_rng(0).integers(2**62, size=columns.shape[1])
    keys = sentences << 42 | (columns @ multipliers) >> 22 & (2**42 - 1)
    kept = np.unique(keys, return_index=True)[1]
    return Pool(offsets(np.bincount(sentences[kept])), values[kept], statistics[kept], reference_length)


def join_pools(first: Pool, second: Pool) -> Pool:
    sentences = [np.repeat(np.arange(len(pool.starts) - 1), np.diff(pool.starts)) for pool in (first, second)]
    return new_pool(
        np.concatenate(sentences),
        np.concatenate([first.values, second.values]),
        np.concatenate([first.statistics, second.statistics]),
        first.reference_length,
    )
