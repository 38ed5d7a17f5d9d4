"""A translation's expected quality: a linear model of its character n-gram F, fitted on the tune set."""

from collections.abc import Sequence

import numpy as np

from jazh.engines.base import NBest, Weights
from jazh.text.escape import restore
from jazh.tuning.character_bleu import bleu_statistics, code_points, ngram_f

RIDGE = 10  # in sentences: how many more there seem to be, in which no feature matters
CONSTANT = "Constant0"

Coefficients = dict[str, list[float]]


def _per_token(hypotheses: NBest, rank: int, tokens: int) -> Coefficients:
    steps = hypotheses.steps(rank)
    features = hypotheses.features(rank) | {"Copied0": [sum(step.scores is None for step in steps)]}
    scaled = {name: [value / (tokens + 1) for value in values] for name, values in features.items()}
    return scaled | {"SourceLength0": [1 / (tokens + 1), float(np.log1p(tokens))]}


def calibrate(
    sources: Sequence[list[str]], lists: Sequence[NBest], references: Sequence[str]
) -> Coefficients:
    """By ridge regression, on each list's first hypothesis."""
    named = [_per_token(found, 0, len(source)) for source, found in zip(sources, lists, strict=True)]
    values = np.array([[value for values in one.values() for value in values] for one in named])
    outputs = [restore(token for step in found.steps(0) for token in step.tokens) for found in lists]
    truth = code_points(references)
    quality = ngram_f(
        bleu_statistics(code_points(outputs), np.ones(len(outputs), np.int64), truth), truth.lengths
    )
    spread = np.where(values.std(0) > 1e-9, values.std(0), np.inf)
    standard = (values - values.mean(0)) / spread
    slopes = (
        np.linalg.solve(standard.T @ standard + RIDGE * np.eye(len(spread)), standard.T @ quality) / spread
    )
    each = iter(slopes.tolist())
    constant = float(quality.mean() - slopes @ values.mean(0))
    return {name: [next(each) for _ in own] for name, own in named[0].items()} | {CONSTANT: [constant]}


def confidence(coefficients: Weights, hypotheses: NBest, rank: int, tokens: int) -> float:
    """From 0 to 1, for a sentence of so many tokens."""
    named = _per_token(hypotheses, rank, tokens) | {CONSTANT: [1]}
    total = sum(
        slope * value
        for name in named
        for slope, value in zip(coefficients.get(name, ()), named[name], strict=False)
    )
    return min(1.0, max(0.0, total))
