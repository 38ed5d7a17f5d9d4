"""The encoder-decoder. Shapes are (clauses, positions, width) unless said otherwise."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from jazh.neural.blocks import Block, EncodedSource, KeyValueCache, sinusoids
from jazh.neural.devices import mixed_precision
from jazh.neural.dropout import dropout
from jazh.segmenter.batches import Batch
from jazh.segmenter.clauses import MAX_CLAUSE
from jazh.segmenter.pretrained import BertEncoder
from jazh.segmenter.settings import BertShape, Shape
from jazh.segmenter.symbols import MATCH_COLUMNS, PAD, SEPARATOR, match_levels

MAX_STEPS = 2 * MAX_CLAUSE + 2


class Memory(NamedTuple):
    """What the decoder needs of an encoded batch."""

    states: Tensor
    sources: list[EncodedSource | None]  # for each of its blocks


class History:
    """The decoder's output so far, in slots that all clauses fill together. A clause may skip a slot."""

    def __init__(self, memory: Memory, slots: int, window: int | None) -> None:
        clauses, self._window = len(memory.states), window or slots
        self.caches = [KeyValueCache(slots) for _ in memory.sources]
        self._visible = memory.states.new_ones((clauses, 1, 1, slots), dtype=torch.bool)
        self._lengths = memory.states.new_zeros((clauses, 1), dtype=torch.long)

    def advance(self, taken: Tensor | None) -> tuple[Tensor, Tensor]:
        """Open the next slot, for the clauses in `taken` or else for all.

        Returns its place in each clause's output, and the mask of the window that ends with it.
        """
        places, slot = self._lengths, self.caches[0].size
        if taken is not None:
            self._visible[:, 0, 0, slot] = taken
        self._lengths = places + (1 if taken is None else taken[:, None])
        return places, self._visible[..., max(0, slot + 1 - self._window) : slot + 1]


class Context(nn.Module):
    """Adds bigrams and lexicon matches to the encoder's input, and mixes neighbours."""

    levels: Tensor

    def __init__(self, shape: Shape, bigrams: int) -> None:
        super().__init__()
        self.register_buffer("levels", torch.from_numpy(match_levels()), persistent=False)
        self.bigrams = nn.Embedding(bigrams + 1, shape.bigram_width, sparse=True)
        nn.init.normal_(self.bigrams.weight, std=0.05)
        self.project = nn.Linear(2 * shape.bigram_width + MATCH_COLUMNS * self.levels.shape[1], shape.width)
        self.convolutions = nn.ModuleList(
            nn.Linear(3 * shape.width, shape.width) for _ in range(shape.convolutions)
        )

    def forward(self, states: Tensor, batch: Batch, rate: float) -> Tensor:
        """Dropout hides single bigrams at this `rate`, and all the matches of a clause at half of it."""
        bigrams, matches = batch.bigrams, batch.matches
        if rate:
            bigrams = bigrams * (torch.rand(bigrams.shape, device=bigrams.device) > rate)
            matches = matches * (torch.rand(len(matches), 1, 1, device=matches.device) > rate / 2)
        states = states + self._projected(bigrams, matches)
        inside = (batch.symbols != PAD)[..., None].to(states.dtype)
        for convolution in self.convolutions:
            states = states + convolution(_neighbours(dropout(states * inside, rate / 2))).relu_()
        return states

    def _projected(self, bigrams: Tensor, matches: Tensor) -> Tensor:
        """`project` of the two bigrams' embeddings and of each match's levels, as ones among zeros.

        The second product is worked out once for each code in each column, and then looked up.
        """
        pairs = self.bigrams(bigrams).flatten(2)
        of_pairs, of_levels = self.project.weight.tensor_split([pairs.shape[-1]], 1)
        table = (self.levels @ of_levels.T.unflatten(0, (MATCH_COLUMNS, -1))).flatten(0, 1)
        offsets = torch.arange(0, len(table), len(self.levels), dtype=torch.int32, device=table.device)
        summed = functional.embedding_bag(matches.flatten(0, 1).int() + offsets, table, mode="sum")
        return functional.linear(pairs, of_pairs, self.project.bias) + summed.unflatten(0, pairs.shape[:2])


def _neighbours(states: Tensor) -> Tensor:
    """Each state between those before and after it, with zeros beyond the ends."""
    padded = functional.pad(states, (0, 0, 1, 1))
    return torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], -1)


