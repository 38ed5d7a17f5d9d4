"""Batched greedy decoding with a key-value cache."""

import torch
from torch import Tensor

from jazh.segmenter.batches import Batch
from jazh.segmenter.network import History, Network
from jazh.segmenter.symbols import END, PAD, SEPARATOR, START


@torch.inference_mode()
def decode_with_correction(network: Network, batch: Batch) -> Tensor:
    """The paper's Algorithm 1: a step emits the separator, or else the next source symbol.

    A separator may not lead or repeat, so the only choice comes after each source symbol. All clauses
    therefore move through their sources together, and the host never waits for the device. After START,
    each source symbol takes two slots of the history: its own, and one for a separator.

    The result says for each cell of the batch whether a separator follows it.
    """
    memory, symbols = network.encode(batch), batch.symbols
    history = History(memory, 2 * symbols.shape[1], network.shape.decoder_window)
    cuts, separator = torch.zeros_like(symbols, dtype=torch.bool), symbols.new_full((1, 1), SEPARATOR)
    network.force(memory, history, symbols.new_full((1, 1), START), 0)
    for consumed in range(1, symbols.shape[1] - 1):
        states = network.step(memory, history, symbols[:, consumed - 1 : consumed], consumed)
        cuts[:, consumed - 1] = cut = network.head(states[:, 0]).argmax(-1) == network.separator_class
        network.force(memory, history, separator, consumed, cut)
    return cuts & (symbols.roll(-1, 1) != PAD) & (symbols != PAD)


@torch.inference_mode()
def decode_freely(network: Network, batch: Batch) -> Tensor:
    """A plain network's own translation, until END or twice the source's length, followed by PAD."""
    memory, steps = network.encode(batch), 2 * batch.symbols.shape[1] - 1
    history = History(memory, steps, window=None)
    output = [torch.full_like(batch.symbols[:, :1], START)]
    for _ in range(steps):
        output.append(network.head(network.step(memory, history, output[-1], 0)).argmax(-1))
    symbols = torch.cat(output[1:], 1)
    return symbols.masked_fill((symbols == END).cumsum(1) > 0, PAD)
