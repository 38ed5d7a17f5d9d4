"""Outputs beside their references as characters, and the n-grams that they share."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

MAX_ORDER = 8


def characters(line: str) -> str:
    """Every character that is not white space is one token."""
    return "".join(line.split())


class References:
    """A test set's references, whose n-grams are counted once for all systems."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = [characters(line) for line in lines]
        self.ngrams = [Counter(_ngrams(line)) for line in self.lines]

    @cached_property
    def totals(self) -> Counter[str]:
        """Counts over the whole set. The empty n-gram counts the characters."""
        counts = Counter(ngram for line in self.lines for ngram in _ngrams(line))
        counts[""] = sum(map(len, self.lines))
        return counts


class Pairs:
    """One system's outputs, line by line with the references."""

    def __init__(self, outputs: Iterable[str], references: References) -> None:
        self.outputs = [characters(line) for line in outputs]
        self.references = references

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return zip(self.outputs, self.references.lines, strict=True)

    @cached_property
    def matches(self) -> list[dict[str, int]]:
        """Each output's n-grams, with their counts clipped to the reference's."""
        return [_clipped(*pair) for pair in zip(self.outputs, self.references.ngrams, strict=True)]

    def matched_totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for matches in self.matches:
            totals.update(matches)
        return totals

    @cached_property
    def counts(self) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
        """How many n-grams match, are in the output, and are in the reference: each (sentences, orders)."""
        matched = [[0] * MAX_ORDER for _ in self.outputs]
        for row, matches in zip(matched, self.matches, strict=True):
            for ngram, count in matches.items():
                row[len(ngram) - 1] += count
        return np.array(matched, float), _ngram_counts(self.outputs), _ngram_counts(self.references.lines)


def _ngrams(line: str) -> list[str]:
    orders = range(1, MAX_ORDER + 1)
    return [line[start : start + order] for order in orders for start in range(len(line) - order + 1)]


def _ngram_counts(lines: list[str]) -> NDArray[np.float64]:
    return np.maximum(np.array([[len(line)] for line in lines], float) - np.arange(MAX_ORDER), 0)


def _clipped(output: str, reference: Counter[str]) -> dict[str, int]:
    found = []
    for start in range(len(output)):
        for end in range(start + 1, len(output) + 1):
            if (ngram := output[start:end]) not in reference:
                break
            found.append(ngram)
    return {
        ngram: 1 if count == 1 else min(count, reference[ngram]) for ngram, count in Counter(found).items()
    }
