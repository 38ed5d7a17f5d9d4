"""The context models together, as the decoder takes them, and their file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jazh.arrays import damaged, load_arrays, save_arrays
from jazh.context import lexicon, order
from jazh.context.cues import token_hashes
from jazh.context.lexicon import WIDTH, Lexicon


class Guides(NamedTuple):
    common: np.ndarray  # for `find_cues`
    order: np.ndarray
    lexicon: Lexicon


def no_guides() -> Guides:
    """For a system without them: every score is zero."""
    hashes, matrix = np.empty(0, np.int64), np.empty((0, WIDTH), np.float32)
    return Guides(hashes, np.empty((2, 0, 1), np.float32), Lexicon(matrix, matrix, hashes))


def lexicon_rows(guides: Guides, vocabulary: Sequence[str]) -> np.ndarray:
    """Per token, its row in the lexicon, or -1."""
    rows = {target: row for row, target in enumerate(guides.lexicon.targets.tolist())}
    return np.array(
        [rows.get(token, -1) for token in token_hashes(vocabulary).tolist()] if rows else [], np.int32
    )


def save_guides(path: Path, guides: Guides) -> None:
    save_arrays(path, {"common": guides.common, "order": guides.order, **guides.lexicon._asdict()})


def load_guides(path: Path) -> Guides:
    arrays = load_arrays(path)
    common, targets = (arrays[name].size if name in arrays else 0 for name in ("common", "targets"))
    expected = {
        "common": (np.int64, (common,)),
        "order": (np.float32, (2, 1 << order.BITS, 1)),
        "inputs": (np.float32, (1 << lexicon.BITS, WIDTH)),
        "outputs": (np.float32, (targets, WIDTH)),
        "targets": (np.int64, (targets,)),
    }
    if {name: (array.dtype, array.shape) for name, array in arrays.items()} != expected:
        raise damaged(path, "it does not hold the arrays of context models")
    # Training starts each row of `outputs` at random, and moves both order models.
    if not (arrays["outputs"].any(axis=1).all() and arrays["order"].any(axis=1).all() and targets):
        raise damaged(path, "part of it is blank")
    return Guides(arrays["common"], arrays["order"], Lexicon(*(arrays[name] for name in Lexicon._fields)))
