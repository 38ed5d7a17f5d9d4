from pathlib import Path
from typing import Annotated

import typer


def command(
    folder: Annotated[Path, typer.Argument(metavar="MODEL_DIR", help="Any folder with a moses.ini.")],
) -> None:
    """Make a model's index anew, so that it starts quickly again after an edit or an upgrade."""
    from jazh.decoder.index import save_index
    from jazh.decoder.ini import read_ini
    from jazh.decoder.model import read_model
    from jazh.system.folder import INI

    ini = read_ini(folder / INI)
    save_index(ini, read_model(ini))
