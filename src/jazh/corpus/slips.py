"""Finding stretches of a line-aligned text whose two sides are not translations of each other.

Each line gets a log likelihood ratio: a translation, against an unrelated line from nearby. It rests on the
anchors that the two sides share or lack, and on their lengths. A line with no anchors, such as a Katakana
name, says little either way. The stretches are the best path of a two-state hidden Markov model.
"""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from jazh.corpus.anchors import anchors

KEPT = 0.5  # the chance that a translation keeps an anchor which both languages use equally often
NEARBY = 12  # lines on either side that show what an unrelated line would share by chance
LOOSE, LUCKY = (
    0.15,
    0.02,
)  # the shares of translations that look unrelated, and of unrelated lines that do not
LENGTH_CORRELATION = 0.7
SWITCH_COST = 9.0  # in nats, for entering a stretch and again for leaving it
DOUBT = 6.0  # a stretch takes in the lines at its edges until they hold this much evidence
SHORT_SHIFTS, LONGEST_SHIFT = (1, -1, 2, -2, 3, -3), 20
BENEFIT = 0.3  # of the doubt, for each line as it is given against a shifted one


class Slip(NamedTuple):
    """Lines `first` to `last` do not match.

    The second side fits `shift` lines further down, if that is not 0.
    """

    first: int
    last: int
    shift: int


class _Side:
    """Every (anchor, line) of one side, as the sorted numbers `anchor * stride + line`."""

    def __init__(self, lines: Sequence[str], numbers: dict[str, int]) -> None:
        found = [
            [numbers.setdefault(anchor, len(numbers)) for anchor in sorted(anchors(line))] for line in lines
        ]
        self.size, self.stride = len(lines), len(lines) + 2 * max(NEARBY, LONGEST_SHIFT)
        places = np.repeat(np.arange(len(lines)), list(map(len, found)))
        self.keys = np.sort(np.fromiter(chain.from_iterable(found), np.int64) * self.stride + places)
        self.anchors, self.lines = np.divmod(self.keys, self.stride)
        self.lengths = np.log([len(line) + 2 for line in lines])

    def within(self, keys: np.ndarray, reach: int) -> np.ndarray:
        """For each (anchor, line), how many of this side's lines within `reach` have the anchor."""
        return np.searchsorted(self.keys, keys + reach, "right") - np.searchsorted(self.keys, keys - reach)


def find_slips(first: Sequence[str], second: Sequence[str]) -> list[Slip]:
    """The two sides may be in the two languages, or in one."""
    if len(first) < 2 * NEARBY:
        return []
    numbers: dict[str, int] = {}
    one, other = _Side(first, numbers), _Side(second, numbers)
    forward, backward = _anchor_ratios(one, other, len(numbers)), _anchor_ratios(other, one, len(numbers))

    def ratios(shift: int) -> np.ndarray:
        by_anchors = (forward(shift) + np.roll(backward(-shift), -shift)) / 2
        return by_anchors + _length_ratios(one.lengths, np.roll(other.lengths, -shift))

    as_given = ratios(0)
    odds = np.exp(np.clip(as_given, -20, 20))
    against_unrelated = np.log((LOOSE + (1 - LOOSE) * odds) / (1 - LUCKY + LUCKY * odds))
    # Neighbouring lines often look alike, so a short slip shows only as a better fit at that shift.
    against_shifted = (np.clip(as_given - ratios(shift), -2, 2) + BENEFIT for shift in SHORT_SHIFTS)
    doubted = np.any([_unmatched(evidence) for evidence in (against_unrelated, *against_shifted)], axis=0)
    return [Slip(start, end - 1, _shift(one, other, start, end)) for start, end in _runs(doubted)]


def _anchor_ratios(one: _Side, other: _Side, distinct: int) -> Callable[[int], np.ndarray]:
    """Per line, the evidence from looking for the anchors of `one` in `other`, so many lines further down."""
    here, there = (np.bincount(side.anchors, minlength=distinct)[one.anchors] for side in (one, other))
    kept = KEPT * np.minimum(1, there / here)
    around = other.within(one.keys, NEARBY)

    def at(shift: int) -> np.ndarray:
        found = other.within(one.keys + shift, 0)
        by_chance = (around - found + NEARBY * there / other.size + 0.01) / (3 * NEARBY + 0.01)
        ratios = np.where(found, 1 + kept * (1 - by_chance) / by_chance, 1 - kept)
        return np.bincount(one.lines, np.log(ratios), one.size)

    return at


def _length_ratios(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Log likelihood ratios of the lengths, taken relative to those nearby: correlated, against not."""

    def nearby_mean(values: np.ndarray) -> np.ndarray:
        window = np.ones(2 * NEARBY)
        return np.convolve(values, window, "same") / np.convolve(np.ones(len(values)), window, "same")

    x, y = (lengths - nearby_mean(lengths) for lengths in (one, other))
    # Lengths that differ by no more than a translation's own noise tell nothing.
    spread = nearby_mean(x * x + y * y) / 2
    r = LENGTH_CORRELATION * np.clip(1.5 * (1 - 0.04 / np.maximum(spread, 0.04)), 0, 1)
    quadratic = (r * r * (x * x + y * y) - 2 * r * x * y) / np.maximum(spread, 0.04)
    return np.clip(-np.log(1 - r * r) / 2 - quadratic / (2 * (1 - r * r)), -2, 2)


def _unmatched(evidence: np.ndarray) -> np.ndarray:
    """Which lines the Viterbi path takes for no translations. Each run of them is widened by DOUBT."""
    flags, totals = np.zeros(len(evidence), bool), np.cumsum(np.append(0, evidence))
    if (np.maximum.accumulate(totals) - totals).max() < 2 * SWITCH_COST:  # no run could pay for itself
        return flags
    leads, lead = [], SWITCH_COST  # of the best path that ends in a translation, over the best that does not
    for value in evidence.tolist():
        lead = max(-SWITCH_COST, min(SWITCH_COST, lead)) + value
        leads.append(lead)
    state = False
    for line in range(len(evidence) - 1, -1, -1):
        flags[line] = state = leads[line] < (SWITCH_COST if state else -SWITCH_COST)
    for start, end in _runs(flags):
        before, after = (
            np.argmax(np.append(np.cumsum(edge[: 4 * NEARBY]) > DOUBT, True))
            for edge in (evidence[:start][::-1], evidence[end:])
        )
        flags[start - before : end + after] = True
    return flags


def _runs(flags: np.ndarray) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [(start, end) for start, end in edges.reshape(-1, 2).tolist()]


def _shift(one: _Side, other: _Side, start: int, end: int) -> int:
    """The shift at which the stretch shares far more anchors than at the others."""
    keys, shifts = (
        one.keys[(start <= one.lines) & (one.lines < end)],
        np.arange(-LONGEST_SHIFT, LONGEST_SHIFT + 1),
    )
    keys = keys[:: 1 + len(keys) // 20_000]
    shared = np.array([other.within(keys + shift, 0).sum() for shift in shifts])
    return int(shifts[shared.argmax()]) if shared.max() > 1.3 * np.sort(shared)[-2] + 3 else 0
