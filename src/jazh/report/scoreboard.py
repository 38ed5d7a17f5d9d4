"""What `jazh score` prints."""

import json
from collections.abc import Mapping
from typing import Any

from rich.cells import cell_len

from jazh.metrics.bootstrap import Bootstrap
from jazh.metrics.evaluation import METRICS, Statistics, corpus_scores
from jazh.report.cells import DIFFERENCE_HEADER, difference_cells, metric_name, score_cells
from jazh.report.table import Cell, Number, Table


class Scoreboard:
    """One output's scores; or several outputs' scores, intervals and differences from the first."""

    def __init__(self, systems: Mapping[str, Statistics], seed: int) -> None:
        self.names = list(systems)
        self.scores = [corpus_scores(statistics) for statistics in systems.values()]
        self.bootstrap = Bootstrap(systems, seed) if len(systems) > 1 else None
        pairs = [(name, self.names[0]) for name in self.names[1:]]
        self.differences = (
            {m: self.bootstrap.differences(pairs, m) for m in METRICS} if self.bootstrap else {}
        )

    def json(self) -> str:
        objects: list[dict[str, Any]] = [dict(scores) for scores in self.scores]
        if self.bootstrap:
            for name, entry in zip(self.names, objects, strict=True):
                entry["intervals"] = {m.key: self.bootstrap.estimate(name, m)[1:] for m in METRICS}
            for place, entry in enumerate(objects[1:]):
                gaps = {metric.key: differences[place] for metric, differences in self.differences.items()}
                entry["against_first"] = {
                    key: {**gap.estimate._asdict(), "p": gap.p, "clear": gap.clear}
                    for key, gap in gaps.items()
                }
        return json.dumps(objects, indent=1)

    def latex(self) -> str:
        return "\n".join(
            [*(table.latex() for table in self._tables()), *(f"% {s}" for s in self._signatures())]
        )

    def text(self) -> str:
        return "\n".join([*map(_aligned, self._tables()), *self._signatures()])

    def _signatures(self) -> list[str]:
        return [m.signature + (f"|{self.bootstrap.signature}" if self.bootstrap else "") for m in METRICS]

    def _tables(self) -> list[Table]:
        header = ["Metric", *self.names]
        rows: list[list[Cell]]
        if not self.bootstrap:
            rows = [[metric_name(m), Number(m.format(self.scores[0][m.key]))] for m in METRICS]
            return [Table("scores", "Scores in characters", header, rows)]
        rows = [[metric_name(m), *score_cells(self.bootstrap, self.names, m)] for m in METRICS]
        tables = [Table("scores", "Scores in characters, with 95% intervals", header, rows)]
        for place, name in enumerate(self.names[1:]):
            rows = [[metric_name(m), *difference_cells(self.differences[m][place], m)] for m in METRICS]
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
