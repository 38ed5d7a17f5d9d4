"""What the context models see of a source token. Hashes of its text free them from any numbering."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from jazh.kernels.compiled import inline
from jazh.text.sentences import Sentences

COMMON_TOKENS = 100
_SCRIPT = regex.compile(r"(\p{Han})|(\p{Hiragana})|(\p{Katakana})|(\d)|(\p{Latin})|(.)", regex.DOTALL)


class Cues(NamedTuple):
    """Per position. A token's shape is its script, unless it is common enough to stand for itself."""

    tokens: np.ndarray
    shapes: np.ndarray
    starts: np.ndarray


def token_hashes(tokens: Sequence[str]) -> np.ndarray:
    return np.array([zlib.crc32(token.encode()) for token in tokens], np.int64)


def common_tokens(sentences: Sentences, vocabulary: Sequence[str]) -> np.ndarray:
    return token_hashes(vocabulary)[np.argsort(-np.bincount(sentences.tokens), kind="stable")[:COMMON_TOKENS]]


def find_cues(sentences: Sentences, vocabulary: Sequence[str], common: np.ndarray) -> Cues:
    used, places = np.unique(sentences.tokens, return_inverse=True)
    texts = [vocabulary[token] for token in used]
    hashes = token_hashes(texts)
    scripts = np.array([found.lastindex if (found := _SCRIPT.match(text)) else 0 for text in texts], np.int64)
    return Cues(hashes[places], np.where(np.isin(hashes, common), hashes, scripts)[places], sentences.starts)


@inline
def at(values: np.ndarray, position: int) -> int:
    """With a value of its own for before the sentence, and one for after it."""
    return -1 if position < 0 else -2 if position >= len(values) else values[position]


@inline
def join(first: int, second: int) -> int:
    """A hash of two values in order."""
    return (first + second) * 0x5851F42D4C957F2D + 1


@inline
def slot_for(feature: int, bits: int) -> int:
    """A feature's place in a table of `2 ** bits` weights. Stored models depend on these values."""
    return ((feature ^ (feature >> 31)) * 0x5851F42D4C957F2D >> 40) & ((1 << bits) - 1)
