"""Each arm's tokeniser: plain lines in, lists of escaped tokens out."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from jazh.files import read_lines
from jazh.writing import write_lines
from jazh.text.escape import escape
from jazh.text.normalize import normalize
from jazh.text.units import WORD, stands_alone, units

WordCutter = Callable[[Sequence[str]], list[list[str]]]
"""Cuts each line into words, which hold all its characters but white space, in order."""

BLOCK_LINES = 20_000

_escape = lru_cache(maxsize=2**16)(escape)
_stands_alone = lru_cache(maxsize=2**16)(stands_alone)


def tokenize(
    lines: Sequence[str], arm: str, cut_words: WordCutter | None = None, spaced: bool = False
) -> list[list[str]]:
    """`preseg` needs `cut_words`; the other arms treat both languages alike.

    In `spaced` text, a space only marks the end of a word, and is a token only between two Latin words.
    """
    lines = [normalize(line) for line in lines]
    if arm == "preseg":
        assert cut_words is not None
        pieces = list(map(_join_units, lines, cut_words(lines)))
    else:
        pieces = [units(line, group_katakana=arm == "katakana") for line in lines]
    return [list(map(_escape, _without_marks(line) if spaced else line)) for line in pieces]


def tokenize_files(
    texts: list[Path],
    outputs: list[Path],
    arm: str,
    spaced_chinese: bool,
    cut_words: WordCutter | None = None,
) -> None:
    @cache  # the language model's text repeats the training text, and segmenting is slow
    def tokenized(block: tuple[str, ...], spaced: bool) -> list[str]:
        return [" ".join(tokens) for tokens in tokenize(block, arm, cut_words, spaced)]

    for text, output in zip(texts, outputs, strict=True):
        lines, spaced = tuple(read_lines(text)), spaced_chinese and text.suffix == ".zh"
        blocks = (lines[start : start + BLOCK_LINES] for start in range(0, len(lines), BLOCK_LINES))
        write_lines(output, (line for block in blocks for line in tokenized(block, spaced)))


def _without_marks(pieces: list[str]) -> list[str]:
    return [
        piece
        for place, piece in enumerate(pieces)
        if piece != " " or (WORD.fullmatch(pieces[place - 1]) and WORD.fullmatch(pieces[place + 1]))
    ]


def _join_units(line: str, words: list[str]) -> list[str]:
    """Follow the cuts of `words`, except inside a unit, and cut around the units that stand alone."""
    cuts = set(accumulate(_visible_length(word) for word in words))
    tokens: list[str] = []
    position, joinable = 0, False
    for unit in units(line):
        alone = _stands_alone(unit)
        if joinable and not alone and position not in cuts:
            tokens[-1] += unit
        else:
            tokens.append(unit)
        position, joinable = position + _visible_length(unit), not alone
    return tokens


def _visible_length(text: str) -> int:
    return len(text) - text.count(" ")
