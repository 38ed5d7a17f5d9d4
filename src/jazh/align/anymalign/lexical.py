"""Anymalign's lexical weights."""

from typing import NamedTuple

import numpy as np

from jazh.align.cells import by_frequency, cell_of, number_cells
from jazh.kernels.compiled import inline, kernel
from jazh.text.sentences import ParallelText, Sentences


class Cooccurrences(NamedTuple):
    ranks: np.ndarray  # (2, tokens): each token's number for `cell_of`, on each side
    rare: np.ndarray
    shared: np.ndarray  # per cell: the lines that have both its tokens
    lines_with: np.ndarray  # (2, ranks)


def cooccurrences(text: ParallelText) -> Cooccurrences:
    size = len(text.vocabulary)
    (source, source_tokens), (target, target_tokens) = (
        by_frequency(side, size) for side in (text.source, text.target)
    )
    rare, cells = number_cells(source, target)
    counts = Cooccurrences(
        np.zeros((2, size), np.int32), rare, np.zeros(cells, np.int32), np.zeros((2, size), np.int32)
    )
    for ranks, tokens in zip(counts.ranks, (source_tokens, target_tokens), strict=True):
        ranks[tokens] = np.arange(len(tokens))
    _count(source, target, counts)
    return counts


@inline
def _distinct(
    text: Sentences, line: int, last_line: np.ndarray, lines_with: np.ndarray, found: np.ndarray
) -> int:
    """Put the line's distinct tokens in `found`, count the line for each, and return how many there are."""
    count = 0
    for token in text.tokens[text.starts[line] : text.starts[line + 1]]:
        if last_line[token] != line:
            last_line[token], found[count] = line, token
            lines_with[token] += 1
            count += 1
    return count


@kernel
def _count(source: Sentences, target: Sentences, counts: Cooccurrences) -> None:
    last_line, found = np.full(counts.ranks.shape, -1), np.empty_like(counts.ranks)
    for line in range(len(source.starts) - 1):
        sources = _distinct(source, line, last_line[0], counts.lines_with[0], found[0])
        targets = _distinct(target, line, last_line[1], counts.lines_with[1], found[1])
        for one in range(sources):
            for other in range(targets):
                counts.shared[cell_of(counts.rare, found[0, one], found[1, other])] += 1


@kernel
def lexical_weights(counts: Cooccurrences, source: Sentences, target: Sentences) -> np.ndarray:
    """(pairs, 2). A side's weight is the product, over its tokens, of the highest share of the token's
    lines on which a token of the other side occurs."""
    weights, longest = np.ones((len(source.starts) - 1, 2)), np.append(np.diff(target.starts), 0).max()
    targets, best_for_target = np.empty(longest, np.int32), np.empty(longest, np.int32)
    for pair in range(len(weights)):
        length = target.starts[pair + 1] - target.starts[pair]
        for offset in range(length):
            targets[offset], best_for_target[offset] = (
                counts.ranks[1, target.tokens[target.starts[pair] + offset]],
                0,
            )
        for position in range(source.starts[pair], source.starts[pair + 1]):
            token, best = counts.ranks[0, source.tokens[position]], 0
            for offset in range(length):
                together = counts.shared[np.uint64(cell_of(counts.rare, token, targets[offset]))]
                best, best_for_target[offset] = max(best, together), max(best_for_target[offset], together)
            weights[pair, 0] *= best / counts.lines_with[0, token]
        for offset in range(length):
            weights[pair, 1] *= best_for_target[offset] / counts.lines_with[1, targets[offset]]
    return weights.astype(np.float32)
