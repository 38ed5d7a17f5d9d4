"""The encoder-decoder. Shapes are (clauses, positions, width) unless said otherwise."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from jazh.segmenter.batches import Batch
from jazh.segmenter.settings import Shape
from jazh.segmenter.symbols import MATCH_COLUMNS, MATCH_LEVELS, MAX_CLAUSE, PAD, SEPARATOR

MAX_STEPS = 2 * MAX_CLAUSE + 2


class KeysValues(NamedTuple):
    """Each (clauses, heads, positions, head width)."""

    keys: Tensor
    values: Tensor


class Memory(NamedTuple):
    """What the decoder needs of an encoded batch."""

    blocks: list[KeysValues]
    visible: Tensor  # (clauses, 1, 1, positions)
    states: Tensor


@dataclass
class Cache:
    """The decoder's keys and values so far. A slot that a clause leaves unused is hidden from it."""

    blocks: list[KeysValues]
    used: Tensor  # (clauses, 1, 1, slots)
    size: int = 0

    def extend(self, depth: int, new: KeysValues) -> KeysValues:
        """Fill a block's newest slot, and return all its slots."""
        for kept, values in zip(self.blocks[depth], new, strict=True):
            kept[:, :, self.size - 1 : self.size] = values
        return KeysValues(*(kept[:, :, : self.size] for kept in self.blocks[depth]))


class Attention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.query = nn.Linear(shape.width, shape.width, bias=False)
        self.key_value = nn.Linear(shape.width, 2 * shape.width, bias=False)
        self.output = nn.Linear(shape.width, shape.width, bias=False)

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.heads, -1)).transpose(1, 2)

    def remember(self, states: Tensor) -> KeysValues:
        return KeysValues(*map(self._split, self.key_value(states).chunk(2, -1)))

    def forward(
        self, states: Tensor, seen: KeysValues, visible: Tensor | None, causal: bool = False
    ) -> Tensor:
        mixed = functional.scaled_dot_product_attention(
            self._split(self.query(states)), *seen, attn_mask=visible, is_causal=causal
        )
        return self.output(mixed.transpose(1, 2).flatten(2))


class Block(nn.Module):
    """A pre-norm Transformer block. A decoder's block also attends to the encoder."""

    def __init__(self, shape: Shape, decoder: bool) -> None:
        super().__init__()
        hidden = shape.width * (4 if shape.plain else 2)
        self.norms = nn.ModuleList(nn.LayerNorm(shape.width) for _ in range(3 if decoder else 2))
        self.own = Attention(shape)
        self.cross = Attention(shape) if decoder else None
        self.feed = nn.Sequential(nn.Linear(shape.width, hidden), nn.ReLU(), nn.Linear(hidden, shape.width))

    def encode(self, states: Tensor, visible: Tensor) -> Tensor:
        normed = self.norms[0](states)
        states = states + self.own(normed, self.own.remember(normed), visible)
        return states + self.feed(self.norms[1](states))

    def decode(
        self,
        states: Tensor,
        normed: Tensor,
        seen: KeysValues,
        used: Tensor | None,
        source: KeysValues,
        visible: Tensor,
    ) -> Tensor:
        """Without `used`, `states` holds all positions from the first, and each sees those before it."""
        assert self.cross is not None
        states = states + self.own(normed, seen, used, causal=used is None)
        states = states + self.cross(self.norms[2](states), source, visible)
        return states + self.feed(self.norms[1](states))


class Context(nn.Module):
    """Adds bigrams and lexicon matches to the encoder's input, and mixes neighbours."""

    def __init__(self, shape: Shape, bigrams: int) -> None:
        super().__init__()
        self.bigrams = nn.Embedding(bigrams + 1, shape.bigram_width, sparse=True)
        nn.init.normal_(self.bigrams.weight, std=0.05)
        self.project = nn.Linear(2 * shape.bigram_width + MATCH_COLUMNS * MATCH_LEVELS, shape.width)
        self.convolutions = nn.ModuleList(
            nn.Linear(3 * shape.width, shape.width) for _ in range(shape.convolutions)
        )

    def forward(self, states: Tensor, batch: Batch, dropout: float) -> Tensor:
        bigrams, matches = batch.bigrams, batch.matches.long()
        if dropout:
            bigrams = bigrams * (torch.rand(bigrams.shape, device=bigrams.device) > dropout)
            matches = matches * (torch.rand(len(matches), 1, 1, 1, device=matches.device) > dropout / 2)
        levels = states.new_zeros(*matches.shape[:-1], MATCH_LEVELS).scatter_(-1, matches, 1.0)
        states = states + self.project(torch.cat([self.bigrams(bigrams).flatten(2), levels.flatten(2)], -1))
        inside = (batch.symbols != PAD)[..., None]
        for convolution in self.convolutions:
            padded = functional.pad(functional.dropout(states * inside, dropout / 2), (0, 0, 1, 1))
            states = (
                states + convolution(torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], -1)).relu()
            )
        return states


