"""Write the report's page."""

from pathlib import Path
from typing import Any

from jazh.files import read_json
from jazh.writing import write_text
from jazh.report.contents import Contents
from jazh.report.costs import cost_table
from jazh.report.page import render


def main(
    contents: Path, browser: Path, plots: Path, benchmarks: Path, page: Path, settings: dict[str, Any]
) -> None:
    """The setting `config` is the text to show as the run's config."""
    svgs = {path.stem: path.read_text("utf-8") for path in plots.glob("*.svg")}
    costs = cost_table(benchmarks)
    write_text(page, render(Contents.read(contents), read_json(browser), svgs, costs, settings["config"]))
