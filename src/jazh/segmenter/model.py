"""A trained segmenter, and its folder: `segmenter.json` and `weights.safetensors`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
import torch

from jazh.arrays import load_arrays, save_arrays
from jazh.errors import JazhError
from jazh.files import read_manifest
from jazh.neural.buckets import buckets
from jazh.neural.devices import choose_device, device_failures_named
from jazh.segmenter.batches import Batch, make_batch, padded_positions
from jazh.segmenter.clauses import Clauses, cut_clauses
from jazh.segmenter.decoding import decode_freely, decode_with_correction
from jazh.segmenter.network import Network
from jazh.segmenter.settings import BertShape, Shape
from jazh.segmenter.symbols import PAD, Lexicon, Vocabulary
from jazh.writing import write_json

KIND, FORMAT = "jazh segmenter", 2
BATCH_UNITS = {"cpu": 16_384, "cuda": 262_144}
BERT_BATCH_UNITS = {"cpu": 1024, "cuda": 32_768}
BLOCK_CHARACTERS = 2**19  # about as many are encoded at a time, which bounds the memory


class Segmenter:
    """`Segmenter.load(folder).segment(["我们在北京"])` gives a list of words for each line."""

    def __init__(
        self, vocabulary: Vocabulary, shape: Shape, device: torch.device, bert: BertShape | None = None
    ) -> None:
        self.vocabulary, self.device = vocabulary, device
        self.network = (
            Network(shape, len(vocabulary.symbols), len(vocabulary.bigrams), bert).to(device).eval()
        )

    def segment(self, lines: Sequence[str]) -> list[list[str]]:
        """White space is a boundary. Every other character comes back as it was."""
        return [words for text, cuts in self._cut(lines) for words in text.words(cuts)]

    def segment_with_spaces(self, lines: Sequence[str]) -> list[str]:
        """The words of `segment` joined by spaces, without the cost of making each word."""
        return [line for text, cuts in self._cut(lines) for line in text.joined(cuts, " ")]

    def translate_freely(self, text: Clauses) -> list[list[int]]:
        """Each clause's output symbols, from a plain network without Translation Correcting."""
        outputs: list[list[int]] = [[] for _ in text.lengths]
        for group, _, rows in self._decode(text, decode_freely):
            for clause, row in zip(group, rows, strict=True):
                outputs[clause] = row[row != PAD].tolist()
        return outputs

    def _cut(self, lines: Sequence[str]) -> Iterator[tuple[Clauses, np.ndarray]]:
        """A block of lines at a time: its clauses, and for each position whether a separator follows."""
        if isinstance(lines, str):
            raise TypeError("segment() takes a list of lines, not one string")
        blocks = np.cumsum(list(map(len, lines))) // BLOCK_CHARACTERS
        for first, last in pairwise([0, *(np.flatnonzero(np.diff(blocks)) + 1), len(lines)]):
            text = cut_clauses(lines[first:last])
            cuts = np.zeros(len(text.units), bool)
            for _, positions, rows in self._decode(text, decode_with_correction):
                cuts[positions] = rows
            yield text, cuts

    def _decode(
        self, text: Clauses, decode: Callable[[Network, Batch], torch.Tensor]
    ) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """For each batch: its clauses, its cells' positions in `text`, and what `decode` makes of it."""
        encoded, firsts = self.vocabulary.encode(text), text.firsts
        limits = BERT_BATCH_UNITS if self.network.pretrained else BATCH_UNITS
        for group in buckets(text.lengths, limits[self.device.type]):
            positions = padded_positions(firsts[group], text.lengths[group])
            with device_failures_named(self.device), self.network.precision():
                rows = decode(self.network, make_batch(encoded, positions, self.device)).cpu()
            yield group, positions, rows.numpy()

    def save(self, folder: Path) -> None:
        """A pretrained encoder is kept in float16, which halves the folder."""
        tables = {"bigrams": self.vocabulary.bigrams, **self.vocabulary.lexicon._asdict()}
        arrays = {f"vocabulary.{name}": table for name, table in tables.items()}
        for name, tensor in self.network.state_dict().items():
            arrays[name] = (tensor.half() if name.startswith("pretrained.") else tensor).cpu().numpy()
        manifest = {"kind": KIND, "format": FORMAT, "shape": asdict(self.network.shape)}
        if self.network.pretrained:
            manifest["bert"] = asdict(self.network.pretrained.shape)
        write_json(folder / "segmenter.json", manifest | {"symbols": self.vocabulary.symbols})
        save_arrays(folder / "weights.safetensors", arrays)

    @classmethod
    def load(cls, folder: str | Path, device: str = "auto") -> Self:
        folder, chosen = Path(folder), choose_device(device)
        manifest = read_manifest(folder, "segmenter.json", KIND, FORMAT)
        arrays = load_arrays(folder / "weights.safetensors")
        try:
            bigrams, *lexicon = (arrays.pop(f"vocabulary.{name}") for name in ("bigrams", *Lexicon._fields))
            vocabulary = Vocabulary(manifest["symbols"], bigrams, Lexicon(*lexicon))
            bert = BertShape(**manifest["bert"]) if "bert" in manifest else None
            segmenter = cls(vocabulary, Shape(**manifest["shape"]), torch.device("cpu"), bert)
            segmenter.network.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        except (KeyError, TypeError, ValueError, ArithmeticError, RuntimeError) as error:
            raise JazhError(f"{folder} is cut off or mixes files of different models: {error}") from error
        with device_failures_named(chosen):
            segmenter.device, segmenter.network = chosen, segmenter.network.to(chosen)
        return segmenter
