"""A model's arrays saved beside its `moses.ini`, to be memory-mapped in place of parsing its text files.

The index is only a cache. It is passed over once any text file differs from the one that it was made of.
"""

import zlib
from pathlib import Path

import numpy as np

from jazh.decoder.ini import LM, REORDERING, TABLE, Ini
from jazh.decoder.model import Model, PhraseTable, read_model
from jazh.errors import JazhError
from jazh.files import atomic, read_json, write_json
from jazh.lm.table import LanguageModel

LAYOUT = 2  # raise it when the arrays or their hash function change


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as stream:
        while block := stream.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _made_of(ini: Ini) -> list[int | None]:
    files = map(ini.file, (TABLE, REORDERING, LM))
    return [LAYOUT, ini.features[TABLE].size, *(_checksum(path) if path else None for path in files)]


def save_index(ini: Ini, model: Model) -> None:
    folder = ini.folder / "index"
    if folder.exists() and not (folder / "trie.npy").is_file():
        raise JazhError(f"{folder} is not an index of ours. Move it away first.")
    header = {"made_of": _made_of(ini), "lm_words": model.lm_words, "vocabulary": model.vocabulary}
    with atomic(folder) as scratch:
        write_json(scratch / "index.json", header)
        for name, array in (model.table._asdict() | model.lm._asdict()).items():
            np.save(scratch / f"{name}.npy", array)


def load_model(ini: Ini) -> Model:
    folder = ini.folder / "index"
    header = read_json(folder / "index.json") if (folder / "index.json").is_file() else None
    if not isinstance(header, dict) or header.get("made_of") != _made_of(ini):
        return read_model(ini)

    def mapped(name: str) -> np.ndarray:
        try:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c", allow_pickle=False))
        except (ValueError, EOFError) as error:
            raise JazhError(
                f"{folder / name}.npy is cut off. Copy the model again, or delete {folder}."
            ) from error

    table, lm = (
        PhraseTable(*map(mapped, PhraseTable._fields)),
        LanguageModel(*map(mapped, LanguageModel._fields)),
    )
    return Model(table, lm, header["vocabulary"], header["lm_words"])
