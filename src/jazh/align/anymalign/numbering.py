"""Telling equal phrases, or equal phrase pairs, by 63-bit hashes of their tokens."""

import numpy as np

from jazh.kernels.bits import prefetch
from jazh.kernels.compiled import kernel
from jazh.kernels.intmap import ABSENT, home_slot, mix, set_default, with_room
from jazh.text.sentences import Sentences

AHEAD = 16


class PhraseNumbers:
    """Numbers rows from 0, in the order in which they first come.

    A row has a phrase from each of the `sides`.
    """

    def __init__(self) -> None:
        self._numbers, self.size = np.full((16, 2), ABSENT, np.int64), 0

    def __call__(self, *sides: Sentences) -> np.ndarray:
        keys = np.zeros(len(sides[0].starts) - 1, np.int64)
        for side in sides:
            _add_to_hashes(keys, side)
        self._numbers, self.size, numbers = _number(self._numbers, self.size, keys)
        return numbers


@kernel
def _add_to_hashes(keys: np.ndarray, phrases: Sentences) -> None:
    for row in range(len(keys)):
        key = np.uint64(keys[row])
        for position in range(phrases.starts[row], phrases.starts[row + 1]):
            key = (key ^ key >> np.uint64(29) ^ np.uint64(phrases.tokens[position] + 1)) * np.uint64(
                0x9E3779B97F4A7C15
            )
        keys[row] = mix(key)  # type: ignore[arg-type]


@kernel
def _number(known: np.ndarray, size: int, keys: np.ndarray) -> tuple[np.ndarray, int, np.ndarray]:
    known, numbers = with_room(known, size + len(keys)), np.empty(len(keys), np.int32)
    for place, key in enumerate(keys):
        prefetch(known, home_slot(known, keys[min(place + AHEAD, len(keys) - 1)]))
        numbers[place] = set_default(known, key, size)
        size += numbers[place] == size
    return known, size, numbers
