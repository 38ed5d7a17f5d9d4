"""What every metric provides."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jazh.metrics.pairs import Pairs

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Metric:
    """`statistics` gives a row per sentence. `score` takes sums of such rows, along any leading axes."""

    key: str
    label: str
    settings: str
    statistics: Callable[[Pairs], Array]
    score: Callable[[Array], Array]
    digits: int = 4
    higher_is_better: bool = True

    @property
    def signature(self) -> str:
        return f"{self.label}|nrefs:1|case:mixed|tok:char|space:no|{self.settings}"

    def format(self, value: float, sign: str = "") -> str:
        return f"{value:{sign}z.{self.digits}f}"


def ratio(numerator: Array, denominator: Array) -> Array:
    """Zero where the denominator is."""
    return np.where(denominator > 0, numerator / np.where(denominator > 0, denominator, 1), 0.0)


def error_rate(totals: Array) -> Array:
    """Edits over reference length; any edit to an empty reference makes it 1."""
    edits, length = totals[..., 0], totals[..., 1]
    return np.where(length > 0, ratio(edits, length), np.minimum(edits, 1))
