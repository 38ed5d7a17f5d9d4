"""Interpolated modified Kneser-Ney (Chen and Goodman 1998), with lmplz's conventions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from jazh.lm.arpa import BEGIN, END, UNKNOWN
from jazh.text.ngrams import id_ranges, ngram_texts, number_ngrams

FIXED_DISCOUNTS = np.array([0, 0.5, 1, 1.5])


class EstimatedModel(NamedTuple):
    orders: list[pl.DataFrame]  # log10 `probability`, `ngram`, and below the top order log10 `backoff`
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
    text, vocabulary = number_ngrams([f"{BEGIN} {line} {END}" for line in lines], order)
    bounds = id_ranges(text)
    order = min(order, int(text.length.max()))
    levels = [np.arange(bounds[row], bounds[row + 1]) for row in range(order)]
    frames, fixed = [], []
    probabilities, backoffs = np.empty(bounds[-1]), np.ones(bounds[-1])
    for row, ids in enumerate(levels):
        first = text.first[ids]
        # Below the top, count the tokens that precede an n-gram; none can precede BEGIN, which is token 0.
        counts = np.bincount(text.ids[row][text.ids[row] >= 0] - bounds[row])
        if row + 1 < order:
            preceded = np.bincount(
                text.ids[row, text.first[levels[row + 1]] + 1] - bounds[row], minlength=len(ids)
            )
            counts = np.where(text.tokens[first] == 0, counts if row else 0, preceded)
        amounts = discounts(counts)
        if amounts is None:
            amounts = FIXED_DISCOUNTS
            fixed.append(row + 1)
        taken = amounts[np.minimum(counts, 3)]
        contexts = text.ids[row - 1, first] if row else np.zeros_like(ids)
        totals = np.bincount(contexts, counts)[contexts]
        left_over = np.bincount(contexts, taken)[contexts] / totals
        if row:
            backoffs[contexts], shorter = left_over, probabilities[text.ids[row - 1, first + 1]]
        else:
            shorter = np.full(len(ids), 1 / len(vocabulary))  # UNKNOWN takes the share of BEGIN
        probabilities[ids] = (counts - taken) / totals + left_over * shorter
    unknown, probabilities[0] = probabilities[0], 1
    for row, ids in enumerate(levels):
        columns = {"probability": np.log10(probabilities[ids]), "ngram": ngram_texts(text, vocabulary, ids)}
        frames.append(
            pl.DataFrame(columns | ({"backoff": np.log10(backoffs[ids])} if row + 1 < order else {}))
        )
    unknown_row = pl.DataFrame({"probability": np.log10(unknown), "ngram": UNKNOWN, "backoff": 0.0})
    return EstimatedModel([pl.concat([unknown_row, frames[0]]), *frames[1:]], fixed)
