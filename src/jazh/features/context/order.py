"""Two log-linear models of the order in which source tokens are translated, on the same hashed features.

JUMP is a softmax over which token comes next (Goto and others, 2013). SWAP is the log odds that a token
comes before one on its left (Tromble and Eisner, 2009).
"""

import numpy as np

from jazh.features.context.hashing import HashedText, at, join, slot_for
from jazh.kernels.compiled import inline, kernel, step

JUMP, SWAP = 0, 1
BITS = 21
MOST_FEATURES = 32 + 2 * 64
RATE = 0.08


@kernel
def translation_ranks(links: np.ndarray, link_starts: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Each position's place in the order of translation. An unlinked token follows the one before."""
    ranks = np.empty(starts[-1], np.int16)
    for line in range(len(starts) - 1):
        centres, counts = np.zeros((2, starts[line + 1] - starts[line]))
        for source, target in links[link_starts[line] : link_starts[line + 1]]:
            centres[source], counts[source] = centres[source] + target, counts[source] + 1
        for position, count in enumerate(counts):
            centres[position] = centres[position] / count if count else centres[position - 1] * (position > 0)
        for rank, position in enumerate(np.argsort(centres, kind="mergesort")):
            ranks[starts[line] + position] = rank
    return ranks


@inline
def _features(tokens: np.ndarray, classes: np.ndarray, one: int, other: int, slots: np.ndarray) -> int:
    """Put the features of a pair of positions in `slots`, and return how many there are."""
    step_size = other - one
    way = join(0 if step_size == 1 else 1 if step_size > 0 else 2, 0)
    distance = join(way, min(abs(step_size), 4 + abs(step_size) // 3))
    a0, a1, a2 = at(classes, one - 1), at(classes, one), at(classes, one + 1)
    b0, b1, b2 = at(classes, other - 1), at(classes, other), at(classes, other + 1)
    features = (
        distance,
        join(join(distance, a1), a2),
        join(join(distance, b0), b1),
        join(way, at(tokens, one)),
        join(way, at(tokens, other)),
        join(join(way, at(tokens, one - 1)), at(tokens, one)),
        join(join(way, at(tokens, one)), at(tokens, one + 1)),
        join(join(way, at(tokens, other - 1)), at(tokens, other)),
        join(join(way, at(tokens, other)), at(tokens, other + 1)),
        join(join(join(way, a0), a1), a2),
        join(join(join(way, b0), b1), b2),
        join(join(join(way, a1), a2), at(classes, one + 2)),
        join(join(join(way, b1), b2), at(classes, other + 2)),
        join(join(join(way, b0), b1), at(classes, other - 2)),
        join(join(join(way, b2), at(classes, other + 2)), at(classes, other + 3)),
        join(join(way, a1), b1),
        join(join(join(way, a1), b0), b1),
        join(join(join(way, a1), a2), b1),
        join(join(join(join(way, a1), a2), b0), b1),
        join(join(join(way, min(len(tokens) - other, 10)), min(one, 3)), a1),
    )
    for kind in range(len(features)):
        slots[kind] = slot_for(join(features[kind], kind), BITS)
    count = len(features)
    for between in range(min(one, other) + 1, max(one, other)):
        slots[count] = slot_for(join(join(way, classes[between]), 100), BITS)
        slots[count + 1] = slot_for(join(join(join(way, classes[between]), b1), 101), BITS)
        count += 2
    return count


@inline
def _score(weights: np.ndarray, slots: np.ndarray, count: int) -> float:
    total = 0.0
    for slot in slots[:count]:
        total += weights[slot, 0]
    return total


@inline
def _learn(weights: np.ndarray, slots: np.ndarray, count: int, gradient: float) -> None:
    """AdaGrad: column 1 of `weights` sums the squared gradients."""
    if abs(gradient) > 0.005:
        for slot in slots[:count]:
            weights[slot, 1] += gradient * gradient
            weights[slot, 0] += RATE * gradient / np.sqrt(weights[slot, 1] + 0.5)


@inline
def _jumps(
    weights: np.ndarray,
    tokens: np.ndarray,
    classes: np.ndarray,
    end: int,
    slots: np.ndarray,
    counts: np.ndarray,
    out: np.ndarray,
) -> None:
    """Log probabilities of going on at `end - limit + n` after a phrase that stops at `end`."""
    limit, total = len(out) // 2, 0.0
    for choice in range(len(out)):
        start = end - limit + choice
        out[choice], counts[choice] = -np.inf, 0
        if 0 <= start < len(tokens) and start != end - 1:
            counts[choice] = _features(tokens, classes, end - 1, start, slots[choice])
            out[choice] = _score(weights, slots[choice], counts[choice])
            total += np.exp(out[choice])
    for choice in range(len(out)):
        out[choice] -= np.log(max(total, 1e-300))


@kernel
def train_order(text: HashedText, ranks: np.ndarray, lines: np.ndarray, limit: int) -> np.ndarray:
    """(2, slots, 1) weights. `ranks` has a row per alignment; `lines` lists (alignment, line) pairs."""
    weights = np.zeros((2, 1 << BITS, 2), np.float32)
    slots, counts, scores = (
        np.empty((2 * limit + 1, MOST_FEATURES), np.uint32),
        np.empty(2 * limit + 1, np.int64),
        np.empty(2 * limit + 1),
    )
    for alignment, line in lines:
        span = slice(text.starts[line], text.starts[line + 1])
        tokens, classes, rank, end = text.tokens[span], text.classes[span], ranks[alignment, span], 0
        for start in np.argsort(rank):
            if abs(start - end) <= limit:
                _jumps(weights[JUMP], tokens, classes, end, slots, counts, scores)
                for choice in range(len(scores)):
                    _learn(
                        weights[JUMP],
                        slots[choice],
                        counts[choice],
                        (choice == start - end + limit) - np.exp(scores[choice]),
                    )
            end = start + 1
        for right in range(len(tokens)):
            for left in range(max(0, right - limit), right):
                count = _features(tokens, classes, left, right, slots[0])
                chance = 1 / (1 + np.exp(-_score(weights[SWAP], slots[0], count)))
                _learn(weights[SWAP], slots[0], count, 0.3 * ((rank[right] < rank[left]) - chance))
    return weights[:, :, :1].copy()


@step
def order_scores(
    weights: np.ndarray, tokens: np.ndarray, classes: np.ndarray, limit: int
) -> tuple[np.ndarray, np.ndarray]:
    """`jumps[end, start - end + limit]`, and `swaps[left, n]` for putting the next n before `left`."""
    jumps, swaps = np.zeros((len(tokens) + 1, 2 * limit + 1)), np.zeros((len(tokens), limit + 1))
    slots, counts = np.empty((2 * limit + 1, MOST_FEATURES), np.uint32), np.empty(2 * limit + 1, np.int64)
    for end in range(len(tokens) + 1):
        _jumps(weights[JUMP], tokens, classes, end, slots, counts, jumps[end])
    for left in range(len(tokens)):
        for reach in range(1, min(limit + 1, len(tokens) - left)):
            count = _features(tokens, classes, left, left + reach, slots[0])
            swaps[left, reach] = swaps[left, reach - 1] + _score(weights[SWAP], slots[0], count)
    return jumps, swaps
