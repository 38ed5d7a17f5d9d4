"""Rows of a phrase table, as arrays. Tables get large, so they pass from step to step a block at a time."""

from typing import NamedTuple

import numpy as np

from jazh.text.sentences import Sentences, offsets

MONOTONE, SWAP, DISCONTINUOUS = range(3)
ORIENTATIONS = 6  # each of those towards the previous phrase, then towards the next
LINK_BASE = 128  # a link within a pair is the number `source offset * LINK_BASE + target offset`


class Entries(NamedTuple):
    """A column that the table lacks has a width of 0."""

    source: Sentences
    target: Sentences
    scores: np.ndarray  # (rows, columns) probabilities. The first four are Moses's
    reordering: np.ndarray  # (rows, ORIENTATIONS) probabilities
    links: Sentences
    counts: np.ndarray  # (rows, 3): of the target phrase, the source phrase and the pair

    @classmethod
    def of(
        cls, source: Sentences, target: Sentences, scores: np.ndarray, reordering: np.ndarray | None = None
    ) -> "Entries":
        """Without links or counts."""
        rows = len(scores)
        no_links = Sentences(np.empty(0, np.int32), offsets(np.zeros(rows, np.int64)))
        reordering = np.empty((rows, 0)) if reordering is None else reordering
        return cls(source, target, scores, reordering, no_links, np.empty((rows, 0), np.int64))

    def where(self, kept: np.ndarray) -> "Entries":
        if kept.all():
            return self
        rows = np.flatnonzero(kept)
        return Entries._make(
            part.take(rows) if isinstance(part, Sentences) else part.take(rows, 0) for part in self
        )
