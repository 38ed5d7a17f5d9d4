"""How likely each target token is to occur in the translation, given the whole source sentence.

A discriminative word lexicon (Mauser and others, 2009), as a network with one hidden layer over the
source's hashed n-grams. It sees what a phrase cannot, such as a negation at the far end of the sentence.
"""

import math
from typing import NamedTuple

import numpy as np

from jazh.features.context.hashing import HashedText, at, join, slot_for
from jazh.kernels.compiled import inline, kernel, step, vectorized
from jazh.text.sentences import Sentences

BITS, WIDTH, LONGEST_NGRAM = 16, 96, 3
MOST_TARGETS = 3000
UNLISTED_ODDS = -7.0  # the log odds of a token that is not among them
EPOCHS, RATE, DROPOUT = 4, 0.1, 0.2


class SentenceLexicon(NamedTuple):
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
def lexicon_scores(lexicon: SentenceLexicon, tokens: np.ndarray, rows: Sentences) -> np.ndarray:
    """(2, phrases), for the sentence with the hashes `tokens`. `rows` holds each phrase as rows of `outputs`,
    or -1.

    The first value sums, over a phrase's tokens, the log probability that the token is in the translation.
    The second sums minus the log probability that it is not.
    """
    hidden = _hidden(lexicon.inputs, _slots(tokens))
    by_row = np.full((len(lexicon.outputs) + 1, 2), np.nan, np.float32)  # filled in when first needed
    scores = np.zeros((2, len(rows.starts) - 1), np.float32)
    for phrase in range(scores.shape[1]):
        for position in range(rows.starts[phrase], rows.starts[phrase + 1]):
            row = rows.tokens[position]
            if np.isnan(by_row[row, 0]):
                odds = min(dot(lexicon.outputs[row], hidden), 30.0) if row >= 0 else UNLISTED_ODDS
                by_row[row, 1] = np.log1p(np.exp(odds))
                by_row[row, 0] = odds - by_row[row, 1]
            scores[0, phrase] += by_row[row, 0]
            scores[1, phrase] += by_row[row, 1]
    return scores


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
def train_lexicon(
    lexicon: SentenceLexicon, text: HashedText, rows: Sentences, lines: np.ndarray, seed: int
) -> None:
    """AdaGrad, with a step size per row. `rows` holds each target sentence as rows of `outputs`, or -1."""
    np.random.seed(seed)
    inputs, outputs, _ = lexicon
    input_squares, output_squares = np.zeros(len(inputs)), np.zeros(len(outputs))
    for line in lines:
        slots = _slots(text.tokens[text.starts[line] : text.starts[line + 1]])
        slots = slots[np.random.random(len(slots)) > DROPOUT]
        present, error = np.zeros(len(outputs) + 1, np.float32), np.zeros(WIDTH, np.float32)
        present[rows.tokens[rows.starts[line] : rows.starts[line + 1]]] = 1
        _learn_outputs(outputs, output_squares, _hidden(inputs, slots), present, error)
        for slot in slots:
            input_squares[slot] += dot(error, error) / WIDTH
            _add(inputs[slot], RATE / math.sqrt(input_squares[slot] + 0.1), error)


def new_lexicon(
    targets: Sentences, hashes: np.ndarray, random: np.random.Generator
) -> tuple[SentenceLexicon, Sentences]:
    """An untrained lexicon of the most frequent target tokens, and `targets` as its rows."""
    counts = np.bincount(targets.tokens)
    chosen = np.argsort(-counts, kind="stable")[:MOST_TARGETS]
    rows = np.full(len(counts), -1, np.int32)
    rows[chosen] = np.arange(len(chosen))
    outputs = random.normal(0, 0.1, (len(chosen), WIDTH)).astype(np.float32)
    outputs[:, -1] = np.log(counts[chosen] / len(targets.starts))
    lexicon = SentenceLexicon(np.zeros((1 << BITS, WIDTH), np.float32), outputs, hashes[chosen])
    return lexicon, Sentences(rows[targets.tokens], targets.starts)
