"""Finding stretches where one side has slipped against the other by a line or two."""

from math import log
from typing import NamedTuple

import numpy as np

from jazh.corpus.records import Pair

SHIFTS = [1, -1, 2, -2]
DOUBT = 0.35
"""What each line costs a stretch, so that neighbours which only look alike never add up to one."""
EVIDENCE = 8.0


class Slip(NamedTuple):
    """From pair `first` to pair `last`, the Chinese fits `shift` lines further down."""

    first: int
    last: int
    shift: int


def find_slips(pairs: list[Pair]) -> list[Slip]:
    """Each line votes for a shift if that gives its two sides more shared characters and closer lengths."""
    lengths = np.array([(log(len(pair.ja) + 2), log(len(pair.zh) + 2)) for pair in pairs]).reshape(-1, 2)
    if len(pairs) < EVIDENCE:
        return []
    ja, zh = lengths.T
    usual = np.median(ja - zh)
    chinese = [pair.zh for pair in pairs]
    neighbours = zip(*(chinese[shift:] + chinese[:shift] for shift in [0, *SHIFTS]), strict=True)
    shared = np.array(
        [
            [len(characters.intersection(line)) for line in lines]
            for characters, lines in zip((set(pair.ja) for pair in pairs), neighbours, strict=True)
        ]
    )
    slips = []
    for column, shift in enumerate(SHIFTS, 1):
        closer = np.abs(ja - zh - usual) - np.abs(ja - np.roll(zh, -shift) - usual)
        votes = np.clip(shared[:, column] - shared[:, 0], -2, 2) * 0.6 + np.clip(2 * closer, -1, 1) - DOUBT
        slips += [Slip(first, last, shift) for first, last in _stretches(votes.tolist())]
    return sorted(slips)


def _stretches(votes: list[float]) -> list[tuple[int, int]]:
    """The runs whose votes add up to `EVIDENCE`. One ends at its peak once as much has been lost again."""
    found, first, last, total, peak = [], 0, 0, 0.0, 0.0
    for index, vote in enumerate([*votes, -np.inf]):
        total += vote
        if total > peak:
            peak, last = total, index
        elif total <= max(0.0, peak - 2 * EVIDENCE):
            if peak >= EVIDENCE:
                found.append((first, last))
            first, total, peak = index + 1, 0.0, 0.0
    return found
