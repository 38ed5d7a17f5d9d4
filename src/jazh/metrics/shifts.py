"""TER's greedy search for block shifts, under the limits and tie-breaks of Tercom as sacreBLEU has them.

Edit distance is taken in a band about the diagonal. A shift changes few rows of that table, so it is
priced from the costs up to those rows and the costs onward from them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jazh.kernels.compiled import inline, kernel, step

MAX_LENGTH, MAX_DISTANCE, MAX_CANDIDATES, BEAM = 10, 50, 1000, 25
UNREACHABLE = 2**29

Integers = NDArray[np.int64]


class Band(NamedTuple):
    """Row i is the first i output characters, and holds reference lengths low[i] <= j < high[i]."""

    reference: Integers
    low: Integers
    high: Integers
    so_far: Integers  # (rows, width): edits from the start to cell (i, j), at [i, j - low[i]]
    onward: Integers  # edits from there to the end
    trial: Integers  # `so_far` under the shift that is being priced


class Alignment(NamedTuple):
    """The cheapest path. Errors are running counts, so that a span's are one subtraction."""

    consumed: Integers  # output characters used once j reference characters are
    output_errors: Integers
    reference_errors: Integers


def count_edits(output: str, reference: str) -> int:
    """Shifts, insertions, deletions and substitutions that turn `output` into `reference`."""
    if not output or not reference:
        return len(output) + len(reference)
    return _search(
        *(np.frombuffer(line.encode("utf-32-le"), np.int32).astype(np.int64) for line in (output, reference))
    )


@step
def _make_band(rows: int, reference: Integers) -> Band:
    slope = len(reference) / (rows - 1)
    beam = int(np.ceil(slope / 2 + BEAM)) if slope / 2 > BEAM else BEAM
    low, high, width = np.empty(rows, np.int64), np.empty(rows, np.int64), 0
    for i in range(rows):
        low[i] = max(0, int(i * slope) - beam)
        high[i] = min(len(reference) + 1, int(max(i, 1) * slope) + beam)
        width = max(width, high[i] - low[i])
    tables = np.empty((3, rows, width), np.int64)
    return Band(reference, low, high, tables[0], tables[1], tables[2])


@inline
def _cell(band: Band, table: Integers, i: int, j: int) -> int:
    return table[i, j - band.low[i]] if band.low[i] <= j < band.high[i] else UNREACHABLE


@inline
def _fill_row(band: Band, above: Integers, table: Integers, i: int, character: int) -> None:
    cost = UNREACHABLE
    for j in range(band.low[i], band.high[i]):
        cost = min(cost, _cell(band, above, i - 1, j)) + 1
        if j > 0:
            cost = min(cost, _cell(band, above, i - 1, j - 1) + (character != band.reference[j - 1]))
        table[i, j - band.low[i]] = cost


@inline
def _fill(band: Band, output: Integers) -> int:
    """Fill `so_far` and `onward`, and return the edit distance."""
    last, length = len(output), len(band.reference)
    for j in range(band.high[0]):
        band.so_far[0, j] = j
    for i in range(1, last + 1):
        _fill_row(band, band.so_far, band.so_far, i, output[i - 1])
    for j in range(band.low[last], length + 1):
        band.onward[last, j - band.low[last]] = length - j
    for i in range(last - 1, -1, -1):
        cost = UNREACHABLE
        for j in range(band.high[i] - 1, band.low[i] - 1, -1):
            cost = min(cost, _cell(band, band.onward, i + 1, j)) + 1
            if j < length:
                cost = min(cost, _cell(band, band.onward, i + 1, j + 1) + (output[i] != band.reference[j]))
            band.onward[i, j - band.low[i]] = cost
    return band.onward[0, 0]


@step
def _align(band: Band, output: Integers) -> Alignment:
    i, j = len(output), len(band.reference)
    path = Alignment(np.zeros(j + 1, np.int64), np.zeros(i + 1, np.int64), np.zeros(j + 1, np.int64))
    while i > 0 or j > 0:
        cost = _cell(band, band.so_far, i, j)
        differs = i > 0 and j > 0 and output[i - 1] != band.reference[j - 1]
        if i > 0 and j > 0 and cost == _cell(band, band.so_far, i - 1, j - 1) + differs:
            path.consumed[j], path.output_errors[i], path.reference_errors[j] = i, differs, differs
            i, j = i - 1, j - 1
        elif i > 0 and cost == _cell(band, band.so_far, i - 1, j) + 1:
            path.output_errors[i] = 1
            i -= 1
        else:
            path.consumed[j], path.reference_errors[j] = i, 1
            j -= 1
    for errors in (path.output_errors, path.reference_errors):
        for position in range(1, len(errors)):
            errors[position] += errors[position - 1]
    return path


@inline
def _moved(output: Integers, start: int, length: int, target: int, position: int) -> int:
    """The character at `position` once the block at `start` has been shifted to `target`."""
    landing = target - length if target > start + length else min(target, len(output) - length)
    if landing <= position < landing + length:
        return output[start + position - landing]
    rest = position if position < landing else position - length
    return output[rest if rest < start else rest + length]


@inline
def _distance_after(band: Band, output: Integers, start: int, length: int, target: int) -> int:
    first, last = min(start, target), min(len(output), max(start, target) + length)
    for i in range(first, last):
        above = band.so_far if i == first else band.trial
        _fill_row(band, above, band.trial, i + 1, _moved(output, start, length, target, i))
    distance = UNREACHABLE
    for column in range(band.high[last] - band.low[last]):
        distance = min(distance, band.trial[last, column] + band.onward[last, column])
    return distance


@inline
def _may_shift(path: Alignment, start: int, match: int, length: int) -> bool:
    """Both spans must hold an error, and the block must not be aligned with its match already."""
    return (
        path.output_errors[start + length] > path.output_errors[start]
        and path.reference_errors[match + length] > path.reference_errors[match]
        and not start < path.consumed[match + 1] <= start + length
    )


@kernel
def _search(output: Integers, reference: Integers) -> int:
    band, shifts, tried = _make_band(len(output) + 1, reference), 0, 0
    while True:
        distance, path = _fill(band, output), _align(band, output)
        best = (0, 0, 0, 0)  # gain, length, -start, -target: the greatest wins
        for start in range(len(output)):
            for match in range(max(0, start - MAX_DISTANCE), min(len(reference), start + MAX_DISTANCE + 1)):
                for length in range(1, min(MAX_LENGTH, len(output) - start, len(reference) - match) + 1):
                    if output[start + length - 1] != reference[match + length - 1]:
                        break
                    if not _may_shift(path, start, match, length):
                        continue
                    for j in range(match, match + length + 1):
                        target = path.consumed[j]
                        if j == match or target != path.consumed[j - 1]:
                            gain = distance - _distance_after(band, output, start, length, target)
                            rank = (gain, length, -start, -target)
                            best, tried = rank if rank > best else best, tried + 1
                    if tried >= MAX_CANDIDATES:
                        return shifts + distance
        if best[0] <= 0:
            return shifts + distance
        before, shifts = output.copy(), shifts + 1
        for position in range(len(output)):
            output[position] = _moved(before, -best[2], best[1], -best[3], position)
