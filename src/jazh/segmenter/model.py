"""A trained segmenter, and its folder: `segmenter.json` and `weights.safetensors`."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Self

import torch

from jazh.arrays import load_arrays, save_arrays
from jazh.errors import JazhError
from jazh.files import read_manifest
from jazh.segmenter.batches import buckets, make_batch, padded_positions
from jazh.segmenter.decoding import decode_freely, decode_with_correction
from jazh.segmenter.devices import choose_device, device_failures_named, mixed_precision
from jazh.segmenter.network import Network
from jazh.segmenter.settings import Shape
from jazh.segmenter.symbols import PAD, SEPARATOR, Lexicon, Vocabulary, clauses
from jazh.writing import write_json

KIND, FORMAT = "jazh segmenter", 1
BATCH_UNITS = {"cpu": 8192, "cuda": 262_144}


class Segmenter:
    """`Segmenter.load(folder).segment(["我们在北京"])` gives a list of words for each line."""

    def __init__(self, vocabulary: Vocabulary, shape: Shape, device: torch.device) -> None:
        self.vocabulary, self.device = vocabulary, device
        self.network = Network(shape, len(vocabulary.symbols), len(vocabulary.bigrams)).to(device)

    def segment(self, lines: Sequence[str]) -> list[list[str]]:
        """White space is a boundary. Every other character comes back as it was."""
        if isinstance(lines, str):
            raise TypeError("segment() takes a list of lines, not one string")
        cut = [list(clauses(line)) for line in lines]
        outputs = iter(self.translate([clause for line in cut for clause in line]))
        return [[word for clause in line for word in words_of(clause, next(outputs))] for line in cut]

    def translate(self, text: Sequence[list[str]], correct: bool = True) -> list[list[int]]:
        """Each clause's output symbols."""
        encoded = self.vocabulary.encode(text)
        outputs: list[list[int]] = [[] for _ in text]
        for group in buckets(encoded.lengths, BATCH_UNITS[self.device.type]):
            with device_failures_named(self.device), mixed_precision(self.device):
                batch = make_batch(encoded, padded_positions(encoded, group), self.device)
                rows = (decode_with_correction if correct else decode_freely)(self.network, batch).cpu()
            kept = rows != PAD
            symbols, ends = rows[kept].tolist(), [0, *kept.sum(1).cumsum(0).tolist()]
            for clause, (start, end) in zip(group.tolist(), pairwise(ends), strict=True):
                outputs[clause] = symbols[start:end]
        return outputs

    def save(self, folder: Path) -> None:
        tables = {"bigrams": self.vocabulary.bigrams, **self.vocabulary.lexicon._asdict()}
        arrays = {f"vocabulary.{name}": table for name, table in tables.items()}
        arrays |= {name: tensor.cpu().numpy() for name, tensor in self.network.state_dict().items()}
        manifest = {"shape": asdict(self.network.shape), "symbols": self.vocabulary.symbols}
        write_json(folder / "segmenter.json", {"kind": KIND, "format": FORMAT, **manifest})
        save_arrays(folder / "weights.safetensors", arrays)

    @classmethod
    def load(cls, folder: str | Path, device: str = "auto") -> Self:
        folder, chosen = Path(folder), choose_device(device)
        manifest = read_manifest(folder, "segmenter.json", KIND, FORMAT)
        arrays = load_arrays(folder / "weights.safetensors")
        try:
            bigrams, *lexicon = (arrays.pop(f"vocabulary.{name}") for name in ("bigrams", *Lexicon._fields))
            vocabulary = Vocabulary(manifest["symbols"], bigrams, Lexicon(*lexicon))
            segmenter = cls(vocabulary, Shape(**manifest["shape"]), torch.device("cpu"))
            segmenter.network.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        except (KeyError, TypeError, ValueError, ArithmeticError, RuntimeError) as error:
            raise JazhError(f"{folder} is cut off or mixes files of different models: {error}") from error
        with device_failures_named(chosen):
            segmenter.device, segmenter.network = chosen, segmenter.network.to(chosen)
        return segmenter


def words_of(clause: list[str], output: list[int]) -> list[str]:
    """The words of a clause, given an output that has a symbol for each of its units."""
    marks = [place for place, emitted in enumerate(output) if emitted == SEPARATOR]
    cuts = [0, *(place - before for before, place in enumerate(marks)), len(clause)]
    return ["".join(clause[start:end]) for start, end in pairwise(cuts)]
