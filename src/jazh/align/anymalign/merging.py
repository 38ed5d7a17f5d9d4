"""Adding up Anymalign's tables, whether they were sampled here or are in its plain format."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from jazh.align.anymalign.lexical import cooccurrences, lexical_weights
from jazh.align.anymalign.numbering import PhraseNumbers
from jazh.align.anymalign.shards import phrases_of
from jazh.align.anymalign.table import AnymalignTable
from jazh.columns import read_blocks, refuse_rows, split_fields
from jazh.text.sentences import ParallelText, Sentences, concatenate, encode

_NO_PHRASES = Sentences(np.empty(0, np.int32), np.zeros(1, np.int64))


def merge(
    text: ParallelText | None, sampled: Sequence[pl.DataFrame], plain: Sequence[Path] = ()
) -> AnymalignTable:
    """`sampled` holds counts from `Aligner.counts` on `text`.

    A pair keeps the lexical weights that come first.
    """
    total, numbers = _Total(), {token: number for number, token in enumerate(text.vocabulary if text else [])}
    if text:
        shared = cooccurrences(text)
        for counts in sampled:
            source, target = phrases_of(text, counts)
            total.add(source, target, counts["count"].to_numpy())
            total.weights.append(lexical_weights(shared, total.sources[-1], total.targets[-1]))
    for block in (block for path in plain for block in _read_table(path)):
        new = total.add(
            encode(block["source"], numbers)[0],
            encode(block["target"], numbers)[0],
            block["count"].to_numpy(),
        )
        total.weights.append(block.select("source_weight", "target_weight").to_numpy()[new])
    return total.table(list(numbers))


class _Total:
    """The distinct pairs so far, in a block for each call of `add`."""

    def __init__(self) -> None:
        self.sources, self.targets, self.weights = (
            [_NO_PHRASES],
            [_NO_PHRASES],
            [np.empty((0, 2), np.float32)],
        )
        self._numbers, self._counts = PhraseNumbers(), np.zeros(0, np.int64)

    def add(self, source: Sentences, target: Sentences, counts: np.ndarray) -> np.ndarray:
        """Returns the rows that are new."""
        before, rows = self._numbers.size, self._numbers(source, target)
        new = np.flatnonzero(rows > np.maximum.accumulate(np.append(before - 1, rows))[:-1])
        self.sources.append(source.take(new))
        self.targets.append(target.take(new))
        if self._numbers.size > len(self._counts):
            self._counts = np.pad(self._counts, (0, self._numbers.size * 3 // 2 - len(self._counts)))
        np.add.at(self._counts, rows, counts)
        return new

    def table(self, vocabulary: list[str]) -> AnymalignTable:
        counts = self._counts[: self._numbers.size]
        del self._numbers
        source, self.sources = concatenate(self.sources), []
        target, self.targets = concatenate(self.targets), []
        return AnymalignTable(
            source, target, counts, np.concatenate(self.weights, dtype=np.float32), vocabulary
        )


def _read_table(path: Path) -> Iterator[pl.DataFrame]:
    """Lexical weights are null in a table that was made without them."""
    kind, weights = "an Anymalign table", ["source_weight", "target_weight"]
    for lines in read_blocks(path, kind):
        frame = split_fields(lines, "line", "\t", ["source", "target", "weights", "probabilities", "count"])
        frame = split_fields(frame, "weights", " ", weights)
        frame = frame.cast({**dict.fromkeys(weights, pl.Float64), "count": pl.Int64}, strict=False)
        weighted = (pl.col("weights") == "-") | pl.all_horizontal(pl.col(weights).is_between(0, 1e6))
        refuse_rows(frame, (pl.col("count") < 1) | ~weighted, path, f"the five fields of {kind}")
        yield frame
