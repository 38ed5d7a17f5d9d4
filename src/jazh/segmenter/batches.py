"""Length-bucketed, padded batches of clauses."""

from typing import NamedTuple

import numpy as np
import torch

from jazh.segmenter.symbols import PAD, Encoded


class Batch(NamedTuple):
    """(clauses, longest + 1, ...) tensors. Every clause is followed by at least one PAD."""

    symbols: torch.Tensor
    bigrams: torch.Tensor
    matches: torch.Tensor

    @property
    def lengths(self) -> torch.Tensor:
        return (self.symbols != PAD).sum(1)


def buckets(lengths: np.ndarray, units: int, random: np.random.Generator | None = None) -> list[np.ndarray]:
    """Groups of clauses of like length with about `units` padded units each, shuffled by `random`."""
    order = np.argsort(lengths + (random.random(len(lengths)) if random else 0), kind="stable")
    groups, start = [], 0
    for end, length in enumerate(lengths[order].tolist()):
        if end > start and (end - start + 1) * (length + 1) > units:
            groups.append(order[start:end])
            start = end
    if len(order):
        groups.append(order[start:])
    return [groups[place] for place in random.permutation(len(groups))] if random else groups


def padded_positions(text: Encoded, group: np.ndarray) -> np.ndarray:
    """Where each cell of the group's batch lies in `text`. Padding repeats the clause's own PAD."""
    lengths = text.lengths[group, None]
    return text.starts[group, None] + np.minimum(np.arange(lengths.max() + 1), lengths)


def make_batch(text: Encoded, positions: np.ndarray, device: torch.device) -> Batch:
    arrays = (text.symbols, text.bigrams, text.matches)
    return Batch(*(torch.from_numpy(array[positions]).to(device, non_blocking=True) for array in arrays))
