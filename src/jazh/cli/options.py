"""Arguments and output that several commands share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

InputFile = Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Standard input if left out.")]
Encoding = Annotated[
    str | None,
    typer.Option(help="A file's encoding is detected, and standard input is UTF-8, unless this says."),
]
Threads = Annotated[int, typer.Option(min=1, help="The result does not depend on this.")]


def print_lines(lines: Iterable[str]) -> None:
    """Flushes, so that a program at the other end of a pipe gets each batch at once."""
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()