class Network(nn.Module):
    positions: Tensor

    def __init__(self, shape: Shape, symbols: int, bigrams: int) -> None:
        super().__init__()
        self.shape = shape
        self.embedding = nn.Embedding(symbols, shape.width)
        nn.init.normal_(self.embedding.weight, std=0.5 if shape.plain else 0.1)
        self.context = None if shape.plain else Context(shape, bigrams)
        self.encoder = nn.ModuleList(Block(shape, decoder=False) for _ in range(shape.blocks))
        self.decoder = nn.ModuleList(Block(shape, decoder=True) for _ in range(shape.blocks))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(shape.width), nn.LayerNorm(shape.width)
        self.head = nn.Linear(shape.width, symbols if shape.plain else 2)
        self.separator_class = SEPARATOR if shape.plain else 1
        angles = torch.arange(MAX_STEPS)[:, None] / 200 ** torch.linspace(0, 1, shape.width // 2)
        waves = torch.cat([angles.sin(), angles.cos()], 1)
        self.register_buffer("positions", waves * (1 if shape.plain else 0.2), persistent=False)

    def encode(self, batch: Batch, dropout: float = 0.0) -> Memory:
        """The first PAD stays visible, as the end symbol."""
        width = batch.symbols.shape[1]
        visible = (torch.arange(width, device=batch.symbols.device) <= batch.lengths[:, None])[:, None, None]
        states = self.embedding(batch.symbols)
        if self.context is not None:
            states = self.context(states, batch, dropout)
        states = states + self.positions[:width]
        for block in self.blocks(self.encoder):
            states = block.encode(states, visible)
        states = self.encoder_norm(states)
        crosses = [block.cross for block in self.blocks(self.decoder) if block.cross]
        return Memory([cross.remember(states) for cross in crosses], visible, states)

    def empty_cache(self, memory: Memory, slots: int) -> Cache:
        keys = memory.blocks[0].keys
        size = (*keys.shape[:2], slots, keys.shape[3])
        blocks = [KeysValues(keys.new_empty(size), keys.new_empty(size)) for _ in memory.blocks]
        return Cache(blocks, keys.new_ones((len(keys), 1, 1, slots), dtype=torch.bool))

    def decode(
        self,
        memory: Memory,
        previous: Tensor,
        consumed: Tensor,
        cache: Cache | None = None,
        predict: bool = True,
    ) -> Tensor:
        """States for `head`. `previous` is the output so far, and `consumed` counts its source symbols.

        With a cache, `previous` is only the newest symbol. Without `predict` it is merely remembered.
        """
        places, used = torch.arange(previous.shape[1], device=previous.device), None
        if cache:
            places = cache.used[:, 0, :, : cache.size].sum(-1)
            cache.size += 1
            used = cache.used[..., : cache.size]
        states = self.embedding(previous) + self.positions[places]
        if not self.shape.plain:
            states = (
                states + memory.states[torch.arange(len(previous), device=previous.device)[:, None], consumed]
            )
        for depth, block in enumerate(self.blocks(self.decoder)):
            normed = block.norms[0](states)
            seen = block.own.remember(normed)
            seen = cache.extend(depth, seen) if cache else seen
            if not predict and depth == self.shape.blocks - 1:
                return states
            states = block.decode(states, normed, seen, used, memory.blocks[depth], memory.visible)
        return self.decoder_norm(states)

    @staticmethod
    def blocks(stack: nn.ModuleList) -> list[Block]:
        return [block for block in stack if isinstance(block, Block)]
