"""Cutting a pair of paragraphs into pairs of sentences, after Gale and Church (1993).

Dynamic programming matches runs of up to three sentences on each side. A match is scored by how well the
two lengths agree, and by the anchors that it separates from their counterparts.
"""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise

import regex

from jazh.corpus.anchors import anchors

_SENTENCE_END = regex.compile(r"(?:[。！？]+|(?<=[^\x00-\x7f]\s?)[!?.]+(?=\s))[」』）)”]*\s*")
_CLAUSE_END = regex.compile(rf"{_SENTENCE_END.pattern}|[、，；：]\s*|[,;:]\s+")
# Minus the log of how often so many sentences are translated by so many.
MATCHES = {(1, 1): 0.0, (1, 2): 2.0, (2, 1): 2.0, (2, 2): 4.0, (1, 3): 4.0, (3, 1): 4.0}
SEPARATED_ANCHOR = 0.7  # the cost of an anchor whose counterpart is only in another match
MOST_COST = 9.0  # of a match that is still believed
MOST_DRIFT = 10  # in sentences, from the diagonal
CLAUSE_ANCHORS = 3  # shared on each side of a cut inside a sentence

Texts = tuple[str, str]


def sentences(text: str, end: regex.Pattern[str] = _SENTENCE_END) -> list[str]:
    """Pieces that spell `text`."""
    cuts = sorted({0, *(found.end() for found in end.finditer(text)), len(text)})
    return [text[start:stop] for start, stop in pairwise(cuts)]


def sentence_pairs(ja: str, zh: str) -> list[Texts]:
    """The paragraphs whole, if their sentences cannot be matched."""
    one, other = sentences(ja), sentences(zh)
    one_anchors, other_anchors = list(map(anchors, one)), list(map(anchors, other))
    shared, ratio = set().union(*one_anchors) & set().union(*other_anchors), len(ja) / len(zh)
    # By the number of sentences used on each side: the least cost, and where the last match starts.
    best: dict[tuple[int, int], tuple[float, tuple[int, int]]] = {(0, 0): (0.0, (0, 0))}
    for i, j in _band(len(one), len(other)):
        for (m, n), prior in MATCHES.items():
            if (start := (i - m, j - n)) in best:
                left, right = set().union(*one_anchors[i - m : i]), set().union(*other_anchors[j - n : j])
                separated = len((left ^ right) & shared) - len(left & right) / 2
                lengths = sum(map(len, one[i - m : i])), ratio * sum(map(len, other[j - n : j]))
                cost = prior + _length_cost(*lengths) + SEPARATED_ANCHOR * separated
                if cost < MOST_COST and best[start][0] + cost < best.get((i, j), (math.inf,))[0]:
                    best[i, j] = best[start][0] + cost, start
    path = [(len(one), len(other))]
    if path[0] not in best:
        return [(ja, zh)]
    while path[-1] != (0, 0):
        path.append(best[path[-1]][1])
    return [
        ("".join(one[a:c]).strip(), "".join(other[b:d]).strip()) for (a, b), (c, d) in pairwise(path[::-1])
    ]


def clause_pairs(ja: str, zh: str) -> list[Texts]:
    """Two halves of a sentence pair, if there is a cut between clauses that no anchor crosses; else the pair.

    The two languages often order their clauses differently, so this takes more proof than a cut between
    sentences.
    """
    one, other = (
        [
            (cut, anchors(text[:cut]), anchors(text[cut:]))
            for cut in accumulate(map(len, sentences(text, _CLAUSE_END)[:-1]))
        ]
        for text in (ja, zh)
    )
    cuts = [
        (min(len(a & c), len(b & d)) - _length_cost(i, j * len(ja) / len(zh)), i, j)
        for i, a, b in one
        for j, c, d in other
        if abs(i / len(ja) - j / len(zh)) < 0.12
        and min(len(a & c), len(b & d)) >= CLAUSE_ANCHORS
        and len((a - b) & (d - c)) + len((b - a) & (c - d)) <= len((a | b) & (c | d)) // 10
    ]
    if not cuts:
        return [(ja, zh)]
    _, i, j = max(cuts)
    return [(ja[:i].strip(), zh[:j].strip()), (ja[i:].strip(), zh[j:].strip())]


def _band(rows: int, columns: int) -> Iterator[tuple[int, int]]:
    for i in range(1, rows + 1):
        middle = i * columns // rows
        yield from ((i, j) for j in range(max(1, middle - MOST_DRIFT), min(columns, middle + MOST_DRIFT) + 1))


def _length_cost(one: float, other: float) -> float:
    """The difference is taken to be normal, with a variance that grows with the length."""
    return (one - other) ** 2 / (2 * 1.5 * (one + other))
