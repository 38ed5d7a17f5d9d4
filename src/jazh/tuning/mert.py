"""Minimum error rate training (Och 2003) on a pool of hypotheses."""

import numpy as np

from jazh.threads import map_threads
from jazh.tuning.expected_bleu import expected_bleu_weights
from jazh.tuning.line_search import Axes, climb, sort_axis
from jazh.tuning.pool import Pool


def optimize(
    pool: Pool, start: np.ndarray, restarts: int, random: np.random.Generator, threads: int = 1
) -> tuple[np.ndarray, float]:
    """The best weights found from `start` and from `restarts` other points, and their BLEU on the pool.

    Line search stalls on ridges, so the first restart is from the peak of the smooth expected BLEU.
    The others are random.
    """
    sorted_axes = map_threads(lambda feature: sort_axis(pool, feature), range(len(start)), threads)
    axes = Axes(*map(np.stack, zip(*sorted_axes, strict=True)))
    starts = [start, *random.uniform(0, 1, (restarts, len(start))) * np.where(start < 0, -1, 1)]
    orders = [random.permutation(len(start)) for _ in starts]

    def search(number: int) -> tuple[np.ndarray, float]:
        point = expected_bleu_weights(pool, start) if number == 1 else starts[number]
        return climb(pool, axes, point, orders[number])

    weights, value = max(map_threads(search, range(len(starts)), threads), key=lambda end: end[1])
    return weights, 100 * float(np.exp(value))
