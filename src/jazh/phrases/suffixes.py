"""A suffix array: the positions of a text, sorted by the tokens that start there.

All the occurrences of a phrase are neighbours in it, so a table can be made one source phrase at a time.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jazh.kernels.compiled import kernel
from jazh.kernels.intmap import pack
from jazh.text.sentences import Sentences


class Suffixes(NamedTuple):
    """A suffix ends with its sentence, or after `longest` tokens."""

    positions: np.ndarray
    shared: np.ndarray  # per place: how many first tokens it has in common with the one before. Then a 0
    lengths: np.ndarray  # per position


def sort_suffixes(text: Sentences, vocabulary: Sequence[str], longest: int) -> Suffixes:
    """In the order of their text, which Moses's binarisers need."""
    ranks = np.argsort(sorted(range(len(vocabulary)), key=vocabulary.__getitem__)).astype(np.int32)
    return _sort(Sentences(ranks[text.tokens], text.starts), longest)


@kernel
def _sort(text: Sentences, longest: int) -> Suffixes:
    """Each round sorts, by one more token, the runs of suffixes that are equal so far."""
    size = len(text.tokens)
    lengths, shared = np.empty(size, np.int8), np.zeros(size + 1, np.int8)
    for line in range(len(text.starts) - 1):
        for position in range(text.starts[line], text.starts[line + 1]):
            lengths[position] = min(text.starts[line + 1] - position, longest)
    keys = np.arange(size)  # a position, packed under the token that it is being sorted by
    for depth in range(longest):
        start = 0
        while start < size:
            end = start + 1
            while end < size and shared[end] == depth:
                end += 1
            if end > start + 1:
                for place in range(start, end):
                    position = keys[place] & 0xFFFFFFFF
                    keys[place] = pack(
                        text.tokens[position + depth] + 1 if depth < lengths[position] else 0, position
                    )
                keys[start:end].sort()
                for place in range(start + 1, end):
                    shared[place] += keys[place] >> 32 == keys[place - 1] >> 32 != 0
            start = end
    return Suffixes(keys.astype(np.int32), shared, lengths)
