"""A back-off model as an automaton: (state, word) gives a natural log probability and the next state.

A state is the longest suffix of the history that can still change a score. ROOT is the empty one.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from jazh.columns import refuse_rows
from jazh.errors import JazhError
from jazh.kernels.bits import prefetch
from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import ABSENT, KEY, VALUE, get, home_slot, new_map, pack, set_default
from jazh.lm.arpa import BEGIN, END, UNKNOWN, read_arpa
from jazh.text.sentences import Sentences, concatenate, encode

ROOT = 0
UNKNOWN_WORD, BEGIN_WORD, END_WORD = range(3)
SCALE = 2.0**20  # a transition packs its log probability, times this, above its next state
STATE = np.dtype([("followers", np.int64), ("backoff", np.float32), ("shorter", np.int32)])


class LanguageModel(NamedTuple):
    transitions: np.ndarray
    states: np.ndarray  # STATE; `followers` has bit `word % 64` set for each word with a transition


@inline
def _may_follow(state: np.record, word: int) -> bool:
    return (state.followers >> (word & 63)) & 1


@inline
def advance(model: LanguageModel, state: int, word: int) -> tuple[float, int]:
    score = 0.0
    while True:
        context = model.states[state]
        if _may_follow(context, word):
            transition = get(model.transitions, pack(state, word))
            if transition != ABSENT:
                return score + (transition >> 32) / SCALE, transition & 0xFFFFFFFF
        score += context.backoff
        state = context.shorter


@inline
def expect(model: LanguageModel, state: int, word: int) -> None:
    """Start loading the transition that `advance` will look at first."""
    while state != ROOT and not _may_follow(model.states[state], word):
        state = model.states[state].shorter
    prefetch(model.transitions, home_slot(model.transitions, pack(state, word)))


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
    trie, nodes = new_map(count), np.zeros(count + 1, STATE)
    for ngram in range(count):
        context, word = ROOT, tokens[starts[ngram + 1] - 1]
        for position in range(starts[ngram], starts[ngram + 1] - 1):
            context = get(trie, pack(context, tokens[position])) if context != ABSENT else ABSENT
        if context == ABSENT or set_default(trie, pack(context, word), ngram + 1) != ngram + 1:
            return LanguageModel(trie, nodes), ngram
        nodes[context].followers |= 1 << (word & 63)
        shorter = ROOT
        while context != ROOT and shorter <= ROOT:
            context = nodes[context].shorter
            shorter = get(trie, pack(context, word))
        if shorter == ABSENT:
            return LanguageModel(trie, nodes), ngram
        nodes[ngram + 1].shorter = shorter
        nodes[ngram + 1].backoff = backoffs[ngram] if starts[ngram + 1] - starts[ngram] < order else 0

    state_of, states, size = np.zeros(count + 1, np.int32), np.empty(count + 1, STATE), 0
    for number in range(len(nodes)):
        node = nodes[number]
        state_of[number] = state_of[node.shorter]
        if number == ROOT or node.followers or node.backoff:
            states[size] = node
            states[size].shorter, state_of[number] = state_of[node.shorter], size
            size += 1
    transitions = new_map(count)
    for slot in range(len(trie)):
        key, number = trie[slot, KEY], trie[slot, VALUE]
        if key != ABSENT:
            transition = pack(round(probabilities[number - 1] * SCALE), state_of[number])
            set_default(transitions, pack(state_of[key >> 32], key & 0xFFFFFFFF), transition)
    return LanguageModel(transitions, states[:size].copy()), count
