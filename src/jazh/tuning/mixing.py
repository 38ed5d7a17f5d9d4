"""Weights for choosing among fixed lists of translations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jazh.text.sentences import offsets
from jazh.tuning.character_bleu import bleu_statistics, code_points, corpus_bleu
from jazh.tuning.expected_bleu import expected_bleu_weights
from jazh.tuning.pool import new_pool

FOLDS = 4
ROUNDS = 2  # the second measures the features' spread on better hypotheses


class TunedMix(NamedTuple):
    weights: np.ndarray
    first_bleu: float  # of each list's first translation
    bleu: float
    held_out_bleu: float  # with each sentence chosen by weights that were tuned without it
    held_out_scores: list[np.ndarray]  # of each list, by those weights, at the scale of the starting ones


def tune_mix(
    values: Sequence[np.ndarray], texts: Sequence[Sequence[str]], references: Sequence[str], start: np.ndarray
) -> TunedMix:
    """Each sentence has a row of `values` for each of its `texts`."""
    truth, sizes = code_points(references), np.array(list(map(len, texts)))
    statistics = bleu_statistics(code_points([text for own in texts for text in own]), sizes, truth)
    firsts, sentences, rows = (
        offsets(sizes)[:-1],
        np.repeat(np.arange(len(sizes)), sizes),
        np.concatenate(values),
    )

    def tuned_on(used: np.ndarray) -> np.ndarray:
        kept, weights = used[sentences], start
        if used.any():
            pool = new_pool(
                np.cumsum(used)[sentences[kept]] - 1,
                rows[kept],
                statistics[kept],
                int(truth.lengths[used].sum()),
            )
            for _ in range(ROUNDS):
                weights = expected_bleu_weights(pool, weights)
        return weights

    def bleu(weights: Sequence[np.ndarray]) -> float:
        """The sentences take turns among these weights."""
        ranks = [np.argmax(own @ weights[line % len(weights)]) for line, own in enumerate(values)]
        return corpus_bleu(statistics[firsts + ranks], len(truth.tokens))

    def spread(weights: np.ndarray) -> float:
        return float(np.sqrt(np.mean([np.var(own @ weights) for own in values]))) or 1

    weights, folds = tuned_on(sizes > 0), np.arange(len(sizes)) % FOLDS
    held_out = [tuned_on(folds != fold) for fold in range(FOLDS)]
    scaled = [one * spread(start) / spread(one) for one in held_out]
    return TunedMix(
        weights,
        corpus_bleu(statistics[firsts], len(truth.tokens)),
        bleu([weights]),
        bleu(held_out),
        [own @ scaled[fold] for own, fold in zip(values, folds, strict=True)],
    )
