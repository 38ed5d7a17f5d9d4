"""Decoding a batch of sentences into flat arrays of derivations, each with its feature values."""

from typing import NamedTuple

import numpy as np

from jazh.decoder import layout
from jazh.decoder.coverage import cover, jump_value, orientation, swap_value
from jazh.decoder.nbest import best_derivations
from jazh.decoder.options import COPIED, AddedScores, Matches, Options, WeightedModel, collect_options
from jazh.decoder.search import search
from jazh.kernels.compiled import inline, kernel, step
from jazh.lm.ngrams import END_WORD
from jazh.lm.table import advance, begin_state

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
        return -self.values[:, layout.WORD_PENALTY].astype(np.int64)

    @property
    def phrase_counts(self) -> np.ndarray:
        return self.values[:, layout.PHRASE_PENALTY].astype(np.int64)


@inline
def _add_phrase(model: WeightedModel, option: np.record, previous: np.record, values: np.ndarray) -> None:
    """Add what a phrase gives to Moses's features, but for its language model score."""
    table = model.table
    values[layout.DISTORTION] -= abs(option.start - previous.end)
    values[layout.WORD_PENALTY] -= option.end_word - option.first_word
    values[layout.PHRASE_PENALTY] += 1
    if option.row != COPIED:
        for column in range(table.scores.shape[1]):
            values[layout.TRANSLATION + column] += table.scores[option.row, column]
    kind = orientation(previous.start, previous.end, option.start, option.end)
    for row, column in ((option.row, kind), (previous.row, 3 + kind)):
        if row != COPIED and len(table.reordering):
            values[layout.REORDERING + column] += table.reordering[row, column]


@inline
def _trace(
    model: WeightedModel,
    options: Options,
    added: AddedScores,
    chosen: np.ndarray,
    sizes: np.ndarray,
    origin: np.record,
    out: Derivations,
) -> None:
    """Work out each derivation's unweighted feature values, phrases and tokens from its `chosen` options."""
    place, token = 0, 0
    for number, size in enumerate(sizes):
        values, previous, state = out.values[number], origin, begin_state(model.lm)
        gap, window = 0, 0
        for _ in range(size):
            option, phrase = options.options[chosen[place]], out.phrases[place]
            _add_phrase(model, option, previous, values)
            for value, column in enumerate(model.jump_places):
                values[column] += jump_value(added.jumps[value], previous.end, option.start)
            for value, column in enumerate(model.swap_places):
                values[column] += swap_value(added.swaps[value], gap, window, option.start, option.end)
            for value, column in enumerate(model.phrase_places):
                values[column] += added.phrases[value, chosen[place]]
            gap, window = cover(gap, window, option.start, option.end)
            phrase.row, phrase.start, phrase.end = option.row, option.start, option.end
            phrase.words = option.end_word - option.first_word
            out.copies[number] += option.row == COPIED
            for word in options.words[option.first_word : option.end_word]:
                score, state = advance(model.lm, state, word.lm_word)
                values[layout.LANGUAGE_MODEL] += score
                out.tokens[token] = word.token
                token += 1
            previous, place = phrase, place + 1
        values[layout.LANGUAGE_MODEL] += advance(model.lm, state, END_WORD)[0]


@step
def _decode_sentence(
    model: WeightedModel, options: Options, added: AddedScores, beam: int, wanted: int
) -> Derivations:
    chosen, sizes = best_derivations(options, search(model, options, beam), wanted)
    words = 0
    for option in chosen:
        words += options.options[option].end_word - options.options[option].first_word
    out = Derivations(
        np.full(1, len(sizes)),
        np.zeros((len(sizes), len(model.weights))),
        np.zeros(len(sizes), np.int64),
        np.empty(len(chosen), PHRASE),
        np.empty(words, np.int32),
    )
    origin = np.zeros(1, PHRASE)
    origin[0].row, origin[0].start = COPIED, -1
    _trace(model, options, added, np.array(chosen), np.array(sizes), origin[0], out)
    return out


@kernel
def decode_sentences(
    model: WeightedModel, matches: Matches, lengths: np.ndarray, added: AddedScores, beam: int, wanted: int
) -> list[Derivations]:
    """`added` holds the sentences' scores end to end, along the second axis of each array."""
    found, row = [], 0
    for sentence, tokens in enumerate(lengths):
        rows, matched = (
            slice(row, row + tokens + 1),
            slice(matches.firsts[sentence], matches.firsts[sentence + 1]),
        )
        own = AddedScores(added.jumps[:, rows], added.swaps[:, rows], added.phrases[:, matched])
        found.append(
            _decode_sentence(model, collect_options(model, matches, sentence, tokens, own), own, beam, wanted)
        )
        row += tokens + 1
    return found
