"""Two baselines that need no training. A system is of use only where it beats them."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from jazh.spec import COPY, MEMORY
from jazh.text.hanzi import convert

CELLS_AT_ONCE = 2**24


def baseline_outputs(
    sentences: Sequence[str], memory: Sequence[str], translations: Sequence[str], target: str, threads: int
) -> dict[str, list[str]]:
    """The source with its Han characters converted, and the translation of the nearest of `memory`."""
    return {
        COPY: [convert(line, target) for line in sentences],
        MEMORY: [translations[line] for line in nearest(sentences, memory, threads)],
    }


def nearest(sentences: Sequence[str], memory: Sequence[str], threads: int = 1) -> list[int]:
    """For each sentence, the first line of `memory` with the least edit distance for its length."""
    least, lines = np.full(len(sentences), np.inf), np.zeros(len(sentences), int)
    size = max(1, CELLS_AT_ONCE // len(sentences))
    for start in range(0, len(memory), size):
        block = memory[start : start + size]
        distances = cdist(sentences, block, scorer=Levenshtein.normalized_distance, workers=threads)
        closest = distances.min(axis=1)
        lines = np.where(closest < least, start + distances.argmin(axis=1), lines)
        least = np.minimum(least, closest)
    return lines.tolist()
