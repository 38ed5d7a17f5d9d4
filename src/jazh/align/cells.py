"""A number for each pair of a source and a target token that share a sentence pair.

Tokens are numbered by falling frequency. Most lookups are of two frequent tokens, and need no hashing.
"""

import numpy as np

from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import get, new_map, pack, set_default, with_room
from jazh.text.sentences import Sentences

FREQUENT = 1024


def by_frequency(text: Sentences, size: int) -> tuple[Sentences, np.ndarray]:
    """The text with its tokens numbered by falling frequency, and each new number's old one."""
    counts = np.bincount(text.tokens, minlength=size)
    order = np.argsort(-counts, kind="stable")
    return Sentences(np.argsort(order).astype(np.int32)[text.tokens], text.starts), order[
        : np.count_nonzero(counts)
    ]


@inline
def cell_of(rare: np.ndarray, source: int, target: int) -> int:
    """ABSENT for rare tokens that never meet."""
    if source < FREQUENT and target < FREQUENT:
        return source * FREQUENT + target
    return get(rare, pack(source, target))


@kernel
def number_cells(source: Sentences, target: Sentences) -> tuple[np.ndarray, int]:
    """The map for `cell_of`, and the number of cells."""
    rare, pairs = new_map(0), 0
    for line in range(len(source.starts) - 1):
        sources = source.tokens[source.starts[line] : source.starts[line + 1]]
        targets = target.tokens[target.starts[line] : target.starts[line + 1]]
        rare = with_room(rare, pairs + len(sources) * len(targets))
        for one in sources:
            for other in targets:
                if one >= FREQUENT or other >= FREQUENT:
                    pairs += set_default(rare, pack(one, other), FREQUENT**2 + pairs) == FREQUENT**2 + pairs
    return rare, FREQUENT**2 + pairs
