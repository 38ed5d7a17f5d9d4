"""The context models together, as the decoder takes them, and their file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from jazh.context.cues import token_hashes
from jazh.context.lexicon import WIDTH, Lexicon
from jazh.errors import JazhError
from jazh.files import atomic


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
    with atomic(path) as scratch:
        scratch.write_bytes(
            save({"common": guides.common, "order": guides.order, **guides.lexicon._asdict()})
        )


def load_guides(path: Path) -> Guides:
    try:
        arrays = load_file(path)
        return Guides(arrays["common"], arrays["order"], Lexicon(*(arrays[name] for name in Lexicon._fields)))
    except (SafetensorError, KeyError) as error:
        raise JazhError(f"{path} is cut off or holds no context models ({error}).") from error
