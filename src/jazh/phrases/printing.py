"""The lines of Moses's tables. Most of a table's numbers recur, so their text is remembered."""

from typing import NamedTuple

import numpy as np

from jazh.kernels.compiled import inline, kernel
from jazh.kernels.intmap import mix
from jazh.text.sentences import Sentences, put_tokens, spelled_size

SMALLEST = 1e-37  # no probability is written as zero
LONGEST_NUMBER = 16  # bytes, with the space after it
REMEMBERED = 4096
_POWERS = 10.0 ** np.arange(48)
_SPACE, _BAR, _ZERO, _POINT, _E, _MINUS, _NEWLINE = b" |0.e-\n"


class Printed(NamedTuple):
    text: np.ndarray  # bytes
    logarithms: np.ndarray  # float32: of the scores as they were written


@inline
def _put_decimal(text: np.ndarray, end: int, number: int, decimals: int) -> int:
    """Write `number / 10 ** decimals`, and return the new end."""
    digits = decimals + 1
    while number >= _POWERS[digits]:
        digits += 1
    end += digits + (decimals > 0)
    place, rest = end, np.uint64(number)
    for digit in range(digits):
        if decimals and digit == decimals:
            place -= 1
            text[place] = _POINT
        place -= 1
        text[place], rest = _ZERO + rest % np.uint64(10), rest // np.uint64(10)
    return end


@inline
def _put_number(text: np.ndarray, value: float, digits: int) -> tuple[int, float]:
    """Write the value to so many significant digits, as C's %g does.

    Returns the length and the rounded value.
    """
    value, decimals = max(value, SMALLEST), 0
    while value * _POWERS[decimals] < _POWERS[digits - 1]:
        decimals += 1
    number, exponent = int(value * _POWERS[decimals] + 0.5), decimals - digits + 1
    rounded = number / _POWERS[decimals]
    exponent = exponent if exponent > 4 else 0
    decimals -= exponent
    while decimals and number % 10 == 0:
        number, decimals = number // 10, decimals - 1
    end = _put_decimal(text, 0, number, decimals)
    if exponent:
        text[end], text[end + 1] = _E, _MINUS
        end = _put_decimal(text, end + 2, exponent, 0)
    text[end] = _SPACE
    return end + 1, rounded


@inline
def _put_bars(text: np.ndarray, end: int) -> int:
    text[end], text[end + 1], text[end + 2], text[end + 3] = _BAR, _BAR, _BAR, _SPACE
    return end + 4


@kernel
def print_lines(
    words: Sentences,
    source: Sentences,
    target: Sentences,
    scores: np.ndarray,
    digits: int,
    link_names: Sentences,
    links: Sentences,
    counts: np.ndarray,
) -> Printed:
    """`words` and `link_names` are spellings. Links and counts are written if `counts` has columns."""
    size = (
        spelled_size(words, source.tokens)
        + spelled_size(words, target.tokens)
        + spelled_size(link_names, links.tokens)
    )
    size += len(scores) * (16 + LONGEST_NUMBER * (scores.shape[1] + counts.shape[1]))
    text, logarithms, bits = (
        np.empty(size, np.uint8),
        np.empty(scores.shape, np.float32),
        scores.view(np.int64),
    )
    known, lengths = np.full(REMEMBERED, -1), np.empty(REMEMBERED, np.int64)
    texts, known_logarithms = (
        np.empty((REMEMBERED, LONGEST_NUMBER), np.uint8),
        np.empty(REMEMBERED, np.float32),
    )
    end = 0
    for row in range(len(scores)):
        end = _put_bars(text, put_tokens(text, end, words, source, row))
        end = _put_bars(text, put_tokens(text, end, words, target, row))
        for column in range(scores.shape[1]):
            slot = np.uint64(mix(bits[row, column]) % REMEMBERED)
            if known[slot] != bits[row, column]:
                lengths[slot], rounded = _put_number(texts[slot], scores[row, column], digits)
                known[slot], known_logarithms[slot] = bits[row, column], np.log(rounded)
            for place in range(LONGEST_NUMBER):
                text[np.uint64(end + place)] = texts[slot, place]
            logarithms[row, column], end = known_logarithms[slot], end + lengths[slot]
        if counts.shape[1]:
            end = _put_bars(text, put_tokens(text, _put_bars(text, end), link_names, links, row))
            for column in range(counts.shape[1]):
                end = _put_decimal(text, end, counts[row, column], 0) + 1
                text[end - 1] = _SPACE
        text[end - 1] = _NEWLINE
    return Printed(text[:end], logarithms)
