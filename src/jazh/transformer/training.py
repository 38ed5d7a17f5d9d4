"""Training a translation network by teacher forcing."""

import hashlib
import math
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from jazh.neural.buckets import buckets
from jazh.neural.checkpoint import Checkpoint, Curve
from jazh.neural.devices import mixed_precision
from jazh.neural.optimizers import Adam, Muon, Optimizer
from jazh.neural.training import Schedule, fit
from jazh.transformer.loss import SmoothedCrossEntropy
from jazh.transformer.model import NeuralModel
from jazh.transformer.network import Transformer, padded
from jazh.transformer.presets import Recipe, batch_symbols
from jazh.transformer.symbols import (
    END,
    PAD,
    RESERVED,
    START,
    UNKNOWN,
    SymbolTable,
    learn_symbols,
)

LABEL_SMOOTHING = 0.05
SOURCE_WORD_DROPOUT, TARGET_WORD_DROPOUT = 0.05, 0.1
EVALUATIONS = 12
GPU_LENGTH_MULTIPLE = 8  # each shape of batch is recorded as a CUDA graph, so there should be few

Lines = tuple[Sequence[str], Sequence[str]]
"""Tokenised source and target lines."""


def train_network(
    train: Lines,
    tune: Lines,
    target_language: str,
    recipe: Recipe,
    effort: float,
    seed: int,
    device: torch.device,
    checkpoint: Path | None = None,
    progress: Callable[[str], None] = print,
) -> tuple[NeuralModel, Curve]:
    """`effort` scales the number of updates. Training ends early once the loss on `tune` stops falling."""
    symbols = learn_symbols(*train, target_language)
    examples = _Examples(symbols, train)
    size = recipe.architecture.for_corpus(examples.symbols)
    torch.manual_seed(seed)
    network = Transformer(size, symbols.size, symbols.outputs, recipe.dropout).to(device)
    objective = CrossEntropy(network, examples, _Examples(symbols, tune))
    updates = recipe.updates(len(objective.batches(None)), effort)
    schedule = Schedule(updates, math.ceil(updates / EVALUATIONS), decay=0.7, watched="tune_loss")
    run = hashlib.sha256(repr((recipe, effort, seed, target_language, train, tune)).encode()).hexdigest()
    saved = Checkpoint(checkpoint, run) if checkpoint else None
    curve = fit(
        network, objective, _optimizers(network, recipe.learning_rate), schedule, seed, saved, progress
    )
    return NeuralModel(network, size, symbols), curve


class _Examples:
    def __init__(self, symbols: SymbolTable, lines: Lines) -> None:
        self.sources, self.targets = [], []
        for source, target in zip(*lines, strict=True):
            numbers, copied = symbols.source(source.split())
            self.sources.append(numbers)
            self.targets.append(symbols.target(target.split(), copied))
        source_lengths, target_lengths = (
            np.array(list(map(len, side))) for side in (self.sources, self.targets)
        )
        self.symbols = int(source_lengths.sum() + target_lengths.sum())
        # A batch is padded on each side, so pairs are grouped by the side that is longer for its language.
        share = source_lengths.sum() / self.symbols
        self.lengths = np.maximum(source_lengths / share, target_lengths / max(1 - share, 0.01)).astype(
            np.int64
        )

    def tensors(self, batch: np.ndarray, device: torch.device) -> list[Tensor]:
        """Sources, and targets from START to END. They are on the CPU, and padded as suits `device`."""
        rows, multiple = batch.tolist(), GPU_LENGTH_MULTIPLE if device.type == "cuda" else 1
        sides = [self.sources[row] for row in rows], [[START, *self.targets[row], END] for row in rows]
        return [padded(side, torch.device("cpu"), multiple) for side in sides]


class CrossEntropy:
    def __init__(self, network: Transformer, train: _Examples, tune: _Examples) -> None:
        self._network, self._train, self._tune = network, train, tune
        self._batch_symbols, self._device = batch_symbols(train.symbols), network.bias.device

    def batches(self, random: np.random.Generator | None) -> list[np.ndarray]:
        return buckets(self._train.lengths, self._batch_symbols, random)

    def inputs(self, batch: np.ndarray) -> list[Tensor]:
        return self._train.tensors(batch, self._device)

    def loss(self, inputs: Sequence[Tensor]) -> Tensor:
        return self._total(*inputs) / self._batch_symbols

    @torch.no_grad()
    def evaluate(self) -> dict[str, float]:
        """In nats for each symbol."""
        total = sum(
            self._total(*(one.to(self._device) for one in self._tune.tensors(batch, self._device)))
            for batch in buckets(self._tune.lengths, self._batch_symbols)
        )
        return {"tune_loss": float(total) / sum(len(target) + 1 for target in self._tune.targets)}

    def _total(self, source: Tensor, target: Tensor) -> Tensor:
        network, previous, expected = self._network, target[:, :-1], target[:, 1:].flatten()
        if network.training:
            source, previous = (
                _with_unknowns(source, SOURCE_WORD_DROPOUT),
                _with_unknowns(previous, TARGET_WORD_DROPOUT),
            )
        kept = expected != PAD if expected.is_cpu else slice(None)  # a CUDA graph cannot count them
        with mixed_precision(self._device, network.width):
            logits = network.logits(network.decode(network.encode(source), previous).flatten(0, 1)[kept])
        return SmoothedCrossEntropy.apply(logits, expected[kept], LABEL_SMOOTHING)


def _with_unknowns(symbols: Tensor, share: float) -> Tensor:
    return symbols.masked_fill(
        (symbols >= RESERVED) & (torch.rand(symbols.shape, device=symbols.device) < share), UNKNOWN
    )


def _optimizers(network: Transformer, rate: float) -> list[Optimizer]:
    """Muon for the hidden matrices, and Adam for the rest."""
    hidden = {
        name for name, one in network.named_parameters() if one.ndim == 2 and name != "embedding.weight"
    }
    return [
        Muon((one for name, one in network.named_parameters() if name in hidden), rate),
        Adam((one for name, one in network.named_parameters() if name not in hidden), rate),
    ]
