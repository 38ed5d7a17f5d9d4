"""`jazh score`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer


class Format(StrEnum):
    table = "table"
    json = "json"
    latex = "latex"


def command(
    outputs: Annotated[
        list[Path], typer.Argument(metavar="HYP...", help="Plain text, line by line with REF.")
    ],
    ref: Annotated[list[Path], typer.Option("--ref", metavar="REF", help="A reference; once for each.")],
    tokenize: Annotated[
        Literal["char", "zh", "ja-mecab"], typer.Option(help="Count characters, or sacreBLEU's tokens.")
    ] = "char",
    format: Annotated[Format, typer.Option(help="How to print the scores.")] = Format.table,
    encoding: Annotated[str | None, typer.Option(help="Each file's is detected unless this says.")] = None,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the bootstrap's resamples.")] = 1,
) -> None:
    """Score translations. Several get 95% intervals, and paired tests against the first."""
    from jazh.metrics.evaluation import measure
    from jazh.metrics.pairs import Pairs, References
    from jazh.metrics.texts import read_outputs, read_references
    from jazh.report.scoreboard import Scoreboard

    references = References(*read_references(ref, encoding), tokenize=tokenize)
    lines = [read_outputs(path, ref[0], len(references.lines), encoding) for path in outputs]
    names = [
        f"{path} ({place + 1})" if path in outputs[:place] else str(path)
        for place, path in enumerate(outputs)
    ]
    systems = {name: measure(Pairs(output, references)) for name, output in zip(names, lines, strict=True)}
    board = Scoreboard(systems, references, seed)
    print({Format.table: board.text, Format.json: board.json, Format.latex: board.latex}[format]())
    if format == Format.json:  # its keys are the metrics alone
        print(*board.footnotes(), sep="\n", file=sys.stderr)
