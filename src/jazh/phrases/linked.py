"""A corpus with its word alignments, arranged for looking up a token's links and its lexical weight."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jazh.align.links import WordAlignment
from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import add, get, new_map, pack, with_room
from jazh.text.sentences import Sentences, offsets


class Side(NamedTuple):
    """In alignment `a`, position `p` is linked to `links[starts[a, p] : starts[a, p + 1]]`."""

    text: Sentences
    starts: np.ndarray
    links: np.ndarray  # ascending for each position


def link_sides(
    source: Sentences, target: Sentences, alignments: Sequence[WordAlignment]
) -> tuple[Side, Side]:
    for alignment in alignments:
        alignment.check(source, target)
    size = sum(len(alignment.links) for alignment in alignments)
    one, other = (
        Side(text, np.empty((len(alignments), len(text.tokens) + 1), np.int32), np.empty(size, np.int32))
        for text in (source, target)
    )
    for number, (alignment, first) in enumerate(
        zip(alignments, offsets([len(each.links) for each in alignments]), strict=False)
    ):
        _add_links(one, target, number, first, alignment.links, alignment.starts, 0)
        _add_links(other, source, number, first, alignment.links, alignment.starts, 1)
    return one, other


@kernel
def _add_links(
    side: Side,
    other: Sentences,
    alignment: int,
    size: int,
    links: np.ndarray,
    starts: np.ndarray,
    column: int,
) -> None:
    """`column` is this side's in `links`. A link that is listed twice counts once."""
    keys = np.empty(np.diff(starts).max(), np.int64)
    for line in range(len(starts) - 1):
        count = starts[line + 1] - starts[line]
        for place in range(count):
            link = starts[line] + place
            key = pack(
                side.text.starts[line] + links[link, column], other.starts[line] + links[link, 1 - column]
            )
            while place and keys[place - 1] > key:
                keys[place], place = keys[place - 1], place - 1
            keys[place] = key
        place = 0
        for position in range(side.text.starts[line], side.text.starts[line + 1]):
            side.starts[alignment, position] = size
            while place < count and keys[place] >> 32 == position:
                if place == 0 or keys[place] != keys[place - 1]:
                    side.links[size], size = keys[place] & 0xFFFFFFFF, size + 1
                place += 1
    side.starts[alignment, -1] = size


@inline
def unaligned(side: Side, alignment: int, position: int) -> bool:
    return side.starts[alignment, position] == side.starts[alignment, position + 1]


@kernel
def token_weights(own: Side, other: Side, null: int) -> np.ndarray:
    """(alignments, positions) lexical weights. `null` is a number that no token has.

    A token's is the mean of w(token | linked token) over its links, or w(token | NULL). A consistent phrase
    pair holds all the links of its tokens, so the weight does not depend on the phrase.
    """
    joint, kinds, totals = new_map(0), 0, np.zeros(null + 1, np.int64)
    weights = np.zeros((len(own.starts), len(own.text.tokens)), np.float32)
    for scoring in (False, True):
        for alignment in range(len(own.starts)):
            for position, token in enumerate(own.text.tokens):
                first, end = own.starts[alignment, position], own.starts[alignment, position + 1]
                if 2 * len(joint) < 3 * (kinds + end - first + 2):
                    joint = with_room(joint, kinds + end - first + 1)
                for link in range(first, max(end, first + 1)):
                    given = other.text.tokens[own.links[link]] if first < end else null
                    if scoring:  # Moses keeps seven decimals
                        share = max(np.rint(get(joint, pack(given, token)) / totals[given] * 1e7), 1) / 1e7
                        weights[alignment, position] += share / max(end - first, 1)
                    else:
                        kinds += add(joint, pack(given, token), 1)
                        totals[given] += 1
            for position, token in enumerate(other.text.tokens):
                totals[token] += not scoring and unaligned(other, alignment, position)
    return weights
