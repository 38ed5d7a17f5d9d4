"""The training loop. It is seeded, and a resumed run ends with the weights of an undisturbed one."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from jazh.neural.checkpoint import Checkpoint, Curve
from jazh.neural.devices import make_gpu_reproducible
from jazh.neural.optimizers import Optimizer

PROGRESS_UPDATES = 250
PATIENCE = 2


class Objective(Protocol):
    """What a network learns."""

    def batches(self, random: np.random.Generator) -> Iterable[Sequence[Tensor]]:
        """One epoch, shuffled by `random`. The tensors are on the CPU."""

    def loss(self, inputs: Sequence[Tensor]) -> Tensor:
        """Of one batch, on the network's device. Any random step draws from torch's global generator."""

    def evaluate(self) -> dict[str, float]:
        """Named scores on held-out data, for the curve."""


@dataclass(frozen=True)
class Schedule:
    """The learning rate rises linearly over the first `warm_up` of the updates, and falls linearly to zero
    over the last `decay` of them."""

    updates: int
    interval: int  # updates from one evaluation and checkpoint to the next
    warm_up: float = 0.03
    decay: float = 0.97
    watched: str | None = None  # a score that should keep falling

    def share(self, update: int, curve: Curve) -> float:
        """Of the peak learning rate, for an update counted from 1."""
        if (stalled := self._stalled(curve)) and update > stalled:
            return self.share(stalled, []) * (self.last(curve) + 0.5 - update) / (self.last(curve) - stalled)
        done = (update - 0.5) / self.updates
        return min(done / self.warm_up, 1, (1 - done) / self.decay)

    def last(self, curve: Curve) -> int:
        """The last update. Once the watched score has stalled, the rate falls to zero in one interval."""
        return min(self.updates, (self._stalled(curve) or self.updates) + self.interval)

    def _stalled(self, curve: Curve) -> int | None:
        """The update at which the watched score had not fallen for PATIENCE intervals."""
        scores = [point[self.watched] for point in curve] if self.watched else []
        late = (
            n
            for n in range(PATIENCE, len(scores))
            if min(scores[n - PATIENCE + 1 : n + 1]) >= min(scores[: n - PATIENCE + 1])
        )
        return next((curve[n]["update"] for n in late), None)


def fit(
    network: nn.Module,
    objective: Objective,
    optimizers: Sequence[Optimizer],
    schedule: Schedule,
    seed: int,
    checkpoint: Checkpoint | None = None,
    progress: Callable[[str], None] = print,
) -> Curve:
    """Train `network` in place, and leave it in evaluation mode.

    The curve has a point for each interval: `update`, the mean `loss`, the objective's scores, and the
    `cpu_seconds` of training so far. Every interval but the last ends with a checkpoint.
    """
    state = [tensor for optimizer in optimizers for tensor in (*optimizer.parameters, *optimizer.state)]
    curve = checkpoint.resume(state) if checkpoint else []
    done, spent = (curve[-1]["update"], curve[-1]["cpu_seconds"]) if curve else (0, 0)
    clock = time.process_time() - spent
    batches = islice(_epochs(objective, seed), done, None)
    if (device := next(network.parameters()).device).type == "cuda":
        make_gpu_reproducible()

    for start in range(done, schedule.updates, schedule.interval):
        if start >= schedule.last(curve):
            break
        end = min(start + schedule.interval, schedule.updates)
        torch.manual_seed(int(np.random.default_rng([seed, start]).integers(2**31)))
        network.train()
        losses = []
        for update in range(start + 1, end + 1):
            loss = objective.loss([one.to(device, non_blocking=True) for one in next(batches)])
            loss.backward()
            for optimizer in optimizers:
                optimizer.step(schedule.share(update, curve))
            losses.append(loss.detach())
            if update % PROGRESS_UPDATES == 0 and update < end:
                progress(f"update {update}/{schedule.updates}")
        network.eval()
        scores = {"loss": float(torch.stack(losses).mean()), **objective.evaluate()}
        seconds = time.process_time() - clock
        curve.append({"update": end, **scores, "cpu_seconds": seconds})
        named = ", ".join(f"{name} {score:.4g}" for name, score in scores.items())
        progress(f"update {end}/{schedule.updates}: {named}, {seconds:.0f} s")
        if checkpoint and end < schedule.last(curve):
            checkpoint.save(state, curve)
    return curve


def _epochs(objective: Objective, seed: int) -> Iterator[Sequence[Tensor]]:
    for epoch in count():
        yield from objective.batches(np.random.default_rng([seed, epoch]))
