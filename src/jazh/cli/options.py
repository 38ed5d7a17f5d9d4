"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

InputFile = Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Standard input if left out.")]
Encoding = Annotated[
    str | None,
    typer.Option(help="A file's encoding is detected, and standard input is UTF-8, unless this says."),
]
Threads = Annotated[int, typer.Option(min=1, help="The result does not depend on this.")]
