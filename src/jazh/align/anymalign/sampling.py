"""Which samples a seed and a budget draw. A pass is as many sampled lines as the corpus has."""

from collections.abc import Iterator

import numpy as np

from jazh.align.anymalign.counting import Samples
from jazh.kernels.compiled import kernel
from jazh.kernels.intmap import mix
from jazh.text.sentences import offsets

LARGEST_SAMPLE = 100_000


def size_weight(size: np.ndarray | int, lines: int) -> np.ndarray:
    """How often a sample of this size is drawn, up to a constant."""
    return -1 / (size * np.log1p(-size / (lines + 1)))


def pass_sizes(lines: int, seed: int) -> Iterator[np.ndarray]:
    """The sample sizes of each pass, without end. What a pass draws too much comes off the next."""
    sizes = np.arange(2, min(lines - 1, LARGEST_SAMPLE) + 1) if lines > 2 else np.arange(1, lines + 1)
    cumulative = np.cumsum(size_weight(sizes, lines))
    random = np.random.default_rng([seed, 0])
    waiting, due = sizes[:0], 0
    while True:
        due += lines
        while waiting.sum() < due:
            drawn = sizes[np.searchsorted(cumulative, random.random(4096) * cumulative[-1])]
            waiting = np.concatenate([waiting, drawn])
        taken, waiting = np.split(waiting, [np.searchsorted(offsets(waiting), due)])
        due -= taken.sum()
        yield taken


def draw_pass(lines: int, sizes: np.ndarray, seed: int, number: int) -> Samples:
    stream = int(np.random.default_rng([seed, 1, number]).integers(2**62))
    return Samples(_draw_lines(lines, sizes, stream), offsets(sizes), np.ones(len(sizes), np.int64))


@kernel
def _draw_lines(lines: int, sizes: np.ndarray, seed: int) -> np.ndarray:
    """For each size, that many distinct lines, by a partial Fisher-Yates shuffle."""
    deck, drawn, count = np.arange(lines), np.empty(sizes.sum(), np.int64), 0
    for size in sizes:
        for place in range(size):
            other = place + (((mix(seed + count) >> 32) * (lines - place)) >> 31)
            deck[place], deck[other] = deck[other], deck[place]
            drawn[count] = deck[place]
            count += 1
    return drawn


def extreme_samples(lines: int, samples_of_two: int, seed: int) -> Samples:
    """Each single line, and the whole corpus, weighted by how often the size law would have drawn them."""
    per_weight = samples_of_two / size_weight(2, lines) if lines > 2 else 0.0
    expected = (
        np.append(np.full(lines, size_weight(1, lines) / lines), size_weight(lines, lines)) * per_weight
    )
    weights = np.floor(expected + np.random.default_rng([seed, 2]).random(lines + 1)).astype(np.int64)
    sizes = np.append(np.ones(lines, np.int64), lines)
    members = np.tile(np.arange(lines), 2)[np.repeat(weights > 0, sizes)]
    return Samples(members, offsets(sizes[weights > 0]), weights[weights > 0])
