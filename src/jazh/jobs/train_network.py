from pathlib import Path

import torch

from jazh.errors import JazhError
from jazh.neural.devices import choose_device, device_failures_named
from jazh.text.sentences import read_parallel
from jazh.transformer.presets import RECIPES
from jazh.transformer.training import train_network
from jazh.writing import atomic, write_json


def main(
    source: Path,
    target: Path,
    tune_source: Path,
    tune_target: Path,
    folder: Path,
    language: str,
    preset: str,
    effort: float,
    device: str,
    seed: int,
) -> None:
    """Train a network, resuming from its checkpoint if that is of the same run.

    `language` is the target's.
    """
    if preset not in RECIPES:
        raise JazhError(f"`neural.preset` is {preset}, so there is no network to train.")
    torch.set_num_threads(1)  # more threads would add up in another order, and give other weights
    texts = read_parallel(source, target), read_parallel(tune_source, tune_target)
    checkpoint = folder.with_name(f"{folder.name}.checkpoint")
    with device_failures_named(chosen := choose_device(device)):
        model, curve = train_network(*texts, language, RECIPES[preset], effort, seed, chosen, checkpoint)
    with atomic(folder) as scratch:
        model.save(scratch)
        write_json(scratch / "curve.json", curve)
    checkpoint.unlink(missing_ok=True)
