"""A back-off model as an automaton: (state, word) gives a natural log probability and the next state.

A state is the longest suffix of the history that can still change a score. ROOT is the empty one.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from jazh.columns import refuse_rows
from jazh.errors import JazhError
from jazh.kernels.compiled import inline, kernel, step
from jazh.kernels.intmap import ABSENT, KEY, VALUE, get, new_map, pack, set_default
from jazh.lm.arpa import BEGIN, END, UNKNOWN, read_arpa
from jazh.text.sentences import Sentences, concatenate, encode

ROOT = 0
UNKNOWN_WORD, BEGIN_WORD, END_WORD = range(3)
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


def load_arpa(path: Path) -> tuple[LanguageModel, dict[str, int]]:
    """The model, and the number of each of its words."""
    words = {UNKNOWN: UNKNOWN_WORD, BEGIN: BEGIN_WORD, END: END_WORD}
    parts, columns, unigrams, order = [], [], set[str](), 0
    for order, frame in read_arpa(path):
        parts.append(encode(frame["ngram"], words)[0])
        wrong = pl.Series(np.diff(parts[-1].starts) != order)
        refuse_rows(frame, pl.lit(wrong), path, "as many words as the section's order")
        columns.append(frame.select("number", "probability", "backoff"))
        unigrams.update(frame["ngram"] if order == 1 else [])
    if missing := {BEGIN, END} - unigrams:
        raise JazhError(f"{path} has no unigram {min(missing)}, which a sentence model needs.")
    if UNKNOWN not in unigrams:  # KenLM's rule
        parts.insert(0, encode([UNKNOWN], words)[0])
        columns.insert(0, pl.DataFrame([(0, -100.0, 0.0)], columns[0].schema, orient="row"))
    frame = pl.concat(columns)
    logarithms = (frame[name].to_numpy().clip(-800, 800) * np.log(10) for name in ("probability", "backoff"))
    model, fault = _build(concatenate(parts), next(logarithms), next(logarithms), order)
    if fault < len(frame):
        raise JazhError(
            f"{path}, line {frame['number'][fault]}: expected an n-gram listed once, "
            "after its context and its words."
        )
    return model, words


@kernel
def _build(
    ngrams: Sentences, probabilities: np.ndarray, backoffs: np.ndarray, order: int
) -> tuple[LanguageModel, int]:
    """N-gram `n` is node `n + 1` of a trie. Also returns the first n-gram that fits nowhere, if any."""
    tokens, starts = ngrams
    count = len(starts) - 1
    trie, nodes = new_map(count), np.zeros(count + 1, ROW)
    for ngram in range(count):
        context, word = ROOT, tokens[starts[ngram + 1] - 1]
        for position in range(starts[ngram], starts[ngram + 1] - 1):
            context = get(trie, pack(context, tokens[position])) if context != ABSENT else ABSENT
        if context == ABSENT or set_default(trie, pack(context, word), ngram + 1) != ngram + 1:
            return LanguageModel(nodes), ngram
        nodes[context].words |= 1 << (word & 63)
        shorter = ROOT
        while context != ROOT and shorter <= ROOT:
            context = nodes[context].state
            shorter = get(trie, pack(context, word))
        if shorter == ABSENT:
            return LanguageModel(nodes), ngram
        nodes[ngram + 1].state = shorter
        nodes[ngram + 1].score = backoffs[ngram] if starts[ngram + 1] - starts[ngram] < order else 0

    return LanguageModel(_lay_out(trie, nodes, probabilities)), count


@step
def _lay_out(trie: np.ndarray, nodes: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    followers = np.zeros(len(nodes), np.int64)
    for slot in range(len(trie)):
        followers[max(trie[slot, KEY], 0) >> 32] += trie[slot, KEY] != ABSENT
    rows, state_of, size = np.empty(len(nodes) + 3 * followers.sum(), ROW), np.zeros(len(nodes), np.int64), 0
    for number in range(len(nodes)):
        node, slots = nodes[number], min(followers[number], 1)
        shorter = state_of[number] = state_of[node.state]
        while slots < followers[number] * 3 // 2:
            slots *= 2
        if number == ROOT or node.words or node.score:
            rows[size] = node
            rows[size].state, state_of[number] = shorter, size
            for row in rows[size + 1 : size + 1 + slots]:
                row.words, row.score, row.state = pack(slots - 1, NO_WORD), 0, 0
            size += 1 + slots
    for slot in range(len(trie)):
        key, number = trie[slot, KEY], trie[slot, VALUE]
        if key != ABSENT:
            row = _slot(rows, state_of[key >> 32], key & NO_WORD)
            row.words = pack(row.words >> 32, key & NO_WORD)
            row.score, row.state = probabilities[number - 1], state_of[number]
    return rows[:size].copy()
