"""The networks' sizes and training budgets, by name."""

import math
from dataclasses import dataclass

MOST_BATCH_SYMBOLS, LEAST_BATCH_SYMBOLS = 4000, 400  # on both sides together
BATCHES_PER_EPOCH = 150  # a small corpus gets smaller batches, so that it has this many


@dataclass(frozen=True)
class Architecture:
    width: int
    heads: int
    hidden: int
    encoder_blocks: int
    decoder_blocks: int


@dataclass(frozen=True)
class Recipe:
    architecture: Architecture
    epochs: float
    most_updates: int  # which bounds the time on a corpus of any size
    dropout: float
    learning_rate: float = 4e-3

    def updates(self, per_epoch: int, effort: float) -> int:
        return math.ceil(effort * min(self.epochs * per_epoch, self.most_updates))


RECIPES = {
    "default": Recipe(Architecture(224, 4, 448, 3, 1), epochs=9, most_updates=2800, dropout=0.1),
    "long": Recipe(Architecture(320, 5, 960, 4, 2), epochs=30, most_updates=12_000, dropout=0.25),
}


def batch_symbols(corpus_symbols: int) -> int:
    return max(LEAST_BATCH_SYMBOLS, min(MOST_BATCH_SYMBOLS, corpus_symbols // BATCHES_PER_EPOCH))
