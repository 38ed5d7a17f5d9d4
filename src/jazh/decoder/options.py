"""The translation options of one sentence, and the future costs that they imply (Koehn 2010, chapter 6).

An option is a span of the source with one way to translate it. Scores here are weighted sums of natural
logarithms, so higher is better, although the field calls the estimate for the rest of a sentence a cost.

Example. In the sentence `a b`, let the best options be estimated at -2 for `a`, -3 for `b` and -4 for `a b`.
The future cost from `b` on is -3, and that of the whole sentence is max(-2 + -3, -4) = -4.
"""

from typing import NamedTuple

import numpy as np

from jazh.align.entries import DISCONTINUOUS, MONOTONE
from jazh.decoder import layout
from jazh.decoder.model import PhraseTable
from jazh.kernels.compiled import inline, kernel, step
from jazh.kernels.intmap import ABSENT, get, mix, pack
from jazh.lm.ngrams import ROOT, UNKNOWN_WORD
from jazh.lm.table import LanguageModel, advance
from jazh.text.sentences import Sentences

COPIED = -1
OPTION = np.dtype(
    [
        ("forward_key", np.int64),  # equal for options whose `forward` scores are equal
        ("row", np.int32),  # in the phrase table, or COPIED
        ("start", np.int32),  # the source span
        ("end", np.int32),
        ("first_word", np.int32),  # its range of `Options.words`
        ("end_word", np.int32),
        ("state", np.int32),  # the language model's, after the phrase with no context
        ("score", np.float32),  # every feature that does not depend on the neighbouring phrases
        (
            "estimate",
            np.float32,
        ),  # `score`, the language model with no context, and the best likely `forward`
        ("backward", np.float32, 3),  # lexicalised reordering towards the previous phrase, by orientation
        ("forward", np.float32, 3),  # and towards the next
    ]
)
# `lm_word` is the token as the language model numbers it. `state` follows the word when the phrase has no
# context, and `rest` is the language model's score for the phrase's words after it.
WORD = np.dtype([("token", np.int32), ("lm_word", np.int32), ("state", np.int32), ("rest", np.float32)])


class WeightedModel(NamedTuple):
    """A model with its weights and limits: all that the search needs but the sentence."""

    table: PhraseTable
    lm: LanguageModel
    lm_words: int
    weights: np.ndarray
    copy_score: float
    distortion_limit: int
    table_limit: int
    ranked_rows: np.ndarray  # as `table.rows`, with each source phrase's `table_limit` best first
    jump_places: np.ndarray  # in `weights`, for each row of `AddedScores.jumps`
    swap_places: np.ndarray
    phrase_places: np.ndarray
    return_estimate: float  # what the added features typically score for going back to a gap


class Matches(NamedTuple):
    """The options of a batch before they are scored. Sentence `n` has `range(firsts[n], firsts[n + 1])`."""

    firsts: np.ndarray
    spans: np.ndarray  # (options, 3): start, end, and the row in the table or COPIED
    targets: Sentences  # each option's tokens


class AddedScores(NamedTuple):
    """The `SearchScores` of all added features, stacked. Each array has no rows if there are none."""

    jumps: np.ndarray  # (values, tokens + 1, 2 * distortion limit + 1)
    swaps: np.ndarray  # (values, tokens + 1, distortion limit + 1)
    phrases: np.ndarray  # (values, options)


class Options(NamedTuple):
    """The options of a span are `range(*spans[start, length])`, and so are its places in `ranked`."""

    options: np.ndarray  # OPTION
    words: np.ndarray  # WORD
    spans: np.ndarray  # (tokens, longest + 1, 2)
    ranked: np.ndarray  # (3, options): for each backward orientation, the best estimate first
    gap_costs: np.ndarray  # (tokens + 1, distortion limit + 1): the future cost of [start, length]
    tail_costs: np.ndarray  # (tokens + 1): the future cost from each position to the end
    jumps: np.ndarray  # the weighted sums of `AddedScores.jumps` and `swaps`; no rows without such features
    swaps: np.ndarray


