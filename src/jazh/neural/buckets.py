"""Batches of sequences of like length, which need little padding."""

import numpy as np


def buckets(lengths: np.ndarray, tokens: int, random: np.random.Generator | None = None) -> list[np.ndarray]:
    """Groups of indices into `lengths`. Padded to its longest plus one, a group has at most `tokens` cells,
    unless it is a single sequence.

    `random` shuffles sequences of equal length, and the groups. The number of groups does not depend on it.
    """
    order = np.argsort(lengths + random.random(len(lengths)) if random else lengths, kind="stable")
    widths = lengths[order] + 1
    groups, start = [], 0
    while start < len(order):
        candidates = widths[start : start + tokens // widths[start]]
        size = max(1, int((np.arange(1, len(candidates) + 1) * candidates <= tokens).sum()))
        groups.append(order[start : start + size])
        start += size
    return [groups[place] for place in random.permutation(len(groups))] if random else groups
