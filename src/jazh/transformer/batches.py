"""Sentence pairs as batches, packed several to a row (Krell et al., 2021).

So batches have few shapes. That matters because a CPU compiles its bfloat16 products for each shape.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np

from jazh.transformer.symbols import PAD, START

ROW_SYMBOLS = 128  # on both sides together; a pair that needs more gets a row 2, 4, 8... times as long
LENGTH_MULTIPLE = 4
OPEN_ROWS = 12  # a pair goes into the first of these that has room


class Example(NamedTuple):
    source: list[int]  # ends with END
    target: list[int]  # likewise


class PackedPairs(NamedTuple):
    """Each array is (rows, positions). A row's pairs lie end to end, and PAD follows them."""

    source: np.ndarray
    previous: np.ndarray  # the decoder's input: each target after START, without its END
    expected: np.ndarray


@dataclass
class _Row:
    source_room: int
    target_room: int
    examples: list[Example] = field(default_factory=list)


class Packer:
    """Rows are shared between the sides as the symbols of `examples` are. A batch has about `cells` cells."""

    def __init__(self, examples: Sequence[Example], cells: int) -> None:
        sources, targets = (sum(len(one[side]) for one in examples) for side in (0, 1))
        share = sources / (sources + targets)
        self._lengths = [
            LENGTH_MULTIPLE * math.ceil(ROW_SYMBOLS * part / LENGTH_MULTIPLE) for part in (share, 1 - share)
        ]
        self._rows = cells / sum(self._lengths)

    def batches(self, examples: Iterable[Example]) -> Iterator[PackedPairs]:
        """Each example is in one of them. Only the last of each shape has empty rows."""
        rows: dict[int, list[_Row]] = defaultdict(list)
        for one in examples:
            sizes = len(one.source), len(one.target)
            needed = max(math.ceil(size / room) for size, room in zip(sizes, self._lengths, strict=True))
            scale = 1 << (needed - 1).bit_length()
            own = rows[scale]
            for row in own[-OPEN_ROWS:]:
                if sizes[0] <= row.source_room and sizes[1] <= row.target_room:
                    break
            else:
                own.append(row := _Row(scale * self._lengths[0], scale * self._lengths[1]))
            row.examples.append(one)
            row.source_room -= sizes[0]
            row.target_room -= sizes[1]
            if len(own) == self._height(scale) + OPEN_ROWS:
                yield self._take(own, scale)
        for scale, own in rows.items():
            while own:
                yield self._take(own, scale)

    def _height(self, scale: int) -> int:
        return max(1, round(self._rows / scale))

    def _take(self, rows: list[_Row], scale: int) -> PackedPairs:
        """Removes the batch's rows from the front of `rows`."""
        height, (sources, targets) = self._height(scale), self._lengths
        batch = PackedPairs(
            *(np.full((height, scale * length), PAD) for length in (sources, targets, targets))
        )
        for number, row in enumerate(rows[:height]):
            parts = ((one.source, [START, *one.target[:-1]], one.target) for one in row.examples)
            for array, own in zip(batch, zip(*parts, strict=True), strict=True):
                symbols = list(chain.from_iterable(own))
                array[number, : len(symbols)] = symbols
        del rows[:height]
        return batch
