import itertools
import random

import numpy as np
import pytest
from toy import toy_pairs

from jazh.align.hmm import aligner
from jazh.align.hmm.aligner import align_by_agreement
from jazh.align.hmm.posteriors import Transitions, forward_backward, model_one, new_trellis
from jazh.errors import JazhError
from jazh.text.sentences import encode_parallel

WIDTH = 32


def by_enumeration(emissions, from_null, jumps):
    """The posteriors and the expected jumps, from every way to give each token a state, or 0 for NULL."""
    posteriors, expected, total = np.zeros(emissions.shape), np.zeros(jumps.shape), 0
    for path in itertools.product(range(len(jumps)), repeat=len(emissions)):
        chance, last, taken = 1.0, 0, []
        for token, state in enumerate(path):
            chance *= jumps[last, state] * emissions[token, state] if state else from_null[token]
            taken += [(token, last, state)] * bool(state)
            last = state or last
        total += chance
        for token, start, state in taken:
            posteriors[token, state] += chance
            expected[start, state] += chance
    return posteriors / total, expected / total


@pytest.mark.parametrize("uniform", [False, True])
def test_posteriors_and_jumps_equal_those_from_every_alignment(uniform):
    draw, trellis = np.random.default_rng(1), new_trellis(WIDTH)
    weights = (np.ones((WIDTH, WIDTH)) if uniform else draw.random((WIDTH, WIDTH))).astype(np.float32)
    weights[:, 0] = 0
    scales = np.ascontiguousarray(1 / np.cumsum(np.pad(weights, ((0, 0), (1, 0))), axis=1).T.clip(min=1e-9))
    for tokens, states in [(3, 20), (5, 4), (1, 2), (2, 17), (4, 6), (3, 16)]:  # the scratch space is reused
        emissions, from_null = draw.random((tokens, states)) ** 4, draw.random(tokens) / 10
        emissions[:, 0] = 0
        trellis.emissions[:tokens, :states], trellis.from_null[:tokens], trellis.jumps[:] = (
            emissions,
            from_null,
            0,
        )
        jumps = weights[:states, :states] * scales[states, :states, None]
        posteriors, expected = by_enumeration(emissions, from_null, jumps)
        if uniform:
            model_one(trellis, tokens, states)
        else:
            forward_backward(Transitions(weights, weights.T.copy(), scales), trellis, tokens, states)
            np.testing.assert_allclose((trellis.jumps[:-1] * weights)[:states, :states], expected, atol=1e-5)
            assert trellis.jumps[:, states:].sum() == 0
        np.testing.assert_allclose(trellis.posteriors[:tokens, 1:states], posteriors[:, 1:], atol=1e-5)


def test_finds_a_cipher_with_rare_tokens_and_gives_the_same_links_on_any_threads(monkeypatch):
    monkeypatch.setattr(aligner, "TASK_LINES", 70)
    source = [" ".join([*ja, f"rare{n % 1100}"]) for n, (ja, _) in enumerate(toy_pairs(300) * 8)]
    text = encode_parallel(
        source, [" ".join(["NULL", *(f"t{token}" for token in line.split())]) for line in source]
    )
    found = list(align_by_agreement(text, "zh"))
    assert sum(right == left + 1 for links in found for left, right in links) > 0.95 * len(text.source.tokens)
    assert found == list(align_by_agreement(text, "zh", threads=3))


@pytest.mark.parametrize("language", ["zh", "ja"])
def test_shared_characters_are_linked_on_first_sight(language):
    sides = [["鉄 図 OK"], ["OK 图 铁"]][:: 1 if language == "zh" else -1]
    assert list(align_by_agreement(encode_parallel(*sides), language)) == [[(0, 2), (1, 1), (2, 0)]]


def test_empty_and_long_lines():
    long = " ".join(random.Random(1).choices([f"w{n}" for n in range(400)], k=1000))
    found = align_by_agreement(encode_parallel(["", long, "a"], ["x", long, ""]), "zh")
    assert found[0] == found[2] == [] and sum(left == right for left, right in found[1]) > 990
    with pytest.raises(JazhError, match="Training pair 2 has 1001 tokens"):
        align_by_agreement(encode_parallel(["a", f"{long} a"], ["x", "y"]), "zh")
