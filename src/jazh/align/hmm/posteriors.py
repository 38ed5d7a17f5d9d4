"""One direction's posterior probabilities of the links in a sentence pair.

The *states* are the tokens of one side, and each token of the other side is emitted by one state or by NULL.
State 0 is the start of the sentence, which emits nothing. After a token from NULL, the next jump starts where
the last one ended. All arrays are float32, and have padded rows.
"""

from typing import NamedTuple

import numpy as np

from jazh.kernels.compiled import inline, step
from jazh.kernels.vectors import LANES, add_product

TINY = np.float32(1e-15)  # keeps products above the subnormal numbers, which are slow


class Transitions(NamedTuple):
    """Among `n` states, a jump from `a` to `b` has the probability `weights[a, b] * scales[n, a]`."""

    weights: np.ndarray  # (states, states)
    transposed: np.ndarray
    scales: np.ndarray  # (sentence's states, states)


class Trellis(NamedTuple):
    """Scratch space. The first five have a row for each emitted token, and a column for each state."""

    emissions: np.ndarray  # the input: p(token | state), times the probability that it is not from NULL
    posteriors: np.ndarray  # the output
    forward: np.ndarray  # p(state | the tokens before this one)
    leaving: np.ndarray  # the same, times the state's scale
    arriving: np.ndarray  # the emission, times the backward probability
    from_null: np.ndarray  # the input, for each token: p(token | NULL), times the probability of NULL
    normalizers: np.ndarray  # for each token: 1 / p(token | the tokens before it)
    backward: np.ndarray  # (2, states)
    jumps: np.ndarray  # (states, states): expected jumps so far, still to be multiplied by their weights


@step
def new_trellis(width: int) -> Trellis:
    tables, rows = np.zeros((6, width + 1, width), np.float32), np.zeros((4, width), np.float32)
    return Trellis(
        tables[0], tables[1], tables[2], tables[3], tables[4], rows[0], rows[1], rows[2:], tables[5]
    )


@inline
def model_one(trellis: Trellis, tokens: int, states: int) -> None:
    """IBM Model 1, for which all jumps are equally likely."""
    for token in range(tokens):
        emissions, total = trellis.emissions[token], trellis.from_null[token] * np.float32(states - 1)
        for state in range(1, states):
            total += emissions[state]
        normalizer = np.float32(1) / total
        for state in range(1, states):
            trellis.posteriors[token, state] = emissions[state] * normalizer


@inline
def forward_backward(model: Transitions, trellis: Trellis, tokens: int, states: int) -> None:
    scales, backward, jumped = model.scales[states], trellis.backward[0], trellis.backward[1]
    for state in range(states):
        trellis.forward[0, state], backward[state] = state == 0, 1
    for token in range(tokens):
        before, after, real = trellis.forward[token], trellis.forward[token + 1], trellis.posteriors[token]
        leaving, emissions, from_null = (
            trellis.leaving[token],
            trellis.emissions[token],
            trellis.from_null[token],
        )
        for state in range(states):
            leaving[state], real[state] = before[state] * scales[state], 0
        add_product(real, leaving, model.weights, states, states)
        total = from_null
        for state in range(states):
            real[state] *= emissions[state]
            total += real[state]
        normalizer = trellis.normalizers[token] = np.float32(1) / total
        for state in range(states):
            after[state] = (real[state] + from_null * before[state]) * normalizer + TINY
    for token in range(tokens - 1, -1, -1):
        arriving, posteriors, emissions = (
            trellis.arriving[token],
            trellis.posteriors[token],
            trellis.emissions[token],
        )
        normalizer, from_null = trellis.normalizers[token], trellis.from_null[token]
        for state in range(states):
            backward[state] *= normalizer
            arriving[state], jumped[state] = emissions[state] * backward[state], 0
            posteriors[state] *= backward[state]
        for state in range(states, min(states + LANES - 1, len(arriving))):
            arriving[state] = 0
        add_product(jumped, arriving, model.transposed, states, states)
        for state in range(states):
            backward[state] = jumped[state] * scales[state] + from_null * backward[state] + TINY
    for state in range(states):
        add_product(trellis.jumps[state], trellis.leaving[:, state], trellis.arriving, tokens, states)
