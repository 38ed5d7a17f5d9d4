"""What every metric provides."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jazh.metrics.pairs import Pairs, References

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Metric:
    """`statistics` gives a row per sentence. `score` takes sums of such rows, along any leading axes.

    Where sacreBLEU has the metric, `official` is its own computation from one sum, and gives the reported
    score.
    """

    key: str
    label: str
    signature: Callable[[References], str]
    statistics: Callable[[Pairs], Array]
    score: Callable[[Array], Array]
    digits: int = 4
    higher_is_better: bool = True
    official: Callable[[list[int]], float] | None = None

    def corpus_score(self, rows: Array) -> float:
        totals = rows.sum(axis=0)
        return self.official(totals.astype(int).tolist()) if self.official else float(self.score(totals))

    def format(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}z.{self.digits}f}"


def own_signature(settings: str) -> Callable[[References], str]:
    """In the manner of sacreBLEU's, for a metric that jazh computes."""
    return lambda references: f"nrefs:{len(references.texts)}|case:mixed|tok:{references.tokenize}|{settings}"


def ratio(numerator: Array, denominator: Array) -> Array:
    """Zero where the denominator is."""
    return np.where(denominator > 0, numerator / np.where(denominator > 0, denominator, 1), 0.0)


def edit_statistics(pairs: Pairs, count_edits: Callable[[str, str], int]) -> Array:
    """Columns: the edits to the nearest reference, and the references' mean length."""
    return np.array(
        [
            (min(count_edits(output, line) for line in choices), sum(map(len, choices)) / len(choices))
            for output, choices in pairs
        ]
    )


def error_rate(totals: Array) -> Array:
    """Edits over reference length; any edit to an empty reference makes it 1."""
    edits, length = totals[..., 0], totals[..., 1]
    return np.where(length > 0, ratio(edits, length), np.minimum(edits, 1))
