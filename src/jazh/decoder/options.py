"""The translation options of one sentence, and the future costs that they imply. Scores are weighted."""

from typing import NamedTuple

import numpy as np

from jazh.context.guides import Guides
from jazh.context.lexicon import dot, sentence_vector
from jazh.context.order import order_scores
from jazh.decoder import features
from jazh.decoder.model import PhraseTable
from jazh.kernels.compiled import inline, kernel, step
from jazh.kernels.intmap import ABSENT, get, mix, pack
from jazh.lm.table import ROOT, UNKNOWN_WORD, LanguageModel, advance
from jazh.phrases.extraction import DISCONTINUOUS, MONOTONE

COPIED = -1
UNLISTED_ODDS = -7.0  # for a token that the lexicon lacks
OPTION = np.dtype(
    [
        ("forward_key", np.int64),  # equal for options whose `forward` scores are equal
        ("row", np.int32),  # or COPIED
        ("start", np.int32),  # the source span
        ("end", np.int32),
        ("first_word", np.int32),  # its range of `Options.words`
        ("end_word", np.int32),
        ("state", np.int32),  # the language model's, after the phrase with no context
        ("score", np.float32),  # all that does not depend on its neighbours, but the language model
        ("outlook", np.float32),  # `score`, with the hopes for the language model and for `forward`
        ("present", np.float32),  # the lexicon's two values, unweighted
        ("absent", np.float32),
        ("backward", np.float32, 3),  # by orientation
        ("forward", np.float32, 3),
    ]
)
# `state` follows the word when the phrase has no context; `rest` is the score of the words after it.
WORD = np.dtype([("token", np.int32), ("known", np.int32), ("state", np.int32), ("rest", np.float32)])


class System(NamedTuple):
    table: PhraseTable
    lm: LanguageModel
    lm_words: int
    weights: np.ndarray
    copy_score: float
    distortion_limit: int
    table_limit: int
    ranked_rows: np.ndarray  # a node's first `table_limit` are its best
    guides: Guides
    lexicon_rows: np.ndarray  # per token; empty without guides


class Options(NamedTuple):
    """The options of a span are `range(*spans[start, length])`, and so are its places in `ranked`."""

    options: np.ndarray  # OPTION
    words: np.ndarray  # WORD
    spans: np.ndarray  # (tokens, longest + 1, 2)
    ranked: np.ndarray  # (3, options): per backward orientation, the most promising first
    gap_costs: np.ndarray  # (tokens, distortion limit + 1): the best outlook for [start, length]
    tail_costs: np.ndarray  # (tokens + 1): the same from each position to the end
    jumps: np.ndarray  # unweighted, from `order_scores`
    swaps: np.ndarray


@inline
def known_word(system: System, token: int) -> int:
    return token if token < system.lm_words else UNKNOWN_WORD


@inline
def _row_score(table: PhraseTable, weights: np.ndarray, row: int) -> float:
    length = table.target_starts[row + 1] - table.target_starts[row]
    score = weights[features.PHRASE_PENALTY] - length * weights[features.WORD_PENALTY]
    for column in range(table.scores.shape[1]):
        score += weights[features.TRANSLATION + column] * table.scores[row, column]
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
                    _row_score(table, weights, row)
                    + weights[features.LANGUAGE_MODEL] * table.lm_estimates[row]
                )
                _insert(best, values, min(rank, limit), row, value)
    return ranked


@inline
def _describe(system: System, option: np.record, target: np.ndarray, words: np.ndarray) -> None:
    """Fill in an option whose row, span and range of words are set."""
    weights, table = system.weights, system.table
    state, total = ROOT, 0.0
    for offset, token in enumerate(target):
        word = words[option.first_word + offset]
        word.token, word.known = token, known_word(system, token)
        score, state = advance(system.lm, state, word.known)
        total += score
        word.state, word.rest = state, total
    for place in range(option.first_word, option.end_word):
        words[place].rest = total - words[place].rest
    option.state, option.forward_key = state, 0
    if option.row == COPIED:
        option.score = system.copy_score + weights[features.PHRASE_PENALTY] - weights[features.WORD_PENALTY]
    else:
        option.score = _row_score(table, weights, option.row)
    option.score += weights[features.PRESENT] * option.present + weights[features.ABSENT] * option.absent
    listed = option.row != COPIED and len(table.reordering) > 0
    for kind in range(3):
        option.backward[kind] = weights[kind] * table.reordering[option.row, kind] if listed else 0
        option.forward[kind] = weights[3 + kind] * table.reordering[option.row, 3 + kind] if listed else 0
        option.forward_key = mix(option.forward_key + int(option.forward[kind] * 2.0**32))
    # Hoping for a swap, which is seldom possible, would mislead the search wherever its weight is negative.
    hope = max(option.forward[MONOTONE], option.forward[DISCONTINUOUS])
    option.outlook = option.score + weights[features.LANGUAGE_MODEL] * total + hope


