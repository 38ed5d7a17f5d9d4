"""The corpus in the form that makes aligning a sample cheap.

A set of lines is named by its signature, the sum of a random key per line. N-grams that occur on the
same lines of the whole corpus do so in every sample, so they form one equivalence class. A line is then a
short list of entries: a class, the n-gram length at which it gains tokens, and those tokens as bits.
"""

from typing import NamedTuple

import numpy as np

from jazh.kernels.compiled import inline, kernel, step
from jazh.kernels.intmap import mix, new_map, set_default
from jazh.text.ngrams import NgramText

WORD_BITS = 32
SOURCE, TARGET = 1, 2
ENTRY = np.dtype(
    [
        ("ngram_class", np.uint32),
        ("bits", np.uint32),
        ("word", np.uint8),
        ("length", np.uint8),
        ("side", np.uint8),
        ("first", np.uint8),  # 1 for one entry of each class in the line
    ]
)


class Index(NamedTuple):
    """A line's positions are bits in words of WORD_BITS: the source's words first, then the target's."""

    entries: np.ndarray  # ENTRY; within a line, by length
    starts: np.ndarray  # per line, into `entries`
    classes: int
    longest: int  # Anymalign's -i
    most_entries: int  # of any line
    most_words: int


@inline
def line_key(line: int) -> int:
    return mix(line)


@inline
def words_for(text: NgramText, line: int) -> int:
    return (text.starts[line + 1] - text.starts[line] + WORD_BITS - 1) // WORD_BITS


@step
def _signatures(text: NgramText, longest: int) -> np.ndarray:
    """Per n-gram up to `longest`, the signature of the lines that hold it."""
    signatures = np.zeros(np.searchsorted(text.length, longest, side="right"), np.int64)
    last_line = np.full(len(signatures), -1, np.int32)
    for row in range(longest):
        for line in range(len(text.starts) - 1):
            for position in range(text.starts[line], text.starts[line + 1] - row):
                ngram = text.ids[row, position]
                if last_line[ngram] != line:
                    last_line[ngram] = line
                    signatures[ngram] += line_key(line)
    return signatures


@step
def _classes(source: NgramText, target: NgramText, longest: int) -> tuple[np.ndarray, np.ndarray, int]:
    """Each side's class per n-gram, and how many classes there are."""
    sides = (_signatures(source, longest), _signatures(target, longest))
    numbers, count = new_map(len(sides[0]) + len(sides[1])), 0
    for side in sides:
        for ngram in range(len(side)):
            side[ngram] = set_default(numbers, side[ngram] & (2**63 - 1), count)
            count += side[ngram] == count
    return sides[0], sides[1], count


@inline
def _same_tokens(text: NgramText, line: int, word: int, same: np.ndarray) -> None:
    """For each token of the line, set the bits of this word where the same token stands."""
    start, end = text.starts[line], text.starts[line + 1]
    for position in range(start, end):
        bits = 0
        for other in range(start + word * WORD_BITS, min(end, start + (word + 1) * WORD_BITS)):
            bits |= np.int64(text.tokens[other] == text.tokens[position]) << ((other - start) % WORD_BITS)
        same[position - start] = bits


@kernel
def build_index(source: NgramText, target: NgramText, longest: int) -> Index:
    source_classes, target_classes, classes = _classes(source, target, longest)
    lines = len(source.starts) - 1
    entries, starts, count = np.empty(1024, ENTRY), np.zeros(lines + 1, np.int64), 0
    same = np.empty(max(np.diff(source.starts).max(), np.diff(target.starts).max()), np.int64)
    latest = np.full(classes, -1, np.int64)  # the class's newest entry
    gathered = np.zeros(classes, np.int64)  # its bits so far in the word at hand
    most_words = 0
    for line in range(lines):
        line_word = 0
        for side, text, class_of in ((SOURCE, source, source_classes), (TARGET, target, target_classes)):
            start, size = text.starts[line], text.starts[line + 1] - text.starts[line]
            for word in range(words_for(text, line)):
                if count + longest * size > len(entries):
                    entries = np.concatenate((entries, np.empty(count // 2 + longest * size, ENTRY)))
                _same_tokens(text, line, word, same)
                word_start = count
                for length in range(1, longest + 1):
                    for offset in range(size - length + 1):
                        number, bits = class_of[text.ids[length - 1, start + offset]], 0
                        for inside in range(offset, offset + length):
                            bits |= same[inside]
                        known = latest[number] >= word_start
                        if not known:
                            gathered[number] = 0
                        if bits & ~gathered[number] == 0:
                            continue
                        gathered[number] |= bits
                        if not known or entries[latest[number]].length != length:
                            entries[count].first = latest[number] < starts[line]
                            latest[number] = count
                            count += 1
                        entry = entries[latest[number]]
                        entry.ngram_class, entry.bits = number, gathered[number]
                        entry.word, entry.length, entry.side = line_word, length, side
                line_word += 1
        _sort_by_length(entries[starts[line] : count])
        starts[line + 1], most_words = count, max(most_words, line_word)
    return Index(entries[:count], starts, classes, longest, np.diff(starts).max(), most_words)


@step
def _sort_by_length(entries: np.ndarray) -> None:
    unsorted, placed, length = entries.copy(), 0, 1
    while placed < len(entries):
        for entry in unsorted:
            if entry.length == length:
                entries[placed] = entry
                placed += 1
        length += 1
