"""Write the report's page, and beside it the training text that the page can use."""

from datetime import date
from importlib.metadata import version
from pathlib import Path

from jazh.files import read_json
from jazh.report.contents import Contents
from jazh.report.costs import cost_table
from jazh.report.page import render, training_script
from jazh.writing import write_text


def main(
    contents: Path, browser: Path, plots: Path, page: Path, training: Path, config: str, description: str
) -> None:
    """`config` is the text to show as the run's config."""
    parts, svgs = read_json(browser), {path.stem: path.read_text("utf-8") for path in plots.glob("*.svg")}
    script, run = training_script(parts)
    write_text(training, script)
    about = {
        "config": config,
        "description": description,
        "date": date.today().isoformat(),
        "version": version("jazh"),
    }
    about |= {"training_file": training.name, "run": run}
    write_text(
        page,
        render(Contents.read(contents), parts["page"], svgs, cost_table(Path("results/benchmarks")), about),
    )
