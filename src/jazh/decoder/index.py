"""A model's arrays, saved beside its `moses.ini` so that loading need not parse the text files.

The index is only a cache. It is ignored unless it is whole and was made from these very text files.
"""

import json
from pathlib import Path

import numpy as np

from jazh.arrays import array_checksum
from jazh.decoder.ini import LM, REORDERING, TABLE, Ini
from jazh.decoder.model import Model, PhraseTable, read_model
from jazh.errors import JazhError
from jazh.files import checksum, read_json
from jazh.lm.table import LanguageModel
from jazh.writing import atomic, write_json

FOLDER = "index"
LAYOUT = 3  # raise it when the arrays or their hash function change
ARRAYS = [*PhraseTable._fields, *LanguageModel._fields]


def _made_of(ini: Ini) -> list[int | str | None]:
    files = map(ini.file, (TABLE, REORDERING, LM))
    return [LAYOUT, ini.features[TABLE].size, *(checksum(path) if path else None for path in files)]


def _checksum(model: Model) -> str:
    words = json.dumps([model.lm_words, model.vocabulary])
    return array_checksum(model.table._asdict() | model.lm._asdict(), words)


def save_index(ini: Ini, model: Model) -> None:
    folder = ini.folder / FOLDER
    ours = folder.is_dir() and all(
        file.suffix == ".npy" or file.name == "index.json" for file in folder.iterdir()
    )
    if folder.exists() and not ours:
        raise JazhError(f"{folder} is not an index of ours. Move it away first.")
    header = {"made_of": _made_of(ini), "checksum": _checksum(model)}
    with atomic(folder) as scratch:
        write_json(
            scratch / "index.json", header | {"lm_words": model.lm_words, "vocabulary": model.vocabulary}
        )
        for name, array in (model.table._asdict() | model.lm._asdict()).items():
            np.save(scratch / f"{name}.npy", array)


def load_model(ini: Ini) -> Model:
    return _read_index(ini.folder / FOLDER, ini) or read_model(ini)


def _read_index(folder: Path, ini: Ini) -> Model | None:
    """The arrays are read, not memory-mapped: a mapped file that is overwritten kills the process."""
    try:
        header = read_json(folder / "index.json")
        if header["made_of"] != _made_of(ini):
            return None
        arrays = [np.load(folder / f"{name}.npy", allow_pickle=False) for name in ARRAYS]
        table, lm = PhraseTable(*arrays[:-1]), LanguageModel(arrays[-1])
        model = Model(table, lm, header["vocabulary"], header["lm_words"])
        return model if _checksum(model) == header["checksum"] else None
    except Exception:  # NumPy raises many kinds for a damaged header, and each means the same here
        return None
