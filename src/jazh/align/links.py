"""Word alignments. In Moses's format a line has a pair's `source-target` positions, counted from 0."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np

from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.text.sentences import Sentences, as_text, encode, offsets, spelling
from jazh.writing import atomic

Links = list[tuple[int, int]]
_LINK = re.compile(r"([0-9]{1,4})-([0-9]{1,4})")


class WordAlignment(Sequence[Links]):
    """Pair `n` has the rows `links[starts[n] : starts[n + 1]]`, each a source and a target position."""

    def __init__(self, links: np.ndarray, starts: np.ndarray) -> None:
        self.links, self.starts = links.astype(np.int16, copy=False), starts

    @classmethod
    def of(cls, lines: Iterable[Links]) -> Self:
        lines = list(lines)
        links = np.fromiter(chain.from_iterable(chain.from_iterable(lines)), np.int16)
        return cls(links.reshape(-1, 2), offsets(list(map(len, lines))))

    @classmethod
    def joined(cls, parts: Sequence["WordAlignment"]) -> Self:
        sizes = np.concatenate([np.diff(part.starts) for part in parts])
        return cls(np.concatenate([part.links for part in parts]), offsets(sizes))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, line: Any) -> Any:
        line = range(len(self))[line]
        return list(map(tuple, self.links[self.starts[line] : self.starts[line + 1]].tolist()))

    def check(self, source: Sentences, target: Sentences) -> None:
        """Refuse an alignment of another text."""
        if len(self) != len(source.lengths):
            raise JazhError(f"The alignment has {len(self):,} lines, not {len(source.lengths):,}.")
        linked = np.flatnonzero(np.diff(self.starts))
        last = np.maximum.reduceat(self.links, self.starts[linked])
        outside = (last[:, 0] >= source.lengths[linked]) | (last[:, 1] >= target.lengths[linked])
        if outside.any():
            raise JazhError(
                f"Line {linked[outside.argmax()] + 1} of the alignment links a token past its "
                f"sentence's end. "
                "It was made for another tokenisation, or for the other direction."
            )


def link_names(sources: int, targets: int) -> list[str]:
    """The link with the number `source * targets + target`, as text."""
    return [f"{source}-{target}" for source in range(sources) for target in range(targets)]


def write_links(path: Path, alignment: WordAlignment) -> None:
    sources, targets = (alignment.links.max(axis=0, initial=0) + 1).tolist()
    numbers = alignment.links[:, 0].astype(np.int32) * targets + alignment.links[:, 1]
    with atomic(path) as scratch:
        scratch.write_bytes(
            as_text(spelling(link_names(sources, targets)), Sentences(numbers, alignment.starts)).data
        )


def read_links(path: Path) -> WordAlignment:
    lines = read_lines(path)
    (numbers, starts), names = encode([line.replace("\t", " ") for line in lines])
    links = np.empty((len(names), 2), np.int16)
    for number, name in enumerate(names):
        if not (link := _LINK.fullmatch(name)):
            line = np.searchsorted(starts, np.argmax(numbers == number), side="right")
            raise JazhError(
                f"{path}, line {line}: expected links such as `0-0 1-2`, found {lines[line - 1][:60]!r}."
            )
        links[number] = int(link[1]), int(link[2])
    return WordAlignment(links[numbers], starts)
