"""Estimates and p-values as table cells."""

from collections.abc import Sequence

from jazh.metrics.base import Metric
from jazh.metrics.bootstrap import Bootstrap, Difference, Estimate
from jazh.report.table import Cell, Number

DIFFERENCE_HEADER = ["Difference", "p (Holm)", "Verdict"]


def metric_name(metric: Metric) -> str:
    return metric.label if metric.higher_is_better else f"{metric.label} ↓"


def estimate_cell(estimate: Estimate, metric: Metric, sign: str = "", strong: bool = False) -> Number:
    value, low, high = (metric.format(number, sign) for number in estimate)
    return Number(value, (low, high), strong)


def score_cells(bootstrap: Bootstrap, systems: Sequence[str], metric: Metric) -> list[Number]:
    """The best of several is marked."""
    estimates = [bootstrap.estimate(system, metric) for system in systems]
    best = (max if metric.higher_is_better else min)(estimate.value for estimate in estimates)
    return [estimate_cell(each, metric, strong=len(systems) > 1 and each.value == best) for each in estimates]


def verdict(difference: Difference, metric: Metric) -> str:
    if not difference.clear:
        return "no clear difference"
    return "better" if (difference.estimate.value > 0) == metric.higher_is_better else "worse"


def difference_cells(difference: Difference, metric: Metric) -> list[Cell]:
    gap = estimate_cell(difference.estimate, metric, "+", difference.clear)
    return [gap, Number(f"{difference.p:.4f}"), verdict(difference, metric)]


def figures(difference: Difference, metric: Metric) -> str:
    """A difference as a sentence gives it."""
    value, low, high = (metric.format(number, "+").replace("-", "−") for number in difference.estimate)
    p = "p < 0.001" if difference.p < 0.001 else f"p = {difference.p:.3f}"
    return f"{value} (95% interval {low} to {high}), {p}"
