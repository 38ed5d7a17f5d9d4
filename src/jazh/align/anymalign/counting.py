"""Aligning samples of lines, and counting the phrase pairs that they give.

Within a sample, the n-grams that occur on exactly the same lines form a group. On each of those lines, the
tokens that the group covers are one phrase pair, and the other tokens are another, if both sides are
contiguous.

Example, for a sample of three lines at -i 1:

    1  猫 が 好 き   ↔  喜 欢 猫        lines {1, 2}: が 好 き 喜 欢
    2  犬 が 好 き   ↔  喜 欢 狗        lines {1, 3}: 猫 and 猫
    3  猫 だ        ↔  是 猫           line {2}: 犬 狗;  line {3}: だ 是

On line 1, the group {1, 2} gives the pair が好き ↔ 喜欢, and what it leaves gives 猫 ↔ 猫. The group {1, 3}
gives the same two pairs the other way about, so each is counted twice for that line.

With -i above 1, Anymalign counts every group once after it has added the unigrams, again after the bigrams,
and so on. Here a group is counted only when it gains tokens, and at the end, for all the lengths since it
last did.

All the n-grams of a group occur on each of the group's lines. So once a sample's signatures are known, each
line can work out its own groups, and the tokens that they cover, without looking at another line.
"""

from typing import NamedTuple

import numpy as np

from jazh.align.anymalign.index import SOURCE, TARGET, WORD_BITS, Index, line_key, words_for
from jazh.kernels.bits import count_ones, leading_zeros, prefetch, trailing_zeros
from jazh.kernels.compiled import inline, kernel, step
from jazh.kernels.intmap import ABSENT, KEY, VALUE, add, home_slot, pack, with_room
from jazh.text.ngrams import NgramText

BOTH_SIDES = SOURCE | TARGET
AHEAD = 3  # lines are drawn at random, so each is fetched from memory this many lines before its turn
BUFFERED = 4096

# `since` is the last n-gram length before the group last gained tokens.
GROUP = np.dtype([("signature", np.uint64), ("slot", np.uint32), ("sides", np.uint16), ("since", np.uint16)])
# A phrase pair waiting to be counted. Each side is an index into that side's flattened `ids`.
PENDING = np.dtype([("source", np.int64), ("target", np.int64), ("weight", np.int64)])


class IndexedCorpus(NamedTuple):
    source: NgramText
    target: NgramText
    lines: Index
    shortest: int  # Anymalign's -n; its -N is the number of rows of `source.ids`


class Scratch(NamedTuple):
    signatures: np.ndarray  # per class, in the sample at hand
    sides: np.ndarray  # per hashed signature: the sides of the line at hand that have it
    shared: np.ndarray  # the line's entries whose signature may be on both sides
    slots: np.ndarray  # a hash table from signature to group; 0 is none
    groups: np.ndarray  # GROUP
    bits: np.ndarray  # (groups, words): the positions that each covers
    pending: np.ndarray  # PENDING


class Samples(NamedTuple):
    """Sample `n` is `lines[starts[n] : starts[n + 1]]`, and counts `weights[n]` times."""

    lines: np.ndarray
    starts: np.ndarray
    weights: np.ndarray


@inline
def _phrase(text: NgramText, line: int, bits: np.ndarray, flip: int, shortest: int) -> int:
    """The place in `ids` of the tokens that `bits ^ flip` marks, or -1 if they are no phrase."""
    start = text.starts[line]
    size = text.starts[line + 1] - start
    first, end, count = size, 0, 0
    for word in range(words_for(text, line)):
        offset = word * WORD_BITS
        chosen = (bits[word] ^ flip) & ((1 << min(size - offset, WORD_BITS)) - 1)
        first = min(first, offset + trailing_zeros(chosen) if chosen else size)
        end = offset + 64 - leading_zeros(chosen) if chosen else end
        count += count_ones(chosen)
    fits = (count == end - first) & (count >= shortest) & (count <= len(text.ids))
    return (count - 1) * len(text.tokens) + start + first if fits else -1


@inline
def _note_pairs(
    corpus: IndexedCorpus, line: int, bits: np.ndarray, weight: int, pending: np.ndarray, count: int
) -> int:
    """Note a group's tokens as one pair and the rest of the line as another. Returns the new count."""
    for flip in (0, -1):
        pair = pending[count]
        pair.source = _phrase(corpus.source, line, bits, flip, corpus.shortest)
        pair.target = _phrase(
            corpus.target, line, bits[words_for(corpus.source, line) :], flip, corpus.shortest
        )
        pair.weight = weight
        count += (pair.source | pair.target) >= 0
    return count


@inline
def _shared_entries(entries: np.ndarray, scratch: Scratch) -> int:
    """Most signatures are on one side only and can give no pair. Sifting those out takes no branch."""
    signatures, sides, count = scratch.signatures, scratch.sides, 0
    last = np.uint64(len(sides) - 1)
    for entry in entries:
        sides[signatures[entry.ngram_class] & last] |= entry.side
    for place, entry in enumerate(entries):
        scratch.shared[np.uint64(count)] = place
        count += sides[signatures[entry.ngram_class] & last] == BOTH_SIDES
    for entry in entries:
        sides[signatures[entry.ngram_class] & last] = 0
    return count


