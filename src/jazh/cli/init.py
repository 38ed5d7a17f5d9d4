from pathlib import Path
from typing import Annotated

import typer

from jazh.errors import JazhError

PROFILES = ["profiles/default/config.yaml", "workflow/profiles/slurm/config.yaml"]
SNAKEFILE = '''from jazh.launch import WORKFLOW


configfile: "config.yaml"


include: WORKFLOW / "Snakefile"


rule experiment:
    """The default target, which is the same as `all`."""
    default_target: True
    input:
        rules.all.input,
'''


def command(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Start an experiment in a folder: config.yaml with every setting, a Snakefile and its profiles."""
    from jazh.launch import WORKFLOW
    from jazh.writing import write_text

    copies = {"config.yaml": "config/config.yaml"} | {name: name for name in PROFILES}
    texts = {name: (WORKFLOW / file).read_text(encoding="utf-8") for name, file in copies.items()}
    texts["Snakefile"] = SNAKEFILE
    if taken := [name for name in texts if (folder / name).exists()]:
        raise JazhError(f"{folder / taken[0]} exists already, so nothing was written. Choose another folder.")
    for name, text in texts.items():
        write_text(folder / name, text)
    print(f"Name your corpus in {folder / 'config.yaml'}, then run `jazh run` in {folder}.")
