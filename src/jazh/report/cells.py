"""Estimates and p-values as table cells."""

from collections.abc import Sequence

from jazh.metrics.base import Metric
from jazh.metrics.significance import Difference, Estimate, Significance
from jazh.report.table import Cell, Number
from jazh.report.verdicts import shown_p, verdict

DIFFERENCE_HEADER = ["Difference", "p", "Verdict"]


def metric_name(metric: Metric) -> str:
    return metric.label if metric.higher_is_better else f"{metric.label} ↓"


def estimate_cell(estimate: Estimate, metric: Metric, sign: str = "", strong: bool = False) -> Number:
    value, low, high = (metric.format(number, sign) for number in estimate)
    return Number(value, (low, high), strong)


def score_cells(significance: Significance, systems: Sequence[str], metric: Metric) -> list[Number]:
    """The best of several is marked."""
    estimates = [significance.estimate(system, metric) for system in systems]
    best = (max if metric.higher_is_better else min)(estimate.value for estimate in estimates)
    return [estimate_cell(each, metric, strong=len(systems) > 1 and each.value == best) for each in estimates]


def difference_cells(difference: Difference, metric: Metric) -> list[Cell]:
    gap = estimate_cell(difference.estimate, metric, "+", difference.clear)
    return [gap, Number(shown_p(difference, 4)), verdict(difference, metric)]