class Network(nn.Module):
    positions: Tensor

    def __init__(self, shape: Shape, symbols: int, bigrams: int, bert: BertShape | None = None) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.embedding = nn.Embedding(symbols, width)
        nn.init.normal_(self.embedding.weight, std=0.5 if shape.plain else 0.1)
        self.pretrained = BertEncoder(bert, symbols, width) if bert else None
        self.context = None if shape.plain else Context(shape, bigrams)
        sizes = (width, shape.heads, width * (4 if shape.plain else 2))
        self.encoder = nn.ModuleList(Block(*sizes) for _ in range(shape.blocks * shape.encoder_attention))
        self.decoder = nn.ModuleList(Block(*sizes, shape.cross_attention) for _ in range(shape.blocks))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.head = nn.Linear(width, symbols if shape.plain else 2)
        self.separator_class = SEPARATOR if shape.plain else 1
        waves = sinusoids(torch.arange(MAX_STEPS), width, longest=200)
        self.register_buffer("positions", waves * (1 if shape.plain else 0.2), persistent=False)

    def precision(self) -> torch.autocast:
        """The context to run it in."""
        width = self.pretrained.shape.hidden_size if self.pretrained else self.shape.width
        return mixed_precision(self.positions.device, width)

    def encode(self, batch: Batch, dropout_rate: float = 0.0) -> Memory:
        """The first PAD stays visible, as the end symbol."""
        width = batch.symbols.shape[1]
        visible = (torch.arange(width, device=batch.symbols.device) <= batch.lengths[:, None])[:, None, None]
        states = self.embedding(batch.symbols)
        if self.pretrained is not None:
            states = states + self.pretrained(batch.symbols, visible[:, 0, 0])
        if self.context is not None:
            states = self.context(states, batch, dropout_rate)
        states = states + self.positions[:width]
        for block in self.encoder:
            states = block(states, visible)
        states = self.encoder_norm(states)
        return Memory(states, [block.read(states, visible) for block in self._decoder_blocks()])

    def decode(self, memory: Memory, previous: Tensor) -> Tensor:
        """States for `head` at all steps at once. `previous` is the whole output, from START."""
        consumed = (previous > SEPARATOR).cumsum(1)
        rows = (
            consumed + memory.states.shape[1] * torch.arange(len(previous), device=previous.device)[:, None]
        )
        current = functional.embedding(rows, memory.states.flatten(0, 1))
        states = self._inputs(previous, torch.arange(previous.shape[1], device=previous.device), current)
        visible = None
        if self.shape.decoder_window:
            slots = 2 * consumed - (previous > SEPARATOR).long()  # those of `decode_with_correction`
            distances = slots[:, None, :, None] - slots[:, None, None, :]
            visible = (distances >= 0) & (distances < self.shape.decoder_window)
        for block, source in zip(self.decoder, memory.sources, strict=True):
            states = block(states, visible, source)
        return self.decoder_norm(states)

    def step(self, memory: Memory, history: History, newest: Tensor, consumed: int) -> Tensor:
        """The last step of `decode`. `newest` is (clauses, 1), and with it the output has `consumed` source
        symbols."""
        places, visible = history.advance(None)
        states = self._inputs(newest, places, memory.states[:, consumed : consumed + 1])
        for block, source, cache in zip(self.decoder, memory.sources, history.caches, strict=True):
            states = block(states, visible, source, cache)
        return self.decoder_norm(states)

    def force(
        self, memory: Memory, history: History, newest: Tensor, consumed: int, taken: Tensor | None = None
    ) -> None:
        """As `step`, where the next symbol is known and needs no prediction. Only the clauses in `taken`, if
        it is given, get `newest`."""
        places, visible = history.advance(taken)
        states = self._inputs(newest, places, memory.states[:, consumed : consumed + 1])
        *lower, top = self._decoder_blocks()
        for block, source, cache in zip(lower, memory.sources, history.caches, strict=False):
            states = block(states, visible, source, cache)
        top.remember(states, history.caches[-1])

    def _inputs(self, symbols: Tensor, places: Tensor, current: Tensor) -> Tensor:
        """`current` is the encoder's state at the next source symbol."""
        states = self.embedding(symbols) + functional.embedding(places, self.positions)
        return states if self.shape.plain else states + current

    def _decoder_blocks(self) -> list[Block]:
        return [block for block in self.decoder if isinstance(block, Block)]
