import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jazh.files import read_json, read_lines
from jazh.writing import write_json, write_lines
from jazh.moses.engine import Moses
from jazh.system.translator import Translator


def main(
    model: Path,
    tuning: Path,
    source: Path,
    text: Path,
    details: Path,
    runs: Path,
    settings: dict[str, Any],
    threads: int,
) -> None:
    """Translate the test set as `jazh translate` would, and again with each tuning run's own weights."""
    moses, lines = Moses.named_in(settings, threads), read_lines(source)
    translator = Translator(model, threads, {}, moses.derive if moses else None)
    translations = [best for best, *_ in translator.alternatives(lines, 1)]
    write_lines(text, (translation.text for translation in translations))
    write_lines(
        details, (json.dumps(asdict(translation), ensure_ascii=False) for translation in translations)
    )
    outputs, tuned = [], read_json(tuning)["runs"]
    for run in tuned if len(tuned) > 1 else []:
        translator.decoder.set_weights(translator.decoder.ini.vector(run["weights"]))
        outputs.append(translator.translate(lines))
    write_json(runs, outputs)
