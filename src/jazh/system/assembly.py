"""Gathering a system's files into a model folder, and tuning it."""

import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from jazh.decoder.decoder import Decoder
from jazh.decoder.index import FOLDER, LM_INDEX, TABLE_INDEX, lm_index
from jazh.decoder.ini import new_ini, write_ini
from jazh.decoder.model import Model
from jazh.engines import ENGINES
from jazh.engines.base import Engine
from jazh.engines.builtin import Builtin
from jazh.files import read_lines
from jazh.indexes import IndexFile
from jazh.phrases.table import TableFiles
from jazh.spec import ModelSpec
from jazh.system.confidence import calibrate
from jazh.system.folder import INI, NETWORK, Settings, write_settings
from jazh.system.loading import with_network
from jazh.system.source import prepare
from jazh.system.tune_sentences import by_sentence
from jazh.tokenizers import TOKENIZERS
from jazh.transformer.presets import RECIPES
from jazh.tuning.loop import adopt_mean, starting_weights
from jazh.writing import link_or_copy

CALIBRATION_BEAM = 100

Place = Callable[[Path, Path], object]
"""Puts a large file at a path in the model folder."""


@dataclass(frozen=True)
class PhraseParts:
    """`features` is in the order of the spec's."""

    tables: TableFiles
    features: list[Path]
    arpa: Path
    lm_index: Path


@dataclass(frozen=True)
class Parts:
    """What training made of a system."""

    phrases: PhraseParts | None
    network: Path | None
    tokenizer: Path | None  # the source side's folder


def make_model(
    folder: Path,
    spec: ModelSpec,
    parts: Parts,
    source: Path,
    reference: Path,
    threads: int,
    place: Place = link_or_copy,
) -> tuple[Engine, dict[str, Any]]:
    """Fill `folder` with a model that is tuned on a tokenised source and its plain reference.

    Returns its engine, and the record of its tuning.
    """
    folder.mkdir(parents=True)
    kind = TOKENIZERS.load(spec.tokenizer.kind)
    if parts.tokenizer:
        _place_folder(parts.tokenizer, folder / kind.FOLDER, shutil.copyfile)
    phrases = _phrase_engine(folder, spec, parts.phrases, threads, place) if parts.phrases else None
    known = phrases.known_tokens if phrases and spec.decoder.split_compounds else None
    sources, references = (
        [prepare(line.split(" "), known) for line in read_lines(source)],
        read_lines(reference),
    )
    record: dict[str, Any] = (
        _tune_phrases(phrases, spec, sources, references)
        if phrases
        else {"engine": spec.engine, "weights": {}}
    )
    # Weights that choose among a paragraph's translations would make its sentences too long.
    sources, references = by_sentence(sources, references)
    engine: Engine | None = None
    network: dict[str, list[float]] = {}
    if parts.network:
        neural = with_network(parts.network, str(spec.network_device), phrases, threads)
        used, mixes, lists = neural.tune(sources, references, RECIPES[str(spec.network_preset)].beam_price)
        record["network"] = {
            "used": used,
            "held_out_bleu": {use: mix.held_out_bleu for use, mix in mixes.items()},
        }
        print("The network, on the tune set:", record["network"])
        if used != "nothing":
            _place_folder(parts.network, folder / NETWORK, place)
            engine, network, mix = neural, neural.weights, mixes[used]
            record |= {"bleu": mix.bleu, "weights": network}
            record.setdefault(
                "runs", [{"seed": spec.seed, "bleu": mix.bleu, "curve": [mix.first_bleu, mix.bleu]}]
            )
    if not engine:
        assert phrases
        engine, lists = (
            phrases,
            Builtin(phrases.decoder, min(phrases.beam, CALIBRATION_BEAM), threads).nbest(sources, 1),
        )
    settings = Settings(
        spec.source,
        spec.target,
        replace(spec.tokenizer, options=kind.stored_options(spec.tokenizer.options)),
        spec.decoder.beam,
        known is not None,
        spec.decoder.keep_negation,
        phrases is not None,
        network,
        calibrate(sources, lists, references),
    )
    write_settings(folder, settings)
    return engine, record


def _place_folder(source: Path, destination: Path, place: Place) -> None:
    ignored = shutil.ignore_patterns(".*", "curve.json")
    shutil.copytree(
        source, destination, ignore=ignored, copy_function=lambda one, other: place(Path(one), Path(other))
    )


def _phrase_engine(folder: Path, spec: ModelSpec, parts: PhraseParts, threads: int, place: Place) -> Builtin:
    """Put its files in `folder`, and load it with its starting weights."""
    names = {"table": "phrase-table.gz", "reordering": "reordering-table.gz", "arpa": f"{spec.arm}.arpa"}
    large = {
        names["table"]: parts.tables.table,
        names["reordering"]: parts.tables.reordering,
        names["arpa"]: parts.arpa,
        TABLE_INDEX: parts.tables.table_index,
        LM_INDEX: parts.lm_index,
    } | {file.name: file for file in parts.features}
    (folder / FOLDER).mkdir()
    for name, file in large.items():
        if file:
            place(file, folder / name)
    table = IndexFile.open(parts.tables.table_index)
    added = {name: file.name for name, file in zip(spec.features, parts.features, strict=True)}
    reordering = names["reordering"] if table.facts["columns"] > table.facts["scores"] else None
    ini = new_ini(folder, names["table"], table.facts["scores"], reordering, names["arpa"], added)
    ini.distortion_limit, ini.table_limit = spec.decoder.distortion_limit, spec.decoder.table_limit
    ini.weights = starting_weights(ini, spec.tuning)
    model = Model.load(ini) if parts.tables.table else Model(table, lm_index(ini).load())
    return ENGINES.load(spec.engine)(Decoder(ini, model), spec.decoder.beam, threads, spec.moses)


def _tune_phrases(
    engine: Builtin, spec: ModelSpec, sources: list[list[str]], references: list[str]
) -> dict[str, Any]:
    """Write `moses.ini`, and return the record of its tuning."""
    decoder, ini, schedule = engine.decoder, engine.decoder.ini, spec.tuning
    start, seeds = ini.weights, range(spec.seed, spec.seed + schedule.runs)
    runs = [engine.tune(start, sources, references, schedule, seed) for seed in seeds]
    bleu = adopt_mean(decoder, runs, sources, references, schedule.beam, engine.threads)
    write_ini(ini.folder / INI, ini)
    return {
        "engine": spec.engine,
        "entries": decoder.model.index.rows,
        "weights": ini.named(ini.weights),
        "bleu": bleu,
        "runs": [asdict(run) | {"weights": ini.named(run.weights)} for run in runs],
    }
