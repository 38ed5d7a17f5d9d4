"""A system's tables and language model as flat arrays. Nothing here depends on the weights."""

from typing import NamedTuple

import numpy as np
import polars as pl

from jazh.decoder.ini import LM, REORDERING, TABLE, Ini
from jazh.kernels.compiled import kernel
from jazh.kernels.intmap import new_map, pack, set_default, with_room
from jazh.lm.table import UNKNOWN_WORD, LanguageModel, load_arpa, score_sentences
from jazh.phrases.table import read_table
from jazh.text.sentences import Sentences, encode, offsets


class PhraseTable(NamedTuple):
    """Node `n` of the trie of source phrases has the rows `range(row_starts[n], row_starts[n + 1])`."""

    trie: np.ndarray  # a map from packed (node, token) to node; the root is 0
    row_starts: np.ndarray
    target_tokens: np.ndarray
    target_starts: np.ndarray  # per row, into `target_tokens`
    scores: np.ndarray  # (rows, columns), natural logarithms
    reordering: np.ndarray  # (rows, 6) likewise, or (0, 6) for a system without
    lm_estimates: np.ndarray  # per row: the target's score with no context


class Model(NamedTuple):
    table: PhraseTable
    lm: LanguageModel
    vocabulary: list[str]  # the language model's words in its own order, then the table's other tokens
    lm_words: int


def read_model(ini: Ini) -> Model:
    table_file, reordering_file, lm_file = ini.file(TABLE), ini.file(REORDERING), ini.file(LM)
    assert table_file and lm_file
    pairs, scores = read_table(table_file, "a phrase table", ini.features[TABLE].size)
    reordering = np.zeros((0, 6), np.float32)
    if reordering_file:
        listed, reordering = read_table(reordering_file, "a reordering table", 6)
        if not listed.equals(pairs):  # a pair with no entry scores zero, as in Moses
            numbered = listed.with_row_index().unique(["source", "target"], keep="first")
            rows = pairs.join(numbered, on=["source", "target"], how="left", maintain_order="left")["index"]
            reordering = np.pad(reordering, ((0, 1), (0, 0)))[rows.fill_null(len(listed)).to_numpy()]
    return build_model(pairs, scores, reordering, *load_arpa(lm_file))


def build_model(pairs: pl.DataFrame, scores: np.ndarray, reordering: np.ndarray, lm: LanguageModel, words: list[str]) -> Model:
    sources = pairs["source"].rle()
    (tokens, starts), vocabulary = encode(
        pl.concat([pl.Series(words), sources.struct["value"], pairs["target"]])
    )
    first_target = len(words) + len(sources)
    trie, nodes, size = _build_trie(Sentences(tokens, starts[len(words) : first_target + 1]))
    nodes = np.repeat(nodes, sources.struct["len"].to_numpy())
    order = np.argsort(nodes, kind="stable")
    lengths = np.diff(starts[first_target:])[order]
    target_starts = offsets(lengths)
    targets = tokens[
        np.repeat(starts[first_target:][order] - target_starts[:-1], lengths) + np.arange(target_starts[-1])
    ]
    known = np.where(targets < len(words), targets, np.int32(UNKNOWN_WORD))
    table = PhraseTable(
        trie,
        offsets(np.bincount(nodes, minlength=size)),
        targets,
        target_starts,
        scores[order],
        reordering[order] if len(reordering) else reordering,
        score_sentences(lm, Sentences(known, target_starts), False).astype(np.float32),
    )
    return Model(table, lm, vocabulary, len(words))


@kernel
def _build_trie(phrases: Sentences) -> tuple[np.ndarray, np.ndarray, int]:
    """The trie, each phrase's node, and the number of nodes."""
    tokens, starts = phrases
    trie, nodes, size = new_map(len(starts)), np.zeros(len(starts) - 1, np.int64), 1
    for phrase in range(len(nodes)):
        trie = with_room(trie, size + starts[phrase + 1] - starts[phrase])
        for position in range(starts[phrase], starts[phrase + 1]):
            nodes[phrase] = set_default(trie, pack(nodes[phrase], tokens[position]), size)
            size += nodes[phrase] == size
    return trie, nodes, size
