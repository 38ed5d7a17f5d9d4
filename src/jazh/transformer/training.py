"""Training a translation network by teacher forcing."""

import hashlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from jazh.neural.checkpoint import Checkpoint, Curve
from jazh.neural.devices import mixed_precision
from jazh.neural.optimizers import Adam, Muon, Optimizer
from jazh.neural.training import Schedule, fit
from jazh.transformer.batches import Example, Packer
from jazh.transformer.loss import SmoothedCrossEntropy
from jazh.transformer.model import NeuralModel
from jazh.transformer.network import Transformer
from jazh.transformer.presets import Recipe, batch_symbols
from jazh.transformer.sampling import chances
from jazh.transformer.symbols import END, RESERVED, UNKNOWN, SymbolTable, learn_symbols

LABEL_SMOOTHING = 0.05
SOURCE_WORD_DROPOUT, TARGET_WORD_DROPOUT = 0.05, 0.1
EVALUATIONS = 12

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
    examples, held_out = _examples(symbols, train), _examples(symbols, tune)
    corpus_symbols = sum(len(one.source) + len(one.target) for one in examples)
    size, cells = recipe.architecture.for_corpus(corpus_symbols), batch_symbols(corpus_symbols)
    torch.manual_seed(seed)
    network = Transformer(size, symbols.size, symbols.outputs, recipe.dropout).to(device)
    objective = CrossEntropy(network, examples, held_out, cells)
    updates = recipe.updates(corpus_symbols / cells, effort)
    schedule = Schedule(updates, math.ceil(updates / EVALUATIONS), decay=0.7, watched="tune_loss")
    run = hashlib.sha256(repr((recipe, effort, seed, examples, held_out)).encode()).hexdigest()
    saved = Checkpoint(checkpoint, run) if checkpoint else None
    curve = fit(
        network, objective, _optimizers(network, recipe.learning_rate), schedule, seed, saved, progress
    )
    return NeuralModel(network, size, symbols), curve


def _examples(symbols: SymbolTable, lines: Lines) -> list[Example]:
    examples = []
    for source, target in zip(*lines, strict=True):
        numbers, copied = symbols.source(source.split())
        examples.append(Example(numbers, [*symbols.target(target.split(), copied), END]))
    return examples


class CrossEntropy:
    def __init__(self, network: Transformer, train: list[Example], tune: list[Example], cells: int) -> None:
        self._network, self._train, self._tune, self._cells = network, train, tune, cells
        self._packer, self._device = Packer(train, cells), network.bias.device
        self._chances = chances(
            [one.source for one in train], [one.source for one in tune], network.embedding.num_embeddings
        )

    def _batches(self, examples: Iterable[Example]) -> Iterator[list[Tensor]]:
        return (list(map(torch.from_numpy, batch)) for batch in self._packer.batches(examples))

    def batches(self, random: np.random.Generator) -> Iterator[list[Tensor]]:
        drawn = np.flatnonzero(random.random(len(self._train)) < self._chances)
        return self._batches(self._train[number] for number in random.permutation(drawn))

    def loss(self, inputs: Sequence[Tensor]) -> Tensor:
        source, previous, expected = inputs
        noisy = _with_unknowns(source, SOURCE_WORD_DROPOUT), _with_unknowns(previous, TARGET_WORD_DROPOUT)
        return self._total(*noisy, expected) / self._cells

    @torch.no_grad()
    def evaluate(self) -> dict[str, float]:
        """In nats for each symbol."""
        total = sum(
            self._total(*(one.to(self._device) for one in batch)) for batch in self._batches(self._tune)
        )
        return {"tune_loss": float(total) / sum(len(one.target) for one in self._tune)}

    def _total(self, source: Tensor, previous: Tensor, expected: Tensor) -> Tensor:
        with mixed_precision(self._device, self._network.width):
            logits = self._network.logits(self._network(source, previous).flatten(0, 1))
        return SmoothedCrossEntropy.apply(logits, expected.flatten(), LABEL_SMOOTHING)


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
