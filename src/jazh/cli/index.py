from pathlib import Path
from typing import Annotated

import typer


def command(
    folder: Annotated[Path, typer.Argument(metavar="MODEL_DIR", help="Any folder with a moses.ini.")],
) -> None:
    """Make a model's index anew, so that it starts quickly again after an edit or an upgrade."""
    from jazh.decoder.index import lm_index, save_indexes, table_index
    from jazh.decoder.ini import read_ini
    from jazh.system.folder import INI, MEMORY
    from jazh.system.memory import memory_index

    ini = read_ini(folder / INI)
    save_indexes(
        folder, [table_index(ini), lm_index(ini), *[memory_index(folder)] * (folder / MEMORY).exists()]
    )
