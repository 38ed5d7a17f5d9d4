"""The paper's tables and figure for this run, beside its own numbers."""

from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from jazh.files import read_lines
from jazh.metrics.evaluation import METRICS
from jazh.metrics.pairs import characters
from jazh.report import paper
from jazh.report.cells import metric_name, score_cells
from jazh.report.contents import Section
from jazh.report.plot import Line, Plot
from jazh.report.run import LANGUAGES, Run
from jazh.report.table import BLANK, Cell, Table, fixed
from jazh.text.escape import SPACE

CORPUS_ROWS = ["Sentences", "Words: mean", "Words: deviation", "Characters: mean", "Characters: deviation"]


def replication(run: Run) -> Section:
    tables, plots = [_corpus_table(run)], []
    if any(run.indices.values()):
        folder = run.folder / "alignments"
        entries = {
            arm: {name: _count_lines(folder / arm / f"{name}.tsv") for name in run.indices[arm]}
            for arm in run.arms
        }
        by_index = {
            arm: [n for name, n in sizes.items() if name != "merged"] for arm, sizes in entries.items()
        }
        tables.append(_entries_table(run, entries, by_index))
        plots = [
            _entries_plot("figure1", "Figure 1. Entries by -i, in this run", by_index),
            _entries_plot(
                "figure1-paper", "The paper's Figure 1, from another corpus", paper.ENTRIES_BY_INDEX
            ),
        ]
    return Section([*tables, *(_score_table(run, aligner) for aligner in run.aligners)], plots)


def _header(first: str, ours: list[str], theirs: list[str]) -> list[str]:
    return [first, *ours, *(f"{name} (paper)" for name in theirs)]


def _corpus_table(run: Run) -> Table:
    def moments(lengths: list[int]) -> list[Cell]:
        return [fixed(float(np.mean(lengths))), fixed(float(np.std(lengths)))] if lengths else [BLANK, BLANK]

    columns: list[list[Cell]] = []
    for language, lines in run.train.items():
        cut = read_lines(run.folder / f"corpus/preseg/train.{language}") if "preseg" in run.arms else []
        words = [len(line.split()) - line.count(SPACE) for line in cut]
        columns.append([len(lines), *moments(words), *moments([len(characters(line)) for line in lines])])
    for language in run.languages:
        columns.append([n if isinstance(n, int) else fixed(n) for n in paper.CORPUS[language]])
    names = [LANGUAGES[language] for language in run.languages]
    note = f"Lengths of sentences. Words are the preseg arm's, where it is run. {paper.CAVEAT}"
    rows = list(zip(CORPUS_ROWS, *columns, strict=True))
    return Table(
        "table1", "Table 1. The training corpus", _header("Measure", names, names), rows, note, quoted=2
    )


def _count_lines(path: Path) -> int:
    with path.open("rb") as stream:
        return sum(block.count(b"\n") for block in iter(lambda: stream.read(2**22), b""))


def _entries_table(run: Run, entries: dict[str, dict[str, int]], by_index: dict[str, list[int]]) -> Table:
    def row(label: str, ours: dict[str, Cell], theirs: dict[str, int]) -> list[Cell]:
        return [label, *(ours[arm] for arm in run.arms), *(theirs[arm] for arm in run.arms)]

    columns = [*by_index.values(), *(paper.ENTRIES_BY_INDEX[arm] for arm in run.arms)]
    sizes: list[Any] = list(zip_longest(*columns, fillvalue=BLANK))[: max(map(len, by_index.values()))]
    rows: list[list[Cell]] = [[f"i = {index}", *cells] for index, cells in enumerate(sizes, 1)]
    if "anymalign-merged" in run.aligners:
        rows.append(row("i-merged", {arm: entries[arm]["merged"] for arm in run.arms}, paper.ENTRIES_MERGED))
    rows.append(row("baseline", {arm: entries[arm]["i1"] for arm in run.arms}, paper.ENTRIES_BASELINE))
    names = [paper.ARMS[arm] for arm in run.arms]
    note = f"This run's baseline is its table for i = 1. {paper.CAVEAT}"
    title = "Table 3. Entries in Anymalign's tables"
    return Table("table3", title, _header("Index", names, names), rows, note, quoted=len(names))


def _entries_plot(name: str, title: str, by_index: dict[str, list[int]]) -> Plot:
    lines = [Line(paper.ARMS[arm], arm, sizes) for arm, sizes in by_index.items()]
    return Plot(name, title, "Anymalign's index, -i", "Entries", lines=lines, marks_zero=True)


def _score_table(run: Run, aligner: str) -> Table:
    number, their_aligner = paper.TABLES.get(aligner, paper.WORD_ALIGNER_TABLE)
    grid = [run.grid[arm, aligner].name for arm in run.arms]
    others = [system.name for system in (*run.own, *run.external) if not system.arm]
    metrics = {metric.key: metric for metric in METRICS}
    rows: list[list[Cell]] = []
    for place, metric in enumerate(metrics[key] for key in paper.SCORE_KEYS):
        ours = [cell for names in [grid, *zip(others)] for cell in score_cells(run.bootstrap, names, metric)]
        theirs = [fixed(paper.SCORES[number, arm][place], metric.digits) for arm in run.arms]
        rows.append([metric_name(metric), *ours, *theirs])
    arms = [paper.ARMS[arm] for arm in run.arms]
    note = f"With 95% intervals; the best arm is bold. {paper.CAVEAT} Their aligner is {their_aligner}."
    title = f"Table {number}. Scores with {run.programs.get(aligner, aligner)}"
    header = _header("Metric", arms + others, arms)
    return Table(f"table{number}-{aligner}", title, header, rows, note, quoted=len(arms))
