"""Padded batches of clauses."""

from typing import NamedTuple

import numpy as np
import torch

from jazh.segmenter.symbols import PAD, Encoded


class Batch(NamedTuple):
    """Rows of `Encoded`, as (clauses, longest + 1, ...) tensors. Every clause is followed by a PAD."""

    symbols: torch.Tensor
    bigrams: torch.Tensor
    matches: torch.Tensor

    @property
    def lengths(self) -> torch.Tensor:
        return (self.symbols != PAD).sum(1)


def padded_positions(firsts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The position of each cell in a batch of these clauses. Padding repeats the clause's own PAD."""
    return firsts[:, None] + np.minimum(np.arange(lengths.max() + 1), lengths[:, None])


def make_batch(text: Encoded, positions: np.ndarray, device: torch.device) -> Batch:
    return Batch(*(torch.from_numpy(rows.take(positions, 0)).to(device, non_blocking=True) for rows in text))
