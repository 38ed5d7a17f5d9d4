"""A system's tables and language model as flat arrays. Nothing here depends on the weights."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from jazh.decoder.ini import LM, REORDERING, TABLE, Ini
from jazh.kernels.compiled import kernel
from jazh.kernels.intmap import ABSENT, pack, set_default, with_room
from jazh.lm.table import UNKNOWN_WORD, LanguageModel, load_arpa, score_sentences
from jazh.phrases.table import read_table
from jazh.text.sentences import Sentences, concatenate, encode, offsets


class PhraseTable(NamedTuple):
    """Node `n` of the trie of source phrases has the rows `rows[row_starts[n] : row_starts[n + 1]]`."""

    trie: np.ndarray  # a map from packed (node, token) to node; the root is 0
    row_starts: np.ndarray
    rows: np.ndarray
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
    lm, words = load_arpa(lm_file)
    lm_words, trie, size = len(words), np.full((16, 2), ABSENT, np.int64), 1
    nodes, targets, scores, estimates, keys = [], [], [], [], []
    for pairs, block in read_table(table_file, "a phrase table", ini.features[TABLE].size):
        sources = pairs["source"].rle()
        trie, found, size = _add_phrases(trie, size, encode(sources.struct["value"], words)[0])
        nodes.append(np.repeat(found, sources.struct["len"].to_numpy()))
        tokens, starts = encode(pairs["target"], words)[0]
        known = Sentences(np.where(tokens < lm_words, tokens, np.int32(UNKNOWN_WORD)), starts)
        targets.append(Sentences(tokens, starts))
        scores.append(block)
        estimates.append(score_sentences(lm, known, False).astype(np.float32))
        keys.append(pairs.hash_rows().to_numpy() if reordering_file else np.empty(0))
    all_nodes = _drain(nodes)
    table = PhraseTable(
        trie,
        offsets(np.bincount(all_nodes, minlength=size)),
        np.argsort(all_nodes, kind="stable").astype(np.int32),
        *concatenate(targets),
        _drain(scores),
        _read_reordering(reordering_file, _drain(keys)) if reordering_file else np.zeros((0, 6), np.float32),
        _drain(estimates),
    )
    return Model(table, lm, list(words), lm_words)


def _drain(blocks: list[np.ndarray]) -> np.ndarray:
    """Join the blocks, and let go of them."""
    joined = np.concatenate(blocks)
    blocks.clear()
    return np.ascontiguousarray(joined)


def _read_reordering(path: Path, wanted: np.ndarray) -> np.ndarray:
    """A row for each hashed phrase pair. One with no entry scores zero, as in Moses."""
    keys, blocks = [], []
    for pairs, block in read_table(path, "a reordering table", 6):
        keys.append(pairs.hash_rows().to_numpy())
        blocks.append(block)
    listed, scores = _drain(keys), _drain(blocks)
    if np.array_equal(listed, wanted):
        return scores
    order = np.argsort(listed, kind="stable")
    rows = order[np.searchsorted(listed[order], wanted).clip(max=len(order) - 1)]
    return scores[rows] * (listed[rows] == wanted)[:, None]


@kernel
def _add_phrases(trie: np.ndarray, size: int, phrases: Sentences) -> tuple[np.ndarray, np.ndarray, int]:
    """The trie, each phrase's node, and the number of nodes."""
    tokens, starts = phrases
    nodes = np.zeros(len(starts) - 1, np.int32)
    for phrase in range(len(nodes)):
        trie = with_room(trie, size + starts[phrase + 1] - starts[phrase])
        for position in range(starts[phrase], starts[phrase + 1]):
            nodes[phrase] = set_default(trie, pack(nodes[phrase], tokens[position]), size)
            size += nodes[phrase] == size
    return trie, nodes, size
