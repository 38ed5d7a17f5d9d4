"""`jazh score`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    table = "table"
    json = "json"
    latex = "latex"


def command(
    outputs: Annotated[
        list[Path], typer.Argument(metavar="HYP...", help="Plain text, line by line with REF.")
    ],
    ref: Annotated[Path, typer.Option("--ref", metavar="REF", help="The reference translation.")],
    format: Annotated[Format, typer.Option(help="How to print the scores.")] = Format.table,
    encoding: Annotated[str | None, typer.Option(help="Each file's is detected unless this says.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the bootstrap's resamples.")] = 1,
) -> None:
    """Score translations in characters. Several get 95% intervals, and paired tests against the first."""
    from jazh.metrics.evaluation import measure, read_outputs, read_references
    from jazh.metrics.pairs import Pairs, References
    from jazh.report.scoreboard import Scoreboard

    references = References(read_references(ref, encoding))
    lines = [read_outputs(path, ref, len(references.lines), encoding) for path in outputs]
    names = [
        f"{path} ({place + 1})" if path in outputs[:place] else str(path)
        for place, path in enumerate(outputs)
    ]
    systems = {name: measure(Pairs(output, references)) for name, output in zip(names, lines, strict=True)}
    board = Scoreboard(systems, seed)
    print({Format.table: board.text, Format.json: board.json, Format.latex: board.latex}[format]())
