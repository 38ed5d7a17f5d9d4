"""An exact id for every n-gram of a text, so that a phrase is one number."""

from typing import NamedTuple

import numpy as np

from jazh.kernels.compiled import kernel
from jazh.kernels.intmap import ABSENT, new_map, pack, set_default
from jazh.text.sentences import Sentences, offsets


class NgramText(NamedTuple):
    """Sentences with their n-grams numbered, the shorter ones first."""

    tokens: np.ndarray
    starts: np.ndarray
    ids: np.ndarray  # (longest, positions): the n-gram of n = row + 1 that starts here, or ABSENT
    first: np.ndarray  # per id: a position where it starts
    length: np.ndarray  # per id


def number_ngrams(sentences: Sentences, longest: int) -> NgramText:
    ids = np.empty((longest, len(sentences.tokens)), np.int32)
    firsts: list[np.ndarray] = []
    for row in range(longest):
        firsts.append(_extend(sentences, ids, row, sum(map(len, firsts))))
    length = np.repeat(np.arange(1, longest + 1, dtype=np.int16), list(map(len, firsts)))
    return NgramText(*sentences, ids, np.concatenate(firsts), length)


def ngram_ids(sentences: Sentences, longest: int) -> tuple[np.ndarray, int]:
    """Only the `ids`, and how many there are."""
    text = number_ngrams(sentences, longest)
    return text.ids, len(text.first)


def id_ranges(text: NgramText) -> np.ndarray:
    """The ids of length n are `range(result[n - 1], result[n])`."""
    return offsets(np.bincount(text.length, minlength=len(text.ids) + 1)[1:])


@kernel
def _extend(sentences: Sentences, ids: np.ndarray, row: int, next_id: int) -> np.ndarray:
    """Fill `ids[row]` from the row above, and return the first position of each new id."""
    tokens, starts = sentences
    seen = new_map(
        np.maximum(np.diff(starts) - row, 0).sum() if row else tokens.max() + 1 if len(tokens) else 0
    )
    first, count = np.empty(len(tokens), np.int32), 0
    ids[row] = ABSENT
    for line in range(len(starts) - 1):
        for position in range(starts[line], starts[line + 1] - row):
            key = pack(ids[row - 1, position] if row else 0, tokens[position + row])
            number = set_default(seen, key, count)
            if number == count:
                first[count] = position
                count += 1
            ids[row, position] = next_id + number
    return first[:count].copy()
