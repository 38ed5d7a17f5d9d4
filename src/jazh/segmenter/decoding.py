"""Batched greedy decoding with a key-value cache. The host looks at the device once in CHECK_EVERY steps."""

import torch
from torch import Tensor

from jazh.segmenter.batches import Batch
from jazh.segmenter.network import Network
from jazh.segmenter.symbols import END, PAD, SEPARATOR, START

CHECK_EVERY = 4


@torch.inference_mode()
def decode(network: Network, batch: Batch, correct: bool = True) -> Tensor:
    """(clauses, steps) output symbols, then PAD.

    With `correct`, this is the paper's Algorithm 1, Translation Correcting: a step emits the separator
    or else the next source symbol. A separator may not lead or repeat, so 2n - 1 steps always suffice.
    Without it a plain network translates freely, until END or that many steps.
    """
    memory, lengths = network.encode(batch), batch.lengths[:, None]
    steps = 2 * batch.symbols.shape[1] - 1
    caches = network.empty_caches(memory, steps)
    output = batch.symbols.new_full((len(lengths), steps), PAD)
    previous, consumed = torch.full_like(lengths, START), torch.zeros_like(lengths)
    finished = torch.zeros_like(lengths, dtype=torch.bool)
    for step in range(steps):
        best = network.head(network.decode(memory, previous, consumed, caches, step)).argmax(-1)
        if correct:
            cut = (best == network.separator_class) & (previous != SEPARATOR) & (consumed > 0) & ~finished
            previous = torch.where(cut, SEPARATOR, batch.symbols.gather(1, consumed))
            consumed = consumed + (~cut & ~finished)
            finished = consumed == lengths
        else:
            finished = finished | (best == END)
            previous = torch.where(finished, PAD, best)
        output[:, step : step + 1] = previous
        if step % CHECK_EVERY == CHECK_EVERY - 1 and finished.all():
            break
    return output
