"""All the metrics of one system's output."""

from collections.abc import Sequence
from pathlib import Path

from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.metrics.base import Array, Metric
from jazh.metrics.bleu import BLEUS
from jazh.metrics.chrf import CHRF
from jazh.metrics.nist import NIST
from jazh.metrics.pairs import Pairs, References
from jazh.metrics.ribes import RIBES
from jazh.metrics.ter import TER
from jazh.metrics.wer import WER
from jazh.text.normalize import normalize

METRICS = [*BLEUS, CHRF, NIST, WER, TER, RIBES]

Statistics = dict[Metric, Array]
"""For each metric, a row per sentence."""


def measure(pairs: Pairs, metrics: Sequence[Metric] = METRICS) -> Statistics:
    rows = {count: count(pairs) for count in {metric.statistics for metric in metrics}}
    return {metric: rows[metric.statistics] for metric in metrics}


def corpus_scores(statistics: Statistics) -> dict[str, float]:
    return {metric.key: float(metric.score(rows.sum(axis=0))) for metric, rows in statistics.items()}


def score(
    outputs: Sequence[str], references: Sequence[str], metrics: Sequence[Metric] = METRICS
) -> dict[str, float]:
    """Each metric's score by its key, for normalised lines."""
    return corpus_scores(measure(Pairs(outputs, References(references)), metrics))


def _read(path: Path, encoding: str | None) -> list[str]:
    return list(map(normalize, read_lines(path, encoding)))


def read_references(path: Path, encoding: str | None = "utf-8") -> list[str]:
    lines = _read(path, encoding)
    if not any(lines):
        raise JazhError(f"{path} holds no text. A reference needs one sentence on each line.")
    return lines


def read_outputs(path: Path, reference: Path, sentences: int, encoding: str | None = "utf-8") -> list[str]:
    lines = _read(path, encoding)
    if len(lines) != sentences:
        raise JazhError(
            f"{path} has {len(lines):,} lines, but the reference {reference} has {sentences:,}. "
            "It needs one line for each of the reference's, in the same order."
        )
    return lines
