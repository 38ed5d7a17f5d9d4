"""The encoder-decoder. Symbols are (sentences, positions), and states (sentences, positions, width)."""

import math
from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from jazh.neural.blocks import Block, EncodedSource, KeysValues, KeyValueCache, attend, sinusoids
from jazh.neural.dropout import dropout
from jazh.transformer.presets import Architecture
from jazh.transformer.symbols import PAD

LONGEST_WAVE = 1000


class Pointer(nn.Module):
    """One more attention head, which adds the source's own embeddings to the decoder's output.

    The output layer is the same embedding, so this raises the odds of the symbol that is attended to. Copying
    a Han character or a Latin word then takes no learning (Nguyen and Chiang, 2018).
    """

    KEY_WIDTH, GATE_SCALE = 64, 0.3

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key = (nn.Linear(width, self.KEY_WIDTH, bias=False) for _ in range(2))
        self.gate = nn.Parameter(torch.zeros(width))

    def read(self, encoded: Tensor, embedded: Tensor, visible: Tensor) -> EncodedSource:
        keys = self.key(encoded)[:, None]
        return EncodedSource(KeysValues(keys, embedded[:, None].to(keys.dtype)), visible)

    def forward(self, states: Tensor, source: EncodedSource) -> Tensor:
        queries = self.query(states).reshape(len(source.visible), 1, -1, self.KEY_WIDTH)
        gate = (states @ self.gate * self.GATE_SCALE).sigmoid()
        return states + gate[..., None] * attend(queries, *source).view(states.shape)


class Transformer(nn.Module):
    """One embedding serves both languages and the output. A convolution mixes neighbouring source symbols."""

    def __init__(self, size: Architecture, symbols: int, outputs: int, dropout_rate: float = 0) -> None:
        super().__init__()
        self.width, self.outputs, self._dropout = size.width, outputs, dropout_rate
        self.embedding = nn.Embedding(symbols, size.width)
        nn.init.normal_(self.embedding.weight, std=size.width**-0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))
        self.convolution = nn.Linear(3 * size.width, size.width)
        self.encoder, self.decoder = (
            nn.ModuleList(
                Block(size.width, size.heads, size.hidden, cross, dropout_rate) for _ in range(blocks)
            )
            for blocks, cross in ((size.encoder_blocks, False), (size.decoder_blocks, True))
        )
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(size.width), nn.LayerNorm(size.width)
        self.pointer = Pointer(size.width)

    def _embedded(self, symbols: Tensor) -> Tensor:
        return dropout(self.embedding(symbols) * self.width**0.5, self._dropout * self.training)

    def _waves(self, symbols: Tensor, places: Tensor | None = None) -> Tensor:
        places = torch.arange(symbols.shape[1], device=symbols.device) if places is None else places
        return sinusoids(places, self.width, LONGEST_WAVE)

    def encode(self, source: Tensor) -> list[EncodedSource]:
        """For each block of the decoder, and last for the pointer."""
        inside = source != PAD
        embedded = self._embedded(source) * inside[..., None]
        padded = functional.pad(embedded, (0, 0, 1, 1))
        neighbours = self.convolution(torch.cat([padded[:, :-2], embedded, padded[:, 2:]], -1)).relu()
        states, visible = embedded + neighbours + self._waves(source), inside[:, None, None]
        for block in self.encoder:
            states = block(states, visible)
        states = self.encoder_norm(states)
        blocks = [block.read(states, visible) for block in self.decoder]  # type: ignore[operator]
        return [*blocks, self.pointer.read(states, embedded, visible)]

    def decode(
        self,
        encoded: Sequence[EncodedSource],
        previous: Tensor,
        places: Tensor | None = None,
        visible: Tensor | None = None,
        caches: Sequence[KeyValueCache] | None = None,
    ) -> Tensor:
        """States for `logits`. By default `previous` is each output so far, and attention is causal."""
        states = self._embedded(previous) + self._waves(previous, places)
        for depth, block in enumerate(self.decoder):
            states = block(states, visible, encoded[depth], caches[depth] if caches else None)
        return self.pointer(self.decoder_norm(states), encoded[-1])

    def logits(self, states: Tensor) -> Tensor:
        return functional.linear(states, self.embedding.weight[: self.outputs], self.bias)


def padded(sentences: Sequence[Sequence[int]], device: torch.device, multiple: int = 1) -> Tensor:
    """To the least `multiple` that holds the longest."""
    lengths = np.array(list(map(len, sentences)))
    cells = np.full((len(sentences), multiple * math.ceil(lengths.max() / multiple)), PAD, np.int64)
    cells[np.arange(cells.shape[1]) < lengths[:, None]] = list(chain.from_iterable(sentences))
    return torch.from_numpy(cells).to(device)
