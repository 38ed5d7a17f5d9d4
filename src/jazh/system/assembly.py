"""Gathering a system's files into a model folder, and tuning it."""

import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from jazh.decoder.decoder import Decoder
from jazh.decoder.ini import new_ini, write_ini
from jazh.decoder.model import read_model
from jazh.engines import ENGINES
from jazh.engines.builtin import Builtin
from jazh.files import read_lines
from jazh.phrases.table import count_scores
from jazh.spec import ModelSpec
from jazh.system.folder import INI, Settings, write_settings
from jazh.system.source import prepare
from jazh.tokenizers import TOKENIZERS
from jazh.tuning.loop import adopt_mean, starting_weights


@dataclass(frozen=True)
class Parts:
    """What training made of a system. `features` is in the order of the spec's."""

    table: Path
    reordering: Path | None
    features: list[Path]
    arpa: Path
    tokenizer: Path | None  # the source side's folder


def assemble(
    folder: Path,
    spec: ModelSpec,
    parts: Parts,
    threads: int,
    place: Callable[[Path, Path], object] = shutil.copyfile,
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
    arpa = f"{spec.arm}.arpa"
    place(parts.arpa, folder / arpa)
    for file in filter(None, (parts.table, parts.reordering, *parts.features)):
        place(file, folder / file.name)
    added = {name: file.name for name, file in zip(spec.features, parts.features, strict=True)}
    reordering = parts.reordering.name if parts.reordering else None
    ini = new_ini(folder, parts.table.name, count_scores(parts.table), reordering, arpa, added)
    ini.distortion_limit, ini.table_limit = spec.decoder.distortion_limit, spec.decoder.table_limit
    ini.weights = starting_weights(ini, spec.tuning)
    return ENGINES.load(spec.engine)(Decoder(ini, read_model(ini)), spec.decoder.beam, threads, spec.moses)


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
        "entries": len(decoder.model.table.scores),
        "weights": ini.named(ini.weights),
        "bleu": bleu,
        "runs": [asdict(run) | {"weights": ini.named(run.weights)} for run in runs],
    }
