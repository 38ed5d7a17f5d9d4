"""What the network reads: a symbol per unit of text, with its bigrams and lexicon matches."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from jazh.segmenter.clauses import Clauses
from jazh.segmenter.key_index import ABSENT, KeyIndex
from jazh.text.units import stands_alone

SPECIAL = ["<pad>", "<s>", "</s>", "<sep>", "<unk>"]
PAD, START, END, SEPARATOR, UNKNOWN = range(len(SPECIAL))
MAX_WORD = 6  # in units, for the lexicon
FOLDS = 10

# A match has two levels: how often the string was a word, and in what share of its occurrences.
# Its code is 0 for no match, and otherwise numbers the pair of levels.
COUNT_STEPS = np.array([1, 2, 5, 20])
RATE_STEPS = np.array([0.05, 0.25, 0.6, 0.9])
COUNT_LEVELS, RATE_LEVELS = len(COUNT_STEPS), len(RATE_STEPS) + 1
MATCH_COLUMNS = 2 * MAX_WORD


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
    """Each has a row per position of `Clauses`. The position after a clause is PAD."""

    symbols: np.ndarray
    bigrams: np.ndarray  # (positions, 2): with the unit before, and with the unit after; 0 is unknown
    matches: np.ndarray  # (positions, MATCH_COLUMNS): codes by length, of words that start, then end, here


class Lexicon(NamedTuple):
    """The training words by sorted key: how often each was a word, and how often its letters occurred."""

    keys: np.ndarray
    as_word: np.ndarray
    as_string: np.ndarray


class Vocabulary:
    def __init__(self, symbols: list[str], bigrams: np.ndarray, lexicon: Lexicon) -> None:
        """`bigrams` holds sorted keys."""
        if len({column.shape for column in lexicon}) > 1:
            raise ValueError("the lexicon's columns differ in length")
        self.symbols, self.bigrams, self.lexicon = symbols, bigrams, lexicon
        self._ids = {name: number for number, name in enumerate(symbols)}
        self._bigram_index, self._word_index = KeyIndex(bigrams), KeyIndex(lexicon.keys)
        self._codes = np.append(_match_codes(lexicon.as_word, lexicon.as_string), np.uint8(0))  # ABSENT last

    def encode(self, text: Clauses) -> Encoded:
        ids = _symbol_ids(text, self._ids)
        codes = (self._codes.take(self._word_index.find(keys)) for keys in _string_keys(ids))
        return _encoded(ids, self._bigram_index.find(_bigram_keys(ids)) + 1, codes)


def learn_vocabulary(
    text: Clauses, word_ends: np.ndarray, more_symbols: Iterable[str] = ()
) -> tuple[Vocabulary, Encoded]:
    """Also encodes `text` for training. `word_ends` has a flag per position.

    Each tenth of the text is matched against the words and bigrams of the other nine, so that training
    meets unknown words as often as new text does.
    """
    counts = Counter[str]()
    for unit, count in zip(text.distinct[1:], np.bincount(text.units)[1:].tolist(), strict=False):
        counts[symbol(unit)] += count
    symbols = SPECIAL + sorted({name for name, count in counts.items() if count > 1}.union(more_symbols))
    ids = _symbol_ids(text, {name: number for number, name in enumerate(symbols)})

    keys = _bigram_keys(ids)
    bigrams, bigram_counts = np.unique(keys, return_counts=True)
    bigrams = bigrams[bigram_counts > 2]
    found = KeyIndex(bigrams).find(keys)
    following = (found + 1) * (_count(found, found != ABSENT, len(bigrams))[1] > 1)

    ends = np.flatnonzero(word_ends | (ids == PAD))
    lengths = np.diff(ends, prepend=-1)
    word_lengths = np.zeros(len(ids), np.int64)  # of the word that starts at each position
    word_lengths[ends - lengths + 1] = lengths * (ids[ends] != PAD)
    parts, codes = [], []
    for length, keys in enumerate(_string_keys(ids), 1):
        is_word = word_lengths == length
        word_keys = np.unique(keys[is_word])
        found = KeyIndex(word_keys).find(keys)
        matched = found != ABSENT
        as_word, as_word_elsewhere = _count(found, is_word, len(word_keys))
        as_string, as_string_elsewhere = _count(found, matched, len(word_keys))
        parts.append((word_keys, as_word, as_string))
        codes.append(np.zeros(len(ids), np.uint8))
        codes[-1][matched] = _match_codes(as_word_elsewhere[matched], as_string_elsewhere[matched])
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = np.argsort(columns[0])
    lexicon = Lexicon(*(column[order] for column in columns))
    return Vocabulary(symbols, bigrams, lexicon), _encoded(ids, following, codes)


def match_levels() -> np.ndarray:
    """(codes, levels): ones at the levels that each code stands for. The first level is that of no match."""
    levels = np.zeros((1 + COUNT_LEVELS * RATE_LEVELS, 1 + COUNT_LEVELS + RATE_LEVELS), np.float32)
    levels[0, 0] = 1
    for code, (often, reliably) in enumerate(np.ndindex(COUNT_LEVELS, RATE_LEVELS), 1):
        levels[code, [1 + often, 1 + COUNT_LEVELS + reliably]] = 1
    return levels


def _match_codes(as_word: np.ndarray, as_string: np.ndarray) -> np.ndarray:
    often = np.searchsorted(COUNT_STEPS, as_word, side="right") - 1
    reliably = np.searchsorted(RATE_STEPS, as_word / np.maximum(as_string, 1))
    return np.where(as_word > 0, 1 + often * RATE_LEVELS + reliably, 0).astype(np.uint8)


def _encoded(ids: np.ndarray, following: np.ndarray, codes: Iterable[np.ndarray]) -> Encoded:
    """From the bigram, and for each length the code of the match, that start at each position."""
    bigrams = np.stack([np.roll(following, 1), following * (ids != PAD)], 1)  # no clause sees the next
    starting = list(codes)
    ending = [np.roll(row, shift) for shift, row in enumerate(starting)]
    return Encoded(ids, bigrams, np.stack([*starting, *ending], 1))


def _count(ids: np.ndarray, where: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """How often each id is marked by `where`; and for each cell of `ids`, how often outside its own fold."""
    cells = ids * FOLDS + np.arange(len(ids)) * FOLDS // len(ids)  # those of ABSENT are in a last, empty row
    counts = np.bincount(cells[where], minlength=(size + 1) * FOLDS).reshape(-1, FOLDS)
    totals = counts.sum(1)
    return totals[:-1], (totals[:, None] - counts).take(cells)


def _symbol_ids(text: Clauses, ids: dict[str, int]) -> np.ndarray:
    distinct = [PAD, *(ids.get(symbol(unit), UNKNOWN) for unit in text.distinct[1:])]
    return np.array(distinct).take(text.units)


def _string_keys(ids: np.ndarray) -> Iterator[np.ndarray]:
    """For each length up to MAX_WORD, a hash of the string that starts at each position."""
    keys = singles = ids + 1
    yield keys
    for shift in range(1, MAX_WORD):
        keys = keys * 0x5851F42D4C957F2D + np.roll(singles, -shift)
        yield keys


def _bigram_keys(ids: np.ndarray) -> np.ndarray:
    return next(islice(_string_keys(ids), 1, None))
