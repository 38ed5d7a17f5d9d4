import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jazh.decoder.decoder import Decoder
from jazh.decoder.index import save_index
from jazh.decoder.ini import new_ini, write_ini
from jazh.decoder.model import read_model
from jazh.files import read_lines
from jazh.writing import atomic, write_json
from jazh.moses.engine import Moses
from jazh.phrases.table import count_scores
from jazh.system.folder import INI, SEGMENTER, Settings, write_settings
from jazh.system.source import prepare
from jazh.tuning.mert import Schedule, adopt_mean, tune


def main(
    table: Path,
    reordering: Path | None,
    context: Path | None,
    arpa: Path,
    segmenter: Path | None,
    source: Path,
    reference: Path,
    model: Path,
    summary: Path,
    settings: dict[str, Any],
    threads: int,
) -> None:
    """Gather a system's files into a model folder, and tune its weights."""
    with atomic(model) as folder:
        kept = Settings(**settings["model"])
        write_settings(folder, kept)
        for file in filter(None, (table, reordering, context, arpa)):
            shutil.copyfile(file, folder / file.name)
        if segmenter:
            shutil.copytree(segmenter, folder / SEGMENTER, ignore=shutil.ignore_patterns(".*", "curve.json"))
        ini = new_ini(
            folder,
            table.name,
            count_scores(table),
            reordering.name if reordering else None,
            arpa.name,
            context.name if context else None,
        )
        ini.distortion_limit = settings["distortion_limit"]
        ini.table_limit = settings.get("table_limit", ini.table_limit)
        if "start" in settings:
            ini.weights = ini.vector(settings["start"])
        decoder = Decoder(ini, read_model(ini))
        known = decoder.token_ids if kept.split_compounds else None
        sources = [prepare(line.split(" "), known) for line in read_lines(source)]
        references, schedule, start = read_lines(reference), Schedule(**settings["tuning"]), ini.weights
        seeds, moses = (
            range(settings["seed"], settings["seed"] + schedule.runs),
            Moses.named_in(settings, threads),
        )
        if moses:
            runs = [moses.tune(ini, sources, references, schedule, seed) for seed in seeds]
        else:
            runs = [tune(decoder, start, sources, references, schedule, seed, threads) for seed in seeds]
        bleu = adopt_mean(decoder, runs, sources, references, schedule.beam, threads)
        write_ini(folder / INI, ini)
        save_index(ini, decoder.model)
    found = {
        "engine": "moses" if moses else "builtin",
        "entries": len(decoder.model.table.scores),
        "weights": ini.named(ini.weights),
        "bleu": bleu,
    }
    write_json(summary, found | {"runs": [asdict(run) | {"weights": ini.named(run.weights)} for run in runs]})
