"""Work out all that the report says."""

from pathlib import Path
from typing import Any

from jazh.experiment.declarations import expand_declarations
from jazh.report import analysis
from jazh.report.answer import Answer
from jazh.report.browser import browser_parts
from jazh.report.faults import find_faults
from jazh.report.results import Results
from jazh.report.table import as_tsv
from jazh.writing import write_json, write_lines, write_text


def main(
    statistics: Path,
    contents: Path,
    browser: Path,
    comparisons: Path,
    summary: Path,
    config: dict[str, Any],
    shipped: dict[str, Any],
) -> None:
    results = Results(expand_declarations(config, shipped), statistics)
    answer, faults = (
        Answer(results),
        {system.name: find_faults(results, system) for system in results.systems},
    )
    found = analysis.analyse(results, answer, faults)
    found.write(contents)
    write_json(browser, browser_parts(results, answer, faults))
    write_text(comparisons, as_tsv(answer.frame()))
    write_lines(summary, analysis.summary(results, found))
