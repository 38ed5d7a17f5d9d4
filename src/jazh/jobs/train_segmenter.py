from pathlib import Path

import torch

from jazh.files import read_lines
from jazh.neural.devices import choose_device, device_failures_named
from jazh.segmenter.gold import parse_gold
from jazh.segmenter.settings import PRESETS
from jazh.segmenter.training import train
from jazh.writing import atomic, write_json


def main(gold: list[Path], model: Path, preset: str, device: str, seed: int, effort: float = 1) -> None:
    """Train a segmenter, resuming from its checkpoint if that is of the same run."""
    torch.set_num_threads(1)  # more threads would add up in another order, and give other weights
    sentences = [words for path in gold for words in parse_gold(read_lines(path, None), str(path))]
    checkpoint = model.with_name(f"{model.name}.checkpoint")
    with device_failures_named(choose_device(device)):
        segmenter, curve = train(sentences, PRESETS[preset], seed, device, checkpoint, effort=effort)
    with atomic(model) as folder:
        segmenter.save(folder)
        write_json(folder / "curve.json", curve)
    checkpoint.unlink(missing_ok=True)