@step
def _match(system: System, source: np.ndarray) -> list[tuple[int, int, int]]:
    """(start, end, row) for each option, those of one span together."""
    table, found = system.table, []
    for start in range(len(source)):
        node = 0
        for end in range(start + 1, len(source) + 1):
            node = get(table.trie, pack(node, source[end - 1]))
            first, last = (0, 0) if node == ABSENT else (table.row_starts[node], table.row_starts[node + 1])
            for place in range(first, min(last, first + system.table_limit)):
                found.append((start, end, np.int64(system.ranked_rows[place])))
            if first == last and end == start + 1:
                found.append((start, end, np.int64(COPIED)))
            if node == ABSENT:
                break
    return found  # type: ignore[return-value]


@inline
def _consult_lexicon(
    system: System, option: np.record, target: np.ndarray, vector: np.ndarray, known: np.ndarray
) -> None:
    """`known` keeps the two values of each of the lexicon's rows that this sentence has met; else NaN."""
    option.present, option.absent = 0, 0
    for token in target if len(system.lexicon_rows) else target[:0]:
        row = system.lexicon_rows[token] if token < len(system.lexicon_rows) else -1
        if np.isnan(known[row, 0]):
            odds = min(dot(system.guides.lexicon.outputs[row], vector), 30.0) if row >= 0 else UNLISTED_ODDS
            known[row, 1] = np.log1p(np.exp(odds))
            known[row, 0] = odds - known[row, 1]
        option.present += known[row, 0]
        option.absent += known[row, 1]


@inline
def _rank_options(
    system: System,
    source: np.ndarray,
    vector: np.ndarray,
    known: np.ndarray,
    out: Options,
    values: np.ndarray,
) -> None:
    """Describe each option and file it under its span. `values` gets what each entry of `ranked` promises."""
    table = system.table
    for number, option in enumerate(out.options):
        target = (
            source[option.start :]
            if option.row == COPIED
            else table.target_tokens[table.target_starts[option.row] :]
        )
        target = target[: option.end_word - option.first_word]
        _consult_lexicon(system, option, target, vector, known)
        _describe(system, option, target, out.words)
        span = out.spans[option.start, option.end - option.start]
        span[0], span[1] = span[0] if span[1] else number, number + 1
        for kind in range(3):
            value = option.outlook + option.backward[kind]
            _insert(out.ranked[kind, span[0] :], values[kind, span[0] :], number - span[0], number, value)


@inline
def _fill_future_costs(out: Options, values: np.ndarray) -> None:
    gaps, tails, tokens = out.gap_costs, out.tail_costs, len(out.spans)
    for start in range(tokens - 1, -1, -1):
        for length in range(1, out.spans.shape[1]):
            first, end = out.spans[start, length]
            if end:
                best = max(values[MONOTONE, first], values[DISCONTINUOUS, first])
                tails[start] = max(tails[start], best + tails[start + length])
                for gap in range(length, gaps.shape[1]):
                    gaps[start, gap] = max(gaps[start, gap], best + gaps[start + length, gap - length])


@step
def collect_options(system: System, source: np.ndarray, hashes: np.ndarray, shapes: np.ndarray) -> Options:
    found, starts = _match(system, source), system.table.target_starts
    options, longest, words = np.empty(len(found), OPTION), 1, 0
    for number, (start, end, row) in enumerate(found):
        option = options[number]
        option.row, option.start, option.end, option.first_word = row, start, end, words
        words += 1 if row == COPIED else starts[row + 1] - starts[row]
        option.end_word, longest = words, max(longest, end - start)
    jumps, swaps = order_scores(system.guides.order, hashes, shapes, system.distortion_limit)
    out = Options(
        options,
        np.empty(words, WORD),
        np.zeros((len(source), longest + 1, 2), np.int32),
        np.empty((3, len(found)), np.int32),
        np.full((len(source) + 1, system.distortion_limit + 1), -np.inf),
        np.full(len(source) + 1, -np.inf),
        jumps,
        swaps,
    )
    out.gap_costs[:, 0], out.tail_costs[-1] = 0, 0
    values = np.empty((3, len(found)))
    known = np.full((len(system.guides.lexicon.outputs) + 1, 2), np.nan, np.float32)
    _rank_options(system, source, sentence_vector(system.guides.lexicon, hashes), known, out, values)
    _fill_future_costs(out, values)
    return out
