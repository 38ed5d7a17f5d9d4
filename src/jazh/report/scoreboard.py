"""What `jazh score` prints."""

import json
from collections.abc import Mapping
from typing import Any

from rich.cells import cell_len

from jazh.metrics.base import Metric
from jazh.metrics.evaluation import METRICS, Statistics, corpus_scores
from jazh.metrics.pairs import References
from jazh.metrics.significance import Significance
from jazh.report.cells import DIFFERENCE_HEADER, difference_cells, metric_name, score_cells
from jazh.report.latex import latex
from jazh.report.table import Cell, Number, Table

CAVEAT = (
    "Each verdict is about these two outputs, not about the methods: training either again with another seed "
    "may change it."
)


class Scoreboard:
    """One output's scores; or several outputs' scores, intervals and differences from the first."""

    def __init__(self, systems: Mapping[str, Statistics], references: References, seed: int) -> None:
        self.names, self.references = list(systems), references
        self.scores = [corpus_scores(statistics) for statistics in systems.values()]
        first, *others = self.names
        self.tests = Significance({name: [one] for name, one in systems.items()}, seed) if others else None
        self.differences = {
            name: {metric: self.tests.difference(name, first, metric, len(others)) for metric in METRICS}
            for name in others
            if self.tests
        }

    def json(self) -> str:
        objects: list[dict[str, Any]] = [dict(scores) for scores in self.scores]
        for name, entry in zip(self.names, objects, strict=True):
            if self.tests:
                entry["intervals"] = {m.key: self.tests.estimate(name, m)[1:] for m in METRICS}
            if name in self.differences:
                entry["against_first"] = {
                    metric.key: {**gap.estimate._asdict(), "p": gap.p, "clear": gap.clear}
                    for metric, gap in self.differences[name].items()
                }
        return json.dumps(objects, indent=1)

    def latex(self) -> str:
        return "\n".join([*map(latex, self._tables()), *(f"% {line}" for line in self.footnotes())])

    def text(self) -> str:
        return "\n".join([*map(_aligned, self._tables()), *self.footnotes()])

    def footnotes(self) -> list[str]:
        """The signatures, and what a verdict can say."""
        signatures = [
            f"{self._label(metric).removesuffix(' ↓')}|{metric.signature(self.references)}"
            for metric in METRICS
        ]
        return (
            [*signatures, f"Intervals and tests|{self.tests.signature}", CAVEAT] if self.tests else signatures
        )

    def _label(self, metric: Metric) -> str:
        """The c of BLEU-c4 stands for characters."""
        return (
            metric_name(metric)
            if self.references.tokenize == "char"
            else metric_name(metric).replace("-c", "-")
        )

    def _tables(self) -> list[Table]:
        tokens = self.references.tokenize
        title, header = (
            f"Scores in {'characters' if tokens == 'char' else f'tokens of {tokens}'}",
            ["Metric", *self.names],
        )
        rows: list[list[Cell]]
        if not self.tests:
            rows = [[self._label(m), Number(m.format(self.scores[0][m.key]))] for m in METRICS]
            return [Table("scores", title, header, rows)]
        rows = [[self._label(m), *score_cells(self.tests, self.names, m)] for m in METRICS]
        tables = [Table("scores", f"{title}, with 95% intervals", header, rows)]
        for name, gaps in self.differences.items():
            rows = [[self._label(m), *difference_cells(gap, m)] for m, gap in gaps.items()]
            tables.append(
                Table("paired", f"{name} against {self.names[0]}", ["Metric", *DIFFERENCE_HEADER], rows)
            )
        return tables


def _aligned(table: Table) -> str:
    """Columns padded by their width on a terminal, and never cut to fit one."""
    columns = []
    for place, cells in enumerate(zip(table.header, *table.rows, strict=True)):
        texts = list(map(str, cells))
        width = max(map(cell_len, texts))
        pad = str.rjust if table.is_numeric(place) else str.ljust
        columns.append([pad(text, width + len(text) - cell_len(text)) for text in texts])
    return "\n".join([table.title, *("  ".join(row).rstrip() for row in zip(*columns, strict=True)), ""])
