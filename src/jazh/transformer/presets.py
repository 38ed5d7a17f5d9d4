"""The networks' sizes and training budgets, by name."""

import math
from dataclasses import dataclass, replace

MOST_BATCH_SYMBOLS, LEAST_BATCH_SYMBOLS = 4000, 400  # on both sides together
BATCHES_PER_EPOCH = 150  # a small corpus gets smaller batches, so that it has this many
FULL_WIDTH_SYMBOLS = 1_200_000  # a corpus with fewer gets a narrower network
WIDTH_STEP, LEAST_WIDTH = 32, 64


@dataclass(frozen=True)
class Architecture:
    width: int
    heads: int
    hidden: int
    encoder_blocks: int
    decoder_blocks: int

    def for_corpus(self, symbols: int) -> "Architecture":
        """Below FULL_WIDTH_SYMBOLS, the number of weights falls in proportion to the corpus."""
        scaled = WIDTH_STEP * round(self.width * math.sqrt(symbols / FULL_WIDTH_SYMBOLS) / WIDTH_STEP)
        width = min(self.width, max(LEAST_WIDTH, scaled))
        return replace(self, width=width, hidden=self.hidden * width // self.width)


@dataclass(frozen=True)
class Recipe:
    architecture: Architecture
    epochs: float
    most_updates: int  # which bounds the time on a corpus of any size
    dropout: float
    beam_price: float  # the BLEU that its beam must add to rescoring, since it makes translating far slower
    learning_rate: float = 4e-3

    def updates(self, per_epoch: float, effort: float) -> int:
        return math.ceil(effort * min(self.epochs * per_epoch, self.most_updates))


RECIPES = {
    "default": Recipe(
        Architecture(224, 4, 448, 2, 2), epochs=8, most_updates=2400, dropout=0.06, beam_price=1
    ),
    "long": Recipe(
        Architecture(256, 4, 768, 4, 3), epochs=28, most_updates=9000, dropout=0.25, beam_price=0.1
    ),
}


def batch_symbols(corpus_symbols: int) -> int:
    return max(LEAST_BATCH_SYMBOLS, min(MOST_BATCH_SYMBOLS, corpus_symbols // BATCHES_PER_EPOCH))