@inline
def _row_score(table: PhraseTable, weights: np.ndarray, row: int) -> float:
    length = table.target_starts[row + 1] - table.target_starts[row]
    score = weights[layout.PHRASE_PENALTY] - length * weights[layout.WORD_PENALTY]
    for column in range(table.scores.shape[1]):
        score += weights[layout.TRANSLATION + column] * table.scores[row, column]
    return score


@inline
def _insert(items: np.ndarray, values: np.ndarray, size: int, item: int, value: float) -> None:
    """Into the first `size` items, which descend by value. The last one drops out if there is no room."""
    while size and values[size - 1] < value:
        if size < len(items):
            items[size], values[size] = items[size - 1], values[size - 1]
        size -= 1
    if size < len(items):
        items[size], values[size] = item, value


@kernel
def rank_rows(table: PhraseTable, weights: np.ndarray, limit: int) -> np.ndarray:
    """Choose each source phrase's `limit` best rows as Moses does: without their reordering scores."""
    ranked = table.rows.copy()
    values = np.empty(min(limit, len(ranked)))
    for node in range(len(table.row_starts) - 1):
        first, end = table.row_starts[node], table.row_starts[node + 1]
        if end - first > limit:
            best = ranked[first : first + limit]
            for rank, row in enumerate(table.rows[first:end]):
                value = (
                    _row_score(table, weights, row) + weights[layout.LANGUAGE_MODEL] * table.lm_estimates[row]
                )
                _insert(best, values, min(rank, limit), row, value)
    return ranked


@kernel
def match_phrases(table: PhraseTable, ranked_rows: np.ndarray, limit: int, sentences: Sentences) -> Matches:
    """Walk the trie of source phrases from each position. A token with no entry of its own is copied."""
    tokens, starts = sentences
    found, firsts, size = [(0, 0, 0, 0)][:0], np.zeros(len(starts), np.int64), 0
    for sentence in range(len(starts) - 1):
        offset = starts[sentence]
        for start in range(offset, starts[sentence + 1]):
            node = 0
            for end in range(start + 1, starts[sentence + 1] + 1):
                node = get(table.trie, pack(node, tokens[end - 1]))
                first, last = (
                    (0, 0) if node == ABSENT else (table.row_starts[node], table.row_starts[node + 1])
                )
                for row in ranked_rows[first : min(last, first + limit)]:
                    found.append((start - offset, end - offset, np.int64(row), start))  # type: ignore[arg-type]
                    size += table.target_starts[row + 1] - table.target_starts[row]
                if first == last and end == start + 1:
                    found.append((start - offset, end - offset, COPIED, start))
                    size += 1
                if node == ABSENT:
                    break
        firsts[sentence + 1] = len(found)
    spans = np.empty((len(found), 3), np.int32)
    targets, size = Sentences(np.empty(size, np.int32), np.zeros(len(found) + 1, np.int64)), 0
    for number, (start, end, row, position) in enumerate(found):
        spans[number, 0], spans[number, 1], spans[number, 2] = start, end, row
        if row == COPIED:
            targets.tokens[size], size = tokens[position], size + 1
        else:
            for place in range(table.target_starts[row], table.target_starts[row + 1]):
                targets.tokens[size], size = table.target_tokens[place], size + 1
        targets.starts[number + 1] = size
    return Matches(firsts, spans, targets)


@inline
def _score_option(model: WeightedModel, option: np.record, words: np.ndarray, added_score: float) -> None:
    """Fill in an option whose row, span and words' tokens are set."""
    weights, table = model.weights, model.table
    state, total = ROOT, 0.0
    for place in range(option.first_word, option.end_word):
        word = words[place]
        word.lm_word = word.token if word.token < model.lm_words else UNKNOWN_WORD
        score, state = advance(model.lm, state, word.lm_word)
        total += score
        word.state, word.rest = state, total
    for place in range(option.first_word, option.end_word):
        words[place].rest = total - words[place].rest
    option.state, option.forward_key = state, 0
    if option.row == COPIED:
        option.score = model.copy_score + weights[layout.PHRASE_PENALTY] - weights[layout.WORD_PENALTY]
    else:
        option.score = _row_score(table, weights, option.row)
    option.score += added_score
    listed = option.row != COPIED and len(table.reordering) > 0
    for kind in range(3):
        option.backward[kind] = weights[kind] * table.reordering[option.row, kind] if listed else 0
        option.forward[kind] = weights[3 + kind] * table.reordering[option.row, 3 + kind] if listed else 0
        option.forward_key = mix(option.forward_key + int(option.forward[kind] * 2.0**32))
    # A swap is seldom possible, and counting on one would mislead the search wherever its weight is negative.
    forward_estimate = max(option.forward[MONOTONE], option.forward[DISCONTINUOUS])
    option.estimate = option.score + weights[layout.LANGUAGE_MODEL] * total + forward_estimate


