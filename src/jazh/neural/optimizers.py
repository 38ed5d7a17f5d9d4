"""Adam, and Muon for hidden matrices.

The classes of `torch.optim` import torch's compiler, and its Muon works on one matrix at a time in
bfloat16. For a small network on a CPU, those two cost a large share of training.
"""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adam import adam

from jazh.neural.devices import has_bfloat16

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # the coefficients of Muon's quintic
NEWTON_SCHULZ_STEPS = 5
MIN_BFLOAT16_ROWS = 64


class Optimizer:
    """Updates `parameters` from their gradients. `state` is all that a checkpoint needs to keep."""

    def __init__(self, parameters: Iterable[Tensor], peak_rate: float) -> None:
        self.parameters, self.peak_rate = list(parameters), peak_rate
        self.state: list[Tensor] = []

    def step(self, share: float) -> None:
        """One update at this share of the peak learning rate. It clears the gradients."""
        with torch.no_grad():
            self._update(share * self.peak_rate)
        for parameter in self.parameters:
            parameter.grad = None

    def _update(self, rate: float) -> None:
        raise NotImplementedError


class Adam(Optimizer):
    """Of an embedding with sparse gradients, it updates only the rows that the batch used."""

    def __init__(self, parameters: Iterable[Tensor], peak_rate: float) -> None:
        super().__init__(parameters, peak_rate)
        self._means = [torch.zeros_like(parameter) for parameter in self.parameters]
        self._squares = [torch.zeros_like(parameter) for parameter in self.parameters]
        self._steps = [parameter.new_zeros(()) for parameter in self.parameters]
        self.state = [*self._means, *self._squares, *self._steps]

    def _update(self, rate: float) -> None:
        dense = []
        for *tables, steps in zip(self.parameters, self._means, self._squares, self._steps, strict=True):
            gradient = tables[0].grad
            if gradient is not None and gradient.is_sparse:
                gradient = gradient.coalesce()
                used = gradient.indices()[0]
                rows = [table.index_select(0, used) for table in tables]
                _fused_adam([(gradient.values(), *rows, steps)], rate)
                for table, updated in zip(tables, rows, strict=True):
                    table.index_copy_(0, used, updated)
            elif gradient is not None:
                dense.append((gradient, *tables, steps))
        if dense:
            _fused_adam(dense, rate)


def _fused_adam(entries: list[tuple[Tensor, ...]], rate: float) -> None:
    """Each entry is a gradient, its parameter, the two moments and the count of steps."""
    gradients, parameters, means, squares, steps = map(list, zip(*entries, strict=True))
    adam(
        parameters,
        gradients,
        means,
        squares,
        [],
        steps,
        fused=True,
        amsgrad=False,
        beta1=0.9,
        beta2=0.98,
        lr=rate,
        weight_decay=0.0,
        eps=1e-8,
        maximize=False,
    )


class Muon(Optimizer):
    """Nesterov momentum, orthogonalised and scaled to the size of Adam's updates, with weight decay.

    Matrices of one shape are orthogonalised together, in bfloat16 where that is faster.
    """

    def __init__(
        self,
        parameters: Iterable[Tensor],
        peak_rate: float,
        weight_decay: float = 0.05,
        momentum: float = 0.95,
    ) -> None:
        super().__init__(parameters, peak_rate)
        self.weight_decay, self.momentum = weight_decay, momentum
        by_shape = defaultdict(list)
        for matrix in self.parameters:
            by_shape[_wide(matrix).shape].append(matrix)
        self._groups = list(by_shape.values())
        self.state = [group[0].new_zeros(len(group), *shape) for shape, group in by_shape.items()]

    def _update(self, rate: float) -> None:
        for group, velocity in zip(self._groups, self.state, strict=True):
            gradients = torch.stack([_wide(_gradient(matrix)) for matrix in group])
            velocity.lerp_(gradients, 1 - self.momentum)
            updates = _orthogonalized(gradients.lerp_(velocity, self.momentum))
            scale = 0.2 * velocity.shape[-1] ** 0.5
            for matrix, update in zip(group, updates, strict=True):
                _wide(matrix).mul_(1 - rate * self.weight_decay).add_(update, alpha=-rate * scale)


def _gradient(parameter: Tensor) -> Tensor:
    return torch.zeros_like(parameter) if parameter.grad is None else parameter.grad


def _wide(matrix: Tensor) -> Tensor:
    """A view with no more rows than columns."""
    return matrix.T if matrix.shape[0] > matrix.shape[1] else matrix


def _orthogonalized(matrices: Tensor) -> Tensor:
    """(matrices, rows, columns), with each singular value brought near 1 by Newton-Schulz iteration."""
    linear, cubic, quintic = NEWTON_SCHULZ
    matrices = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    if matrices.shape[1] >= MIN_BFLOAT16_ROWS and has_bfloat16(matrices.device):
        matrices = matrices.bfloat16()
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=linear)
    return matrices
