"""Cross-entropy with label smoothing. It passes over the logits half as often as torch's own does."""

from typing import Any

import torch
from torch import Tensor

from jazh.transformer.symbols import PAD


class SmoothedCrossEntropy(torch.autograd.Function):
    """From (positions, symbols) logits. Positions that expect PAD do not count.

    The value is the plain cross-entropy's sum; the gradient is smoothed.
    """

    @staticmethod
    def forward(context: Any, logits: Tensor, expected: Tensor, smoothing: float) -> Tensor:
        chances, places = logits.softmax(-1), (torch.arange(len(expected), device=expected.device), expected)
        right, counted = chances[places][:, None], expected[:, None] != PAD
        chances[places] = right[:, 0] - (1 - smoothing)  # `scatter_` would convert all of it to float32
        gradient = chances.sub_(smoothing / logits.shape[1])
        context.save_for_backward(gradient, counted)
        return -(right.float().clamp(min=1e-30).log() * counted).sum()

    @staticmethod
    def backward(context: Any, outer: Tensor) -> tuple[Tensor, None, None]:
        gradient, counted = context.saved_tensors
        return gradient.mul_((outer * counted).to(gradient.dtype)), None, None
