"""Storing weights in a byte each. A run of RUN weights shares a scale."""

from collections.abc import Mapping

import numpy as np

RUN = 32
SCALES = ".scales"


def quantized(name: str, weights: np.ndarray) -> dict[str, np.ndarray]:
    """The arrays that stand for the one with this name."""
    runs = weights.reshape(-1, RUN)
    scales = np.abs(runs).max(1, keepdims=True) / 127
    levels = np.rint(runs / np.maximum(scales, np.float32(1e-30))).astype(np.int8)
    return {name: levels.reshape(weights.shape), name + SCALES: scales}


def restored(arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """An array with no scales, or with the wrong ones, stays as it is."""
    found = {name: array for name, array in arrays.items() if not name.endswith(SCALES)}
    for name, levels in found.items():
        if (scales := arrays.get(name + SCALES)) is not None and scales.shape == (levels.size / RUN, 1):
            found[name] = (levels.reshape(-1, RUN) * scales).reshape(levels.shape)
    return found
