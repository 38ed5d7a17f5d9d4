"""A phrase table in an index file, from which only the rows that some sentences can use are read.

A page holds consecutive rows, as 32-bit words. A row is the lengths of its two phrases, their tokens, and the
natural logarithms of its scores and of its reordering scores. Its key is a hash of its first source tokens.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from jazh.indexes import IndexContents, IndexFile, IndexWriter
from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import ABSENT, get, mix, pack, set_default, with_room
from jazh.text.sentences import Sentences

PAGE_ROWS = 512
KEY_TOKENS = 3
PAGES_AT_ONCE = 64


class TableRows(NamedTuple):
    source: Sentences
    target: Sentences
    logarithms: np.ndarray  # (rows, scores and then reordering scores), float32


class FoundRows(NamedTuple):
    nodes: np.ndarray  # per row, its source phrase in the trie
    target: Sentences
    logarithms: np.ndarray


@inline
def _extended_key(key: int, token: int) -> int:
    return mix(pack(key, token)) >> 31


class TableIndexWriter:
    def __init__(self, writer: IndexWriter, scores: int) -> None:
        """`scores` is the number of columns of the phrase table itself."""
        self._writer, self._used = writer, np.zeros(0, bool)
        self._facts: dict[str, Any] = {"rows": 0, "longest": 0, "scores": scores}

    def add(self, rows: TableRows) -> None:
        words, bounds, keys = _pack_rows(rows)
        new = np.append(True, keys[1:] != keys[:-1])
        new[::PAGE_ROWS] = True
        for first in range(0, len(keys), PAGE_ROWS):
            last = min(first + PAGE_ROWS, len(keys))
            self._writer.add_page(words[bounds[first] : bounds[last]].data, keys[first:last][new[first:last]])
        for tokens in (rows.source.tokens, rows.target.tokens):
            self._used = np.pad(self._used, (0, max(0, tokens.max(initial=0) + 1 - len(self._used))))
            self._used[tokens] = True
        self._facts["rows"] += len(keys)
        self._facts["longest"] = max(self._facts["longest"], int(rows.source.lengths.max(initial=0)))
        self._facts["columns"] = rows.logarithms.shape[1]

    def contents(self, vocabulary: Sequence[str]) -> IndexContents:
        used = [
            token if is_used else "" for token, is_used in zip(vocabulary, self._used.tolist(), strict=False)
        ]
        return IndexContents(self._facts | {"vocabulary": " ".join(used)}, {})


@kernel
def _pack_rows(rows: TableRows) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The words, where each row starts among them, and each row's key."""
    source, target, bits = rows.source, rows.target, rows.logarithms.view(np.int32)
    words = np.empty(2 * len(bits) + len(source.tokens) + len(target.tokens) + bits.size, np.int32)
    bounds, keys = np.zeros(len(bits) + 1, np.int64), np.zeros(len(bits), np.uint32)
    for row in range(len(bits)):
        end = bounds[row]
        words[end], words[end + 1] = (
            source.starts[row + 1] - source.starts[row],
            target.starts[row + 1] - target.starts[row],
        )
        for position in range(source.starts[row], source.starts[row] + min(words[end], KEY_TOKENS)):
            keys[row] = _extended_key(keys[row], source.tokens[position])
        end += 2
        for position in range(source.starts[row], source.starts[row + 1]):
            words[end], end = source.tokens[position], end + 1
        for position in range(target.starts[row], target.starts[row + 1]):
            words[end], end = target.tokens[position], end + 1
        for column in range(bits.shape[1]):
            words[end + column] = bits[row, column]
        bounds[row + 1] = end + bits.shape[1]
    return words, bounds, keys


class TableIndex:
    """Callers number tokens as `numbers` does, to which the table's own are added."""

    def __init__(self, file: IndexFile, numbers: dict[str, int]) -> None:
        self.file = file
        self.rows, self.scores, self.columns = (int(file.facts[key]) for key in ("rows", "scores", "columns"))
        vocabulary = file.facts["vocabulary"].split(" ")
        self._to_callers = np.array(
            [numbers.setdefault(token, len(numbers)) if token else ABSENT for token in vocabulary], np.int32
        )
        self._to_own = np.full(len(numbers) + 1, ABSENT, np.int32)
        self._to_own[self._to_callers] = np.arange(len(vocabulary))
        self._to_own[-1] = ABSENT

    def rows_for(self, sentences: Sentences) -> tuple[np.ndarray, int, Iterator[FoundRows]]:
        """A trie of the sentences' phrases, its number of nodes, and the rows whose source is in it."""
        own = self._to_own.take(sentences.tokens, mode="clip")
        trie, size, keys = _phrases_of(sentences, own, self.file.facts["longest"])
        pages = self.file.pages_with(keys)

        def found(first: int) -> FoundRows:
            words = np.frombuffer(b"".join(self.file.read(pages[first : first + PAGES_AT_ONCE])), np.int32)
            return _rows_in(trie, words, self._to_callers, self.columns)

        return trie, size, map(found, range(0, max(1, len(pages)), PAGES_AT_ONCE))


@kernel
def _phrases_of(sentences: Sentences, own: np.ndarray, longest: int) -> tuple[np.ndarray, int, np.ndarray]:
    """The trie maps packed (node, token) to node, and its root is 0. Also returns the phrases' keys."""
    tokens, starts = sentences
    trie, size, keys = np.full((16, 2), ABSENT, np.int64), 1, [0][:0]
    for line in range(len(starts) - 1):
        trie = with_room(trie, size + longest * (starts[line + 1] - starts[line]))
        for start in range(starts[line], starts[line + 1]):
            node, key = 0, 0
            for end in range(start, min(start + longest, starts[line + 1])):
                if own[end] == ABSENT:
                    break
                node, key = set_default(trie, pack(node, tokens[end]), size), _extended_key(key, own[end])
                if node == size and end - start < KEY_TOKENS:
                    keys.append(key)
                size += node == size
    return trie, size, np.array(keys)


@kernel
def _rows_in(trie: np.ndarray, words: np.ndarray, to_callers: np.ndarray, columns: int) -> FoundRows:
    most = len(words) // (columns + 3)
    nodes, bits = np.empty(most, np.int32), np.empty((most, columns), np.int32)
    tokens, starts = np.empty(len(words), np.int32), np.zeros(most + 1, np.int64)
    place, rows = 0, 0
    while place < len(words):
        node, target = 0, place + 2 + words[place]
        scores = target + words[place + 1]
        for position in range(place + 2, target):
            node = get(trie, pack(node, to_callers[words[position]]))
            if node == ABSENT:
                break
        if node != ABSENT:
            nodes[rows], starts[rows + 1] = node, starts[rows] + scores - target
            for offset in range(scores - target):
                tokens[starts[rows] + offset] = to_callers[words[target + offset]]
            for column in range(columns):
                bits[rows, column] = words[scores + column]
            rows += 1
        place = scores + columns
    found = Sentences(tokens[: starts[rows]].copy(), starts[: rows + 1].copy())
    return FoundRows(nodes[:rows].copy(), found, bits[:rows].copy().view(np.float32))
