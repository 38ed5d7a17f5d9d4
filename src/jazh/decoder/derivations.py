"""Decoding a batch of sentences into flat arrays of derivations, each with its feature values."""

from typing import NamedTuple

import numpy as np

from jazh.context.cues import Cues
from jazh.decoder import features
from jazh.decoder.coverage import cover, order_values, orientation
from jazh.decoder.nbest import best_derivations
from jazh.decoder.options import COPIED, Options, System, collect_options
from jazh.decoder.search import search
from jazh.kernels.compiled import inline, kernel, step
from jazh.lm.table import END_WORD, advance, begin_state
from jazh.text.sentences import Sentences

# `row` is in the phrase table, or COPIED; `start..end` is the source span; `words` counts target tokens.
PHRASE = np.dtype([("row", np.int32), ("start", np.int32), ("end", np.int32), ("words", np.int32)])


class Derivations(NamedTuple):
    """Sentence by sentence, the best first. `phrases` and `tokens` lie end to end, in output order."""

    per_sentence: np.ndarray  # how many derivations each sentence has
    values: np.ndarray  # (derivations, features)
    copies: np.ndarray  # per derivation: the tokens copied for want of an entry
    phrases: np.ndarray  # PHRASE
    tokens: np.ndarray

    @property
    def lengths(self) -> np.ndarray:
        return -self.values[:, features.WORD_PENALTY].astype(np.int64)

    @property
    def phrase_counts(self) -> np.ndarray:
        return self.values[:, features.PHRASE_PENALTY].astype(np.int64)


@inline
def _add_phrase(system: System, option: np.record, previous: np.record, values: np.ndarray) -> None:
    """Add all that a phrase gives but its language model score."""
    table = system.table
    values[features.DISTORTION] -= abs(option.start - previous.end)
    values[features.WORD_PENALTY] -= option.end_word - option.first_word
    values[features.PHRASE_PENALTY] += 1
    values[features.PRESENT] += option.present
    values[features.ABSENT] += option.absent
    if option.row != COPIED:
        for column in range(table.scores.shape[1]):
            values[features.TRANSLATION + column] += table.scores[option.row, column]
    kind = orientation(previous.start, previous.end, option.start, option.end)
    for row, column in ((option.row, kind), (previous.row, 3 + kind)):
        if row != COPIED and len(table.reordering):
            values[features.REORDERING + column] += table.reordering[row, column]


@inline
def _trace(
    system: System,
    options: Options,
    chosen: np.ndarray,
    sizes: np.ndarray,
    origin: np.record,
    out: Derivations,
) -> None:
    place, token = 0, 0
    for number, size in enumerate(sizes):
        values, previous, state = out.values[number], origin, begin_state(system.lm)
        gap, window = 0, 0
        for _ in range(size):
            option, phrase = options.options[chosen[place]], out.phrases[place]
            _add_phrase(system, option, previous, values)
            jump, swap = order_values(options, gap, window, previous.end, option.start, option.end)
            values[features.JUMP] += jump
            values[features.SWAP] += swap
            gap, window = cover(gap, window, option.start, option.end)
            phrase.row, phrase.start, phrase.end = option.row, option.start, option.end
            phrase.words = option.end_word - option.first_word
            out.copies[number] += option.row == COPIED
            for word in options.words[option.first_word : option.end_word]:
                score, state = advance(system.lm, state, word.known)
                values[features.LANGUAGE_MODEL] += score
                out.tokens[token] = word.token
                token += 1
            previous, place = phrase, place + 1
        values[features.LANGUAGE_MODEL] += advance(system.lm, state, END_WORD)[0]


@step
def _decode_sentence(
    system: System, source: np.ndarray, cues: Cues, span: slice, beam: int, wanted: int
) -> Derivations:
    options = collect_options(system, source[span], cues.tokens[span], cues.shapes[span])
    chosen, sizes = best_derivations(options, search(system, options, beam), wanted)
    words = 0
    for option in chosen:
        words += options.options[option].end_word - options.options[option].first_word
    out = Derivations(
        np.full(1, len(sizes)),
        np.zeros((len(sizes), len(system.weights))),
        np.zeros(len(sizes), np.int64),
        np.empty(len(chosen), PHRASE),
        np.empty(words, np.int32),
    )
    origin = np.zeros(1, PHRASE)
    origin[0].row, origin[0].start = COPIED, -1
    _trace(system, options, np.array(chosen), np.array(sizes), origin[0], out)
    return out


@kernel
def decode_sentences(
    system: System, sentences: Sentences, cues: Cues, beam: int, wanted: int
) -> list[Derivations]:
    tokens, starts = sentences
    return [
        _decode_sentence(system, tokens, cues, slice(starts[n], starts[n + 1]), beam, wanted)
        for n in range(len(starts) - 1)
    ]
