import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jazh.decoder.decoder import Decoder
from jazh.decoder.index import save_index
from jazh.decoder.ini import new_ini, write_ini
from jazh.decoder.model import read_model
from jazh.files import atomic, read_lines, write_json
from jazh.phrases.table import SCORES
from jazh.system.folder import INI, SEGMENTER, Settings, write_settings
from jazh.system.sentences import join_names
from jazh.tuning.mert import Schedule, tune


def main(
    table: Path,
    reordering: Path | None,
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
        write_settings(folder, Settings(**settings["model"]))
        for file, name in ((table, table.name), (reordering, "reordering-table.gz"), (arpa, "lm.arpa")):
            if file:
                shutil.copyfile(file, folder / name)
        if segmenter:
            shutil.copytree(segmenter, folder / SEGMENTER, ignore=shutil.ignore_patterns(".*", "curve.json"))
        ini = new_ini(
            folder, table.name, len(SCORES), "reordering-table.gz" if reordering else None, "lm.arpa"
        )
        ini.distortion_limit, ini.lm_order = settings["distortion_limit"], settings["order"]
        decoder = Decoder(ini, read_model(ini))
        sources = [join_names(line.split(" ")) for line in read_lines(source)]
        bleu, runs = tune(
            decoder, sources, read_lines(reference), Schedule(**settings["tuning"]), settings["seed"], threads
        )
        write_ini(folder / INI, ini)
        save_index(ini, decoder.model)
    found = {
        "engine": "builtin",
        "entries": len(decoder.model.table.scores),
        "weights": ini.named(ini.weights),
        "bleu": bleu,
    }
    write_json(summary, found | {"runs": [asdict(run) | {"weights": ini.named(run.weights)} for run in runs]})
