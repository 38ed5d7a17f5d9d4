"""Tokenised text as flat arrays of ids, which is how kernels see it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.kernels.compiled import inline, kernel

BLOCK_LINES = 100_000


class Sentences(NamedTuple):
    """Sentence `n` is `tokens[starts[n] : starts[n + 1]]`. A position is an index into `tokens`."""

    tokens: np.ndarray  # int32
    starts: np.ndarray  # int64

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def take(self, lines: np.ndarray) -> "Sentences":
        return gather(self.tokens, self.starts[lines], self.starts[lines + 1] - self.starts[lines])


class ParallelText(NamedTuple):
    """Line-aligned sentences, with one numbering of the tokens for both sides."""

    source: Sentences
    target: Sentences
    vocabulary: list[str]


def offsets(lengths: np.ndarray | Sequence[int]) -> np.ndarray:
    """Where each of these runs starts when they lie end to end, and where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, dtype=np.int64, out=bounds[1:])
    return bounds


def encode(
    lines: Sequence[str] | pl.Series, numbers: dict[str, int] | None = None
) -> tuple[Sentences, list[str]]:
    """Number the tokens between spaces in order of first appearance, adding to `numbers` if it is given."""
    numbers, parts = {} if numbers is None else numbers, []
    for first in range(0, max(1, len(lines)), BLOCK_LINES):
        split = pl.Series(lines[first : first + BLOCK_LINES], dtype=pl.String).str.split(" ")
        tokens = split.explode(empty_as_null=False)
        real = tokens != ""
        starts = offsets(split.list.len().to_numpy())
        if not real.all():
            tokens, starts = tokens.filter(real), offsets(real.to_numpy())[starts]
        distinct = tokens.unique(maintain_order=True)
        ids = np.array([numbers.setdefault(token, len(numbers)) for token in distinct.to_list()], np.int32)
        parts.append(Sentences(ids[tokens.cast(pl.Enum(distinct)).to_physical().to_numpy()], starts))
    return concatenate(parts), list(numbers)


def encode_parallel(source: Sequence[str], target: Sequence[str]) -> ParallelText:
    numbers: dict[str, int] = {}
    return ParallelText(encode(source, numbers)[0], *encode(target, numbers))


def concatenate(parts: Sequence[Sentences]) -> Sentences:
    lengths = np.concatenate([part.lengths for part in parts])
    return Sentences(np.concatenate([part.tokens for part in parts]), offsets(lengths))


def gather(tokens: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> Sentences:
    """These runs of `tokens`, end to end."""
    bounds = offsets(lengths)
    return Sentences(_gather(tokens, starts.astype(np.int64), bounds), bounds)


@kernel
def _gather(tokens: np.ndarray, starts: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    gathered = np.empty(bounds[-1], tokens.dtype)
    for run, start in enumerate(starts):
        for offset in range(bounds[run + 1] - bounds[run]):
            gathered[bounds[run] + offset] = tokens[start + offset]
    return gathered


@kernel
def sentence_sums(values: np.ndarray, sentences: Sentences) -> np.ndarray:
    """Of a 64-bit value for each token. They wrap around."""
    sums = np.zeros(len(sentences.starts) - 1, np.uint64)
    for line in range(len(sums)):
        for position in range(sentences.starts[line], sentences.starts[line + 1]):
            sums[line] += np.uint64(values[sentences.tokens[position]])
    return sums


def spelling(vocabulary: Sequence[str]) -> Sentences:
    """Each token's UTF-8 bytes, and a space."""
    words = [f"{word} ".encode() for word in vocabulary]
    return Sentences(np.frombuffer(b"".join(words), np.uint8), offsets(list(map(len, words))))


@inline
def spelled_size(words: Sentences, tokens: np.ndarray) -> int:
    size = 0
    for token in tokens:
        size += words.starts[token + 1] - words.starts[token]
    return size


@inline
def put_tokens(text: np.ndarray, end: int, words: Sentences, sentences: Sentences, line: int) -> int:
    """Write a sentence at `end`, with a space after each token.

    `words` is a `spelling`. Returns the new end.
    """
    for position in range(sentences.starts[line], sentences.starts[line + 1]):
        token = sentences.tokens[position]
        for letter in range(words.starts[token], words.starts[token + 1]):
            text[np.uint64(end)] = words.tokens[np.uint64(letter)]
            end += 1
    return end


@kernel
def as_text(words: Sentences, sentences: Sentences) -> np.ndarray:
    """The bytes of a line for each sentence, with spaces between its tokens."""
    text, end = np.empty(spelled_size(words, sentences.tokens) + len(sentences.starts), np.uint8), 0
    for line in range(len(sentences.starts) - 1):
        end = max(end + 1, put_tokens(text, end, words, sentences, line))
        text[end - 1] = ord("\n")
    return text[:end]


def as_column(words: Sentences, sentences: Sentences) -> pl.Series:
    if len(sentences.starts) == 1:
        return pl.Series(dtype=pl.String)
    return pl.read_lines(as_text(words, sentences).tobytes())["line"]


def read_parallel(source: Path, target: Path, encoding: str | None = "utf-8") -> tuple[list[str], list[str]]:
    """Two line-aligned, tokenised files."""
    sides = [
        [line.replace("\t", " ").replace("\r", " ") for line in read_lines(path, encoding)]
        for path in (source, target)
    ]
    if len(sides[0]) != len(sides[1]):
        raise JazhError(
            f"{source} has {len(sides[0]):,} lines and {target} has {len(sides[1]):,}. "
            "They must be line-aligned."
        )
    return sides[0], sides[1]


def read_encoded(source: Path, target: Path, encoding: str | None = "utf-8") -> ParallelText:
    return encode_parallel(*read_parallel(source, target, encoding))
