"""NIST (Doddington 2002), as mteval-v13a computes it.

That script takes the context "0" for no context, because Perl holds it false. Here it is a token.
"""

from math import log, log2

import numpy as np

from jazh.metrics.base import Array, Metric, own_signature, ratio
from jazh.metrics.pairs import Pairs

ORDER = 5
# An output two thirds as long as its reference loses half its score.
STEEPNESS = log(2) / log(1.5) ** 2


def statistics(pairs: Pairs) -> Array:
    """Columns: bits of information matched by order, the output's n-grams by order, the mean reference
    length.

    Information comes from the whole test set, and stays the same in a resample or a subset.
    """
    totals = pairs.references.totals
    bits = [[0.0] * ORDER for _ in pairs.outputs]
    for row, matches in zip(bits, pairs.matches, strict=True):
        for ngram, count in matches.items():
            if len(ngram) <= ORDER:
                row[len(ngram) - 1] += count * log2(totals[ngram[:-1]] / totals[ngram])
    lengths = np.array([(len(output), sum(map(len, choices)) / len(choices)) for output, choices in pairs])
    return np.hstack([np.array(bits), np.maximum(lengths[:, :1] - np.arange(ORDER), 0), lengths[:, 1:]])


def nist(totals: Array) -> Array:
    output = totals[..., ORDER:-1]
    brevity = np.log(np.clip(ratio(output[..., 0], totals[..., -1]), 1e-9, 1))
    return ratio(totals[..., :ORDER], output).sum(axis=-1) * np.exp(-STEEPNESS * brevity**2)


NIST = Metric("nist", "NIST", own_signature(f"order:{ORDER}|as:mteval-v13a"), statistics, nist)
