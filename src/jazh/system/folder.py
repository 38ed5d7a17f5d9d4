"""A model folder: `model.json`, `moses.ini` with the files that it names, and what the tokeniser learned."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from jazh.errors import JazhError
from jazh.files import checksum, read_manifest
from jazh.records import build
from jazh.spec import MAX_BEAM, TokenizerSpec
from jazh.writing import write_json

KIND, FORMAT = "jazh translation model", 3
MANIFEST, INI, MEMORY, NETWORK = "model.json", "moses.ini", "memory.tsv.gz", "network"


@dataclass(frozen=True)
class Settings:
    source: str
    target: str
    tokenizer: TokenizerSpec  # the source side's
    beam: int
    split_compounds: bool = False
    keep_negation: bool = False
    phrase_based: bool = True
    # The weights that choose among the candidates, if it has a network.
    network: dict[str, list[float]] = field(default_factory=dict)
    confidence: dict[str, list[float]] = field(default_factory=dict)


def write_settings(folder: Path, settings: Settings) -> None:
    write_json(folder / MANIFEST, {"kind": KIND, "format": FORMAT, "settings": asdict(settings)})


def read_settings(folder: Path) -> Settings:
    manifest = read_manifest(folder, MANIFEST, KIND, FORMAT)
    try:
        given = manifest["settings"] if manifest["format"] > 1 else _from_format_1(**manifest["settings"])
        settings: Settings = build(Settings, given)
    except (KeyError, TypeError, AttributeError) as error:
        raise JazhError(f"{folder / MANIFEST} is damaged: it lacks or has wrongly {error}.") from error
    beam, tokenizer = settings.beam, settings.tokenizer
    rules = {
        "source": (settings.source in ("ja", "zh"), '"ja" or "zh"'),
        "target": (
            settings.target in ("ja", "zh") and settings.target != settings.source,
            "the other language",
        ),
        "beam": (type(beam) is int and 1 <= beam <= MAX_BEAM, f"a whole number from 1 to {MAX_BEAM:,}"),
        "split_compounds": (type(settings.split_compounds) is bool, "true or false"),
        "keep_negation": (type(settings.keep_negation) is bool, "true or false"),
        "phrase_based": (
            settings.phrase_based is True or (settings.phrase_based is False and settings.network),
            "true, or false with a `network`",
        ),
        "network": (all(map(_are_numbers, settings.network.values())), "numbers for each feature"),
        "confidence": (all(map(_are_numbers, settings.confidence.values())), "numbers for each feature"),
        "tokenizer": (
            (type(tokenizer.kind), type(tokenizer.spaced)) == (str, bool),
            "a kind, options and `spaced`",
        ),
    }
    for name, (holds, wanted) in rules.items():
        if not holds:
            raise JazhError(
                f"{folder / MANIFEST}: `{name}` is {json.dumps(given[name])}, and must be {wanted}."
            )
    return settings


def _are_numbers(values: Iterable[Any]) -> bool:
    return all(type(value) in (int, float) and abs(value) < 1e30 for value in values)


def _from_format_1(source: str, arm: str, segmenter: str, **others: Any) -> dict[str, Any]:
    """Format 1 named an arm, and how Chinese words were found. Only its `best` split compounds."""
    words = (
        "juman"
        if source != "zh"
        else {name: name for name in ("cwstransformer", "jieba", "given")}.get(segmenter)
    )
    kind = {"unseg": "characters", "katakana": "katakana", "preseg": words}[arm]
    return {
        "source": source,
        "tokenizer": {"kind": kind, "spaced": (source, segmenter) == ("zh", "given")},
        "keep_negation": others.get("split_compounds") is True,
        **others,
    }


def model_checksum(folder: Path) -> str:
    """Of all in a model folder that decides its translations. The index is only a cache."""
    return checksum(
        *(path for path in sorted(folder.iterdir()) if path.name != "index" and path.name[0] != ".")
    )
