"""What the context models see of a source token. Hashes of its text free them from any numbering."""

import zlib
from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
import regex

from jazh.kernels.compiled import inline

COMMON_TOKENS = 100
_SCRIPT = regex.compile(r"(\p{Han})|(\p{Hiragana})|(\p{Katakana})|(\d)|(\p{Latin})|(.)", regex.DOTALL)


class HashedText(NamedTuple):
    """Sentences end to end. A common token is a word class of its own, and any other's is its script."""

    tokens: np.ndarray
    classes: np.ndarray
    starts: np.ndarray


def token_hashes(tokens: Sequence[str]) -> np.ndarray:
    return np.array([zlib.crc32(token.encode()) for token in tokens], np.int64)


def word_classes(tokens: Sequence[str], common: Container[int]) -> np.ndarray:
    """`common` holds hashes."""
    return np.array(
        [
            code if code in common else found.lastindex if (found := _SCRIPT.match(token)) else 0
            for token, code in zip(tokens, token_hashes(tokens).tolist(), strict=True)
        ],
        np.int64,
    )


@inline
def at(values: np.ndarray, position: int) -> int:
    """With a value of its own for before the sentence, and one for after it."""
    return -1 if position < 0 else -2 if position >= len(values) else values[position]


@inline
def join(first: int, second: int) -> int:
    """A hash of two values in order. It is unsigned: the compiler assumes that signed sums never overflow."""
    mixed = (np.uint64(first) + np.uint64(second)) * np.uint64(0x5851F42D4C957F2D) + np.uint64(1)
    return np.int64(mixed)  # type: ignore[return-value]


@inline
def slot_for(feature: int, bits: int) -> int:
    """A feature's place in a table of `2 ** bits` weights. Stored models depend on these values."""
    return ((feature ^ (feature >> 31)) * 0x5851F42D4C957F2D >> 40) & ((1 << bits) - 1)
