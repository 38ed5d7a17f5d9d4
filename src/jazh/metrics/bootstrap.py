"""Intervals and paired tests by resampling the test set's sentences (Koehn 2004)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from jazh.metrics.base import Array, Metric
from jazh.metrics.evaluation import Statistics

RESAMPLES = 10_000
LEVEL = 0.05
CELLS_AT_ONCE = 2**21


class Estimate(NamedTuple):
    """A value on the whole test set, and its 95% percentile interval."""

    value: float
    low: float
    high: float


class Difference(NamedTuple):
    estimate: Estimate
    p: float

    @property
    def clear(self) -> bool:
        """sacreBLEU's p-value is close to one-sided, so the interval has to leave out zero as well."""
        return self.p < LEVEL and (self.estimate.low > 0 or self.estimate.high < 0)

    def reversed(self) -> "Difference":
        value, low, high = self.estimate
        return Difference(Estimate(-value, -high, -low), self.p)


class Bootstrap:
    """Every system's scores on the same resamples, so that any two can be compared."""

    def __init__(self, systems: Mapping[str, Statistics], seed: int, resamples: int = RESAMPLES) -> None:
        blocks = {id(rows): rows for statistics in systems.values() for rows in statistics.values()}
        totals = _resampled_totals(np.hstack(list(blocks.values())), seed, resamples)
        edges = np.cumsum([rows.shape[1] for rows in blocks.values()])
        block_totals = dict(zip(blocks, np.split(totals, edges[:-1], axis=1), strict=True))
        self.signature = f"bs:{resamples}|seed:{seed}"
        self._scores = {
            (name, metric): metric.score(block_totals[id(rows)])
            for name, statistics in systems.items()
            for metric, rows in statistics.items()
        }
        for (name, metric), scores in self._scores.items():
            scores[0] = metric.corpus_score(systems[name][metric])

    def estimate(self, system: str, metric: Metric) -> Estimate:
        return _estimate(self._scores[system, metric])

    def deviation(self, system: str, metric: Metric) -> float:
        return float(self._scores[system, metric][1:].std())

    def differences(self, pairs: Sequence[tuple[str, str]], metric: Metric) -> list[Difference]:
        """First minus second for each pair, with p-values corrected for the number of pairs."""
        gaps = [self._scores[first, metric] - self._scores[second, metric] for first, second in pairs]
        return list(map(Difference, map(_estimate, gaps), holm([_p_value(gap) for gap in gaps])))


def _resampled_totals(rows: Array, seed: int, resamples: int) -> Array:
    """Column sums: first of the test set itself, then of each resample."""
    generator, size = np.random.default_rng(seed), len(rows)
    totals, batch = [rows.sum(axis=0, keepdims=True)], max(1, CELLS_AT_ONCE // size)
    for done in range(0, resamples, batch):
        draws = generator.integers(size, size=(min(batch, resamples - done), size))
        totals.append(np.array([np.bincount(draw, minlength=size) for draw in draws], float) @ rows)
    return np.vstack(totals)


def _estimate(scores: Array) -> Estimate:
    return Estimate(float(scores[0]), *np.quantile(scores[1:], [LEVEL / 2, 1 - LEVEL / 2]).tolist())


def _p_value(gaps: Array) -> float:
    """sacreBLEU's paired test, except that ties count: equal systems get 1, not the least possible value."""
    observed, resampled = abs(gaps[0]), abs(gaps[1:])
    return float((resampled - resampled.mean() >= observed).sum() + 1) / len(gaps) if observed > 1e-9 else 1.0


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down correction, in the order given."""
    corrected, floor = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(np.argsort(p_values)):
        corrected[index] = floor = min(1.0, max(floor, (len(p_values) - rank) * p_values[index]))
    return corrected
