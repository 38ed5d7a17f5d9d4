"""Looking up many 64-bit hashes at once, in NumPy."""

import numpy as np

ABSENT = -1


class KeyIndex:
    """A hash table with linear probing over distinct `keys`, at most an eighth full."""

    def __init__(self, keys: np.ndarray) -> None:
        self._keys = keys
        self._slots = np.full(2 ** (8 * len(keys)).bit_length(), ABSENT, np.int32)
        pending, slots = np.arange(len(keys)), self._home(keys)
        while len(pending):
            free = self._slots[slots] == ABSENT
            self._slots[slots[free]] = pending[free]
            waiting = self._slots[slots] != pending
            pending, slots = pending[waiting], self._next(slots[waiting])

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Each key's index among those of the table, or ABSENT."""
        found = self._slots.take(self._home(keys))
        pending = np.flatnonzero(found != ABSENT)
        slots, candidates = self._home(keys[pending]), found[pending]
        while len(pending):
            wrong = np.flatnonzero((self._keys.take(candidates) != keys[pending]) & (candidates != ABSENT))
            pending, slots = pending[wrong], self._next(slots[wrong])
            found[pending] = candidates = self._slots.take(slots)
        return found

    def _home(self, keys: np.ndarray) -> np.ndarray:
        return (keys * 0x2545F4914F6CDD1D >> 32) & (len(self._slots) - 1)

    def _next(self, slots: np.ndarray) -> np.ndarray:
        return (slots + 1) & (len(self._slots) - 1)
