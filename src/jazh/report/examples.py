"""Training pairs that hold the phrases which the systems used."""

from collections import Counter
from collections.abc import Sequence
from heapq import nsmallest

import polars as pl

PER_PHRASE = 2
MAX_CHARACTERS = 1_200_000
LINES_AT_ONCE = 25_000

Phrase = tuple[str, str]


def choose_examples(
    used: Counter[Phrase], sources: Sequence[str], targets: Sequence[str], budget: int = MAX_CHARACTERS
) -> list[tuple[str, str]]:
    """The shortest pairs that hold both sides of each phrase, shortest first, within `budget` characters.

    Every phrase gets one before any gets a second, and the phrases used most go first.
    """
    pairs = sorted(zip(sources, targets, strict=True), key=lambda pair: len(pair[0]) + len(pair[1]))
    found = _find([phrase for phrase, _ in used.most_common()], pairs)
    chosen = set()
    for line in (lines[rank] for rank in range(PER_PHRASE) for lines in found if rank < len(lines)):
        size = sum(map(len, pairs[line]))
        if line not in chosen and size <= budget:
            chosen.add(line)
            budget -= size
    return [pairs[line] for line in sorted(chosen)]


def _find(phrases: list[Phrase], pairs: list[tuple[str, str]]) -> list[list[int]]:
    found: dict[Phrase, list[int]] = {phrase: [] for phrase in phrases}
    for start in range(0, len(pairs), LINES_AT_ONCE):
        phrases = [phrase for phrase in phrases if len(found[phrase]) < PER_PHRASE]
        block = pairs[start : start + LINES_AT_ONCE]
        left, right = (
            _holders([pair[side] for pair in block], {p[side] for p in phrases}) for side in (0, 1)
        )
        for source, target in phrases:
            if source in left and target in right:
                both = left[source] & right[target]
                found[source, target] += [start + line for line in nsmallest(PER_PHRASE, both)]
    return list(found.values())


def _holders(lines: list[str], texts: set[str]) -> dict[str, set[int]]:
    """The lines in which each text occurs, by one Aho–Corasick scan."""
    if not (patterns := sorted(texts - {""})):
        return {}
    hits = pl.DataFrame({"text": pl.Series(lines).str.extract_many(patterns, overlapping=True)})
    grouped = hits.with_row_index().explode("text").drop_nulls().group_by("text").agg("index")
    return {text: set(numbers) for text, numbers in grouped.iter_rows()}
