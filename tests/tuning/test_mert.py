import random

import numpy as np
import pytest
from sacrebleu.metrics import BLEU

from jazh.tuning.character_bleu import bleu_statistics, code_points, corpus_bleu, output_characters
from jazh.tuning.expected_bleu import expected_bleu_weights
from jazh.tuning.line_search import Axes, Envelopes, best_step, sort_axis
from jazh.tuning.mert import optimize
from jazh.tuning.pool import join_pools, new_pool


def random_pool(seed, sentences=12, size=15):
    draw, numbers = random.Random(seed), np.random.default_rng(seed)
    references = code_points(["".join(draw.choices("abc", k=12)) for _ in range(sentences)])
    outputs = code_points(
        ["".join(draw.choices("abc", k=draw.randint(0, 14))) for _ in range(sentences * size)]
    )
    statistics = bleu_statistics(outputs, np.full(sentences, size), references)
    values = numbers.normal(size=(sentences * size, 4))
    values[:, 0] = values[:, 0].round()  # parallel lines, as the penalties give
    return new_pool(np.repeat(np.arange(sentences), size), values, statistics, len(references.tokens))


def bleu_at(pool, weights):
    scores = pool.values @ weights
    best = [
        start + scores[start:end].argmax() for start, end in zip(pool.starts, pool.starts[1:], strict=False)
    ]
    return corpus_bleu(pool.statistics[best], pool.reference_length)


@pytest.mark.parametrize("seed", range(6))
def test_no_point_of_a_grid_beats_the_line_search(seed):
    pool, weights = random_pool(seed), np.random.default_rng(seed).normal(size=4)
    axes = Axes(*map(np.stack, zip(*(sort_axis(pool, feature) for feature in range(4)), strict=True)))
    size = len(pool.values)
    scratch = Envelopes(np.empty(size), np.empty(size, np.int32), np.empty(size), np.empty(size))
    for feature, axis in enumerate(np.eye(4)):
        change, value = best_step(pool, axes, feature, pool.values @ weights, scratch)
        assert bleu_at(pool, weights + change * axis) == pytest.approx(100 * np.exp(value))
        grid = np.tan(np.linspace(-1.56, 1.56, 300))
        assert max(bleu_at(pool, weights + step * axis) for step in grid) <= 100 * np.exp(value) + 1e-9


def test_optimize_reports_what_its_weights_score_on_any_threads():
    pool, start = random_pool(7, 40), np.ones(4)
    (weights, bleu), (again, _) = (
        optimize(pool, start, 5, np.random.default_rng(1), threads) for threads in (1, 2)
    )
    assert bleu == pytest.approx(bleu_at(pool, weights))
    assert bleu > bleu_at(pool, start)
    assert np.abs(weights).sum() == pytest.approx(1)
    assert (weights == again).all()


def test_a_hypothesis_joins_the_pool_once():
    pool = random_pool(1)
    assert (join_pools(pool, pool).starts == pool.starts).all()
    assert len(join_pools(pool, random_pool(2)).values) == 2 * len(pool.values)


def test_bleu_from_tokens_equals_sacrebleus_on_characters():
    draw = random.Random(1)
    vocabulary, plain = ["你", "你好", "&#32;", "&lt;b&gt;", "𠮷"], ["你", "你好", " ", "<b>", "𠮷"]
    outputs, references = (
        [draw.choices(range(5), k=draw.randint(0, 9)) for _ in range(50)] for _ in range(2)
    )
    texts = [["".join(plain[token] for token in line) for line in side] for side in (outputs, references)]
    characters = output_characters(
        vocabulary, np.concatenate(outputs).astype(np.int32), np.array(list(map(len, outputs)))
    )
    truth = code_points(texts[1])
    ours = corpus_bleu(bleu_statistics(characters, np.ones(50, np.int64), truth), len(truth.tokens))
    assert ours == pytest.approx(
        BLEU(tokenize="char", smooth_method="none").corpus_score(texts[0], [texts[1]]).score
    )


def test_expected_bleu_finds_the_feature_that_matters():
    pool = random_pool(3, 60)
    matches, lengths = pool.statistics[:, :4].sum(1), pool.statistics[:, 4]
    pool.values[:, 2], pool.values[:, 3] = matches - lengths, 7
    start = np.array([1.0, 1, 0, 1])
    weights = expected_bleu_weights(pool, start)
    assert np.abs(weights).argmax() == 2
    assert weights[3] == pytest.approx(0, abs=1e-6)
    assert bleu_at(pool, weights) > bleu_at(pool, start) + 10
