"""CUDA graphs. A small network's update is hundreds of kernels, which take longer to launch than to run."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor


class _Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    inputs: list[Tensor]


class Replayed:
    """Calls `work` on the GPU, with tensors from the CPU, through one graph for each set of their shapes.

    `work` returns one number. It must not wait for the device, nor depend on anything but tensors. `warm_up`
    is run once beforehand, because libraries set themselves up on first use, which cannot be recorded.
    """

    def __init__(
        self, work: Callable[..., Tensor], warm_up: Callable[[], object], device: torch.device
    ) -> None:
        self._work, self._result = work, torch.zeros((), device=device)
        self._recordings: dict[tuple[torch.Size, ...], _Recording] = {}
        # No graph leaves anything in the pool for a later one to read, so they can all share it.
        self._stream, self._pool = torch.cuda.Stream(device), torch.cuda.graph_pool_handle()
        torch.cuda.synchronize(device)
        with torch.cuda.stream(self._stream):
            warm_up()
        torch.cuda.synchronize(device)

    def __call__(self, *inputs: Tensor) -> Tensor:
        shapes = tuple(one.shape for one in inputs)
        if shapes not in self._recordings:
            self._recordings[shapes] = self._record([one.to(self._result.device) for one in inputs])
        graph, slots = self._recordings[shapes]
        for slot, one in zip(slots, inputs, strict=True):
            slot.copy_(one, non_blocking=True)
        graph.replay()
        return self._result.clone()

    def _record(self, inputs: list[Tensor]) -> _Recording:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.stream(self._stream):
            graph.capture_begin(self._pool)
            try:
                self._result.copy_(self._work(*inputs))
            finally:
                graph.capture_end()
        return _Recording(graph, inputs)
