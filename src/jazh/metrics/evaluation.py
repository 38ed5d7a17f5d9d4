"""All the metrics of one system's output."""

from collections.abc import Sequence

from jazh.metrics.base import Array, Metric
from jazh.metrics.bleu import BLEUS
from jazh.metrics.chrf import CHRF
from jazh.metrics.nist import NIST
from jazh.metrics.pairs import Pairs, References
from jazh.metrics.ribes import RIBES
from jazh.metrics.ter import TER
from jazh.metrics.wer import WER

METRICS = [*BLEUS, CHRF, NIST, WER, TER, RIBES]

Statistics = dict[Metric, Array]
"""For each metric, a row per sentence."""


def measure(pairs: Pairs, metrics: Sequence[Metric] = METRICS) -> Statistics:
    rows = {count: count(pairs) for count in {metric.statistics for metric in metrics}}
    return {metric: rows[metric.statistics] for metric in metrics}


def corpus_scores(statistics: Statistics) -> dict[str, float]:
    return {metric.key: metric.corpus_score(rows) for metric, rows in statistics.items()}


def score(
    outputs: Sequence[str], references: Sequence[str], metrics: Sequence[Metric] = METRICS
) -> dict[str, float]:
    """Each metric's score by its key, for normalised lines."""
    return corpus_scores(measure(Pairs(outputs, References(references)), metrics))
