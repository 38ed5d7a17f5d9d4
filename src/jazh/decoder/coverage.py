"""Which source tokens are translated: all before the first `gap`, and those whose bit is set in `window`.

Bit `n` of the window is position `gap + n`. The distortion limit keeps the window within one word,
so a step costs the same in a sentence of any length.
"""

import numpy as np

from jazh.align.entries import DISCONTINUOUS, MONOTONE, SWAP
from jazh.decoder.options import Options
from jazh.kernels.bits import trailing_zeros
from jazh.kernels.compiled import inline


@inline
def span_bits(length: int) -> int:
    return (1 << min(length, 63)) - 1


@inline
def cover(gap: int, window: int, start: int, end: int) -> tuple[int, int]:
    """The coverage after translating `start..end`."""
    if start > gap:
        return gap, window | span_bits(end - start) << (start - gap)
    window >>= min(end - gap, 63)
    done = trailing_zeros(~window)
    return end + done, window >> done


@inline
def is_free(gap: int, window: int, position: int) -> bool:
    return position >= gap and not (window >> (position - gap)) & 1


@inline
def future_cost(options: Options, gap: int, window: int) -> float:
    cost = 0.0
    while window:
        free = trailing_zeros(window)
        cost += options.gap_costs[gap, free]
        skipped = free + trailing_zeros(~(window >> free))
        gap, window = gap + skipped, window >> skipped
    return cost + options.tail_costs[gap]


@inline
def jump_value(jumps: np.ndarray, previous_end: int, start: int) -> float:
    """From one table of `SearchScores.jumps`."""
    return jumps[previous_end, start - previous_end + jumps.shape[1] // 2]


@inline
def swap_value(swaps: np.ndarray, gap: int, window: int, start: int, end: int) -> float:
    """From one of `SearchScores.swaps`: `start..end` goes before each untranslated token on its left."""
    total, passed = 0.0, ~window & span_bits(start - gap)
    while passed:
        left = gap + trailing_zeros(passed)
        total += swaps[left, end - 1 - left] - swaps[left, start - 1 - left]
        passed &= passed - 1
    return total


@inline
def orientation(previous_start: int, previous_end: int, start: int, end: int) -> int:
    return MONOTONE if start == previous_end else SWAP if end == previous_start else DISCONTINUOUS
