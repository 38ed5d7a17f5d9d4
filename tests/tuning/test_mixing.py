import numpy as np
import pytest

from jazh.tuning.character_bleu import bleu_statistics, code_points, ngram_f
from jazh.tuning.mixing import tune_mix


def mixed(noise):
    """The decoder's own feature ranks the lists. A second knows each candidate's errors, with some noise."""
    draw, values, texts = np.random.default_rng(1), [], []
    references = ["".join(draw.choice(list("abcdefgh"), 12)) for _ in range(80)]
    for reference in references:
        errors = draw.integers(0, 8, 10)
        own = -errors + draw.normal(0, 3, 10)
        order = np.argsort(-own)
        values.append(np.column_stack([own, -errors + draw.normal(0, noise, 10)])[order])
        texts.append([reference[: 12 - wrong] + "z" * wrong for wrong in errors[order]])
    return tune_mix(values, texts, references, np.ones(2))


def test_a_feature_that_knows_better_gains_on_held_out_sentences_and_noise_does_not():
    useful, useless = mixed(0.1), mixed(1000)
    assert useful.held_out_bleu > useful.first_bleu + 5 and useful.weights[1] > useful.weights[0]
    assert useless.held_out_bleu < useless.first_bleu + 0.5


def test_held_out_scores_do_not_profit_from_weights_that_fit_noise():
    draw, references = np.random.default_rng(1), ["abcdef"] * 40
    values = [draw.normal(size=(2, 30)) for _ in references]
    mix = tune_mix(values, [["abcdef", "zzzzzz"]] * 40, references, draw.normal(size=30))
    fitted = np.mean([np.argmax(own @ mix.weights) == 0 for own in values])
    held_out = np.mean([np.argmax(scores) == 0 for scores in mix.held_out_scores])
    assert fitted > 0.8 and held_out < 0.7
    assert mix.held_out_bleu == pytest.approx(100 * held_out)


def test_ngram_f():
    outputs, references = code_points(["abcd", "ab", "", "abxx"]), code_points(["abcd", "ab", "a", "ab"])
    scores = ngram_f(bleu_statistics(outputs, np.ones(4, np.int64), references), references.lengths)
    assert scores == pytest.approx([1, 1, 0, (10 / 12 + 5 / 7) / 4])
