"""What the network reads: a symbol per unit of text, with its bigrams and lexicon matches."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import regex

from jazh.text.units import stands_alone, units

SPECIAL = ["<pad>", "<s>", "</s>", "<sep>", "<unk>"]
PAD, START, END, SEPARATOR, UNKNOWN = range(len(SPECIAL))
CLAUSE_ENDS = frozenset("，。！？；：、")
MAX_CLAUSE = 128
WORD_LENGTHS = range(1, 7)
COUNT_STEPS = np.array([1, 2, 5, 20])
RATE_STEPS = np.array([0.05, 0.25, 0.6, 0.9])
MATCH_LEVELS = len(COUNT_STEPS) + len(RATE_STEPS) + 2
MATCH_COLUMNS = 2 * len(WORD_LENGTHS)
FOLDS = 10
_COMPOUND_SIGN = regex.compile("[:：/+#]")
_COMPOUND = regex.compile(
    r"[0-9][:/][0-9](?:[:/][0-9])*|\d：\d\d(?!\d)|[A-Za-z](?:\+\+\d?|\#(?![A-Za-z0-9]))"
)


def _whole_pieces(line: str) -> list[str]:
    """The line's units, with times, ratios, dates and names such as C++ in one piece each."""
    pieces = units(line)
    if not _COMPOUND_SIGN.search(line):
        return pieces
    inside = {place for found in _COMPOUND.finditer(line) for place in range(found.start() + 1, found.end())}
    cuts = [place for place in accumulate(map(len, pieces), initial=0) if place not in inside]
    return [line[start:end] for start, end in pairwise(cuts)]


def clauses(line: str) -> Iterator[list[str]]:
    """The line's units, cut at white space, after punctuation, and every MAX_CLAUSE units."""
    pieces, start = [*_whole_pieces(line), " "], 0
    for place in [place for place, unit in enumerate(pieces) if unit in CLAUSE_ENDS or unit.isspace()]:
        end = place + (pieces[place] in CLAUSE_ENDS)
        for first in range(start, end, MAX_CLAUSE):
            yield pieces[first : min(first + MAX_CLAUSE, end)]
        start = place + 1


@lru_cache(maxsize=2**16)
def symbol(unit: str) -> str:
    """Fold character width, and put numbers and Latin words into classes."""
    folded = unicodedata.normalize("NFKC", unit)
    if not stands_alone(unit):
        return folded
    if folded.isdigit():
        return f"<{min(len(folded), 5)} digits>"
    return "<number>" if folded[0].isdigit() else "<latin>"


class Encoded(NamedTuple):
    """Clauses end to end, each followed by one PAD. The first three arrays have a row per position."""

    symbols: np.ndarray
    bigrams: np.ndarray  # (positions, 2): with the unit before, and with the unit after; 0 is unknown
    matches: np.ndarray  # (positions, MATCH_COLUMNS, 2): levels of the words that start and end here
    starts: np.ndarray  # per clause
    lengths: np.ndarray  # per clause


class Lexicon(NamedTuple):
    """The training words by sorted key: how often each was a word, and how often its letters occurred."""

    keys: np.ndarray
    as_word: np.ndarray
    as_string: np.ndarray


@dataclass
class Vocabulary:
    symbols: list[str]
    bigrams: np.ndarray  # sorted keys
    lexicon: Lexicon

    def encode(self, text: Sequence[list[str]]) -> Encoded:
        ids, starts, lengths = _flatten(text, self.symbols)
        keys = _string_keys(ids)
        following = _find(self.bigrams, keys[1]) + 1
        preceding = np.roll(following, 1)
        following[ids == PAD] = 0  # a clause must not see the next one
        words = _find(self.lexicon.keys, keys)
        matches = _match_levels(_at(self.lexicon.as_word, words), _at(self.lexicon.as_string, words))
        return Encoded(ids, np.stack([preceding, following], 1), matches, starts, lengths)


