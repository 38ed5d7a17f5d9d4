"""Every phrase pair that is consistent with a word alignment (Koehn 2010, section 5.2), counted."""

from typing import NamedTuple

import numpy as np

from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import mix, new_map, pack, set_default
from jazh.text.ngrams import NgramText

MONOTONE, SWAP, DISCONTINUOUS = range(3)

OCCURRENCE = np.dtype(
    [
        ("source", np.int32),  # where it starts
        ("target", np.int32),
        ("source_length", np.int8),
        ("target_length", np.int8),
        ("backward", np.int8),  # its orientation towards the previous phrase
        ("forward", np.int8),
    ]
)


class Side(NamedTuple):
    """Position `p` of `text` is linked to the other side's `links[starts[p] : starts[p + 1]]`, ascending."""

    text: NgramText
    starts: np.ndarray
    links: np.ndarray


class PhrasePairs(NamedTuple):
    """The distinct phrase pairs. Each direction has an occurrence with its most frequent alignment."""

    orientations: np.ndarray  # (pairs, 6) counts: three backward, then three forward
    for_target: np.ndarray  # OCCURRENCE
    for_source: np.ndarray


@inline
def _unaligned(side: Side, position: int) -> bool:
    return side.starts[position] == side.starts[position + 1]


@inline
def _linked(source: Side, target: Side, line: int, source_position: int, target_position: int) -> bool:
    """The corners before and after a sentence pair count as linked."""
    if target_position < target.text.starts[line]:
        return source_position < source.text.starts[line]
    if target_position >= target.text.starts[line + 1]:
        return source_position >= source.text.starts[line + 1]
    for link in range(target.starts[target_position], target.starts[target_position + 1]):
        if target.links[link] == source_position:
            return True
    return False


@inline
def _orientation(source: Side, target: Side, line: int, near: int, far: int, neighbour: int) -> int:
    """By where the neighbouring target token is linked: just past the `near` or the `far` source edge."""
    straight, crossed = (
        _linked(source, target, line, near, neighbour),
        _linked(source, target, line, far, neighbour),
    )
    return DISCONTINUOUS if straight == crossed else MONOTONE if straight else SWAP


@inline
def _stays_inside(source: Side, low: int, high: int, first: int, last: int) -> bool:
    """Whether source positions `low..high` are linked only to target positions `first..last`."""
    for link in range(source.starts[low], source.starts[high + 1]):
        if not first <= source.links[link] <= last:
            return False
    return True


@inline
def _extract_line(source: Side, target: Side, line: int, found: np.ndarray, cursors: np.ndarray) -> None:
    """Advance the cursor of each occurrence's first source token, writing there unless `found` is empty."""
    longest = len(source.text.ids)
    source_start, source_end = source.text.starts[line], source.text.starts[line + 1]
    for first in range(target.text.starts[line], target.text.starts[line + 1]):
        low, high = source_end, -1
        for last in range(first, min(first + longest, target.text.starts[line + 1])):
            if not _unaligned(target, last):
                low = min(low, target.links[target.starts[last]])
                high = max(high, target.links[target.starts[last + 1] - 1])
            if high < 0 or high - low >= longest or not _stays_inside(source, low, high, first, last):
                continue
            for left in range(low, max(source_start, high - longest + 1) - 1, -1):
                if left < low and not _unaligned(source, left):
                    break
                for right in range(high, min(source_end, left + longest)):
                    if right > high and not _unaligned(source, right):
                        break
                    if len(found):
                        new = found[cursors[source.text.tokens[left]]]
                        new.source, new.source_length = left, right - left + 1
                        new.target, new.target_length = first, last - first + 1
                        new.backward = _orientation(source, target, line, left - 1, right + 1, first - 1)
                        new.forward = _orientation(source, target, line, right + 1, left - 1, last + 1)
                    cursors[source.text.tokens[left]] += 1


@kernel
def extract(source: Side, target: Side, found: np.ndarray, cursors: np.ndarray) -> None:
    """Call it once with no room, to count, and then with a place in `found` for each source token."""
    for line in range(len(source.text.starts) - 1):
        _extract_line(source, target, line, found, cursors)


@inline
def _alignment_key(target: Side, occurrence: np.record, pair: int) -> int:
    key = mix(pair)
    for offset in range(occurrence.target_length):
        position = occurrence.target + offset
        for link in range(target.starts[position], target.starts[position + 1]):
            key = mix(key + pack(offset, target.links[link] - occurrence.source))
    return key


@inline
def _sorts_later(side: Side, length: int, one: int, one_origin: int, other: int, other_origin: int) -> bool:
    """Moses's tie-break: compare two occurrences' lists of links, token by token."""
    for offset in range(length):
        ones = side.links[side.starts[one + offset] : side.starts[one + offset + 1]]
        others = side.links[side.starts[other + offset] : side.starts[other + offset + 1]]
        for link in range(min(len(ones), len(others))):
            if ones[link] - one_origin != others[link] - other_origin:
                return ones[link] - one_origin > others[link] - other_origin
        if len(ones) != len(others):
            return len(ones) > len(others)
    return False


@kernel
def count_pairs(source: Side, target: Side, found: np.ndarray) -> PhrasePairs:
    pair_numbers, pair_of, pairs = new_map(len(found)), np.empty(len(found), np.int32), 0
    for place, new in enumerate(found):
        key = pack(
            source.text.ids[new.source_length - 1, new.source],
            target.text.ids[new.target_length - 1, new.target],
        )
        pair_of[place] = set_default(pair_numbers, key, pairs)
        pairs += pair_of[place] == pairs
    orientations = np.zeros((pairs, 6), np.int32)
    for place, new in enumerate(found):
        orientations[pair_of[place], new.backward] += 1
        orientations[pair_of[place], 3 + new.forward] += 1

    for_target, for_source = np.empty(pairs, OCCURRENCE), np.empty(pairs, OCCURRENCE)
    first_with_alignment, votes = (
        new_map(len(found) - pairs + min(pairs, len(found) - pairs)),
        np.zeros(len(found), np.int32),
    )
    most_votes = np.zeros(pairs, np.int32)
    for place, new in enumerate(found):
        pair, first = pair_of[place], place
        if orientations[pair, 0] + orientations[pair, 1] + orientations[pair, 2] > 1:
            first = set_default(first_with_alignment, _alignment_key(target, new, pair), place)
        votes[first] += 1
        if votes[first] > most_votes[pair]:
            most_votes[pair], for_target[pair], for_source[pair] = votes[first], new, new
        elif votes[first] == most_votes[pair]:
            old = for_target[pair]
            if _sorts_later(target, new.target_length, new.target, new.source, old.target, old.source):
                for_target[pair] = new
            old = for_source[pair]
            if _sorts_later(source, new.source_length, new.source, new.target, old.source, old.target):
                for_source[pair] = new
    return PhrasePairs(orientations, for_target, for_source)
