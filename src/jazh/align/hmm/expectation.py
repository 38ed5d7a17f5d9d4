"""The E step, for both directions in one pass over each sentence pair.

Direction 0 emits the target from the source, and direction 1 the source from the target. Both count a link by
the geometric mean of their two posteriors, so they share one table of counts.
"""

from typing import NamedTuple

import numpy as np

from jazh.align.cells import cell_of
from jazh.align.hmm.posteriors import Transitions, Trellis, forward_backward, model_one, new_trellis
from jazh.kernels.compiled import inline, kernel
from jazh.text.sentences import Sentences

UNIT = 2**20  # counts are whole numbers of 1 / UNIT, so that their sums do not depend on the order
SMALLEST_POSTERIOR = 1e-4


class HmmParameters(NamedTuple):
    """Each tuple has a member for each direction."""

    rare: np.ndarray  # for `cell_of`
    counts: np.ndarray  # per cell, smoothed
    scales: tuple[np.ndarray, np.ndarray]  # per state's token: what turns its counts into emissions
    from_null: tuple[np.ndarray, np.ndarray]  # per emitted token
    transitions: tuple[Transitions, Transitions]


class ExpectedCounts(NamedTuple):
    cells: np.ndarray
    unlinked: tuple[np.ndarray, np.ndarray]  # per direction, then emitted token
    jumps: np.ndarray  # (directions, states, states)


@inline
def _set_emissions(
    model: HmmParameters,
    sources: np.ndarray,
    targets: np.ndarray,
    cells: np.ndarray,
    one: Trellis,
    other: Trellis,
) -> None:
    for column, target in enumerate(targets):
        one.from_null[column] = model.from_null[0][target]
    for row, source in enumerate(sources):
        other.from_null[row], scale = model.from_null[1][source], model.scales[0][source]
        for column, target in enumerate(targets):
            cells[row, column] = cell = cell_of(model.rare, source, target)
            count = model.counts[np.uint64(cell)]
            one.emissions[column, row + 1] = count * scale
            other.emissions[row, column + 1] = count * model.scales[1][np.uint64(target)]


@inline
def _count(
    sources: np.ndarray,
    targets: np.ndarray,
    cells: np.ndarray,
    one: Trellis,
    other: Trellis,
    counts: ExpectedCounts,
) -> None:
    """What is left of a token, once its links are counted, counts for NULL."""
    left = one.normalizers
    left[: len(targets)] = 1
    for row, source in enumerate(sources):
        unlinked = np.float32(1)
        for column in range(len(targets)):
            product = one.posteriors[column, row + 1] * other.posteriors[row, column + 1]
            if product > SMALLEST_POSTERIOR**2:
                agreed = np.sqrt(product)
                counts.cells[np.uint64(cells[row, column])] += int(agreed * UNIT)
                unlinked, left[column] = unlinked - agreed, left[column] - agreed
        counts.unlinked[1][source] += max(0, int(unlinked * UNIT))
    for column, target in enumerate(targets):
        counts.unlinked[0][target] += max(0, int(left[column] * UNIT))


@kernel
def expect(
    model: HmmParameters,
    source: Sentences,
    target: Sentences,
    with_jumps: bool,
    threshold: float,
    counts: ExpectedCounts,
) -> tuple[np.ndarray, np.ndarray]:
    """With a `threshold` of 0, add these sentence pairs to `counts`.

    Otherwise return the links whose mean posterior is above it, and where each sentence pair's start.
    """
    width, lines = len(model.transitions[0].weights), len(source.starts) - 1
    one, other, cells = new_trellis(width), new_trellis(width), np.empty((width, width), np.int32)
    links, starts = [0][:0], np.zeros(lines + 1, np.int64)
    for line in range(lines):
        sources = source.tokens[source.starts[line] : source.starts[line + 1]]
        targets = target.tokens[target.starts[line] : target.starts[line + 1]]
        if len(sources) and len(targets):
            _set_emissions(model, sources, targets, cells, one, other)
            if with_jumps:
                forward_backward(model.transitions[0], one, len(targets), len(sources) + 1)
                forward_backward(model.transitions[1], other, len(sources), len(targets) + 1)
            else:
                model_one(one, len(targets), len(sources) + 1)
                model_one(other, len(sources), len(targets) + 1)
            if not threshold:
                _count(sources, targets, cells, one, other, counts)
        for row in range(len(sources) if threshold else 0):
            for column in range(len(targets)):
                if one.posteriors[column, row + 1] + other.posteriors[row, column + 1] > 2 * threshold:
                    links.extend((row, column))
        starts[line + 1] = len(links) // 2
    for direction, trellis in enumerate((one, other)):
        for start in range(width):
            for end in range(width):
                expected = trellis.jumps[start, end] * model.transitions[direction].weights[start, end]
                counts.jumps[direction, start, end] += int(expected * UNIT)
    return np.array(links).reshape(-1, 2), starts
