import random

import pytest
from jazh.metrics.bootstrap import Bootstrap, holm
from sacrebleu import BLEU as SacreBleu
from sacrebleu.significance import PairedTest

from jazh.metrics.bleu import BLEU
from jazh.metrics.evaluation import measure
from jazh.metrics.pairs import Pairs, References

generator = random.Random(3)
REFERENCES = ["".join(generator.choices("甲乙丙丁戊己庚辛", k=generator.randint(6, 20))) for _ in range(200)]
OUTPUTS = {
    name: ["".join("误" if generator.random() < noise else c for c in line) for line in REFERENCES]
    for name, noise in {"base": 0.25, "alike": 0.25, "near": 0.23, "far": 0.1}.items()
}


def bootstrap(seed):
    references = References(REFERENCES)
    return Bootstrap(
        {name: measure(Pairs(lines, references), [BLEU]) for name, lines in OUTPUTS.items()}, seed
    )


def test_intervals_and_p_values_agree_with_sacrebleu():
    metrics = {"BLEU": SacreBleu(tokenize="char", smooth_method="none")}
    _, theirs = PairedTest(list(OUTPUTS.items()), metrics, [REFERENCES], test_type="bs", n_samples=4000)()
    ours = bootstrap(1)
    for name, result in zip(OUTPUTS, theirs["BLEU"], strict=True):
        value, low, high = ours.estimate(name, BLEU)
        assert value == pytest.approx(result.score)
        assert (high - low) / 2 == pytest.approx(result.ci, rel=0.06)
        if name != "base":
            assert ours.differences([(name, "base")], BLEU)[0].p == pytest.approx(result.p_value, abs=0.025)


def test_only_a_real_gap_is_clear():
    same, alike, far = bootstrap(1).differences([("base", "base"), ("alike", "base"), ("far", "base")], BLEU)
    assert (same.p, same.clear, alike.clear, far.clear) == (1, False, False, True)
    assert far.p == pytest.approx(3 / 10_001)


def test_the_seed_fixes_the_resamples():
    first, again, other = (bootstrap(seed).estimate("base", BLEU) for seed in (1, 1, 2))
    assert first == again != other


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []
