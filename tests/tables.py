"""Phrase tables as data frames, for tests to look at."""

import polars as pl

from jazh.text.sentences import as_column, spelling

SCORES = ["source_given_target", "source_weight", "target_given_source", "target_weight"]


def as_frame(blocks, vocabulary, scores=SCORES):
    words = spelling(vocabulary)
    return pl.concat(
        pl.DataFrame(
            {"source": as_column(words, block.source), "target": as_column(words, block.target)}
            | dict(zip(scores, block.scores.T, strict=True))
            | ({"count": block.counts[:, 2]} if block.counts.shape[1] else {})
        )
        for block in blocks
    )
