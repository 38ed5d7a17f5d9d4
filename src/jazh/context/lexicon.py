"""How likely each target token is to occur in the translation, given the whole source sentence.

A discriminative word lexicon (Mauser and others, 2009), as a network with one hidden layer over the
source's hashed n-grams. It sees what a phrase cannot, such as a negation at the far end of the sentence.
"""

import math
from typing import NamedTuple

import numpy as np

from jazh.context.cues import Cues, at, join, slot_for
from jazh.kernels.compiled import inline, kernel, step, vectorized
from jazh.text.sentences import Sentences

BITS, WIDTH, LONGEST_NGRAM = 16, 96, 3
MOST_TARGETS = 3000
EPOCHS, RATE, DROPOUT = 4, 0.1, 0.2


class Lexicon(NamedTuple):
    inputs: np.ndarray  # (slots, WIDTH)
    outputs: np.ndarray  # (targets, WIDTH); the last hidden unit is always 1, for the bias
    targets: np.ndarray  # per row of `outputs`, the token's hash


@step
def _slots(tokens: np.ndarray) -> np.ndarray:
    slots = np.empty((len(tokens) + 1, LONGEST_NGRAM), np.int64)
    for end in range(len(tokens) + 1):
        ngram = 0
        for back in range(LONGEST_NGRAM):
            ngram = join(ngram, at(tokens, end - back))
            slots[end, back] = slot_for(ngram, BITS)
    return np.unique(slots)


@vectorized
def dot(one: np.ndarray, other: np.ndarray) -> float:
    total = np.float32(0)
    for unit in range(len(one)):
        total += one[unit] * other[unit]
    return total  # type: ignore[return-value]


@vectorized
def _add(total: np.ndarray, scale: float, vector: np.ndarray) -> None:
    factor = np.float32(scale)
    for unit in range(len(total)):
        total[unit] += factor * vector[unit]


@step
def _hidden(inputs: np.ndarray, slots: np.ndarray) -> np.ndarray:
    hidden = np.zeros(WIDTH, np.float32)
    for slot in slots:
        _add(hidden, 3 / np.sqrt(len(slots)), inputs[slot])
    hidden[-1] = 1
    return hidden


@step
def sentence_vector(lexicon: Lexicon, tokens: np.ndarray) -> np.ndarray:
    """Its `dot` with a row of `outputs` is that token's log odds."""
    return _hidden(lexicon.inputs, _slots(tokens) if len(lexicon.inputs) else np.empty(0, np.int64))


@inline
def _learn_outputs(
    outputs: np.ndarray, squares: np.ndarray, hidden: np.ndarray, present: np.ndarray, error: np.ndarray
) -> None:
    size = dot(hidden, hidden) / WIDTH
    for target in range(len(outputs)):
        odds = dot(outputs[target], hidden)
        if present[target] or odds > -6:
            gradient = present[target] - 1 / (1 + math.exp(-odds))
            _add(error, gradient, outputs[target])
            squares[target] += gradient * gradient * size
            _add(outputs[target], RATE * gradient / np.sqrt(squares[target] + 0.1), hidden)


@kernel
def train_lexicon(lexicon: Lexicon, cues: Cues, rows: Sentences, lines: np.ndarray, seed: int) -> None:
    """AdaGrad, with a step size per row. `rows` holds each target sentence as rows of `outputs`, or -1."""
    np.random.seed(seed)
    inputs, outputs, _ = lexicon
    input_squares, output_squares = np.zeros(len(inputs)), np.zeros(len(outputs))
    for line in lines:
        slots = _slots(cues.tokens[cues.starts[line] : cues.starts[line + 1]])
        slots = slots[np.random.random(len(slots)) > DROPOUT]
        present, error = np.zeros(len(outputs) + 1, np.float32), np.zeros(WIDTH, np.float32)
        present[rows.tokens[rows.starts[line] : rows.starts[line + 1]]] = 1
        _learn_outputs(outputs, output_squares, _hidden(inputs, slots), present, error)
        for slot in slots:
            input_squares[slot] += dot(error, error) / WIDTH
            _add(inputs[slot], RATE / math.sqrt(input_squares[slot] + 0.1), error)


def new_lexicon(
    targets: Sentences, hashes: np.ndarray, random: np.random.Generator
) -> tuple[Lexicon, Sentences]:
    """An untrained lexicon of the most frequent target tokens, and `targets` as its rows."""
    counts = np.bincount(targets.tokens)
    chosen = np.argsort(-counts, kind="stable")[:MOST_TARGETS]
    rows = np.full(len(counts), -1, np.int32)
    rows[chosen] = np.arange(len(chosen))
    outputs = random.normal(0, 0.1, (len(chosen), WIDTH)).astype(np.float32)
    outputs[:, -1] = np.log(counts[chosen] / len(targets.starts))
    lexicon = Lexicon(np.zeros((1 << BITS, WIDTH), np.float32), outputs, hashes[chosen])
    return lexicon, Sentences(rows[targets.tokens], targets.starts)
