"""Intervals and a two-sided test, over test sentences and training seeds together.

A system's score is its mean over replicates. As in Clark and others (2011), it varies for two reasons.

- *The sentences.* The test set is resampled, with the same resamples for all systems (Koehn 2004).
- *The seeds.* Replicates differ. Part of that is luck on single sentences, which the resampling has counted
  already; the rest, which no larger test set would average away, is added.

A few replicates estimate their variance badly. So it is pooled over like systems, and the test is Student's,
with Satterthwaite's degrees of freedom. Many comparisons are allowed for by Bonferroni's correction, in the
p-values and the intervals alike, so p < 0.05 exactly when an interval leaves out zero.
"""

import copy
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from jazh.metrics import student
from jazh.metrics.base import Array, Metric
from jazh.metrics.evaluation import Statistics

RESAMPLES = 10_000
LEVEL = 0.05
CELLS_AT_ONCE = 2**21


class Estimate(NamedTuple):
    """A value on the whole test set, and its 95% interval."""

    value: float
    low: float
    high: float


class SeedVariance(NamedTuple):
    """Of one replicate's score on this test set."""

    total: float
    by_sentence: float  # the part that shrinks with a larger test set
    freedom: int
    pool: Hashable  # equal for estimates that were made from the same replicates


@dataclass(frozen=True)
class Uncertainty:
    """Of a score, or of a difference between two."""

    sentences: int
    resampled: float  # the variance over resampled test sets
    seeds: tuple[tuple[SeedVariance, int], ...]  # for each system that has a seed, with its replicates

    @property
    def variance(self) -> float:
        return self.resampled + sum((seed.total - seed.by_sentence) / count for seed, count in self.seeds)

    @property
    def freedom(self) -> float:
        pools: dict[tuple[Hashable, int], float] = {}
        for seed, count in self.seeds:
            pools[seed.pool, seed.freedom] = pools.get((seed.pool, seed.freedom), 0) + seed.total / count
        rest = max(0.0, self.variance - sum(pools.values()))
        parts = [
            (rest, max(1, self.sentences - 1)),
            *((part, freedom) for (_, freedom), part in pools.items()),
        ]
        spread = sum(part**2 / freedom for part, freedom in parts)
        return round(sum(part for part, _ in parts) ** 2 / spread, 1) if spread else 1.0

    def margin(self, comparisons: int = 1) -> float:
        """Half the width of the interval."""
        return student.critical(LEVEL / comparisons, self.freedom) * self.variance**0.5

    def projected(self, sentences: int, replicates: int) -> "Uncertainty":
        """What it would be with so many test sentences, and at least so many replicates of each system."""
        shrink = self.sentences / sentences
        shared = max(0.0, self.resampled - sum(seed.by_sentence / count for seed, count in self.seeds))
        seeds = []
        for seed, count in self.seeds:
            more, by_sentence = max(count, replicates), seed.by_sentence * shrink
            freedom = max(
                seed.freedom, seed.freedom * (more - 1) // max(1, count - 1) if count > 1 else more - 1
            )
            seeds.append(
                (
                    SeedVariance(
                        seed.total - seed.by_sentence + by_sentence, by_sentence, freedom, seed.pool
                    ),
                    more,
                )
            )
        return Uncertainty(
            sentences, shared * shrink + sum(seed.by_sentence / count for seed, count in seeds), tuple(seeds)
        )


@dataclass(frozen=True)
class Difference:
    value: float
    uncertainty: Uncertainty
    comparisons: int  # in the family that it is corrected for

    @property
    def p(self) -> float:
        deviation = self.uncertainty.variance**0.5
        if abs(self.value) < 1e-9 or self.uncertainty.sentences < 2:
            return 1.0
        tail = student.tail(self.value / deviation, self.uncertainty.freedom) if deviation > 1e-9 else 0.0
        return min(1.0, self.comparisons * tail)

    @property
    def estimate(self) -> Estimate:
        margin = (
            self.uncertainty.margin(self.comparisons) if self.uncertainty.sentences > 1 else abs(self.value)
        )
        return Estimate(self.value, self.value - margin, self.value + margin)

    @property
    def clear(self) -> bool:
        return self.p < LEVEL

    @property
    def covers_seeds(self) -> bool:
        """If not, it is about these very models, and not about the methods that made them."""
        return bool(self.uncertainty.seeds)

    def reversed(self) -> "Difference":
        return replace(self, value=-self.value)


