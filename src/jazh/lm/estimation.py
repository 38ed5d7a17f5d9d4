"""Interpolated modified Kneser-Ney (Chen and Goodman 1998), with lmplz's conventions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jazh.lm.ngrams import BEGIN, BEGIN_WORD, END, ROOT, UNKNOWN_WORD, BackoffModel, Ngrams, first_words
from jazh.text.ngrams import id_ranges, number_ngrams
from jazh.text.sentences import encode

FIXED_DISCOUNTS = np.array([0, 0.5, 1, 1.5])
DECIMALS = 5  # of a logarithm; more would only make the ARPA file larger
FIRST_NODE = 2  # of the n-gram with the id 0, which is BEGIN. Before it come ROOT and UNKNOWN


class EstimatedModel(NamedTuple):
    model: BackoffModel
    fixed_discounts: list[int]  # the orders whose discounts were undefined


def discounts(counts: np.ndarray) -> np.ndarray | None:
    """What to subtract from a count of 0, 1, 2 and more, or None where the counts do not define it."""
    frequencies = np.bincount(np.minimum(counts, 5), minlength=5)[1:5]
    if not frequencies[:3].all():
        return None
    small = np.arange(1, 4)
    ratio = frequencies[0] / (frequencies[0] + 2 * frequencies[1])
    amounts = small - (small + 1) * ratio * frequencies[1:] / frequencies[:3]
    return np.append(0, amounts) if (amounts > 0).all() else None


def estimate(lines: Sequence[str], order: int) -> EstimatedModel:
    """`lines` are tokenised and escaped. The order is lowered if no line is long enough for it."""
    sentences, vocabulary = encode([f"{BEGIN} {line} {END}" for line in lines], first_words())
    text = number_ngrams(sentences, order)
    bounds, order, fixed = id_ranges(text), min(order, int(text.length.max())), []
    rows = bounds[-1] + 1
    ngrams = Ngrams(*np.full((3, rows), ROOT, np.int32), *np.zeros((2, rows), np.float32))
    probabilities = np.full(1, 1 / (len(vocabulary) - 1))  # of the order below. UNKNOWN takes BEGIN's share
    for level in range(order):
        start, end = bounds[level : level + 2]
        first, own, below = text.first[start:end], slice(start + 1, end + 1), bounds[max(level - 1, 0)]
        counts = np.bincount(text.ids[level][text.ids[level] >= 0] - start)
        if (
            level + 1 < order
        ):  # below the top, count the tokens that precede an n-gram; none can precede BEGIN
            longer = text.first[end : bounds[level + 2]]
            preceded = np.bincount(text.ids[level, longer + 1] - start, minlength=len(first))
            counts = np.where(text.tokens[first] == BEGIN_WORD, counts if level else 0, preceded)
        amounts = discounts(counts)
        if amounts is None:
            amounts = FIXED_DISCOUNTS
            fixed.append(level + 1)
        taken = amounts[np.minimum(counts, 3)]
        contexts, shorter = (
            text.ids[level - 1, first + skip] - np.int32(below) if level else first * 0 for skip in (0, 1)
        )
        totals = np.bincount(contexts, counts)
        left_over = np.divide(
            np.bincount(contexts, taken), totals, out=np.ones(len(totals)), where=totals > 0
        )
        probabilities = (counts - taken) / totals[contexts] + left_over[contexts] * probabilities[shorter]
        ngrams.words[own], ngrams.probabilities[own] = (
            text.tokens[first + level],
            np.log10(probabilities).round(DECIMALS),
        )
        if level:
            ngrams.contexts[own], ngrams.shorter[own] = (
                contexts + (below + FIRST_NODE),
                shorter + (below + FIRST_NODE),
            )
            ngrams.backoffs[below + 1 : below + 1 + len(left_over)] = np.log10(left_over).round(DECIMALS)
    ngrams.words[0], ngrams.probabilities[:2] = UNKNOWN_WORD, (ngrams.probabilities[1], 0)
    sizes = np.diff(bounds[: order + 1]).tolist()
    return EstimatedModel(BackoffModel(ngrams, [sizes[0] + 1, *sizes[1:]], vocabulary), fixed)
