"""Batched greedy decoding with a key-value cache. Each function gives (clauses, steps) symbols amid PAD."""

import torch
from torch import Tensor

from jazh.segmenter.batches import Batch
from jazh.segmenter.network import Network
from jazh.segmenter.symbols import END, PAD, SEPARATOR, START


@torch.inference_mode()
def decode_with_correction(network: Network, batch: Batch) -> Tensor:
    """The paper's Algorithm 1: a step emits the separator, or else the next source symbol.

    A separator may not lead or repeat, so the only choice comes after each source symbol. All clauses
    therefore move through their sources together, and the host never waits for the device.
    """
    memory, symbols = network.encode(batch), batch.symbols
    cache = network.empty_cache(memory, 2 * symbols.shape[1])
    separators, zero = torch.full_like(symbols, PAD), torch.zeros_like(symbols[:, :1])
    network.decode(memory, zero + START, zero, cache, predict=False)
    for consumed in range(1, symbols.shape[1] - 1):
        states = network.decode(memory, symbols[:, consumed - 1, None], zero + consumed, cache)
        cut = (network.head(states).argmax(-1)[:, 0] == network.separator_class) & (
            symbols[:, consumed] != PAD
        )
        separators[:, consumed - 1] = torch.where(cut, SEPARATOR, PAD)
        cache.used[:, 0, 0, cache.size] = cut
        network.decode(memory, zero + SEPARATOR, zero + consumed, cache, predict=False)
    return torch.stack([symbols, separators], -1).flatten(1)


@torch.inference_mode()
def decode_freely(network: Network, batch: Batch) -> Tensor:
    """A plain network's own translation, until END or twice the source's length."""
    memory, steps = network.encode(batch), 2 * batch.symbols.shape[1] - 1
    cache, zero = network.empty_cache(memory, steps), torch.zeros_like(batch.symbols[:, :1])
    output = [zero + START]
    for _ in range(steps):
        output.append(network.head(network.decode(memory, output[-1], zero, cache)).argmax(-1))
    symbols = torch.cat(output[1:], 1)
    return symbols.masked_fill((symbols == END).cumsum(1) > 0, PAD)
