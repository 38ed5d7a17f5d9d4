"""Score every translation of every test set."""

from pathlib import Path
from typing import Any

import pandas as pd

from jazh.experiment.declarations import expand_declarations
from jazh.experiment.plan import Plan
from jazh.files import read_json
from jazh.metrics.evaluation import METRICS, corpus_scores, measure
from jazh.metrics.pairs import Pairs, References
from jazh.report.outputs import read_outputs, read_test_sets, save_statistics
from jazh.report.table import as_tsv, spreadsheet_cell
from jazh.spec import BASELINES, MAIN_TEST
from jazh.writing import write_text


def main(
    summary: Path, means: Path, runs: Path, statistics: Path, config: dict[str, Any], shipped: dict[str, Any]
) -> None:
    """`runs` gets a row for each translation, and `means` one for each of the run's own systems."""
    experiment = expand_declarations(config, shipped)
    references = {name: References(*test.references) for name, test in read_test_sets(experiment).items()}
    measured = {
        output: measure(Pairs(lines, references[output.test]))
        for output, lines in read_outputs(Plan(experiment))
    }
    save_statistics(statistics, measured)
    frame = pd.DataFrame([output._asdict() | corpus_scores(rows) for output, rows in measured.items()])
    frame = frame[~frame["system"].isin(BASELINES)]
    own, whole = ~frame["system"].isin(list(experiment.external)), frame["train_size"].isna()
    frame = frame.astype({"train_size": "Int64"}).assign(system=frame["system"].map(spreadsheet_cell))
    frame.loc[own & whole, "train_size"] = read_json(summary)["splits"]["train"]
    write_text(runs, as_tsv(frame))
    main_rows = frame[own & whole & (frame["test"] == MAIN_TEST)]
    write_text(
        means, as_tsv(main_rows.groupby("system", sort=False)[[m.key for m in METRICS]].mean().reset_index())
    )
