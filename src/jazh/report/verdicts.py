"""What a difference means, in the same words wherever it stands."""

import math
from itertools import islice

from jazh.metrics.base import Metric
from jazh.metrics.bleu import BLEU
from jazh.metrics.significance import Difference

NEGLIGIBLE = 1.0  # in BLEU: an interval within this much of zero settles a question too
MOST_REPLICATES, MOST_SENTENCES = 30, 100_000
ONE_RUN = "about these two models, not about the methods"


def outcome(difference: Difference, metric: Metric = BLEU) -> str:
    """`better`, `worse`, `same` or `open`."""
    if difference.clear:
        return "better" if (difference.value > 0) == metric.higher_is_better else "worse"
    settled = metric is BLEU and difference.uncertainty.sentences > 1 and bound(difference) <= NEGLIGIBLE
    return "same" if settled else "open"


def bound(difference: Difference) -> float:
    """The largest difference that the interval allows, rounded up."""
    return max(1, math.ceil(10 * max(map(abs, difference.estimate)))) / 10


def verdict(difference: Difference, metric: Metric = BLEU) -> str:
    found = outcome(difference, metric)
    return {
        "same": f"no difference larger than {bound(difference):.1f}",
        "open": "too little data to say",
    }.get(found, found)


def signed(value: float, digits: int = 2) -> str:
    return f"{value:+z.{digits}f}".replace("-", "−")


def figures(difference: Difference) -> str:
    """A difference in BLEU as a sentence gives it."""
    value, low, high = map(signed, difference.estimate)
    p = "p < 0.001" if difference.p < 0.001 else f"p = {shown_p(difference, 3)}"
    return f"{value} (interval {low} to {high}), {p}"


def shown_p(difference: Difference, digits: int) -> str:
    """Rounded down, so that a clear difference never reads 0.050."""
    return f"{math.floor(difference.p * 10**digits) / 10**digits:.{digits}f}"


def what_would_settle(difference: Difference) -> str:
    """For an open question, if the difference stayed as measured: enough to make it clear, or negligible."""
    now, size = difference.uncertainty, abs(difference.value)
    if outcome(difference) != "open" or now.sentences < 2:
        return ""

    def enough(sentences: int, replicates: int) -> bool:
        return now.projected(sentences, replicates).margin(difference.comparisons) < max(
            size, NEGLIGIBLE - size
        )

    steps = (step * 10**power for power in range(1, 6) for step in (1, 1.5, 2, 3, 4, 5, 7))
    sizes = [int(step) for step in steps if now.sentences < step <= MOST_SENTENCES]
    counts = [
        count
        for count in (2, 3, 4, 5, 6, 8, 10, 15, 20, MOST_REPLICATES)
        if now.seeds and count > min(n for _, n in now.seeds)
    ]
    ways = [f"{size:,} test sentences" for size in sizes if enough(size, 1)][:1]
    ways += [f"{count} replicates" for count in counts if enough(now.sentences, count)][:1]
    if not ways:
        both = (
            f"{size:,} test sentences with {count} replicates"
            for count in counts
            for size in sizes[:7]
            if enough(size, count)
        )
        ways = list(islice(both, 1))
    if not ways:
        return f"Even {MOST_REPLICATES} replicates and ten times the test set may not settle it."
    return f"About {', or '.join(ways)}{',' * (len(ways) > 1)} should settle it."
