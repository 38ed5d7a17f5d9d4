"""Lines as clauses of units, and back to words. Only the characters near a longer unit meet a regex."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise

import numpy as np
import regex

from jazh.text.units import UNIT

CLAUSE_ENDS = frozenset("，。！？；：、")
MAX_CLAUSE = 128
CODE_POINTS = ("utf-32-le", "surrogatepass")

# What can start markup, a number or a Latin word, and what can share a grapheme with its neighbour.
_STARTS_UNIT = regex.compile(r"[!-~（\p{Latin}\p{Nd}]")
_JOINS_GRAPHEME = regex.compile(r"[^\p{GCB=Other}\p{GCB=Control}\r\n]")
# Times, ratios, dates and names such as C++. The second character of each is one of the signs.
_COMPOUND = regex.compile(
    r"[0-9][:/][0-9](?:[:/][0-9])*|\d：\d\d(?!\d)|[A-Za-z](?:\+\+\d?|\#(?![A-Za-z0-9]))"
)
_COMPOUND_SIGNS = ":：/+#"
_STARTS, _JOINS, _SIGN = 1, 2, 4


@dataclass(frozen=True)
class Clauses:
    """The clauses of some lines, end to end. A *position* is a unit, or the empty one after each clause."""

    points: np.ndarray  # the code points of the lines, without the white space between units
    line_ends: np.ndarray  # per line: the offset in `points` after it
    distinct: list[str]  # each unit once, the empty one first
    units: np.ndarray  # per position: an index into `distinct`
    ends: np.ndarray  # per position: the offset in `points` after it
    lengths: np.ndarray  # per clause, in units

    @property
    def firsts(self) -> np.ndarray:
        """Each clause's first position."""
        return np.cumsum(self.lengths + 1) - self.lengths - 1

    def joined(self, cuts: np.ndarray, separator: str) -> list[str]:
        """Each line with one character between its words.

        A word ends with its clause, and at the positions inside a clause where `cuts` is true.
        """
        word_ends = self.ends.compress(cuts | (self.units == 0))
        output = np.full(len(self.points) + len(word_ends), ord(separator), np.uint32)
        is_text = np.ones(len(output), bool)
        is_text[word_ends + np.arange(len(word_ends))] = False
        output[np.flatnonzero(is_text)] = self.points
        text = output.tobytes().decode(*CODE_POINTS)
        bounds = self.line_ends + np.searchsorted(word_ends, self.line_ends, side="right")
        return [text[start:end][:-1] for start, end in pairwise([0, *bounds.tolist()])]

    def words(self, cuts: np.ndarray) -> list[list[str]]:
        """The same as lists. A space cannot be the separator, since a tag or a piece of code may hold one."""
        characters = set("".join(self.distinct))
        separator = next(character for character in map(chr, count()) if character not in characters)
        return [line.split(separator) if line else [] for line in self.joined(cuts, separator)]

    def by_line(self) -> list[list[list[str]]]:
        """For each line, the units of each of its clauses."""
        units = [self.distinct[unit] for unit in self.units.tolist()]
        lines: list[list[list[str]]] = [[] for _ in self.line_ends]
        numbers = np.searchsorted(self.line_ends, self.ends[self.firsts])
        for number, first, length in zip(numbers, self.firsts, self.lengths, strict=True):
            lines[number].append(units[first : first + length])
        return lines


def cut_clauses(lines: Sequence[str]) -> Clauses:
    """A clause ends at white space, which belongs to none, after punctuation, and at MAX_CLAUSE units."""
    text = "\n".join([*lines, ""])
    points = np.frombuffer(text.encode(*CODE_POINTS), np.uint32)
    line_ends = np.cumsum([len(line) + 1 for line in lines], dtype=np.int64)
    distinct, units, ends = _units(lines, text, points, line_ends)

    is_space = np.array([unit.isspace() for unit in distinct]).take(units)
    is_last = np.array([unit in CLAUSE_ENDS for unit in distinct]).take(units) | np.roll(is_space, -1)
    spaces = ends[is_space] - 1
    points, line_ends = np.delete(points, spaces), line_ends - np.searchsorted(spaces, line_ends)
    units, is_last = units[~is_space], is_last[~is_space]
    bounds = np.append(0, np.flatnonzero(is_last) + 1)
    for clause in np.flatnonzero(np.diff(bounds) > MAX_CLAUSE):
        is_last[bounds[clause] + MAX_CLAUSE - 1 : bounds[clause + 1] : MAX_CLAUSE] = True

    after = np.flatnonzero(is_last) + 1
    units = np.insert(units, after, 0)
    ends = np.array(list(map(len, distinct))).take(units).cumsum()
    return Clauses(points, line_ends, distinct, units, ends, np.diff(after, prepend=0))


def _units(
    lines: Sequence[str], text: str, points: np.ndarray, line_ends: np.ndarray
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct units, the empty one first; and for each unit of `text`, its index there and its end.

    The units are those of `text.units.units`, with each compound in one piece. `text` is the lines, each
    followed by a line feed, and `points` is its code points.
    """
    present = np.bincount(points) > 0
    distinct = ["", *map(chr, np.flatnonzero(present).tolist())]
    characters = np.cumsum(present, dtype=np.int32).take(points)
    roles = np.array([0, *map(_role, distinct[1:])], np.uint8).take(characters)
    following = np.roll(roles, -1)

    is_end = np.ones(len(text), bool)
    _join(UNIT, (roles & (_STARTS | _JOINS)) | (following & _JOINS), lines, line_ends, is_end)
    _join(_COMPOUND, (roles & _STARTS) * (following & _SIGN), lines, line_ends, is_end)

    units, ends = characters[is_end], np.flatnonzero(is_end) + 1
    longer = np.flatnonzero(~np.roll(is_end, 1)[is_end])
    starts = np.where(longer > 0, ends[longer - 1], 0)
    index: dict[str, int] = {}
    units[longer] = [
        index.setdefault(text[start:end], len(distinct) + len(index))
        for start, end in zip(starts.tolist(), ends[longer].tolist(), strict=True)
    ]
    return [*distinct, *index], units, ends


@lru_cache(maxsize=2**16)
def _role(character: str) -> int:
    return (
        _STARTS * bool(_STARTS_UNIT.match(character))
        + _JOINS * bool(_JOINS_GRAPHEME.match(character))
        + _SIGN * (character in _COMPOUND_SIGNS)
    )


def _join(
    pattern: regex.Pattern[str],
    may_start: np.ndarray,
    lines: Sequence[str],
    line_ends: np.ndarray,
    is_end: np.ndarray,
) -> None:
    """Clear `is_end` inside the matches of `pattern`, which is tried from the left where `may_start` is set.

    Both arrays have a cell per character of the text.
    """
    places = np.flatnonzero(may_start > 0)
    numbers = np.searchsorted(line_ends, places, side="right")
    columns = places - np.append(0, line_ends)[numbers]
    done = 0
    for place, number, column in zip(places.tolist(), numbers.tolist(), columns.tolist(), strict=True):
        if place >= done and (found := pattern.match(lines[number], column)):
            done = place + found.end() - column
            if done > place + 1:
                is_end[place : done - 1] = False
