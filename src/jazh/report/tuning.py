"""How tuning went, and how much of a score is owed to its seed."""

from statistics import mean, stdev

from jazh.metrics.bleu import BLEU
from jazh.report.cells import estimate_cell
from jazh.report.contents import Section
from jazh.report.plot import Line, Plot
from jazh.report.run import Run, System
from jazh.report.table import BLANK, Cell, Table, fixed


def tuning(run: Run) -> Section:
    groups: dict[str, list[Line]] = {}
    for system in run.own:
        curves = [
            Line(system.arm or system.name, system.style, each["curve"]) for each in system.tuning["runs"]
        ]
        groups.setdefault(system.aligner or system.name, []).extend(curves)
    plots = [
        Plot(f"tuning-{name}", f"Tuning curves: {name}", "Decoding", f"Tune {BLEU.label}", lines=lines)
        for name, lines in groups.items()
        if any(line.values for line in lines)
    ]
    return Section([_spread_table(run), _runs_table(run), _weights_table(run)], plots)


def _spread_table(run: Run) -> Table:
    header = ["System", "Runs", f"Tune {BLEU.label}", f"Test {BLEU.label}", "Test set: SD"]
    several = any(len(system.run_scores) > 1 for system in run.own)
    rows = []
    for system in run.own:
        test = estimate_cell(run.bootstrap.estimate(system.name, BLEU), BLEU)
        row: list[Cell] = [system.name, len(system.tuning["runs"]), fixed(system.tuning["bleu"]), test]
        row.append(fixed(run.bootstrap.deviation(system.name, BLEU)))
        if len(scores := system.run_scores) > 1:
            row += map(fixed, [stdev(scores), mean(scores), min(scores), max(scores)])
        elif several:
            row += [BLANK] * 4
        rows.append(row)
    note = "“Test set: SD” is the standard deviation of the test score over resampled test sets. "
    if several:
        header += ["Tuning: SD", "Tuning: mean", "Tuning: lowest", "Tuning: highest"]
        note += (
            "The “Tuning” columns are over the test scores of single runs, which differ only in their seed."
        )
    else:
        note += "Set tuning.runs to 3 or more to see the spread between tuning runs beside it."
    return Table("spread", "Two kinds of noise", header, rows, note)


def _runs_table(run: Run) -> Table:
    rows = [
        [
            system.name,
            system.tuning["engine"],
            fixed(each["seed"], 0),
            len(each["curve"]),
            fixed(each["bleu"]),
            fixed(test),
        ]
        for system in run.own
        for each, test in zip(system.tuning["runs"], system.run_scores or [system.bleu], strict=False)
    ]
    header = ["System", "Engine", "Seed", "Decodings", f"Tune {BLEU.label}", f"Test {BLEU.label}"]
    return Table("runs", "Each tuning run", header, rows, folded=True)


def _weights(system: System) -> dict[str, float]:
    return {
        f"{feature} [{place}]" if len(values) > 1 else feature: value
        for feature, values in system.tuning["weights"].items()
        for place, value in enumerate(values, 1)
    }


def _weights_table(run: Run) -> Table:
    weights = [_weights(system) for system in run.own]
    features = dict.fromkeys(feature for each in weights for feature in each)
    rows: list[list[Cell]] = [
        [feature, *(fixed(each.get(feature), 3) for each in weights)] for feature in features
    ]
    return Table(
        "weights", "Final weights", ["Feature", *(system.name for system in run.own)], rows, folded=True
    )
