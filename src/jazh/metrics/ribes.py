"""RIBES (Isozaki et al. 2010), as version 1.03 of its authors' scorer computes it."""

from bisect import bisect_left
from math import exp

import numpy as np

from jazh.metrics.base import Array, Metric, own_signature, ratio
from jazh.metrics.pairs import Pairs

ALPHA, BETA = 0.25, 0.10


def _repeats(ngram: str, text: str) -> bool:
    return text.find(ngram) != text.rfind(ngram)


def _place(output: str, reference: str, position: int) -> int | None:
    """Where a character stands in the reference, by the shortest context that is unique in both lines."""

    def settled(ngram: str) -> bool:
        return not _repeats(ngram, reference) and not _repeats(ngram, output)

    def before(width: int) -> str:
        return output[position - width : position + 1]

    def after(width: int) -> str:
        return output[position : position + width + 1]

    if output[position] not in reference:
        return None
    if settled(output[position]):
        return reference.index(output[position])
    left = bisect_left(range(position + 1), True, key=lambda width: settled(before(width)))
    right = bisect_left(range(len(output) - position), True, key=lambda width: settled(after(width)))
    fits_right = position + right < len(output) and after(right) in reference
    if left <= position and before(left) in reference and (left <= right or not fits_right):
        return reference.index(before(left)) + left
    return reference.index(after(right)) if fits_right else None


def sentence_ribes(output: str, reference: str) -> float:
    """The share of placed characters' pairs that are in order, times precision and brevity penalties."""
    places: list[int] = []
    ascending = 0
    for position in range(len(output)):
        if (place := _place(output, reference, position)) is not None:
            smaller = bisect_left(places, place)
            places.insert(smaller, place)
            ascending += smaller
    placed = len(places)
    if placed < 2 and not placed == len(reference) == 1:
        return 0.0
    in_order = ascending / (placed * (placed - 1) / 2) if placed > 1 else 1.0
    brevity = min(1.0, exp(1 - len(reference) / len(output)))
    return in_order * (placed / len(output)) ** ALPHA * brevity**BETA


def statistics(pairs: Pairs) -> Array:
    """Columns: the sentence's score against its best reference, and 1 unless all its references are empty."""
    return np.array(
        [(max(sentence_ribes(output, line) for line in choices), any(choices)) for output, choices in pairs],
        float,
    )


def ribes(totals: Array) -> Array:
    return ratio(totals[..., 0], totals[..., 1])


RIBES = Metric("ribes", "RIBES", own_signature(f"alpha:{ALPHA}|beta:{BETA}|as:1.03"), statistics, ribes)
