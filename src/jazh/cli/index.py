from pathlib import Path
from typing import Annotated

import typer


def command(
    folder: Annotated[Path, typer.Argument(metavar="MODEL_DIR", help="Any folder with a moses.ini.")],
) -> None:
    """Make a model's index anew, so that it starts quickly again after an edit or an upgrade."""
    from jazh.decoder.index import lm_index, save_indexes, table_index
    from jazh.decoder.ini import read_ini
    from jazh.system.folder import INI, MEMORY, NETWORK
    from jazh.system.memory import memory_index

    indexes = [memory_index(folder)] if (folder / MEMORY).exists() else []
    if (folder / INI).exists() or not (folder / NETWORK).exists():
        ini = read_ini(folder / INI)
        indexes += [table_index(ini), lm_index(ini)]
    save_indexes(folder, indexes)
