"""Maximising BLEU's expectation under the model (Smith and Eisner, 2006).

The objective is smooth, so it stays steady with the many features at which line search starts to fit noise.
"""

import numpy as np

from jazh.tuning.character_bleu import ORDER
from jazh.tuning.pool import Pool

STEPS, RATE, MOMENTUM = 120, 0.25, 0.7
LEADING = 100
TEMPERATURE = 0.015  # the worth of a nat of entropy per sentence, in log BLEU; it keeps the objective smooth


def expected_bleu_weights(pool: Pool, start: np.ndarray) -> np.ndarray:
    """Gradient ascent from `start`, in whitened features."""
    firsts, sizes = pool.starts[:-1], np.diff(pool.starts)

    def per_sentence(reduction: np.ufunc, numbers: np.ndarray) -> np.ndarray:
        return np.repeat(reduction.reduceat(numbers, firsts), sizes)

    basis = _whitening(pool, start)
    values = np.asfortranarray(_centred(pool.values, sizes) @ basis.astype(np.float32))
    statistics = np.asfortranarray(pool.statistics, np.float32)
    weights, velocity = np.linalg.pinv(basis) @ start, np.zeros(basis.shape[1])
    weights *= 2 / np.linalg.norm(weights)
    for step in range(STEPS):
        scores = values @ weights.astype(np.float32)
        chances = np.exp(np.maximum(scores - per_sentence(np.maximum, scores), -40))
        chances /= per_sentence(np.add, chances)
        totals = chances @ statistics + 1e-3
        slopes = np.concatenate([1 / totals[:ORDER], -1 / totals[ORDER:]]) / ORDER  # of log BLEU
        slopes[ORDER] += pool.reference_length / totals[ORDER] ** 2 * (totals[ORDER] < pool.reference_length)
        gains = statistics @ slopes.astype(np.float32) - TEMPERATURE / len(sizes) * scores
        gradient = (chances * (gains - per_sentence(np.add, chances * gains))) @ values
        velocity = MOMENTUM * velocity + gradient
        weights += RATE * (1 - step / STEPS) * velocity / (np.linalg.norm(velocity) + 1e-20)
    found = basis @ weights
    return found / np.abs(found).sum()


def _whitening(pool: Pool, weights: np.ndarray) -> np.ndarray:
    """A basis in which the features are uncorrelated and of unit spread, without the ones that never vary.

    It is measured on each sentence's leading hypotheses, since a pool also keeps very poor ones.
    """
    sizes = np.diff(pool.starts)
    firsts = np.repeat(pool.starts[:-1], sizes)
    order = np.lexsort((-pool.values @ weights, firsts))
    leading = _centred(
        pool.values[order[np.arange(len(order)) - firsts < LEADING]], np.minimum(sizes, LEADING)
    )
    variances, directions = np.linalg.eigh(leading.T.astype(float) @ leading / len(leading))
    varying = variances > 1e-7 * variances.max()
    return directions[:, varying] / np.sqrt(variances[varying]) if varying.any() else weights[:, None]


def _centred(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Minus the mean of each sentence."""
    means = np.add.reduceat(values, np.cumsum(sizes) - sizes) / sizes[:, None].astype(np.float32)
    return values - np.repeat(means, sizes, 0)
