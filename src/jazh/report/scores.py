"""Every system under every metric on each test set, and the learning curves."""

from statistics import mean

from jazh.metrics.bleu import BLEU
from jazh.metrics.evaluation import METRICS
from jazh.metrics.pairs import References
from jazh.report.cells import metric_name, score_cells
from jazh.report.contents import Section
from jazh.report.descriptions import describe
from jazh.report.palette import MARKERS
from jazh.report.plot import Line, Plot
from jazh.report.results import Results
from jazh.report.table import Cell, Table, fixed
from jazh.spec import COPY, MAIN_TEST, MEMORY


def scores(results: Results) -> Section:
    experiment, tables, plots = (
        results.experiment,
        [_score_table(results, test) for test in results.tests],
        [],
    )
    for test in results.tests if experiment.train_sizes else []:
        table, curves = _learning_curves(results, test)
        tables.append(table)
        plots += curves
    described: list[list[Cell]] = [
        [spec.name, describe(spec), spec.replicates] for spec in experiment.systems
    ]
    signatures = [
        [metric.label + f", {name}" * (name != MAIN_TEST), metric.signature(references)]
        for name, references in (
            (name, References(*([text[0]] for text in test.references)))
            for name, test in results.tests.items()
        )
        for metric in METRICS
    ]
    note = f"BLEU's and chrF's are sacreBLEU's own. Intervals: {results.significance[MAIN_TEST].signature}."
    tables.append(
        Table("systems", "What each system is", ["System", "Made of", "Replicates"], described, folded=True)
    )
    tables.append(
        Table("signatures", "Metric signatures", ["Metric", "Signature"], signatures, note, folded=True)
    )
    return Section(tables, plots, [note for test in experiment.tests for note in _warnings(results, test)])


def _suffix(test: str) -> str:
    return "" if test == MAIN_TEST else f"-{test}"


def _score_table(results: Results, test: str) -> Table:
    names, (sources, references, overlap) = list(results.measured[test, None]), results.tests[test]
    columns = [score_cells(results.significance[test], names, metric) for metric in METRICS]
    note = (
        "Means over replicates, with 95% intervals. The best of each column is bold, and ↓ marks where "
        "lower is better. "
    )
    if test == MAIN_TEST:
        title = "Scores in characters"
        note += (
            f"“{COPY}” is the source with its kanji or hanzi converted. “{MEMORY}” is the translation of "
            f"the nearest training sentence."
        )
    else:
        title = f"Scores on {test}"
        note += (
            f"It has {len(sources):,} sentences and {len(references)} "
            f"reference{'s' * (len(references) > 1)}. "
            f"Overlap with the training text: {overlap:,} sentences."
        )
    return Table(
        f"scores{_suffix(test)}",
        title,
        ["System", *map(metric_name, METRICS)],
        zip(names, *columns, strict=True),
        note,
    )


def _warnings(results: Results, test: str) -> list[str]:
    sources, _, overlap = results.tests[test]
    notes = [
        f"{overlap:,} of the {len(sources):,} sentences of {test} are in the training text, which "
        f"inflates its scores."
    ] * bool(overlap)
    if any(
        len(results.measured[test, None][spec.name]) < spec.replicates for spec in results.experiment.systems
    ):
        notes.append(
            f"{test} was added after training, and later replicates keep no model. Where they lack it, "
            f"its score is the "
            "first replicate's, with the seeds' variance borrowed. Run with “-R replicate” to have all "
            "of them translate it."
        )
    return notes


def _learning_curves(results: Results, test: str) -> tuple[Table, list[Plot]]:
    """A plot for each aligner of the grid, with a curve for each arm, and one for the declared systems."""
    sizes = [*results.experiment.train_sizes, None]
    positions = [size or results.summary["splits"]["train"] for size in sizes]
    groups: dict[str, list[Line]] = {}
    rows: list[list[Cell]] = []
    for system, spec in zip(results.own, results.experiment.systems, strict=True):
        found = [
            [BLEU.corpus_score(one[BLEU]) for one in results.measured[test, size][spec.name]]
            for size in sizes
        ]
        lines = groups.setdefault(spec.aligner if spec.in_grid else "declared systems", [])
        style = system.style if spec.in_grid else list(reversed(MARKERS))[(len(lines) + 1) % len(MARKERS)]
        lines.append(
            Line(spec.arm if spec.in_grid else spec.name, style, list(map(mean, found)), positions, found)
        )
        rows.append([spec.name, *map(fixed, lines[-1].values)])
    on = "" if test == MAIN_TEST else f", on {test}"
    header = ["System", *(f"{position:,} pairs" for position in positions)]
    note = (
        "Means over replicates. Each training set holds the smaller ones; tune and test are the same for all."
    )
    plots = [
        Plot(
            f"learning{_suffix(test)}-{name.split()[0]}",
            f"Learning curves: {name}{on}",
            "Training pairs",
            BLEU.label,
            lines=lines,
        )
        for name, lines in groups.items()
    ]
    return Table(f"learning{_suffix(test)}", f"{BLEU.label} by training size{on}", header, rows, note), plots
