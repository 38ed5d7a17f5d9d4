import os
import sys
from pathlib import Path
from typing import Annotated

import typer


def command(
    arguments: Annotated[list[str] | None, typer.Argument(metavar="[SNAKEMAKE ARGS]")] = None,
) -> None:
    """Run the workflow in this folder, on all cores unless --cores says otherwise."""
    from jazh.launch import WORKFLOW

    snakefile = Path("Snakefile") if Path("Snakefile").exists() else WORKFLOW / "Snakefile"
    given = arguments or []
    logger = [] if any(argument.startswith("--logger") for argument in given) else ["--logger", "jazh"]
    os.execv(
        sys.executable, [sys.executable, "-m", "snakemake", *logger, "--snakefile", str(snakefile), *given]
    )
