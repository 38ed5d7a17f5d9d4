"""A back-off model as an automaton: (state, word) gives a natural log probability and the next state.

A state is the longest suffix of the history that can still change a score. ROOT is the empty one.
"""

import math
from typing import NamedTuple

import numpy as np

from jazh.indexes import IndexContents, IndexFile
from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import pack
from jazh.lm.ngrams import BEGIN_WORD, END_WORD, ROOT, BackoffModel, Ngrams
from jazh.text.sentences import Sentences

LOG_TEN = math.log(10)
NO_WORD = 2**32 - 1
# A state is one row: a bit `word % 64` for each word that it has, its back-off weight, and the shorter state.
# The rows after it are a hash table of its own: size - 1 packed above a word, its score, and the next state.
ROW = np.dtype([("words", np.int64), ("score", np.float32), ("state", np.int32)])


class LanguageModel(NamedTuple):
    """Lookups wait for memory, so a state and its transitions lie side by side."""

    automaton: np.ndarray  # ROW


@inline
def _may_follow(state: np.record, word: int) -> bool:
    return (state.words >> (word & 63)) & 1


@inline
def _slot(rows: np.ndarray, state: int, word: int) -> np.record:
    """The state's transition for the word; failing that, an empty one, or another if its table is full."""
    first = np.uint64(state + 1)
    last = rows[first].words >> 32
    home = (word * 0x9E3779B1 & 0xFFFFFFFF) * (last + 1) >> 32
    for probe in range(last + 1):
        row = rows[first + np.uint64((home + probe) & last)]
        if row.words & NO_WORD == word or row.words & NO_WORD == NO_WORD:
            break
    return row


@inline
def advance(model: LanguageModel, state: int, word: int) -> tuple[float, int]:
    score = 0.0
    while True:
        context = model.automaton[np.uint64(state)]
        if _may_follow(context, word):
            transition = _slot(model.automaton, state, word)
            if transition.words & NO_WORD == word:
                return score + transition.score, transition.state
        score += context.score
        state = context.state


@inline
def begin_state(model: LanguageModel) -> int:
    return advance(model, ROOT, BEGIN_WORD)[1]


@kernel
def score_sentences(model: LanguageModel, sentences: Sentences, whole: bool) -> np.ndarray:
    """The score of each run of words: between BEGIN and END if `whole`, else with no context."""
    scores = np.zeros(len(sentences.starts) - 1)
    first_state = begin_state(model) if whole else ROOT
    for line in range(len(scores)):
        state = first_state
        for position in range(sentences.starts[line], sentences.starts[line + 1]):
            score, state = advance(model, state, sentences.tokens[position])
            scores[line] += score
        if whole:
            scores[line] += advance(model, state, END_WORD)[0]
    return scores


@kernel
def lay_out(ngrams: Ngrams) -> LanguageModel:
    """A node is a state if a word follows it or it has a back-off weight."""
    slots, state_of = np.zeros(len(ngrams.words) + 1, np.int32), np.zeros(len(ngrams.words) + 1, np.int32)
    for context in ngrams.contexts:
        slots[context] += 1
    size = 0
    for node, followers in enumerate(slots):
        slots[node] = followers > 0
        while slots[node] < followers * 3 // 2:
            slots[node] *= 2
        if followers or ngrams.backoffs[node - 1]:
            state_of[node], size = size, size + 1 + slots[node]
        else:
            state_of[node] = state_of[ngrams.shorter[node - 1]]
    rows = np.zeros(size, ROW)
    for node, state in enumerate(state_of):
        if node != ROOT and (slots[node] or ngrams.backoffs[node - 1]):
            rows[state].score, rows[state].state = (
                ngrams.backoffs[node - 1] * LOG_TEN,
                state_of[ngrams.shorter[node - 1]],
            )
        for slot in range(state + 1, state + 1 + slots[node]):
            rows[slot].words = pack(slots[node] - 1, NO_WORD)
    for ngram, word in enumerate(ngrams.words):
        state = state_of[ngrams.contexts[ngram]]
        rows[state].words |= 1 << (word & 63)
        row = _slot(rows, state, word)
        row.words, row.score, row.state = (
            pack(row.words >> 32, word),
            ngrams.probabilities[ngram] * LOG_TEN,
            state_of[ngram + 1],
        )
    return LanguageModel(rows)


def index_contents(model: BackoffModel) -> IndexContents:
    return IndexContents({"vocabulary": " ".join(model.vocabulary)}, lay_out(model.ngrams)._asdict())


def from_index(index: IndexContents | IndexFile) -> tuple[LanguageModel, dict[str, int]]:
    """The model, and the number of each of its words."""
    words = index.facts["vocabulary"].split(" ")
    return LanguageModel(index.arrays["automaton"]), {word: number for number, word in enumerate(words)}
