"""`python -m benchmarks.ablation`: what each technique of `best` adds on the tune set of a finished run."""

from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import typer

from jazh.decoder import features
from jazh.decoder.decoder import Decoder
from jazh.decoder.ini import TABLE
from jazh.files import read_json, read_lines
from jazh.system.folder import read_settings
from jazh.system.source import prepare
from jazh.tuning.mert import Schedule, tune

SCHEDULE = Schedule(runs=1, iterations=2, nbest=100, restarts=0, beam=800, method="expected-bleu")
ORDER, LEXICON = [features.JUMP, features.SWAP], [features.PRESENT, features.ABSENT]
COUNTS = [features.TRANSLATION + column for column in (4, 5, 7)]
COGNATES = [features.TRANSLATION + column for column in (6, 8)]


def main(results: Path) -> None:
    """Each row adds to the one above, and is tuned again."""
    settings = read_settings(results / "systems/best/model")
    best, grid = (
        Decoder.load(results / f"systems/{name}/model/moses.ini") for name in ("best", "katakana.eflomal")
    )
    start = best.ini.weights
    one_alignment = replace(
        best.ini,
        features=best.ini.features | {TABLE: grid.ini.features[TABLE]},
        weights=start[: features.TRANSLATION + 4],
    )
    narrow = Decoder(one_alignment, grid.model)
    steps = {
        "Expected BLEU, and jumps of up to 14 tokens": (narrow, ORDER + LEXICON, False),
        "Word order models": (narrow, LEXICON, False),
        "Sentence lexicon": (narrow, [], False),
        "One table from three alignments": (best, COUNTS + COGNATES, False),
        "Count scores": (best, COGNATES, False),
        "Cognate scores": (best, [], False),
        "Splitting Katakana compounds": (best, [], True),
    }
    lines = read_lines(results / f"corpus/katakana/tune.{settings.source}")
    references = read_lines(results / f"corpus/tune.{settings.target}")
    rows = {"`katakana.eflomal`": read_json(results / "systems/katakana.eflomal/tuning.json")["bleu"]}
    for name, (decoder, off, split) in steps.items():
        weights = start[: len(decoder.ini.weights)].copy()
        if features.PRESENT in off:  # the word reward of `best` is far too high without the lexicon
            weights = grid.ini.weights + np.isin(np.arange(len(weights)), ORDER) * weights
        weights[off] = 0
        sources = [prepare(line.split(" "), decoder.token_ids if split else None) for line in lines]
        tuned = {str(place): slice(place, place + 1) for place in np.flatnonzero(weights)}
        with patch.object(decoder.ini, "places", return_value=tuned):
            rows[name] = tune(decoder, weights, sources, references, SCHEDULE, seed=1, threads=1).bleu
    for name, bleu in rows.items():
        print(f"| {name} | {bleu:.1f} |")


if __name__ == "__main__":
    typer.run(main)
