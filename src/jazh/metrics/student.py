"""Student's t distribution, two-sided."""

import math
from functools import lru_cache
from statistics import NormalDist

import mpmath

NEARLY_NORMAL = 2000  # degrees of freedom


def tail(t: float, freedom: float) -> float:
    """The chance of a value further from zero than `t`."""
    if freedom > NEARLY_NORMAL:
        return 2 * NormalDist().cdf(-abs(t))
    with mpmath.workdps(15):
        return float(mpmath.betainc(freedom / 2, 0.5, 0, freedom / (freedom + t * t), regularized=True))


@lru_cache(maxsize=4096)
def critical(level: float, freedom: float) -> float:
    """The `t` whose `tail` is `level`, by Newton's method. The tail is convex, so it closes in from below."""
    t = NormalDist().inv_cdf(1 - level / 2)
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)
    while freedom <= NEARLY_NORMAL and (excess := tail(t, freedom) - level) > 1e-9 * level:
        t += excess / (2 * scale * (1 + t * t / freedom) ** (-(freedom + 1) / 2))
    return t
