"""The encoder-decoder. Symbols are (sentences, positions), and states (sentences, positions, width)."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from jazh.neural.blocks import Block, EncodedSource, KeysValues, KeyValueCache, attend, sinusoids
from jazh.neural.dropout import dropout
from jazh.transformer.presets import Architecture
from jazh.transformer.symbols import END, PAD, START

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

    def encode(self, source: Tensor) -> list[EncodedSource]:
        """For each block of the decoder, and last for the pointer. A row may hold several sentences."""
        inside, follows = source != PAD, _after_end(source)
        embedded = self._embedded(source) * inside[..., None]
        before, after = functional.pad(embedded, (0, 0, 1, -1)), functional.pad(embedded, (0, 0, -1, 1))
        window = [before * ~follows[..., None], embedded, after * (source != END)[..., None]]
        waves = sinusoids(_places(follows), self.width, LONGEST_WAVE)
        states = embedded + self.convolution(torch.cat(window, -1)).relu() + waves
        same_sentence = _same_sentence(follows, follows)
        for block in self.encoder:
            states = block(states, same_sentence)
        states, visible = self.encoder_norm(states), inside[:, None, None]
        blocks = [block.read(states, visible) for block in self.decoder]  # type: ignore[operator]
        return [*blocks, self.pointer.read(states, embedded, visible)]

    def decode(
        self,
        encoded: Sequence[EncodedSource],
        previous: Tensor,
        places: Tensor,
        visible: Tensor | None = None,
        caches: Sequence[KeyValueCache] | None = None,
    ) -> Tensor:
        """States for `logits`. `previous` is the output so far, at these `places`."""
        states = self._embedded(previous) + sinusoids(places, self.width, LONGEST_WAVE)
        for depth, block in enumerate(self.decoder):
            states = block(states, visible, encoded[depth], caches[depth] if caches else None)
        return self.pointer(self.decoder_norm(states), encoded[-1])

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """Teacher forcing, on rows of pairs that lie end to end and do not see each other."""
        starts = functional.pad(previous[:, 1:] == START, (1, 0))
        own_source = _same_sentence(starts, _after_end(source))
        encoded = [one._replace(visible=own_source) for one in self.encode(source)]
        return self.decode(encoded, previous, _places(starts), _same_sentence(starts, starts).tril())

    def logits(self, states: Tensor) -> Tensor:
        return functional.linear(states, self.embedding.weight[: self.outputs], self.bias)


def _after_end(source: Tensor) -> Tensor:
    return functional.pad(source[:, :-1] == END, (1, 0))


def _places(starts: Tensor) -> Tensor:
    """Each position within its sentence. `starts` marks where a row's later sentences begin."""
    columns = torch.arange(starts.shape[1], device=starts.device)
    return columns - (columns * starts).cummax(1).values


def _same_sentence(query_starts: Tensor, key_starts: Tensor) -> Tensor:
    return query_starts.cumsum(1)[:, None, :, None] == key_starts.cumsum(1)[:, None, None]


def padded(sentences: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    lengths = np.array(list(map(len, sentences)))
    cells = np.full((len(sentences), lengths.max()), PAD, np.int64)
    cells[np.arange(cells.shape[1]) < lengths[:, None]] = list(chain.from_iterable(sentences))
    return torch.from_numpy(cells).to(device)
