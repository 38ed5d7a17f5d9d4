"""Every system under every metric."""

from jazh.metrics.evaluation import METRICS
from jazh.report.cells import metric_name, score_cells
from jazh.report.contents import Section
from jazh.report.outsiders import COPY, MEMORY
from jazh.report.run import Run
from jazh.report.table import Table


def scores(run: Run) -> Section:
    names = [system.name for system in run.systems]
    columns = [score_cells(run.bootstrap, names, metric) for metric in METRICS]
    note = (
        "With 95% intervals. The best of each column is bold, and ↓ marks where lower is better. "
        f"“{COPY}” is the source with its kanji or hanzi converted. "
        f"“{MEMORY}” is the translation of the nearest training sentence."
    )
    rows = list(zip(names, *columns, strict=True))
    signatures = [[metric.label, f"{metric.signature}|{run.bootstrap.signature}"] for metric in METRICS]
    return Section(
        [
            Table("scores", "Scores in characters", ["System", *map(metric_name, METRICS)], rows, note),
            Table("signatures", "Metric signatures", ["Metric", "Signature"], signatures, folded=True),
        ]
    )