@inline
def _align_line(corpus: IndexedCorpus, line: int, scratch: Scratch, weight: int, count: int) -> int:
    """Note the pairs that one line's groups give. Each counts once for every n-gram length that gives it."""
    slots, groups, bits = scratch.slots, scratch.groups, scratch.bits
    entries, last, found = corpus.lines.entries[_of(corpus.lines, line)], np.uint64(len(slots) - 1), 0
    for place in scratch.shared[: _shared_entries(entries, scratch)]:
        entry = entries[place]
        signature = scratch.signatures[entry.ngram_class]
        slot = signature & last
        while slots[slot] and groups[slots[slot]].signature != signature:
            slot = (slot + np.uint64(1)) & last
        if not slots[slot]:
            found += 1
            slots[slot], groups[found].signature, groups[found].slot = found, signature, slot
        number = slots[slot]
        group = groups[number]
        if (entry.length - 1 > group.since) & (entry.bits & ~bits[number, entry.word] != 0):
            if group.sides == BOTH_SIDES:
                lasted = entry.length - 1 - group.since
                count = _note_pairs(corpus, line, bits[number], weight * lasted, scratch.pending, count)
            group.since = entry.length - 1
        bits[number, entry.word] |= entry.bits
        group.sides |= entry.side
    for number in range(1, found + 1):
        group = groups[number]
        if group.sides == BOTH_SIDES:
            lasted = corpus.lines.longest - group.since
            count = _note_pairs(corpus, line, bits[number], weight * lasted, scratch.pending, count)
        slots[group.slot], group.sides, group.since = 0, 0, 0
    bits[: found + 1] = 0
    return count


@inline
def _of(index: Index, line: int) -> slice:
    return slice(index.starts[line], index.starts[line + 1])


@inline
def _fetch_ahead(corpus: IndexedCorpus, lines: np.ndarray, place: int) -> None:
    if place + 2 * AHEAD < len(lines):
        for starts in (corpus.lines.starts, corpus.source.starts, corpus.target.starts):
            prefetch(starts, lines[place + 2 * AHEAD])
        line = lines[place + AHEAD]
        for entry in range(corpus.lines.starts[line], corpus.lines.starts[line + 1] + 4, 5):
            prefetch(corpus.lines.entries, entry)


@inline
def _sign(corpus: IndexedCorpus, lines: np.ndarray, start: int, end: int, signatures: np.ndarray) -> None:
    """Add each line's key to the signature of each of its classes."""
    for place in range(start, end):
        _fetch_ahead(corpus, lines, place)
        key = np.uint64(line_key(lines[place]))
        for entry in corpus.lines.entries[_of(corpus.lines, lines[place])]:
            signatures[entry.ngram_class] += key * entry.first


@inline
def _unsign(index: Index, lines: np.ndarray, signatures: np.ndarray) -> None:
    if 16 * len(lines) * len(index.entries) > index.classes * len(index.starts):
        signatures[:] = 0
        return
    for line in lines:
        for entry in index.entries[_of(index, line)]:
            signatures[entry.ngram_class] = 0


@inline
def _align_until_full(
    corpus: IndexedCorpus, samples: Samples, scratch: Scratch, sample: int, place: int
) -> tuple[int, int, int]:
    """Go on from this place in `samples.lines`. Returns where it stopped, and the number of pending pairs."""
    count = 0
    while place < len(samples.lines) and count < BUFFERED:
        start, end = samples.starts[sample], samples.starts[sample + 1]
        if place == start:
            _sign(corpus, samples.lines, start, end, scratch.signatures)
        if end - start > 256:  # a smaller sample is still in the cache
            _fetch_ahead(corpus, samples.lines, place)
        count = _align_line(corpus, samples.lines[place], scratch, samples.weights[sample], count)
        place += 1
        if place == end:
            _unsign(corpus.lines, samples.lines[start:end], scratch.signatures)
            sample += 1
    return sample, place, count


@inline
def _count_pending(
    source_ids: np.ndarray, target_ids: np.ndarray, pending: np.ndarray, counts: np.ndarray
) -> int:
    """Returns how many pairs are new. Two short loops let many reads from memory overlap."""
    for pair in pending:
        pair.source = pack(source_ids[pair.source], target_ids[pair.target])
    new = 0
    for place, pair in enumerate(pending):
        prefetch(counts, home_slot(counts, pending[min(place + 16, len(pending) - 1)].source))
        new += add(counts, pair.source, pair.weight)
    return new


@step
def _new_scratch(index: Index) -> Scratch:
    slots, most = 4096, index.most_entries + 1
    while slots < 4 * most:
        slots *= 2
    return Scratch(
        np.zeros(index.classes, np.uint64),
        np.zeros(slots, np.uint8),
        np.zeros(most, np.uint32),
        np.zeros(slots, np.uint32),
        np.zeros(most, GROUP),
        np.zeros((most, index.most_words), np.int64),
        np.empty(BUFFERED + 2 * most, PENDING),
    )


@kernel
def count_samples(
    corpus: IndexedCorpus, samples: Samples, counts: np.ndarray, pairs: int
) -> tuple[np.ndarray, int]:
    """Add to `counts`, a map with `pairs` keys from packed (source, target) n-grams to counts."""
    scratch, sample, place = _new_scratch(corpus.lines), 0, 0
    while place < len(samples.lines):
        sample, place, found = _align_until_full(corpus, samples, scratch, sample, place)
        counts = with_room(counts, pairs + found)
        pairs += _count_pending(
            corpus.source.ids.ravel(), corpus.target.ids.ravel(), scratch.pending[:found], counts
        )
    return counts, pairs


@kernel
def add_counts(counts: np.ndarray, pairs: int, more: np.ndarray, more_pairs: int) -> tuple[np.ndarray, int]:
    counts = with_room(counts, pairs + more_pairs)
    for slot in range(len(more)):
        if more[slot, KEY] != ABSENT:
            pairs += add(counts, more[slot, KEY], more[slot, VALUE])
    return counts, pairs
