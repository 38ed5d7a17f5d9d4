"""chrF (Popović 2015), with sacreBLEU's defaults."""

import numpy as np

from jazh.metrics.base import Array, Metric, ratio
from jazh.metrics.pairs import Pairs

ORDER, BETA = 6, 2


def statistics(pairs: Pairs) -> Array:
    """Columns: matched, output and reference n-grams by order. Orders that a reference lacks do not count."""
    matched, output, reference = (counts[:, :ORDER] for counts in pairs.counts)
    return np.hstack([matched, output * (reference > 0), reference])


def chrf(totals: Array) -> Array:
    """From 0 to 100, given sums of `statistics`."""
    matched, output, reference = np.split(totals, 3, axis=-1)
    orders = ((output > 0) & (reference > 0)).sum(axis=-1)
    precision, recall = (ratio(ratio(matched, side).sum(axis=-1), orders) for side in (output, reference))
    return 100 * ratio((1 + BETA**2) * precision * recall, BETA**2 * precision + recall)


CHRF = Metric("chrf", "chrF", f"nc:{ORDER}|nw:0|beta:{BETA}|eff:yes", statistics, chrf, digits=2)
