"""How tuning went, and how much of a score is owed to its seed."""

from itertools import zip_longest
from statistics import mean, stdev

from jazh.metrics.bleu import BLEU
from jazh.report.cells import estimate_cell
from jazh.report.contents import Section
from jazh.report.plot import Line, Plot
from jazh.report.results import Results, ScoredSystem
from jazh.report.table import BLANK, Cell, Table, fixed
from jazh.spec import MAIN_TEST


def tuning(results: Results) -> Section:
    groups: dict[str, list[Line]] = {}
    for system, spec in zip(results.own, results.experiment.systems, strict=True):
        runs = [run for record in system.tunings for run in record["runs"]]
        curves = [Line(spec.arm if spec.in_grid else spec.name, system.style, run["curve"]) for run in runs]
        groups.setdefault(spec.aligner if spec.in_grid else spec.name, []).extend(curves)
    plots = [
        Plot(f"tuning-{name}", f"Tuning curves: {name}", "Decoding", f"Tune {BLEU.label}", lines=lines)
        for name, lines in groups.items()
        if any(line.values for line in lines)
    ]
    return Section([_spread_table(results), _runs_table(results), _weights_table(results)], plots)


def _spread_table(results: Results) -> Table:
    significance, rows = results.significance[MAIN_TEST], []
    header = [
        "System",
        "Replicates",
        f"Tune {BLEU.label}",
        f"Test {BLEU.label}",
        "Test set: SD",
        "Seeds: SD",
        "Lowest",
        "Highest",
    ]
    several = any(system.run_scores for system in results.own)
    for system in results.own:
        scores = significance.replicates(system.name, BLEU)
        row: list[Cell] = [system.name, len(scores), fixed(mean(record["bleu"] for record in system.tunings))]
        row += [
            estimate_cell(significance.estimate(system.name, BLEU), BLEU),
            fixed(significance.sentence_deviation(system.name, BLEU)),
        ]
        row += map(fixed, [stdev(scores), min(scores), max(scores)]) if len(scores) > 1 else [BLANK] * 3
        rows.append(row + [fixed(stdev(system.run_scores)) if system.run_scores else BLANK] * several)
    note = (
        "SD is the standard deviation of the test score: over resampled test sets, and over replicates, "
        "which differ "
        "in the seed of every random step."
    )
    note += " “Tuning: SD” is over the first replicate's single tuning runs." * several
    return Table("spread", "Two kinds of noise", header + ["Tuning: SD"] * several, rows, note)


def _runs_table(results: Results) -> Table:
    rows: list[list[Cell]] = []
    for system in results.own:
        scores = results.significance[MAIN_TEST].replicates(system.name, BLEU)
        for replicate, (record, score) in enumerate(zip(system.tunings, scores, strict=True), 1):
            # A model has the mean weights of its runs. Only the first replicate's runs are also tested alone.
            tested = [score] if len(record["runs"]) == 1 else system.run_scores * (replicate == 1)
            rows += [
                [
                    system.name,
                    replicate,
                    record["engine"],
                    fixed(run["seed"], 0),
                    len(run["curve"]),
                    fixed(run["bleu"]),
                    fixed(test),
                ]
                for run, test in zip_longest(record["runs"], tested)
            ]
    header = [
        "System",
        "Replicate",
        "Engine",
        "Seed",
        "Decodings",
        f"Tune {BLEU.label}",
        f"Test {BLEU.label}",
    ]
    return Table("runs", "Each tuning run", header, rows, folded=True)


def _weights(system: ScoredSystem) -> dict[str, float]:
    return {
        f"{feature} [{place}]" if len(values) > 1 else feature: value
        for feature, values in system.tunings[0]["weights"].items()
        for place, value in enumerate(values, 1)
    }


def _weights_table(results: Results) -> Table:
    weights = [_weights(system) for system in results.own]
    features = dict.fromkeys(feature for each in weights for feature in each)
    rows: list[list[Cell]] = [
        [feature, *(fixed(each.get(feature), 3) for each in weights)] for feature in features
    ]
    return Table(
        "weights",
        "Final weights of the first replicate",
        ["Feature", *(system.name for system in results.own)],
        rows,
        folded=True,
    )
