"""Och's exact line search: each sentence's upper envelope, then one sweep over the error surface."""

from typing import NamedTuple

import numpy as np

from jazh.kernels.compiled import inline, kernel, step
from jazh.tuning.character_bleu import log_bleu
from jazh.tuning.pool import Pool

OUTER_STEP = 0.1  # how far to go into an interval that has no end
SMALLEST_GAIN = 1e-5  # in log BLEU
NARROWEST = 1e-5  # an interval any narrower is an artefact of rounding


class Axes(NamedTuple):
    """(features, hypotheses). Along an axis the slopes never change, so they are sorted once per pool."""

    order: np.ndarray  # each sentence's hypotheses by rising slope
    slopes: np.ndarray  # in that order


class Envelopes(NamedTuple):
    """All sentences' envelopes end to end: from step `left[n]` on, `best[n]` wins. Each starts at -inf."""

    left: np.ndarray
    best: np.ndarray
    slope: np.ndarray
    score: np.ndarray


def sort_axis(pool: Pool, feature: int) -> tuple[np.ndarray, np.ndarray]:
    slopes = pool.values[:, feature] + np.float32(0)  # so that -0 equals 0
    bits = slopes.view(np.int32).astype(np.int64)
    sentences = np.repeat(np.arange(len(pool.starts) - 1), np.diff(pool.starts))
    order = np.argsort((sentences << 32) + np.where(bits < 0, bits ^ 0x7FFFFFFF, bits)).astype(np.int32)
    return order, slopes[order]


@inline
def _envelopes(
    starts: np.ndarray, order: np.ndarray, slopes: np.ndarray, scores: np.ndarray, out: Envelopes
) -> int:
    """Only a line that beats all flatter ones, or all steeper ones, at step 0 can be on the envelope.

    One pass from each end towards the line that wins at 0 discards the others, which are most.
    """
    size = 0
    for sentence in range(len(starts) - 1):
        first, end = starts[sentence], starts[sentence + 1]
        bottom, record, winner = size, -np.inf, first
        for place in range(first, end):
            if scores[order[place]] > record:
                record, winner = scores[order[place]], place
                size = _push(out, bottom, size, order[place], slopes[place], record)
        steeper, record = end, -np.inf
        for place in range(end - 1, winner, -1):
            if scores[order[place]] > record:
                record, steeper = scores[order[place]], steeper - 1
                out.best[steeper] = place
        for place in out.best[steeper:end]:
            size = _push(out, bottom, size, order[place], slopes[place], scores[order[place]])
    return size


@inline
def _push(out: Envelopes, bottom: int, size: int, hypothesis: int, slope: float, score: float) -> int:
    """Add a line at least as steep as those on the envelope, dropping the ones that it hides."""
    left = -np.inf
    while size > bottom:
        rise = slope - out.slope[size - 1]
        if rise == 0 and score <= out.score[size - 1]:
            return size
        left = (out.score[size - 1] - score) / rise if rise else -np.inf
        if left > out.left[size - 1]:
            break
        size, left = size - 1, -np.inf
    out.left[size], out.best[size], out.slope[size], out.score[size] = left, hypothesis, slope, score
    return size + 1


@inline
def _inside(left: float, right: float) -> float:
    """The step to take into an interval."""
    if left < 0 < right:
        return 0.0
    return (
        right - OUTER_STEP
        if left == -np.inf
        else left + OUTER_STEP
        if right == np.inf
        else (left + right) / 2
    )


@inline
def _sweep(pool: Pool, envelopes: Envelopes, order: np.ndarray, totals: np.ndarray) -> tuple[float, float]:
    chosen, best = 0.0, -np.inf
    for place, change in enumerate(order):
        left = envelopes.left[change]
        for column in range(len(totals)):
            totals[column] += pool.statistics[envelopes.best[change], column]
            totals[column] -= pool.statistics[envelopes.best[change - 1], column] if left > -np.inf else 0
        right = envelopes.left[order[place + 1]] if place + 1 < len(order) else np.inf
        value = log_bleu(totals, pool.reference_length) if right > left + NARROWEST else -np.inf
        if value > best:
            best, chosen = value, _inside(left, right)
    return chosen, best


@step
def best_step(
    pool: Pool, axes: Axes, feature: int, scores: np.ndarray, envelopes: Envelopes
) -> tuple[float, float]:
    """The change of one weight that gives the highest BLEU, and the logarithm of that BLEU."""
    size = _envelopes(pool.starts, axes.order[feature], axes.slopes[feature], scores, envelopes)
    return _sweep(
        pool, envelopes, np.argsort(envelopes.left[:size]), np.zeros(pool.statistics.shape[1], np.int64)
    )


@kernel
def climb(pool: Pool, axes: Axes, start: np.ndarray, features: np.ndarray) -> tuple[np.ndarray, float]:
    """Search along `features` in turn until none gains. Returns the weights and their log BLEU."""
    size, weights = len(pool.values), start / np.abs(start).sum()
    envelopes = Envelopes(np.empty(size), np.empty(size, np.int32), np.empty(size), np.empty(size))
    scores = np.zeros(size)
    for hypothesis in range(size):
        for feature in range(len(weights)):
            scores[hypothesis] += weights[feature] * pool.values[hypothesis, feature]
    reached, idle, turn = -np.inf, 0, 0
    while idle < len(features):
        feature = features[turn % len(features)]
        change, value = best_step(pool, axes, feature, scores, envelopes)
        idle, turn = idle + 1, turn + 1
        if value > reached + SMALLEST_GAIN:
            reached, idle = value, 1
            weights[feature] += change
            scale = 1 / np.abs(weights).sum()
            weights *= scale
            for hypothesis in range(size):
                scores[hypothesis] = (scores[hypothesis] + change * pool.values[hypothesis, feature]) * scale
    return weights, reached
