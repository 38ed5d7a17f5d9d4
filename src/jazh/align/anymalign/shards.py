"""One run of Anymalign on a corpus of any size."""

import math
from collections.abc import Iterator

import numpy as np
import polars as pl

from jazh.align.anymalign.aligner import Aligner
from jazh.align.anymalign.numbering import PhraseNumbers
from jazh.spec import SamplingSpec
from jazh.text.sentences import ParallelText, Sentences, gather

SHARD_TOKENS = 5_000_000  # on both sides together. The index of that many takes about 2 GB at -i 10


def sample_counts(text: ParallelText, sampling: SamplingSpec, threads: int) -> pl.DataFrame:
    """As `Aligner.counts`. A large corpus is dealt out into shards, and each sample comes from one of them.

    Nearly all samples are far smaller than a shard, so they are drawn as they would be from the whole.
    """
    lines = len(text.source.lengths)
    shards = max(1, math.ceil((len(text.source.tokens) + len(text.target.tokens)) / SHARD_TOKENS))
    passes, parts = math.ceil(sampling.passes * min(1, sampling.pass_limit / lines)), []
    for shard in range(shards):
        own = np.arange(shard, lines, shards)
        aligner = Aligner(
            ParallelText(text.source.take(own), text.target.take(own), text.vocabulary),
            sampling.index,
            longest=sampling.max_length,
        )
        done = aligner.sample(sampling.seed * 100 + sampling.index + (shard << 40), passes, threads=threads)
        counts = aligner.counts()
        print(f"{len(counts):,} entries from {done:,} of {passes:,} passes over {aligner.lines:,} lines")
        del aligner
        for name, side in (("source_start", text.source), ("target_start", text.target)):
            positions = gather(
                np.arange(len(side.tokens), dtype=np.int32), side.starts[own], side.lengths[own]
            ).tokens
            counts = counts.with_columns(pl.Series(name, positions[counts[name].to_numpy()]))
        parts.append(counts)
    if shards == 1:
        return parts[0]
    number = PhraseNumbers()
    numbered = pl.concat(part.with_columns(pair=number(*phrases_of(text, part))) for part in parts)
    pairs = numbered.group_by("pair", maintain_order=True)
    return pairs.agg(pl.exclude("count").first(), pl.col("count").sum()).drop("pair")


def phrases_of(text: ParallelText, counts: pl.DataFrame) -> Iterator[Sentences]:
    """The source phrases of these rows, then the target phrases."""
    for name, side in (("source", text.source), ("target", text.target)):
        yield gather(side.tokens, counts[f"{name}_start"].to_numpy(), counts[f"{name}_length"].to_numpy())