def learn_vocabulary(text: Sequence[list[str]], word_ends: np.ndarray) -> tuple[Vocabulary, Encoded]:
    """Also encodes `text` for training. `word_ends` has a flag per position of `Encoded`.

    Each tenth of the text is matched against the words and bigrams of the other nine, so that training
    meets unknown words as often as new text does.
    """
    counts = Counter(symbol(unit) for clause in text for unit in clause)
    symbols = SPECIAL + sorted(name for name, count in counts.items() if count > 1)
    ids = _flatten(text, symbols)[0]
    keys = _string_keys(ids)
    bigrams, bigram_counts = np.unique(keys[1], return_counts=True)

    ends = np.flatnonzero(word_ends | (ids == PAD))
    lengths = np.diff(ends, prepend=-1)
    listed = (ids[ends] != PAD) & (lengths <= WORD_LENGTHS[-1])
    is_word = np.zeros(keys.shape, bool)
    is_word[lengths[listed] - 1, (ends - lengths + 1)[listed]] = True
    word_keys = np.unique(keys[is_word])
    words = _find(word_keys, keys)
    as_word, as_word_elsewhere = _count(words, is_word, len(word_keys))
    as_string, as_string_elsewhere = _count(words, words >= 0, len(word_keys))
    vocabulary = Vocabulary(symbols, bigrams[bigram_counts > 2], Lexicon(word_keys, as_word, as_string))
    encoded = vocabulary.encode(text)
    for column in encoded.bigrams.T:
        column *= _count(column, column > 0, len(vocabulary.bigrams) + 1)[1] > 1
    return vocabulary, encoded._replace(matches=_match_levels(as_word_elsewhere, as_string_elsewhere))


def _count(ids: np.ndarray, where: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """How often each id is marked by `where`; and for each cell of `ids`, how often outside its own fold."""
    cells = np.where(ids < 0, -1, ids * FOLDS + np.arange(ids.shape[-1]) * FOLDS // ids.shape[-1])
    counts = np.bincount(cells[where], minlength=size * FOLDS)
    totals = counts.reshape(-1, FOLDS).sum(1)
    return totals, _at(totals, ids) - _at(counts, cells)


def _flatten(text: Sequence[list[str]], symbols: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    index = {name: number for number, name in enumerate(symbols)}
    distinct: Iterable[str] = {unit for clause in text for unit in clause}
    id_of = {unit: index.get(symbol(unit), UNKNOWN) for unit in distinct} | {"": PAD}
    ids = np.array([id_of[unit] for clause in text for unit in (*clause, "")], np.int64)
    lengths = np.array([len(clause) for clause in text], np.int64)
    return ids, np.cumsum(lengths + 1) - lengths - 1, lengths


def _string_keys(ids: np.ndarray) -> np.ndarray:
    """(lengths, positions): a hash of the string of each length that starts at each position."""
    keys = np.empty((len(WORD_LENGTHS), len(ids)), np.int64)
    keys[0] = ids + 1
    for row in range(1, len(keys)):
        keys[row] = keys[row - 1] * 0x5851F42D4C957F2D + np.roll(keys[0], -row)
    return keys


def _find(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Each key's index in the sorted table, or -1. A bitmap spares most absent keys the binary search."""
    listed, found = np.zeros(2**20, bool), np.full(keys.shape, -1)
    listed[table & (len(listed) - 1)] = True
    likely = listed[keys & (len(listed) - 1)]
    places = np.searchsorted(table, keys[likely]).clip(max=len(table) - 1)
    found[likely] = np.where(table[places] == keys[likely], places, -1)
    return found


def _at(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """`values[places]`, with 0 for place -1."""
    return np.append(values, 0)[places]


def _match_levels(as_word: np.ndarray, as_string: np.ndarray) -> np.ndarray:
    """(positions, MATCH_COLUMNS, 2) codes for how often, and how reliably, a string is a word."""
    often = np.searchsorted(COUNT_STEPS, as_word, side="right")
    reliably = np.searchsorted(RATE_STEPS, as_word / np.maximum(as_string, 1)) + len(COUNT_STEPS) + 1
    starting = np.stack([often, np.where(as_word > 0, reliably, 0)], -1).astype(np.int8)
    ending = np.stack([np.roll(row, shift, 0) for shift, row in enumerate(starting)])
    return np.ascontiguousarray(np.concatenate([starting, ending]).transpose(1, 0, 2))
