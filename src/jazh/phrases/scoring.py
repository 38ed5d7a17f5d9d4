"""From a word-aligned corpus to scored phrase pairs, in blocks, so that the table is never in memory whole.

One pass over the blocks counts the target phrases, and a second scores the pairs.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from jazh.align.entries import LINK_BASE, Entries
from jazh.align.links import WordAlignment
from jazh.kernels.compiled import inline, kernel
from jazh.phrases.extraction import OCCURRENCE, LinkedCorpus, PhrasePairs, count_pairs, extract
from jazh.phrases.linked import Side, link_sides, token_weights
from jazh.phrases.suffixes import sort_suffixes
from jazh.text.ngrams import ngram_ids
from jazh.text.sentences import ParallelText, Sentences, gather
from jazh.threads import stream_threads

GOOD_TURING_BELOW = 9
ORIENTATION_SMOOTHING = 0.5
BLOCK_POSITIONS = 8192
BLOCK_ROWS = 100_000
KEPT_POSITIONS = 2_000_000  # the pairs of so many are kept between the passes; the others' are counted again


def score_phrases(
    text: ParallelText, alignments: Sequence[WordAlignment], longest: int, good_turing: bool, threads: int = 1
) -> Iterator[Entries]:
    """Sorted by source phrase. The counts of several alignments are added up."""
    source, target = link_sides(text.source, text.target, alignments)
    lines = np.repeat(np.arange(len(text.source.lengths), dtype=np.int32), text.source.lengths)
    target_ids, target_phrases = ngram_ids(text.target, longest)
    corpus = LinkedCorpus(
        source, target, sort_suffixes(text.source, text.vocabulary, longest), lines, target_ids
    )
    firsts, kept = range(0, len(lines), BLOCK_POSITIONS), dict[int, PhrasePairs]()

    def pairs_from(first: int) -> PhrasePairs:
        return (
            kept.pop(first)
            if first in kept
            else _pairs(corpus, first, min(first + BLOCK_POSITIONS, len(lines)))
        )

    target_counts, frequencies = np.zeros(target_phrases, np.int32), np.zeros(GOOD_TURING_BELOW + 2)
    for first, pairs in zip(firsts, stream_threads(pairs_from, firsts, threads), strict=True):
        _add_counts(pairs, target_counts, frequencies)
        if first * len(alignments) < KEPT_POSITIONS:
            kept[first] = pairs
    discounts = good_turing_discounts(frequencies) if good_turing else np.ones(1)
    null = len(text.vocabulary)
    weights = token_weights(source, target, null), token_weights(target, source, null)
    for pairs in stream_threads(pairs_from, firsts, threads):
        found = pairs.for_target
        source_counts = np.bincount(found["source_phrase"], pairs.orientations[:, :3].sum(1)).astype(np.int64)
        for first in range(0, len(found), BLOCK_ROWS):
            part = PhrasePairs(*(array[first : first + BLOCK_ROWS] for array in pairs))
            scores, reordering, counts = _score(part, source_counts, target_counts, discounts, *weights)
            yield Entries(
                gather(text.source.tokens, part.for_target["source"], part.for_target["source_length"]),
                gather(text.target.tokens, part.for_target["target"], part.for_target["target_length"]),
                scores,
                reordering,
                _inner_links(target, part.for_target),
                counts,
            )


def good_turing_discounts(frequencies: np.ndarray) -> np.ndarray:
    """By count, up to the first one left whole: (c + 1) N(c + 1) / (c N(c)), kept rising and at most 1."""
    small = np.arange(1, GOOD_TURING_BELOW)
    factors = (small + 1) / small * (frequencies[small + 1] + 0.1) / (frequencies[small] + 0.1)
    return np.maximum.accumulate([0.01, *factors.clip(max=1), 1])


def _pairs(corpus: LinkedCorpus, first: int, last: int) -> PhrasePairs:
    found = np.empty(64 * BLOCK_POSITIONS, OCCURRENCE)
    if (count := extract(corpus, first, last, found)) > len(found):
        extract(corpus, first, last, found := np.empty(count, OCCURRENCE))
    return count_pairs(corpus.source, corpus.target, found[:count])


@inline
def _count(pairs: PhrasePairs, pair: int) -> int:
    return pairs.orientations[pair, 0] + pairs.orientations[pair, 1] + pairs.orientations[pair, 2]


@kernel
def _add_counts(pairs: PhrasePairs, target_counts: np.ndarray, frequencies: np.ndarray) -> None:
    """`frequencies` counts the pairs with each count."""
    for pair, found in enumerate(pairs.for_target):
        target_counts[found.target_phrase] += _count(pairs, pair)
        frequencies[min(_count(pairs, pair), len(frequencies) - 1)] += 1


@inline
def _product(weights: np.ndarray, alignment: int, start: int, length: int) -> float:
    product = 1.0
    for position in range(start, start + length):
        product *= weights[alignment, position]
    return product


@kernel
def _score(
    pairs: PhrasePairs,
    source_counts: np.ndarray,
    target_counts: np.ndarray,
    discounts: np.ndarray,
    source_weights: np.ndarray,
    target_weights: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The `scores`, `reordering` and `counts` of `Entries`."""
    size = len(pairs.for_target)
    scores, reordering, counts = np.empty((size, 4)), np.empty((size, 6)), np.empty((size, 3), np.int64)
    for pair in range(size):
        one, other, count = pairs.for_source[pair], pairs.for_target[pair], _count(pairs, pair)
        counts[pair, 0], counts[pair, 1] = target_counts[one.target_phrase], source_counts[one.source_phrase]
        counts[pair, 2], smoothed = count, count * discounts[min(count, len(discounts) - 1)]
        scores[pair, 0], scores[pair, 2] = smoothed / counts[pair, 0], smoothed / counts[pair, 1]
        scores[pair, 1] = _product(source_weights, one.alignment, one.source, one.source_length)
        scores[pair, 3] = _product(target_weights, other.alignment, other.target, other.target_length)
        for kind in range(6):
            reordering[pair, kind] = (pairs.orientations[pair, kind] + ORIENTATION_SMOOTHING) / (
                count + 3 * ORIENTATION_SMOOTHING
            )
    return scores, reordering, counts


@kernel
def _inner_links(target: Side, occurrences: np.ndarray) -> Sentences:
    starts = np.zeros(len(occurrences) + 1, np.int64)
    for pair, found in enumerate(occurrences):
        first, end = found.target, found.target + found.target_length
        starts[pair + 1] = (
            starts[pair] + target.starts[found.alignment, end] - target.starts[found.alignment, first]
        )
    links, count = np.empty(starts[-1], np.int32), 0
    for found in occurrences:
        for position in range(found.target, found.target + found.target_length):
            for link in range(
                target.starts[found.alignment, position], target.starts[found.alignment, position + 1]
            ):
                links[count] = (target.links[link] - found.source) * LINK_BASE + position - found.target
                count += 1
    return Sentences(links, starts)
