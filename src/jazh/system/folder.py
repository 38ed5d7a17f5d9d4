"""A model folder: `model.json`, `moses.ini` with the files that it names, and the segmenter if needed."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from jazh.errors import JazhError
from jazh.files import read_manifest
from jazh.writing import write_json

KIND, FORMAT = "jazh translation model", 1
MANIFEST, INI, SEGMENTER = "model.json", "moses.ini", "segmenter"
MAX_BEAM = 200_000
ALLOWED: dict[str, Sequence[object]] = {
    "source": ["ja", "zh"],
    "target": ["ja", "zh"],
    "arm": ["preseg", "unseg", "katakana"],
    "segmenter": ["", "cwstransformer", "jieba", "given"],
    "beam": range(1, MAX_BEAM + 1),
    "split_compounds": [False, True],
}


@dataclass(frozen=True)
class Settings:
    source: str
    target: str
    arm: str
    segmenter: str  # how Chinese words are found; with `given`, they have spaces between them in every arm
    beam: int
    split_compounds: bool = False


def write_settings(folder: Path, settings: Settings) -> None:
    write_json(folder / MANIFEST, {"kind": KIND, "format": FORMAT, "settings": asdict(settings)})


def read_settings(folder: Path) -> Settings:
    given = read_manifest(folder, MANIFEST, KIND, FORMAT).get("settings")
    try:
        settings = Settings(**given if isinstance(given, dict) else {})
    except TypeError as error:
        raise JazhError(f"{folder / MANIFEST} is damaged: {error}.") from error
    for name, allowed in ALLOWED.items():
        value = getattr(settings, name)
        if type(value) is not type(allowed[0]) or value not in allowed:
            wanted = f"a whole number from 1 to {MAX_BEAM:,}" if name == "beam" else f"one of {json.dumps(allowed)}"
            raise JazhError(f"{folder / MANIFEST}: `{name}` is {json.dumps(value)}, and must be {wanted}.")
    return settings
