"""How likely each training pair is to be read in an epoch.

A corpus often mixes kinds of text, and the tune set shows which kind is wanted. A logistic regression that
tells their sources apart estimates how much likelier a sentence is in the tune set than in the corpus
(Bickel et al., 2007). If the tune set was drawn from the corpus, that ratio is near 1 throughout.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

RIDGE = 10
STEPS, MOMENTUM = 100, 0.9
MOST_FITTED = 50_000  # training sentences, evenly spaced; the rest are only scored

Symbols = Sequence[Sequence[int]]


def chances(train: Symbols, tune: Symbols, symbols: int) -> np.ndarray:
    """The ratio, but 1 at most."""
    fitted = train[:: -(-len(train) // MOST_FITTED)]
    weights = _regression(fitted, tune, symbols)
    sentences, features = _presence(train, symbols)
    odds = np.exp(np.bincount(sentences, weights[features]))
    return (odds / odds.mean()).clip(max=1)


def _presence(sentences: Symbols, symbols: int) -> tuple[np.ndarray, np.ndarray]:
    """A sparse matrix, as its rows and columns. The last column is a constant."""
    own = [{*sentence, symbols} for sentence in sentences]
    return np.repeat(np.arange(len(own)), list(map(len, own))), np.fromiter(
        chain.from_iterable(own), np.int64
    )


def _regression(train: Symbols, tune: Symbols, symbols: int) -> np.ndarray:
    """Gradient descent with momentum. Each weight's step is scaled by a bound on its curvature."""
    sentences, features = _presence([*train, *tune], symbols)
    in_tune, sizes = np.arange(len(train) + len(tune)) >= len(train), np.bincount(sentences)
    weights, velocity = np.zeros((2, symbols + 1))
    weights[-1], ridge = np.log(len(tune) / len(train)), RIDGE * (np.arange(symbols + 1) < symbols)
    for _ in range(STEPS):
        predicted = 1 / (1 + np.exp(-np.bincount(sentences, weights[features])))
        slope = np.bincount(features, (predicted - in_tune)[sentences]) + ridge * weights
        curvature = np.bincount(features, (predicted * (1 - predicted) * sizes)[sentences]) + RIDGE
        velocity = MOMENTUM * velocity - slope / curvature
        weights += velocity
    return weights
