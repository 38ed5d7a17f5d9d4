"""Score every system's test output."""

from pathlib import Path
from typing import Any

from jazh.writing import write_lines
from jazh.metrics.evaluation import METRICS, corpus_scores, measure, read_outputs, read_references
from jazh.metrics.pairs import Pairs, References


def main(reference: Path, outputs: list[Path], table: Path, settings: dict[str, Any]) -> None:
    """A row for each of `outputs`, which are in the order of the setting `systems`."""
    references = References(read_references(reference))
    rows = [["system", *(metric.key for metric in METRICS)]]
    for system, path in zip(settings["systems"], outputs, strict=True):
        pairs = Pairs(read_outputs(path, reference, len(references.lines)), references)
        rows.append([system, *(f"{value:.4f}" for value in corpus_scores(measure(pairs)).values())])
    write_lines(table, map("\t".join, rows))
