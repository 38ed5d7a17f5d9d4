"""BLEU in characters, unsmoothed (Papineni et al. 2002; Denoual and Lepage 2005)."""

from functools import partial

import numpy as np

from jazh.metrics.base import Array, Metric, ratio
from jazh.metrics.pairs import MAX_ORDER, Pairs


def statistics(pairs: Pairs) -> Array:
    """Columns: matched n-grams by order, the output's n-grams by order, the reference's length."""
    matched, output, reference = pairs.counts
    return np.hstack([matched, output, reference[:, :1]])


def bleu(totals: Array, order: int = 4) -> Array:
    """From 0 to 100, given sums of `statistics`."""
    output = totals[..., MAX_ORDER : MAX_ORDER + order]
    precision = ratio(totals[..., :order], output).prod(axis=-1) ** (1 / order)
    return 100 * precision * np.exp(np.minimum(0, 1 - ratio(totals[..., -1], output[..., 0])))


BLEUS = [
    Metric(f"bleu_c{n}", f"BLEU-c{n}", f"order:{n}|smooth:none", statistics, partial(bleu, order=n), digits=2)
    for n in range(4, MAX_ORDER + 1)
]
BLEU = BLEUS[0]
