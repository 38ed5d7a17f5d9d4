"""Cross-entropy with label smoothing. It passes over the logits half as often as torch's own does."""

from typing import Any

import torch
from torch import Tensor


class SmoothedCrossEntropy(torch.autograd.Function):
    """From (positions, symbols) logits.

    The value is the plain cross-entropy's sum; the gradient is smoothed.
    """

    @staticmethod
    def forward(context: Any, logits: Tensor, expected: Tensor, smoothing: float) -> Tensor:
        chances, places = logits.softmax(-1), expected[:, None]
        right = chances.gather(1, places)
        gradient = chances.scatter_(1, places, right - (1 - smoothing)).sub_(smoothing / logits.shape[1])
        context.save_for_backward(gradient)
        return -right.float().clamp(min=1e-30).log().sum()

    @staticmethod
    def backward(context: Any, outer: Tensor) -> tuple[Tensor, None, None]:
        return context.saved_tensors[0].mul_(outer), None, None
