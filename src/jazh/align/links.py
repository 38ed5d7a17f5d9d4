"""Word alignments in Moses's format: a line per pair, with `source-target` positions counted from 0."""

from collections.abc import Iterable
from pathlib import Path

from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.writing import write_lines

Links = list[tuple[int, int]]


def write_links(path: Path, alignments: Iterable[Links]) -> None:
    write_lines(path, (" ".join(f"{source}-{target}" for source, target in links) for links in alignments))


class _LinkReader(dict[str, tuple[int, int]]):
    """Parses each distinct link once."""

    def __missing__(self, link: str) -> tuple[int, int]:
        source, target = link.split("-")
        return self.setdefault(link, (int(source), int(target)))


def read_links(path: Path) -> list[Links]:
    alignments, parse = [], _LinkReader().__getitem__
    for number, line in enumerate(read_lines(path), 1):
        try:
            alignments.append(list(map(parse, line.split())))
        except ValueError as error:
            raise JazhError(
                f"{path}, line {number}: expected links such as `0-0 1-2`, found {line[:60]!r}."
            ) from error
    return alignments
