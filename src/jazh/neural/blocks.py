"""Pre-norm Transformer blocks. States are (sequences, positions, width).

A mask `visible` is (sequences, 1, 1, positions), and is true for the positions that may be attended to.
Where that differs between queries, it is (sequences, 1, queries, positions).
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from jazh.neural.dropout import dropout

# On a CPU, torch's attention makes two matrix products for each sequence and head. For one query and up to
# this many keys, elementwise products over the whole batch are faster.
FEW_KEYS = 12


class KeysValues(NamedTuple):
    """Each (sequences, heads, positions, head width)."""

    keys: Tensor
    values: Tensor


class EncodedSource(NamedTuple):
    """An encoder's output, as the cross-attention of one block reads it."""

    seen: KeysValues
    visible: Tensor


class KeyValueCache:
    """The keys and values of one block's self-attention so far, for decoding a position at a time."""

    def __init__(self, slots: int) -> None:
        self.slots, self.size = slots, 0

    def append(self, new: KeysValues) -> None:
        """Fill the next slot, which is one stretch of memory."""
        if not self.size:
            self._allocate(new, len(new.keys))
        for kept, part in zip(self._kept, new, strict=True):
            kept.narrow(2, self.size, 1).copy_(part)
        self.size += 1

    def select(self, rows: Tensor) -> None:
        """Go on with only these sequences, of which any may be repeated."""
        old = self.last(self.size)
        self._allocate(old, len(rows))
        for kept, part in zip(self._kept, old, strict=True):
            torch.index_select(part.permute(2, 0, 1, 3), 1, rows, out=kept.permute(2, 0, 1, 3)[: self.size])

    def _allocate(self, like: KeysValues, sequences: int) -> None:
        empty = (part.new_empty(self.slots, sequences, part.shape[1], part.shape[3]) for part in like)
        self._kept = KeysValues(*(part.permute(1, 2, 0, 3) for part in empty))

    def last(self, slots: int) -> KeysValues:
        return KeysValues(*(kept.narrow(2, self.size - slots, slots) for kept in self._kept))


def attend(queries: Tensor, seen: KeysValues, visible: Tensor | None) -> Tensor:
    """Scaled dot-product attention. Without `visible`, each position sees itself and those before it."""
    single = queries.shape[2] == 1
    if queries.is_cpu and queries.dtype == torch.bfloat16:
        if queries.requires_grad:  # the fused kernel's gradient is slow
            return _attend_by_products(queries, seen, visible)
        with torch.autocast("cpu", enabled=False):  # in bfloat16, each new shape would be compiled
            return attend(queries.float(), KeysValues(*(part.float() for part in seen)), visible)
    if not (single and queries.is_cpu and seen.keys.shape[2] <= FEW_KEYS):
        causal = visible is None and not single
        return functional.scaled_dot_product_attention(queries, *seen, attn_mask=visible, is_causal=causal)
    keys, values = (part.permute(2, 0, 1, 3) for part in seen)
    scores = (keys * queries[:, :, 0]).sum(-1).mul_(keys.shape[-1] ** -0.5)  # (keys, sequences, heads)
    if visible is not None:
        scores = scores.where(visible[:, :, 0].permute(2, 0, 1), -torch.inf)
    return (scores.softmax(0)[..., None] * values).sum(0)[:, :, None]


def _attend_by_products(queries: Tensor, seen: KeysValues, visible: Tensor | None) -> Tensor:
    scores = queries @ seen.keys.mT * queries.shape[-1] ** -0.5
    if visible is None:
        visible = torch.ones(scores.shape[-2:], dtype=torch.bool).tril(scores.shape[-1] - scores.shape[-2])
    return scores.where(visible, -torch.inf).softmax(-1) @ seen.values


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width, bias=False)
        self.key_value = nn.Linear(width, 2 * width, bias=False)
        self.output = nn.Linear(width, width, bias=False)

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.heads, -1)).transpose(1, 2)

    def keys_values(self, states: Tensor) -> KeysValues:
        return KeysValues(*map(self._split, self.key_value(states).chunk(2, -1)))

    def forward(self, states: Tensor, seen: KeysValues, visible: Tensor | None) -> Tensor:
        mixed = attend(self._split(self.query(states)), seen, visible)
        return self.output(mixed.transpose(1, 2).flatten(2))


class Block(nn.Module):
    """Self-attention, then attention to a source if `cross` is set, then a feed-forward layer."""

    def __init__(
        self, width: int, heads: int, hidden: int, cross: bool = False, dropout_rate: float = 0
    ) -> None:
        super().__init__()
        self._dropout_rate = dropout_rate
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(3 if cross else 2))
        self.own = Attention(width, heads)
        self.cross = Attention(width, heads) if cross else None
        self.feed = nn.Sequential(nn.Linear(width, hidden), nn.ReLU(inplace=True), nn.Linear(hidden, width))

    def read(self, encoded: Tensor, visible: Tensor) -> EncodedSource | None:
        """What `forward` takes as `source`, computed once for all the steps of decoding."""
        return None if self.cross is None else EncodedSource(self.cross.keys_values(encoded), visible)

    def forward(
        self,
        states: Tensor,
        visible: Tensor | None = None,
        source: EncodedSource | None = None,
        cache: KeyValueCache | None = None,
    ) -> Tensor:
        """Self-attention is causal unless `visible` is given. With `cache`, `states` is the newest position
        alone, and `visible` is about the cache's last slots, up to that position's. Earlier ones are hidden.
        """
        normed = self.norms[0](states)
        seen = self.own.keys_values(normed)
        if cache:
            cache.append(seen)
            seen = cache.last(cache.size if visible is None else visible.shape[-1])
        rate = self._dropout_rate * self.training
        states = states + dropout(self.own(normed, seen, visible), rate)
        if self.cross is not None:
            assert source is not None
            # The hypotheses of a beam are neighbouring rows, which share one row of the source.
            queries = self.norms[2](states).reshape(len(source.visible), -1, states.shape[-1])
            states = states + dropout(self.cross(queries, *source).view(states.shape), rate)
        return states + dropout(self.feed(self.norms[1](states)), rate)

    def remember(self, states: Tensor, cache: KeyValueCache) -> None:
        """What `forward` does to the cache, for a position whose output is not needed."""
        cache.append(self.own.keys_values(self.norms[0](states)))


def sinusoids(places: Tensor, width: int, longest: float) -> Tensor:
    """For each place, `width` numbers: sines, then cosines, of wavelengths from 2π to 2π × `longest`."""
    angles = places[..., None] / longest ** torch.linspace(0, 1, width // 2, device=places.device)
    return torch.cat([angles.sin(), angles.cos()], -1)
