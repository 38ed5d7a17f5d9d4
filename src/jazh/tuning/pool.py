"""The hypotheses that tuning has met so far."""

from typing import NamedTuple

import numpy as np

from jazh.kernels.compiled import kernel
from jazh.kernels.intmap import add, mix, new_map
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
    values = np.ascontiguousarray(values, np.float32)
    kept = _distinct(sentences, values.view(np.int32), statistics)
    kept = kept[np.argsort(sentences[kept], kind="stable")]
    return Pool(
        offsets(np.bincount(sentences[kept])),
        values.take(kept, 0),
        statistics.take(kept, 0),
        reference_length,
    )


@kernel
def _distinct(sentences: np.ndarray, values: np.ndarray, statistics: np.ndarray) -> np.ndarray:
    seen, new = new_map(len(sentences)), np.empty(len(sentences), np.bool_)
    for row, key in enumerate(sentences):
        for column in range(values.shape[1]):
            key = mix(key ^ values[row, column])
        for column in range(statistics.shape[1]):
            key = mix(key ^ statistics[row, column])
        new[row] = add(seen, key, 1)
    return np.flatnonzero(new)


def join_pools(first: Pool, second: Pool) -> Pool:
    sentences = [np.repeat(np.arange(len(pool.starts) - 1), np.diff(pool.starts)) for pool in (first, second)]
    return new_pool(
        np.concatenate(sentences),
        np.concatenate([first.values, second.values]),
        np.concatenate([first.statistics, second.statistics]),
        first.reference_length,
    )
