"""Every phrase pair that is consistent with a word alignment (Koehn 2010, section 5.2), counted."""

from typing import NamedTuple

import numpy as np

from jazh.align.entries import DISCONTINUOUS, MONOTONE, SWAP
from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import mix, new_map, pack, set_default
from jazh.phrases.linked import Side, unaligned
from jazh.phrases.suffixes import Suffixes

OCCURRENCE = np.dtype(
    [
        ("source", np.int32),  # where it starts
        ("target", np.int32),
        ("source_phrase", np.int32),  # numbered within the block
        ("target_phrase", np.int32),  # numbered within the corpus
        ("alignment", np.int8),
        ("source_length", np.int8),
        ("target_length", np.int8),
        ("orientations", np.int8),  # 3 * that towards the previous phrase + that towards the next
    ]
)


class LinkedCorpus(NamedTuple):
    source: Side
    target: Side
    suffixes: Suffixes  # of the source
    lines: np.ndarray  # per source position
    target_ids: np.ndarray  # as `NgramText.ids`


class PhrasePairs(NamedTuple):
    """The distinct phrase pairs. Each direction has an occurrence with its most frequent alignment."""

    orientations: np.ndarray  # (pairs, 6) counts: three backward, then three forward
    for_target: np.ndarray  # OCCURRENCE
    for_source: np.ndarray


@inline
def _linked(
    corpus: LinkedCorpus, alignment: int, line: int, source_position: int, target_position: int
) -> bool:
    """The corners before and after a sentence pair count as linked."""
    source, target = corpus.source, corpus.target
    if target_position < target.text.starts[line]:
        return source_position < source.text.starts[line]
    if target_position >= target.text.starts[line + 1]:
        return source_position >= source.text.starts[line + 1]
    for link in range(
        target.starts[alignment, target_position], target.starts[alignment, target_position + 1]
    ):
        if target.links[link] == source_position:
            return True
    return False


@inline
def _orientation(corpus: LinkedCorpus, alignment: int, line: int, near: int, far: int, neighbour: int) -> int:
    """By where the neighbouring target token is linked: just past the `near` or the `far` source edge."""
    straight, crossed = (
        _linked(corpus, alignment, line, near, neighbour),
        _linked(corpus, alignment, line, far, neighbour),
    )
    return DISCONTINUOUS if straight == crossed else MONOTONE if straight else SWAP


@inline
def _extract_span(
    corpus: LinkedCorpus, alignment: int, start: int, end: int, phrase: int, found: np.ndarray, count: int
) -> int:
    """Note the pairs whose source is `start..end`, if there is room for them. Returns the new count."""
    source, target, longest = corpus.source, corpus.target, len(corpus.target_ids)
    low, high = len(target.text.tokens), -1
    for link in range(source.starts[alignment, start], source.starts[alignment, end]):
        low, high = min(low, source.links[link]), max(high, source.links[link])
    # The source span's links all end within low..high, so any further link there leads outside the span.
    links = source.starts[alignment, end] - source.starts[alignment, start]
    if (
        high < 0
        or high - low >= longest
        or target.starts[alignment, high + 1] - target.starts[alignment, low] != links
    ):
        return count
    line = corpus.lines[start]
    for left in range(low, max(target.text.starts[line], high - longest + 1) - 1, -1):
        if left < low and not unaligned(target, alignment, left):
            break
        backward = _orientation(corpus, alignment, line, start - 1, end, left - 1)
        for right in range(high, min(target.text.starts[line + 1], left + longest)):
            if right > high and not unaligned(target, alignment, right):
                break
            if count < len(found):
                new = found[count]
                new.source, new.source_length, new.source_phrase = start, end - start, phrase
                new.target, new.target_length = left, right - left + 1
                new.target_phrase, new.alignment = corpus.target_ids[right - left, left], alignment
                new.orientations = 3 * backward + _orientation(
                    corpus, alignment, line, end, start - 1, right + 1
                )
            count += 1
    return count


