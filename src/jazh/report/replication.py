"""The paper's tables and figure for this run, beside its own numbers."""

from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from jazh.files import read_json, read_lines
from jazh.metrics.evaluation import METRICS
from jazh.metrics.pairs import characters
from jazh.moses.installation import which_giza
from jazh.report import paper
from jazh.report.cells import metric_name, score_cells
from jazh.report.contents import Section
from jazh.report.plot import Line, Plot
from jazh.report.results import LANGUAGES, Results
from jazh.report.table import BLANK, Cell, Table, fixed
from jazh.spec import MAIN_TEST, TRANSFORMER
from jazh.text.escape import SPACE

CORPUS_ROWS = ["Sentences", "Words: mean", "Words: deviation", "Characters: mean", "Characters: deviation"]


def replication(results: Results) -> Section:
    """Only the paper's own arms stand in its tables."""
    experiment, tables, plots = results.experiment, [_corpus_table(results)], []
    arms = _arms(results)
    entries = {arm: sizes for arm in arms if (sizes := _entries(results, arm))}
    if entries:
        by_index = {
            arm: [n for name, n in sizes.items() if name != "merged"] for arm, sizes in entries.items()
        }
        tables.append(_entries_table(entries, by_index))
        plots = [
            _entries_plot(results, "figure1", "Figure 1. Entries by -i, in this run", by_index),
            _entries_plot(
                results, "figure1-paper", "The paper's Figure 1, from another corpus", paper.ENTRIES_BY_INDEX
            ),
        ]
    return Section(
        [
            *tables,
            *(
                _score_table(results, aligner)
                for aligner in experiment.aligners
                if arms and aligner != TRANSFORMER
            ),
        ],
        plots,
    )


def _arms(results: Results) -> list[str]:
    return [arm for arm in results.experiment.arms if arm in paper.ARMS]


def _entries(results: Results, arm: str) -> dict[str, int]:
    """The size of each of the arm's Anymalign tables, by its file's stem."""
    specs = [
        spec
        for spec in results.experiment.systems
        if spec.in_grid and spec.arm == arm and spec.anymalign_indices
    ]
    entries: dict[str, int] = {}
    for spec in specs:
        sizes = read_json(Path(str(results.plan.tables(spec)["sizes"])))
        entries |= {f"i{index}": size for index, size in enumerate(sizes["sampled"], 1)}
        entries |= {"merged": sizes["merged"]} if spec.aligner == "anymalign-merged" else {}
    return entries


def _header(first: str, ours: list[str], theirs: list[str]) -> list[str]:
    return [first, *ours, *(f"{name} (paper)" for name in theirs)]


def _corpus_table(results: Results) -> Table:
    def moments(lengths: list[int]) -> list[Cell]:
        return [fixed(float(np.mean(lengths))), fixed(float(np.std(lengths)))] if lengths else [BLANK, BLANK]

    columns: list[list[Cell]] = []
    for language, lines in results.train.items():
        in_words = results.plan.tokens(results.experiment.by_arm["preseg"], "train", language)
        cut = read_lines(Path(in_words)) if "preseg" in results.experiment.arms else []
        words = [len(line.split()) - line.count(SPACE) for line in cut]
        columns.append([len(lines), *moments(words), *moments([len(characters(line)) for line in lines])])
    for language in results.languages:
        columns.append([n if isinstance(n, int) else fixed(n) for n in paper.CORPUS[language]])
    names = [LANGUAGES[language] for language in results.languages]
    note = f"Lengths of sentences. Words are the preseg arm's, where it is run. {paper.CAVEAT}"
    rows = list(zip(CORPUS_ROWS, *columns, strict=True))
    return Table(
        "table1", "Table 1. The training corpus", _header("Measure", names, names), rows, note, quoted=2
    )


def _entries_table(entries: dict[str, dict[str, int]], by_index: dict[str, list[int]]) -> Table:
    arms = list(entries)

    def row(label: str, ours: dict[str, Cell], theirs: dict[str, int]) -> list[Cell]:
        return [label, *(ours[arm] for arm in arms), *(theirs[arm] for arm in arms)]

    columns = [*by_index.values(), *(paper.ENTRIES_BY_INDEX[arm] for arm in arms)]
    sizes: list[Any] = list(zip_longest(*columns, fillvalue=BLANK))[: max(map(len, by_index.values()))]
    rows: list[list[Cell]] = [[f"i = {index}", *cells] for index, cells in enumerate(sizes, 1)]
    if "merged" in entries[arms[0]]:
        rows.append(row("i-merged", {arm: entries[arm]["merged"] for arm in arms}, paper.ENTRIES_MERGED))
    rows.append(row("baseline", {arm: entries[arm]["i1"] for arm in arms}, paper.ENTRIES_BASELINE))
    names = [paper.ARMS[arm] for arm in arms]
    note = (
        "This run's baseline is its table for i = 1. These are Anymalign's own counts; a system's "
        "phrase table, under "
        f"Diagnosis, is smaller by the pairs that lose or invent a placeholder, tag or address. "
        f"{paper.CAVEAT}"
    )
    title = "Table 3. Entries in Anymalign's tables"
    return Table("table3", title, _header("Index", names, names), rows, note, quoted=len(names))


def _entries_plot(results: Results, name: str, title: str, by_index: dict[str, list[int]]) -> Plot:
    lines = [Line(paper.ARMS[arm], results.arm_style(arm), sizes) for arm, sizes in by_index.items()]
    return Plot(name, title, "Anymalign's index, -i", "Entries", lines=lines, marks_zero=True)


def _score_table(results: Results, aligner: str) -> Table:
    number, their_aligner = paper.TABLES.get(aligner, paper.WORD_ALIGNER_TABLE)
    arms = _arms(results)
    grid, metrics = (
        [results.grid[arm, aligner].name for arm in arms],
        {metric.key: metric for metric in METRICS},
    )
    rows: list[list[Cell]] = []
    for place, metric in enumerate(metrics[key] for key in paper.SCORE_KEYS):
        theirs = [fixed(paper.SCORES[number, arm][place], metric.digits) for arm in arms]
        rows.append(
            [metric_name(metric), *score_cells(results.significance[MAIN_TEST], grid, metric), *theirs]
        )
    names = [paper.ARMS[arm] for arm in arms]
    note = f"With 95% intervals; the best arm is bold. {paper.CAVEAT} Their aligner is {their_aligner}."
    program = which_giza(results.experiment.by_arm[arms[0]].moses.giza) if aligner == "giza" else aligner
    title = f"Table {number}. Scores with {program}"
    return Table(
        f"table{number}-{aligner}", title, _header("Metric", names, names), rows, note, quoted=len(arms)
    )
