"""A model's index files, which lie in a folder beside its `moses.ini`."""

from collections.abc import Iterable
from pathlib import Path

from jazh.decoder.ini import LM, REORDERING, TABLE, Ini
from jazh.errors import JazhError
from jazh.indexes import TextIndex
from jazh.lm.arpa import load_arpa
from jazh.lm.table import index_contents
from jazh.phrases.reading import index_tables
from jazh.writing import atomic

FOLDER = "index"
TABLE_INDEX, LM_INDEX = f"{FOLDER}/phrase-table.index", f"{FOLDER}/lm.index"


def table_index(ini: Ini) -> TextIndex:
    table, reordering, scores = ini.file(TABLE), ini.file(REORDERING), ini.features[TABLE].size
    assert table
    return TextIndex(
        ini.folder / TABLE_INDEX,
        [table, reordering],
        lambda writer: index_tables(table, scores, reordering, writer),
    )


def lm_index(ini: Ini) -> TextIndex:
    arpa = ini.file(LM)
    assert arpa
    return TextIndex(ini.folder / LM_INDEX, [arpa], lambda _: index_contents(load_arpa(arpa)))


def save_indexes(model: Path, indexes: Iterable[TextIndex]) -> None:
    """Replace the model's folder of indexes, whichever release made it."""
    folder = model / FOLDER
    ours = folder.is_dir() and all(
        file.suffix in (".index", ".npy") or file.name == "index.json" for file in folder.iterdir()
    )
    if folder.exists() and not ours:
        raise JazhError(f"{folder} is not an index of ours. Move it away first.")
    with atomic(folder) as scratch:
        for index in indexes:
            index.save(scratch / index.path.name)
