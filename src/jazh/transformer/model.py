"""A trained translation network, and its folder: `network.json` and `weights.safetensors`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch

from jazh.arrays import load_arrays, save_arrays
from jazh.errors import JazhError
from jazh.files import read_manifest
from jazh.neural.buckets import buckets
from jazh.neural.devices import choose_device, device_failures_named
from jazh.threads import map_threads
from jazh.transformer.network import Transformer, padded
from jazh.transformer.presets import Architecture
from jazh.transformer.search import beam_search, score_outputs
from jazh.transformer.symbols import SourceSymbols, SymbolTable
from jazh.writing import write_json

KIND, FORMAT, MANIFEST, WEIGHTS = "jazh translation network", 1, "network.json", "weights.safetensors"
BATCH_SYMBOLS = {"cpu": 600, "cuda": 20_000}
TRIE_SYMBOLS = 3000  # scored at once: attention is quadratic in them


class Judged(NamedTuple):
    """For one sentence."""

    given: list[float]  # the log probability of each translation that was given
    own: list[tuple[float, list[str]]]  # the network's own translations, each after its log probability


class NeuralModel:
    def __init__(self, network: Transformer, architecture: Architecture, symbols: SymbolTable) -> None:
        self.network, self.architecture, self.symbols = network.eval(), architecture, symbols

    def judge(
        self,
        sentences: Sequence[list[str]],
        given: Sequence[Sequence[list[str]]],
        beam: int,
        threads: int = 1,
    ) -> list[Judged]:
        """Translate tokenised sentences, and score the translations that are given for each.

        A `beam` of 0 only scores. Each batch is one thread's work, so the results do not depend on
        the number of threads.
        """
        sources, device = list(map(self.symbols.source, sentences)), self.network.bias.device
        found = [Judged([], []) for _ in sentences]
        lengths = np.array([len(source.numbers) for source in sources], np.int64)

        @torch.inference_mode()
        def work(batch: list[int]) -> None:
            torch.set_num_threads(1)
            for line in batch:
                found[line].given.extend(self._scores(sources[line], given[line]))
            if beam:
                encoded = self.network.encode(padded([sources[line].numbers for line in batch], device))
                copies = [len(sources[line].copied) for line in batch]
                for line, own in zip(batch, beam_search(self.network, encoded, copies, beam), strict=True):
                    found[line].own.extend(
                        (score, self.symbols.tokens(output, sources[line].copied)) for score, output in own
                    )

        callers = torch.get_num_threads()
        try:
            with device_failures_named(device):
                map_threads(
                    work, [batch.tolist() for batch in buckets(lengths, BATCH_SYMBOLS[device.type])], threads
                )
        finally:
            torch.set_num_threads(callers)
        return found

    def _scores(self, source: SourceSymbols, translations: Sequence[list[str]]) -> Iterator[float]:
        outputs = [self.symbols.target(tokens, source.copied) for tokens in translations]
        size = max(1, TRIE_SYMBOLS // max([1, *map(len, outputs)]))
        for first in range(0, len(outputs), size):
            yield from score_outputs(self.network, source.numbers, outputs[first : first + size])

    def save(self, folder: Path) -> None:
        symbols = {
            "written": self.symbols.written,
            "read": self.symbols.read,
            "target_language": self.symbols.language,
        }
        write_json(
            folder / MANIFEST,
            {"kind": KIND, "format": FORMAT, "architecture": asdict(self.architecture), "symbols": symbols},
        )
        save_arrays(
            folder / WEIGHTS,
            {name: one.half().cpu().numpy() for name, one in self.network.state_dict().items()},
        )

    @classmethod
    def load(cls, folder: Path, device: str = "auto") -> Self:
        manifest, arrays = read_manifest(folder, MANIFEST, KIND, FORMAT), load_arrays(folder / WEIGHTS)
        try:
            symbols, architecture = (
                SymbolTable(**manifest["symbols"]),
                Architecture(**manifest["architecture"]),
            )
            network = Transformer(architecture, symbols.size, symbols.outputs)
            network.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        except (KeyError, TypeError, ValueError, ArithmeticError, RuntimeError) as error:
            raise JazhError(f"{folder} is cut off or mixes files of different models: {error}") from error
        with device_failures_named(chosen := choose_device(device)):
            return cls(network.to(chosen), architecture, symbols)