@kernel
def extract(corpus: LinkedCorpus, first: int, last: int, found: np.ndarray) -> int:
    """All occurrences of the source phrases that first appear at places `first..last` of the suffix array.

    Returns their number, which may be more than `found` has room for.
    """
    (positions, shared, lengths), count, phrase = corpus.suffixes, 0, 0
    for place in range(first, last):
        for length in range(shared[place] + 1, lengths[positions[place]] + 1):
            same, before = place, count
            while same == place or shared[same] >= length:
                for alignment in range(len(corpus.source.starts)):
                    start = positions[same]
                    count = _extract_span(corpus, alignment, start, start + length, phrase, found, count)
                same += 1
            phrase += count > before
    return count


@inline
def _alignment_key(target: Side, occurrence: np.record, pair: int) -> int:
    key, starts = mix(pair), target.starts[occurrence.alignment, occurrence.target :]
    for offset in range(occurrence.target_length):
        for link in range(starts[offset], starts[offset + 1]):
            key = mix(key + pack(offset, target.links[link] - occurrence.source))
    return key


@inline
def _sorts_later(
    side: Side, length: int, ones: np.ndarray, one_origin: int, others: np.ndarray, other_origin: int
) -> bool:
    """Moses's tie-break: compare two occurrences' lists of links, token by token, from their `starts`."""
    for offset in range(length):
        one, other = (
            side.links[ones[offset] : ones[offset + 1]],
            side.links[others[offset] : others[offset + 1]],
        )
        for link in range(min(len(one), len(other))):
            if one[link] - one_origin != other[link] - other_origin:
                return one[link] - one_origin > other[link] - other_origin
        if len(one) != len(other):
            return len(one) > len(other)
    return False


@inline
def _break_tie(source: Side, target: Side, new: np.record, pairs: PhrasePairs, pair: int) -> None:
    old = pairs.for_target[pair]
    ones, others = target.starts[new.alignment, new.target :], target.starts[old.alignment, old.target :]
    if _sorts_later(target, new.target_length, ones, new.source, others, old.source):
        pairs.for_target[pair] = new
    old = pairs.for_source[pair]
    ones, others = source.starts[new.alignment, new.source :], source.starts[old.alignment, old.source :]
    if _sorts_later(source, new.source_length, ones, new.target, others, old.target):
        pairs.for_source[pair] = new


@kernel
def count_pairs(source: Side, target: Side, found: np.ndarray) -> PhrasePairs:
    """They keep the order of their first occurrences."""
    pair_numbers, pair_of, size = new_map(len(found)), np.empty(len(found), np.int32), 0
    for place, new in enumerate(found):
        pair_of[place] = set_default(pair_numbers, pack(new.source_phrase, new.target_phrase), size)
        size += pair_of[place] == size
    pairs = PhrasePairs(np.zeros((size, 6), np.int32), np.empty(size, OCCURRENCE), np.empty(size, OCCURRENCE))
    for place, new in enumerate(found):
        pairs.orientations[pair_of[place], new.orientations // 3] += 1
        pairs.orientations[pair_of[place], 3 + new.orientations % 3] += 1

    first_with_alignment = new_map(len(found) - size + min(size, len(found) - size))
    votes, most_votes = np.zeros(len(found), np.int32), np.zeros(size, np.int32)
    for place, new in enumerate(found):
        pair, first = pair_of[place], place
        if pairs.orientations[pair, 0] + pairs.orientations[pair, 1] + pairs.orientations[pair, 2] > 1:
            first = set_default(first_with_alignment, _alignment_key(target, new, pair), place)
        votes[first] += 1
        if votes[first] > most_votes[pair]:
            most_votes[pair], pairs.for_target[pair], pairs.for_source[pair] = votes[first], new, new
        elif votes[first] == most_votes[pair]:
            _break_tie(source, target, new, pairs, pair)
    return pairs
