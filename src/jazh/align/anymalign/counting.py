"""Aligning samples of lines, and counting the phrase pairs that they give.

All the n-grams of a group occur on each of the group's lines. So once a sample's signatures are known,
each line finds its own groups, and the tokens that they cover, without looking at another line.
"""

from typing import NamedTuple

import numpy as np

from jazh.align.anymalign.index import WORD_BITS, Index, line_key, words_for
from jazh.kernels.bits import count_ones, leading_zeros, trailing_zeros
from jazh.kernels.compiled import inline, kernel, step
from jazh.kernels.intmap import add, mix, pack, with_room
from jazh.text.ngrams import NgramText

GROUP = np.dtype([("signature", np.int64), ("slot", np.int32), ("sides", np.int16), ("since", np.int16)])
BOTH_SIDES = 3


class Job(NamedTuple):
    source: NgramText
    target: NgramText
    lines: Index
    shortest: int  # Anymalign's -n; its -N is the number of rows of `source.ids`


class Groups(NamedTuple):
    """Scratch space for the groups of one line."""

    slots: np.ndarray  # a hash table from signature to group, or -1
    groups: np.ndarray  # GROUP; `since` is the n-gram length at which it last grew
    bits: np.ndarray  # (groups, words): the positions that each covers


class Samples(NamedTuple):
    """Sample `n` is `lines[starts[n] : starts[n + 1]]`, and counts `weights[n]` times."""

    lines: np.ndarray
    starts: np.ndarray
    weights: np.ndarray


@inline
def _phrase(text: NgramText, line: int, bits: np.ndarray, group: int, word: int, flip: int, shortest: int) -> int:
    """The n-gram that a group's bits (or, with `flip` -1, the others) cover, or -1 if they make none."""
    start = text.starts[line]
    size = text.starts[line + 1] - start
    first, end, count = size, 0, 0
    for offset in range(0, size, WORD_BITS):
        chosen = (bits[group, word] ^ flip) & ((1 << min(size - offset, WORD_BITS)) - 1)
        if chosen:
            first, end = min(first, offset + trailing_zeros(chosen)), offset + 64 - leading_zeros(chosen)
        count += count_ones(chosen)
        word += 1
    if count != end - first or not shortest <= count <= len(text.ids):
        return -1
    return text.ids[count - 1, start + first]


@inline
def _count_group(job: Job, line: int, bits: np.ndarray, group: int, weight: int, counts: np.ndarray) -> int:
    """Count the group's tokens as one pair and the rest of the line as another. Returns the new pairs."""
    new = 0
    for flip in (0, -1):
        source = _phrase(job.source, line, bits, group, 0, flip, job.shortest)
        if source >= 0:
            target = _phrase(job.target, line, bits, group, words_for(job.source, line), flip, job.shortest)
            if target >= 0:
                new += add(counts, pack(source, target), weight)
    return new


@inline
def _align_line(job: Job, line: int, signatures: np.ndarray, scratch: Groups, weight: int, counts: np.ndarray) -> int:
    """A group counts once after each n-gram length, so each of its shapes counts for as long as it lasts."""
    slots, groups, bits = scratch
    source_words = words_for(job.source, line)
    words = source_words + words_for(job.target, line)
    found, new = 0, 0
    for place in range(job.lines.starts[line], job.lines.starts[line + 1]):
        entry = job.lines.entries[place]
        signature = signatures[entry.family]
        slot = signature & (len(slots) - 1)
        while slots[slot] >= 0 and groups[slots[slot]].signature != signature:
            slot = (slot + 1) & (len(slots) - 1)
        fresh = slots[slot] < 0
        number = found if fresh else slots[slot]
        found += fresh
        group = groups[number]
        slots[slot], group.signature, group.slot = number, signature, slot
        if entry.length > 1 and entry.bits & ~bits[number, entry.word]:
            if group.sides == BOTH_SIDES and entry.length - 1 > group.since:
                new += _count_group(job, line, bits, number, weight * (entry.length - 1 - group.since), counts)
            group.since = entry.length - 1
        bits[number, entry.word] |= entry.bits
        group.sides |= 1 if entry.word < source_words else 2
    for number in range(found):
        group = groups[number]
        if group.sides == BOTH_SIDES:
            new += _count_group(job, line, bits, number, weight * (job.lines.longest - group.since), counts)
        slots[group.slot], group.sides, group.since = -1, 0, 0
    for word in range(words):
        for number in range(found):
            bits[number, word] = 0
    return new


@inline
def _sign(index: Index, lines: np.ndarray, signatures: np.ndarray, last_line: np.ndarray) -> None:
    """Add each line's key to the signature of each of its families, once."""
    for line in lines:
        key = line_key(line)
        for place in range(index.starts[line], index.starts[line + 1]):
            family = index.entries[place].family
            signatures[family] += key if last_line[family] != line else 0
            last_line[family] = line


@inline
def _unsign(index: Index, lines: np.ndarray, signatures: np.ndarray, last_line: np.ndarray) -> None:
    if 4 * len(lines) * len(index.entries) > index.families * len(index.starts):
        for family in range(index.families):
            signatures[family], last_line[family] = 0, -1
        return
    for line in lines:
        for place in range(index.starts[line], index.starts[line + 1]):
            family = index.entries[place].family
            signatures[family], last_line[family] = 0, -1


@inline
def _align_lines(
    job: Job, lines: np.ndarray, signatures: np.ndarray, scratch: Groups, weight: int, counts: np.ndarray
) -> int:
    new = 0
    for line in lines:
        new += _align_line(job, line, signatures, scratch, weight, counts)
    return new


@step
def _new_scratch(index: Index) -> Groups:
    slots = 1024
    while slots < 8 * index.most_entries:
        slots *= 2
    bits = np.zeros((index.most_entries + 1, index.most_words), np.int64)
    return Groups(np.full(slots, -1, np.int32), np.zeros(index.most_entries + 1, GROUP), bits)


@kernel
def count_samples(job: Job, samples: Samples, counts: np.ndarray, pairs: int) -> tuple[np.ndarray, int]:
    """Add to `counts`, a map with `pairs` keys from packed (source, target) n-grams to counts."""
    index, scratch = job.lines, _new_scratch(job.lines)
    signatures, last_line = np.zeros(index.families, np.int64), np.full(index.families, -1, np.int32)
    for sample in range(len(samples.weights)):
        lines = samples.lines[samples.starts[sample] : samples.starts[sample + 1]]
        _sign(index, lines, signatures, last_line)
        for start in range(0, len(lines), 64):
            counts = with_room(counts, pairs + 64 * 2 * index.most_entries)
            pairs += _align_lines(job, lines[start : start + 64], signatures, scratch, samples.weights[sample], counts)
        _unsign(index, lines, signatures, last_line)
    return counts, pairs


@kernel
def draw_lines(lines: int, sizes: np.ndarray, seed: int) -> np.ndarray:
    """For each size, that many distinct lines, by a partial Fisher-Yates shuffle."""
    deck, drawn, count = np.arange(lines), np.empty(sizes.sum(), np.int64), 0
    for size in sizes:
        for place in range(size):
            other = place + (((mix(seed + count) >> 32) * (lines - place)) >> 31)
            deck[place], deck[other] = deck[other], deck[place]
            drawn[count] = deck[place]
            count += 1
    return drawn