@inline
def _rank_options(
    model: WeightedModel, phrase_scores: np.ndarray, out: Options, estimates: np.ndarray
) -> None:
    """Score each option and file it under its span. `estimates` gets the value of each entry of `ranked`."""
    for number, option in enumerate(out.options):
        added_score = 0.0
        for value, place in enumerate(model.phrase_places):
            added_score += model.weights[place] * phrase_scores[value, number]
        _score_option(model, option, out.words, added_score)
        span = out.spans[option.start, option.end - option.start]
        span[0], span[1] = span[0] if span[1] else number, number + 1
        for kind in range(3):
            estimate = option.estimate + option.backward[kind]
            _insert(
                out.ranked[kind, span[0] :], estimates[kind, span[0] :], number - span[0], number, estimate
            )


@inline
def _fill_future_costs(out: Options, estimates: np.ndarray) -> None:
    """From right to left: a stretch is its best first phrase, and then the rest of it."""
    gaps, tails, tokens = out.gap_costs, out.tail_costs, len(out.spans)
    for start in range(tokens - 1, -1, -1):
        for length in range(1, out.spans.shape[1]):
            first, end = out.spans[start, length]
            if end:
                best = max(estimates[MONOTONE, first], estimates[DISCONTINUOUS, first])
                tails[start] = max(tails[start], best + tails[start + length])
                for gap in range(length, gaps.shape[1]):
                    gaps[start, gap] = max(gaps[start, gap], best + gaps[start + length, gap - length])


@step
def _weighted_sum(weights: np.ndarray, places: np.ndarray, values: np.ndarray, rows: int) -> np.ndarray:
    total = np.zeros((rows, values.shape[2]))
    for value, place in enumerate(places):
        for row in range(rows):
            for column in range(total.shape[1]):
                total[row, column] += weights[place] * values[value, row, column]
    return total


@step
def collect_options(
    model: WeightedModel, matches: Matches, sentence: int, tokens: int, added: AddedScores
) -> Options:
    """For one sentence of the batch, which has so many `tokens`. `added` is that sentence's own."""
    first, last, word_starts = matches.firsts[sentence], matches.firsts[sentence + 1], matches.targets.starts
    options, longest = np.empty(last - first, OPTION), 1
    words = np.empty(word_starts[last] - word_starts[first], WORD)
    for place, word in enumerate(words):
        word.token = matches.targets.tokens[word_starts[first] + place]
    for number, option in enumerate(options):
        option.start, option.end, option.row = matches.spans[first + number]
        option.first_word = word_starts[first + number] - word_starts[first]
        option.end_word = word_starts[first + number + 1] - word_starts[first]
        longest = max(longest, option.end - option.start)
    order_rows = tokens + 1 if len(model.jump_places) + len(model.swap_places) else 0
    out = Options(
        options,
        words,
        np.zeros((tokens, longest + 1, 2), np.int32),
        np.empty((3, len(options)), np.int32),
        np.full((tokens + 1, model.distortion_limit + 1), -np.inf),
        np.full(tokens + 1, -np.inf),
        _weighted_sum(model.weights, model.jump_places, added.jumps, order_rows),
        _weighted_sum(model.weights, model.swap_places, added.swaps, order_rows),
    )
    out.gap_costs[:, 0], out.tail_costs[-1] = 0, 0
    estimates = np.empty((3, len(options)))
    _rank_options(model, added.phrases, out, estimates)
    _fill_future_costs(out, estimates)
    return out
