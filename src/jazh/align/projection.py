"""Carrying a word alignment over to another tokenisation of the same text."""

import numpy as np

from jazh.align.links import WordAlignment
from jazh.kernels.compiled import kernel
from jazh.text.escape import unescape
from jazh.text.sentences import ParallelText, Sentences, offsets


def project(alignment: WordAlignment, old: ParallelText, new: ParallelText) -> WordAlignment:
    """Two new tokens are linked if they share characters with two old ones that are."""
    old_sizes, new_sizes = (
        np.array([len(unescape(token)) for token in text.vocabulary]) for text in (old, new)
    )
    source, target = (_overlaps(old[side], old_sizes, new[side], new_sizes) for side in (0, 1))  # type: ignore[arg-type]
    return WordAlignment(*_project(alignment.links, alignment.starts, source, target))


def _overlaps(old: Sentences, old_sizes: np.ndarray, new: Sentences, new_sizes: np.ndarray) -> Sentences:
    """For each old token, the range of the new tokens of its sentence that share a character with it."""
    old_bounds, new_bounds = offsets(old_sizes[old.tokens]), offsets(new_sizes[new.tokens])
    lines = np.repeat(np.arange(len(old.lengths), dtype=np.int32), old.lengths)
    shift, ranges = new_bounds[new.starts] - old_bounds[old.starts], np.empty((len(lines), 2), np.int16)
    for column, bounds in enumerate((old_bounds[:-1], old_bounds[1:] - 1)):
        found = np.searchsorted(new_bounds, bounds + shift[lines], side="right") - 1 + column
        ranges[:, column] = np.minimum(found - new.starts[lines], new.lengths[lines])
    return Sentences(ranges, old.starts)


@kernel
def _project(
    links: np.ndarray, starts: np.ndarray, source: Sentences, target: Sentences
) -> tuple[np.ndarray, np.ndarray]:
    found, bounds = [np.int16(0)][:0], np.zeros_like(starts)
    for line in range(len(starts) - 1):
        rows = source.tokens[source.starts[line] : source.starts[line + 1]]
        columns = target.tokens[target.starts[line] : target.starts[line + 1]]
        if starts[line] < starts[line + 1]:
            linked = np.zeros((rows[-1, 1], columns[-1, 1]), np.bool_)
            for row, column in links[starts[line] : starts[line + 1]]:
                linked[rows[row, 0] : rows[row, 1], columns[column, 0] : columns[column, 1]] = True
            for row in range(linked.shape[0]):
                for column in range(linked.shape[1]):
                    if linked[row, column]:
                        found.extend((np.int16(row), np.int16(column)))
        bounds[line + 1] = len(found) // 2
    return np.array(found).reshape(-1, 2), bounds