class Significance:
    """Every system's replicates, scored on the same resamples of one test set.

    `kinds` has the systems that are trained with a seed; those of equal kind pool their variance. One with a
    single replicate borrows that of its kind, or else of all, or else that which `lender` has for it on
    another test set.
    """

    def __init__(
        self,
        systems: Mapping[str, Sequence[Statistics]],
        seed: int,
        kinds: Mapping[str, Hashable] | None = None,
        resamples: int = RESAMPLES,
        lender: "Significance | None" = None,
    ) -> None:
        self.kinds, self._lender, self.signature = kinds or {}, lender, f"bs:{resamples}|seed:{seed}"
        outputs = [output for replicates in systems.values() for output in replicates]
        self.sentences = len(next(iter(outputs[0].values())))
        scores = iter(_resampled_scores(outputs, seed, resamples))
        by_system = {name: [next(scores) for _ in replicates] for name, replicates in systems.items()}
        # (replicates, 1 + resamples): the test set itself comes first.
        self._scores = {
            (name, metric): np.array([one[metric] for one in found])
            for name, found in by_system.items()
            for metric in found[0]
        }

    def replicates(self, system: str, metric: Metric) -> list[float]:
        return self._scores[system, metric][:, 0].tolist()

    def regrouped(
        self, systems: Mapping[str, tuple[str, Sequence[int]]], kinds: Mapping[str, Hashable]
    ) -> "Significance":
        """New systems, each made of some of the replicates of one of these, without resampling again."""
        other = copy.copy(self)
        other.kinds = kinds
        other._scores = {
            (name, metric): scores[list(chosen)]
            for name, (origin, chosen) in systems.items()
            for (system, metric), scores in self._scores.items()
            if system == origin
        }
        return other

    def seed_variance(self, system: str, metric: Metric) -> SeedVariance | None:
        if system not in self.kinds:
            return None
        repeated = [name for name in self.kinds if len(self._scores.get((name, metric), [])) > 1]
        pool = tuple([name for name in repeated if self.kinds[name] == self.kinds[system]] or repeated)
        if not pool:
            return self._lender.seed_variance(system, metric) if self._lender else None
        freedoms = [len(self._scores[name, metric]) - 1 for name in pool]
        spreads = [self._scores[name, metric][:, 0].var(ddof=1) for name in pool]
        luck = [_luck(self._scores[name, metric]) for name in pool]
        total, by_sentence = (float(np.average(values, weights=freedoms)) for values in (spreads, luck))
        if system in pool:  # pooling may raise a system's variance, and never lowers it
            total, by_sentence = max(total, spreads[pool.index(system)]), luck[pool.index(system)]
        return SeedVariance(max(total, by_sentence), by_sentence, sum(freedoms), pool)

    def _measure(self, signs: Mapping[str, int], metric: Metric) -> tuple[float, Uncertainty]:
        scores = np.sum(
            [sign * self._scores[name, metric].mean(axis=0) for name, sign in signs.items()], axis=0
        )
        seeds = [(self.seed_variance(name, metric), len(self._scores[name, metric])) for name in signs]
        known = tuple((seed, count) for seed, count in seeds if seed)
        return float(scores[0]), Uncertainty(self.sentences, float(scores[1:].var()), known)

    def estimate(self, system: str, metric: Metric) -> Estimate:
        value, uncertainty = self._measure({system: 1}, metric)
        return Estimate(value, max(0.0, value - uncertainty.margin()), value + uncertainty.margin())

    def sentence_deviation(self, system: str, metric: Metric) -> float:
        return self._measure({system: 1}, metric)[1].resampled ** 0.5

    def difference(self, first: str, second: str, metric: Metric, comparisons: int = 1) -> Difference:
        """First minus second, as one of so many comparisons."""
        return Difference(
            *self._measure({first: 1, second: -1} if first != second else {first: 0}, metric), comparisons
        )


def _luck(scores: Array) -> float:
    """The variance between replicates that comes of the choice of sentences."""
    deviations = (scores - scores.mean(axis=0))[:, 1:]
    return float(deviations.var(axis=1).sum() / (len(scores) - 1))


def _resampled_scores(outputs: Sequence[Statistics], seed: int, resamples: int) -> list[dict[Metric, Array]]:
    blocks = {id(rows): rows for output in outputs for rows in output.values()}
    columns, edges = np.hstack(list(blocks.values())), np.cumsum([rows.shape[1] for rows in blocks.values()])
    generator, size = np.random.default_rng(seed), len(columns)
    scores = [
        {metric: [np.array([metric.corpus_score(rows)])] for metric, rows in output.items()}
        for output in outputs
    ]
    batch = max(1, CELLS_AT_ONCE // size)
    for done in range(0, resamples, batch):
        draws = generator.integers(size, size=(min(batch, resamples - done), size))
        counts = np.array([np.bincount(draw, minlength=size) for draw in draws], float)
        totals = dict(zip(blocks, np.split(counts @ columns, edges[:-1], axis=1), strict=True))
        for output, found in zip(outputs, scores, strict=True):
            for metric, rows in output.items():
                found[metric].append(metric.score(totals[id(rows)]))
    return [{metric: np.concatenate(parts) for metric, parts in found.items()} for found in scores]
