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
from jazh.engines.builtin import Builtin
from jazh.files import read_lines
from jazh.indexes import IndexFile
from jazh.phrases.table import TableFiles
from jazh.spec import ModelSpec
from jazh.system.folder import INI, Settings, write_settings
from jazh.system.source import prepare
from jazh.tokenizers import TOKENIZERS
from jazh.tuning.loop import adopt_mean, starting_weights
from jazh.writing import link_or_copy


@dataclass(frozen=True)
class Parts:
    """What training made of a system. `features` is in the order of the spec's."""

    tables: TableFiles
    features: list[Path]
    arpa: Path
    lm_index: Path
    tokenizer: Path | None  # the source side's folder


def assemble(
    folder: Path,
    spec: ModelSpec,
    parts: Parts,
    threads: int,
    place: Callable[[Path, Path], object] = link_or_copy,
) -> Builtin:
    """Fill `folder` with an untuned model, and load it. `place` puts each large file there."""
    kind = TOKENIZERS.load(spec.tokenizer.kind)
    stored = replace(spec.tokenizer, options=kind.stored_options(spec.tokenizer.options))
    write_settings(
        folder,
        Settings(
            spec.source,
            spec.target,
            stored,
            spec.decoder.beam,
            spec.decoder.split_compounds,
            spec.decoder.keep_negation,
        ),
    )
    if parts.tokenizer:
        shutil.copytree(
            parts.tokenizer, folder / kind.FOLDER, ignore=shutil.ignore_patterns(".*", "curve.json")
        )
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


def tune_model(engine: Builtin, spec: ModelSpec, source: Path, reference: Path) -> dict[str, Any]:
    """Tune on a tokenised source and its plain reference, write `moses.ini`, and return the record of it."""
    decoder, ini, schedule = engine.decoder, engine.decoder.ini, spec.tuning
    known = engine.known_tokens if spec.decoder.split_compounds else None
    sources, references = (
        [prepare(line.split(" "), known) for line in read_lines(source)],
        read_lines(reference),
    )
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
