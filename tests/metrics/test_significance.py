import random
import re

import numpy as np
import pytest
from sacrebleu import BLEU as SacreBleu
from sacrebleu.significance import PairedTest

from benchmarks.calibration import share_called_clear
from jazh.metrics import student
from jazh.metrics.bleu import BLEU
from jazh.metrics.evaluation import measure
from jazh.metrics.pairs import Pairs, References
from jazh.metrics.significance import Significance
from jazh.report.verdicts import outcome, verdict, what_would_settle

generator = random.Random(3)
REFERENCES = ["".join(generator.choices("甲乙丙丁戊己庚辛", k=generator.randint(6, 20))) for _ in range(200)]
OUTPUTS = {
    name: ["".join("误" if generator.random() < noise else c for c in line) for line in REFERENCES]
    for name, noise in {"base": 0.25, "alike": 0.25, "near": 0.23, "far": 0.1}.items()
}


def single_runs(seed):
    references = References(REFERENCES)
    return Significance(
        {name: [measure(Pairs(lines, references), [BLEU])] for name, lines in OUTPUTS.items()}, seed
    )


def simulated(levels, seeds, seed_deviation, sentences=1000, luck=0.1):
    """Replicates whose n-gram precision is the system's level, plus the sentence's, the seed's, and luck."""
    draw = np.random.default_rng(1)
    difficulty, systems = draw.normal(0, 0.1, sentences), {}
    for name, level in levels.items():
        own = level + difficulty + draw.normal(0, 0.05, sentences)
        shifts = draw.normal(0, 1, seeds)
        for shift in (shifts - shifts.mean()) * seed_deviation:
            rows = np.full((sentences, 18), 100.0)
            rows[:, 2:10] = (
                (100 * (own + shift + draw.normal(0, luck, sentences))).clip(0, 100).round()[:, None]
            )
            systems.setdefault(name, []).append({BLEU: rows})
    return Significance(systems, 1, dict.fromkeys(levels, "alike"), resamples=1000)


def test_intervals_agree_with_sacrebleu_and_p_is_twice_its_one_sided_value():
    metrics = {"BLEU": SacreBleu(tokenize="char", smooth_method="none")}
    _, theirs = PairedTest(list(OUTPUTS.items()), metrics, [REFERENCES], test_type="bs", n_samples=4000)()
    ours = single_runs(1)
    for name, result in zip(OUTPUTS, theirs["BLEU"], strict=True):
        value, low, high = ours.estimate(name, BLEU)
        assert value == pytest.approx(result.score)
        assert (high - low) / 2 == pytest.approx(result.ci, rel=0.06)
    assert ours.difference("near", "base", BLEU).p == pytest.approx(2 * theirs["BLEU"][2].p_value, rel=0.5)


def test_only_a_real_gap_is_clear_and_it_is_about_these_outputs():
    same, alike, far = (single_runs(1).difference(name, "base", BLEU) for name in ("base", "alike", "far"))
    assert (same.p, same.clear, alike.clear, far.clear, far.covers_seeds) == (1, False, False, True, False)


def test_the_seed_fixes_the_resamples():
    first, again, other = (single_runs(seed).estimate("base", BLEU) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("level", "freedom", "t"), [(0.05, 1, 12.706), (0.05, 4, 2.776), (0.001, 10, 4.587), (0.05, 1e6, 1.960)]
)
def test_students_t_as_tables_have_it(level, freedom, t):
    assert student.critical(level, freedom) == pytest.approx(t, abs=1e-3)
    assert student.tail(t, freedom) == pytest.approx(level, rel=2e-3)


@pytest.mark.parametrize("seed_deviation", [0, 0.005, 0.015])
@pytest.mark.parametrize("like", [True, False])
def test_a_system_is_seldom_clearly_different_from_itself(seed_deviation, like):
    assert share_called_clear(simulated({"one": 0.3}, 24, seed_deviation), "one", "one", 300, like) <= 0.07


def test_a_gap_of_two_is_usually_found():
    assert (
        share_called_clear(simulated({"one": 0.3, "other": 0.322}, 12, 0.003), "other", "one", 200, False)
        >= 0.8
    )


def test_intervals_p_values_and_verdicts_agree():
    levels = {f"s{n}": 0.3 + n / 400 for n in range(12)}
    tests = simulated(levels, 3, 0.003)
    gaps = [tests.difference(name, "s0", BLEU, family) for name in levels for family in (1, 12)]
    assert {gap.clear for gap in gaps} == {True, False}
    for gap in gaps:
        assert (
            (gap.p < 0.05)
            == (gap.estimate.low > 0 or gap.estimate.high < 0)
            == (outcome(gap) in ("better", "worse"))
        )


def test_a_single_replicate_borrows_the_variance_of_the_others():
    seeds = simulated({"one": 0.3, "costly": 0.31}, 3, 0.02)
    sides = {"one": ("one", [0, 1, 2]), "costly": ("costly", [0])}
    borrowed, fixed = (
        seeds.regrouped(sides, kinds).difference("costly", "one", BLEU)
        for kinds in ({"one": 0, "costly": 1}, {"one": 0})
    )
    assert borrowed.uncertainty.variance > 2 * fixed.uncertainty.variance


def test_a_narrow_interval_is_told_from_too_little_data():
    def gap(sentences):
        return simulated({"a": 0.3, "b": 0.3}, 3, 0, sentences, luck=0.05).difference("a", "b", BLEU)

    assert verdict(gap(2000)).startswith("no difference larger than 0.") and not what_would_settle(gap(2000))
    assert verdict(gap(100)) == "too little data to say"
    advice = what_would_settle(gap(100))
    sentences = int(re.search(r"([\d,]+) test sentences", advice)[1].replace(",", ""))
    replicates = int(found[1]) if (found := re.search(r"with (\d+) replicates", advice)) else 3
    assert 100 < sentences < 5000
    assert gap(100).uncertainty.projected(sentences, replicates).margin() < max(1, abs(gap(100).value))
