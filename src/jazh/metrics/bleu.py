"""BLEU, unsmoothed and by default in characters (Papineni et al. 2002; Denoual and Lepage 2005), by
sacreBLEU.
"""

from functools import partial

import numpy as np
import sacrebleu

from jazh.metrics.base import Array, Metric, ratio
from jazh.metrics.pairs import BLEU_ORDER, Pairs, References

MATCHED, OUTPUT = 2, 2 + BLEU_ORDER  # where the counts by order start in a row


def statistics(pairs: Pairs) -> Array:
    """Columns: the output's length, the nearest reference's, matched n-grams by order, and the output's."""
    return np.array(pairs.references.bleu._extract_corpus_statistics(pairs.texts, None), float)


def official(totals: list[int], order: int) -> float:
    counts = totals[MATCHED : MATCHED + order], totals[OUTPUT : OUTPUT + order]
    return sacrebleu.BLEU.compute_bleu(*counts, totals[0], totals[1], "none", max_ngram_order=order).score


def bleu(totals: Array, order: int = 4) -> Array:
    """As `official`, for thousands of resamples at once."""
    precisions = ratio(totals[..., MATCHED : MATCHED + order], totals[..., OUTPUT : OUTPUT + order])
    brevity = np.exp(np.minimum(0, 1 - ratio(totals[..., 1], totals[..., 0])))
    return 100 * precisions.prod(axis=-1) ** (1 / order) * brevity


def signature(references: References, order: int) -> str:
    """sacreBLEU's own, which takes the order to be 4."""
    return f"order:{order}|" * (order != 4) + str(references.bleu.get_signature())


BLEUS = [
    Metric(
        f"bleu_c{order}",
        f"BLEU-c{order}",
        partial(signature, order=order),
        statistics,
        partial(bleu, order=order),
        digits=2,
        official=partial(official, order=order),
    )
    for order in range(4, BLEU_ORDER + 1)
]
BLEU = BLEUS[0]
