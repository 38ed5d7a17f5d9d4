"""Anymalign's lexical weights."""

import numpy as np

from jazh.kernels.compiled import inline, kernel, step
from jazh.kernels.intmap import add, get, new_map, pack, with_room
from jazh.text.ngrams import NgramText


@inline
def _distinct(
    text: NgramText, line: int, last_line: np.ndarray, lines_with: np.ndarray, found: np.ndarray
) -> int:
    """Put the line's distinct tokens in `found`, count the line for each, and return how many there are."""
    count = 0
    for token in text.tokens[text.starts[line] : text.starts[line + 1]]:
        if last_line[token] != line:
            last_line[token], found[count] = line, token
            lines_with[token] += 1
            count += 1
    return count


@step
def _cooccurrences(source: NgramText, target: NgramText) -> tuple[np.ndarray, np.ndarray]:
    """The lines shared by each pair of tokens, as a map, and (2, tokens) lines per token of each side."""
    size = max(source.tokens.max(), target.tokens.max()) + 1
    last_line, lines_with, found = (
        np.full((2, size), -1),
        np.zeros((2, size), np.int64),
        np.empty((2, size), np.int64),
    )
    shared, pairs = new_map(0), 0
    for line in range(len(source.starts) - 1):
        sources = _distinct(source, line, last_line[0], lines_with[0], found[0])
        targets = _distinct(target, line, last_line[1], lines_with[1], found[1])
        shared = with_room(shared, pairs + sources * targets)
        for one in range(sources):
            for other in range(targets):
                pairs += add(shared, pack(found[0, one], found[1, other]), 1)
    return shared, lines_with


@kernel
def lexical_weights(
    source: NgramText, target: NgramText, sources: np.ndarray, targets: np.ndarray
) -> np.ndarray:
    """(2, pairs). A side's weight is the product, over its tokens, of the highest share of the token's
    lines on which a token of the other side occurs."""
    shared, lines_with = _cooccurrences(source, target)
    weights, best_for_target = np.ones((2, len(sources))), np.zeros(len(target.ids), np.int64)
    for pair in range(len(sources)):
        source_start, target_start = source.first[sources[pair]], target.first[targets[pair]]
        target_length = target.length[targets[pair]]
        for position in range(source_start, source_start + source.length[sources[pair]]):
            best = 0
            for offset in range(target_length):
                together = get(shared, pack(source.tokens[position], target.tokens[target_start + offset]))
                best, best_for_target[offset] = max(best, together), max(best_for_target[offset], together)
            weights[0, pair] *= best / lines_with[0, source.tokens[position]]
        for offset in range(target_length):
            weights[1, pair] *= best_for_target[offset] / lines_with[1, target.tokens[target_start + offset]]
            best_for_target[offset] = 0
    return weights
