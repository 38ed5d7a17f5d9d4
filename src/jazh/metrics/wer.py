"""Word error rate with characters for words: edit distance over reference length."""

import numpy as np
from rapidfuzz.distance import Levenshtein

from jazh.metrics.base import Array, Metric, error_rate
from jazh.metrics.pairs import Pairs


def statistics(pairs: Pairs) -> Array:
    """Columns: edits, the reference's length."""
    return np.array([(Levenshtein.distance(output, wanted), len(wanted)) for output, wanted in pairs], float)


WER = Metric("wer", "WER", "edits:levenshtein", statistics, error_rate, higher_is_better=False)
