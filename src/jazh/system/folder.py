"""A model folder: `model.json`, `moses.ini` with the files that it names, and the segmenter if needed."""

from dataclasses import asdict, dataclass
from pathlib import Path

from jazh.errors import JazhError
from jazh.files import read_manifest, write_json

KIND, FORMAT = "jazh translation model", 1
MANIFEST, INI, SEGMENTER = "model.json", "moses.ini", "segmenter"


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
    try:
        return Settings(**read_manifest(folder, MANIFEST, KIND, FORMAT)["settings"])
    except (KeyError, TypeError) as error:
        raise JazhError(f"{folder / MANIFEST} is damaged: {error}.") from error
