"""A system's tables and language model. Nothing here depends on the weights."""

from typing import NamedTuple, Self

import numpy as np

from jazh.decoder.index import lm_index, table_index
from jazh.decoder.ini import TABLE, Ini
from jazh.indexes import IndexFile, TextIndex, UnusableIndexError
from jazh.lm.ngrams import UNKNOWN_WORD
from jazh.lm.table import from_index, score_sentences
from jazh.phrases.index import TableIndex
from jazh.text.sentences import Sentences, concatenate, offsets
from jazh.threads import map_threads


class PhraseTable(NamedTuple):
    """The part of a table that some sentences can use.

    Node `n` of the trie of their phrases has the rows `rows[row_starts[n] : row_starts[n + 1]]`.
    """

    trie: np.ndarray  # a map from packed (node, token) to node; the root is 0
    row_starts: np.ndarray
    rows: np.ndarray
    target_tokens: np.ndarray
    target_starts: np.ndarray  # per row, into `target_tokens`
    scores: np.ndarray  # (rows, columns), natural logarithms
    reordering: np.ndarray  # (rows, 6) likewise, or (0, 6) for a system without
    lm_estimates: np.ndarray  # per row: the target's score with no context


class Model:
    """Tokens are numbered as in the language model. The table's other tokens follow its `lm_words`."""

    def __init__(self, table: IndexFile, lm: IndexFile, table_text: TextIndex | None = None) -> None:
        """`table_text` stands in if the table's index turns out to be damaged."""
        self.lm, self.token_ids = from_index(lm)
        self.lm_words, self._table_text = len(self.token_ids), table_text
        self.index = TableIndex(table, self.token_ids)
        self.vocabulary = list(self.token_ids)

    @classmethod
    def load(cls, ini: Ini) -> Self:
        text = table_index(ini)
        table, lm = map_threads(TextIndex.load, [text, lm_index(ini)], 2)  # both mostly wait for memory
        if table.facts["scores"] != ini.features[TABLE].size:  # reading the text names the line
            table = text.replace(table)
        return cls(table, lm, text)

    def table_for(self, sentences: Sentences) -> PhraseTable:
        try:
            return self._table_for(sentences)
        except UnusableIndexError:
            if not self._table_text:
                raise
        self.index = TableIndex(self._table_text.replace(self.index.file), self.token_ids)
        return self._table_for(sentences)

    def _table_for(self, sentences: Sentences) -> PhraseTable:
        trie, size, blocks = self.index.rows_for(sentences)
        found, columns = list(blocks), self.index.scores
        nodes, (tokens, starts) = (
            np.concatenate([one.nodes for one in found]),
            concatenate([one.target for one in found]),
        )
        known = Sentences(np.where(tokens < self.lm_words, tokens, np.int32(UNKNOWN_WORD)), starts)
        return PhraseTable(
            trie,
            offsets(np.bincount(nodes, minlength=size)),
            np.argsort(nodes, kind="stable").astype(np.int32),
            tokens,
            starts,
            np.concatenate([one.logarithms[:, :columns] for one in found]),
            np.concatenate([one.logarithms[:, columns:] for one in found]).reshape(-1, 6),
            score_sentences(self.lm, known, False).astype(np.float32),
        )
