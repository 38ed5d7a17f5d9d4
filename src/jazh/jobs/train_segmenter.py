from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from jazh.files import read_lines
from jazh.writing import atomic, write_json
from jazh.segmenter.devices import choose_device, device_failures_named
from jazh.segmenter.gold import parse_gold
from jazh.segmenter.settings import PRESETS
from jazh.segmenter.training import train


def main(gold: list[Path], checkpoint: Path, model: Path, settings: dict[str, Any]) -> None:
    """Train a segmenter, resuming from `checkpoint` if it is of the same run."""
    torch.set_num_threads(1)  # more threads would add up in another order, and give other weights
    sentences = [words for path in gold for words in parse_gold(read_lines(path, None), str(path))]
    preset = PRESETS[settings["preset"]]
    preset = replace(preset, epochs=preset.epochs * settings.get("effort", 1))
    with device_failures_named(choose_device(settings["device"])):
        segmenter, curve = train(sentences, preset, settings["seed"], settings["device"], checkpoint)
    with atomic(model) as folder:
        segmenter.save(folder)
        write_json(folder / "curve.json", curve)
    checkpoint.unlink()
