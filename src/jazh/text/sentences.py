"""Tokenised text as flat arrays of ids, which is how kernels see it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.kernels.compiled import kernel


class Sentences(NamedTuple):
    """Sentence `n` is `tokens[starts[n] : starts[n + 1]]`. A position is an index into `tokens`."""

    tokens: np.ndarray  # int32
    starts: np.ndarray  # int64


def offsets(lengths: np.ndarray | Sequence[int]) -> np.ndarray:
    """Where each of these runs starts when they lie end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def encode(
    lines: Sequence[str] | pl.Series, numbers: dict[str, int] | None = None
) -> tuple[Sentences, list[str]]:
    """Number the tokens between spaces in order of first appearance, adding to `numbers` if it is given."""
    numbers = {} if numbers is None else numbers
    split = pl.Series(lines, dtype=pl.String).str.split(" ")
    tokens = split.explode(empty_as_null=False)
    real = tokens != ""
    starts = offsets(split.list.len().to_numpy())
    if not real.all():
        tokens, starts = tokens.filter(real), offsets(real.to_numpy())[starts]
    distinct = tokens.unique(maintain_order=True)
    ids = np.array([numbers.setdefault(token, len(numbers)) for token in distinct.to_list()], np.int32)
    return Sentences(ids[tokens.cast(pl.Enum(distinct)).to_physical().to_numpy()], starts), list(numbers)


def concatenate(parts: Sequence[Sentences]) -> Sentences:
    lengths = np.concatenate([np.diff(part.starts) for part in parts])
    return Sentences(np.concatenate([part.tokens for part in parts]), offsets(lengths))


def join_tokens(
    vocabulary: Sequence[str], tokens: np.ndarray, starts: np.ndarray, lengths: np.ndarray
) -> pl.Series:
    """The text of each run of `tokens`, with spaces between the tokens."""
    if not len(starts):
        return pl.Series(dtype=pl.String)
    words = [f"{word} ".encode() for word in vocabulary]
    letters = np.frombuffer(b"".join(words), np.uint8)
    runs = starts.astype(np.int64), lengths.astype(np.int64)
    return pl.read_lines(_join_tokens(letters, offsets(list(map(len, words))), tokens, *runs).tobytes())[
        "line"
    ]


@kernel
def _join_tokens(
    letters: np.ndarray, words: np.ndarray, tokens: np.ndarray, starts: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    size = len(starts)
    for run in range(len(starts)):
        for position in range(starts[run], starts[run] + lengths[run]):
            size += words[tokens[position] + 1] - words[tokens[position]]
    text, end = np.empty(size, np.uint8), 0
    for run in range(len(starts)):
        for position in range(starts[run], starts[run] + lengths[run]):
            for letter in range(words[tokens[position]], words[tokens[position] + 1]):
                text[end] = letters[letter]
                end += 1
        end += lengths[run] == 0
        text[end - 1] = ord("\n")
    return text[:end]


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
