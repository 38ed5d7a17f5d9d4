"""What the readers take and give."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from jazh.files import decode, split_lines


@dataclass(frozen=True)
class Document:
    """The content of a file, or of a member of an archive."""

    name: str
    data: bytes = field(repr=False)
    encoding: str | None = None

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name.lower().removesuffix(".gz")).suffix

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    def text(self) -> str:
        return decode(self.data, self.name, self.encoding)

    def lines(self) -> list[str]:
        return split_lines(self.text(), self.name)


class Pair(NamedTuple):
    """Two sides and where they were read. `fault` is the reason for dropping the pair, if there is one."""

    ja: str
    zh: str
    file: str
    line: int
    fault: str = ""


def without_faults(pairs: list[Pair]) -> list[Pair]:
    return [pair for pair in pairs if not pair.fault]


def count_faults(pairs: list[Pair]) -> dict[str, int]:
    return dict(Counter(pair.fault for pair in pairs if pair.fault).most_common())
