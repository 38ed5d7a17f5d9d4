"""`python -m benchmarks.commands`: every command, on the corpus and the models of a finished run."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.measure import JAZH, run
from jazh.files import read_lines
from jazh.writing import write_lines


def main(
    results: Annotated[
        Path,
        typer.Argument(
            resolve_path=True,
            help="With `preseg`, `katakana.eflomal` and `best`, and beside its config.yaml.",
        ),
    ],
) -> None:
    text, tokens, best = results / "corpus", results / "corpus/katakana", results / "systems/best"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        model = shutil.copytree(results / "systems/katakana.eflomal/model", folder / "model")
        write_lines(folder / "line", read_lines(text / "test.ja")[:1])
        commands: dict[str, list[object]] = {
            "`check`, train": ["check", text / "train.ja", text / "train.zh"],
            "`tokenize`, train": ["tokenize", "--arm", "katakana", text / "train.ja"],
            "`segment`, train": ["segment", results / "segmenter", text / "train.zh"],
            "`anymalign -i 2`, train": ["anymalign", tokens / "train.ja", tokens / "train.zh", "-i", 2],
            "`index`": ["index", model],
            "`decode`, test": ["decode", "-f", model / "moses.ini"],
            "`translate`, one line": ["translate", best / "model", "line"],
            "`translate`, test": ["translate", best / "model", text / "test.ja"],
            "`score`, test": ["score", "--ref", text / "test.zh", best / "test.txt"],
            "`init`": ["init", "new"],
        }
        # Each of these makes its target again, in the run's own folder.
        workflow = ["run", "--directory", results.parent, "--configfile", results.parent / "config.yaml"]
        commands |= {
            "`run -n`": [*workflow, "-n"],
            "`run`, the report's tables": [*workflow, "--force", "report_tables"],
            "`run`, the report's plots": [*workflow, "--force", "report_plots"],
            "`run`, the page": [*workflow, "--force", "report"],
            "`run --report report.zip`": [*workflow, "--report", folder / "report.zip"],
        }
        print("| Command | Seconds | CPU seconds | Peak MB |\n|---|---|---|---|")
        for name, arguments in commands.items():
            cost = run([*JAZH, *arguments], folder, tokens / "test.ja")
            print(f"| {name} | {cost.wall:.1f} | {cost.cpu:.1f} | {cost.megabytes} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
