"""chrF (Popović 2015), by sacreBLEU with its defaults. It counts characters whatever the tokeniser."""

import numpy as np
import sacrebleu

from jazh.metrics.base import Array, Metric, ratio
from jazh.metrics.pairs import Pairs

BETA = sacrebleu.CHRF.BETA


def statistics(pairs: Pairs) -> Array:
    """For each order, three columns: the output's n-grams, the best reference's, and the matched ones."""
    return np.array(pairs.references.chrf._extract_corpus_statistics(pairs.texts, None), float)


def official(totals: list[int]) -> float:
    return sacrebleu.CHRF()._compute_score_from_stats(totals).score


def chrf(totals: Array) -> Array:
    """As `official`, for thousands of resamples at once."""
    output, reference, matched = (totals[..., column::3] for column in range(3))
    orders = ((output > 0) & (reference > 0)).sum(axis=-1)
    precision, recall = (ratio(ratio(matched, side).sum(axis=-1), orders) for side in (output, reference))
    return 100 * ratio((1 + BETA**2) * precision * recall, BETA**2 * precision + recall)


CHRF = Metric(
    "chrf",
    "chrF",
    lambda references: str(references.chrf.get_signature()),
    statistics,
    chrf,
    2,
    official=official,
)
