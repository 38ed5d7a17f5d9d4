"""Dropout whose masks are cheap on a CPU, where torch draws one random number for each cell."""

import torch
from torch import Tensor


def dropout(states: Tensor, rate: float) -> Tensor:
    """As `torch.nn.functional.dropout`, with `rate` rounded to a multiple of 1/256.

    Each byte of a 64-bit random number, drawn from torch's seeded generator, decides one cell.
    """
    dropped = round(256 * rate)
    if not dropped:
        return states
    numbers = torch.empty(-(-states.numel() // 8), dtype=torch.int64, device=states.device)
    cells = numbers.random_(-(2**63), None).view(torch.uint8)[: states.numel()].view(states.shape)
    return states * (cells >= dropped).view(torch.uint8).to(states.dtype).mul_(256 / (256 - dropped))
