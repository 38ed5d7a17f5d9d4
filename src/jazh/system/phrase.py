"""One phrase of a translation, as callers and JSON Lines see it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any


class Record(Mapping[str, Any]):
    """Its fields can be read as attributes, or by key as in JSON Lines."""

    FIELDS: Sequence[str] = ()

    def __getitem__(self, key: str) -> Any:
        if key not in self.FIELDS:
            raise KeyError(key)
        return getattr(self, key)

    def __iter__(self) -> Iterator[str]:
        return iter(self.FIELDS)

    def __len__(self) -> int:
        return len(self.FIELDS)


@dataclass
class Phrase(Record):
    FIELDS = ("source", "target", "tokens", "scores")
    source: tuple[int, int]  # in characters
    target: tuple[int, int]
    tokens: tuple[int, int]  # how many on each side
    scores: list[float] | None

    def shifted(self, read: int, written: int) -> "Phrase":
        (start, end), (first, last) = self.source, self.target
        return replace(self, source=(start + read, end + read), target=(first + written, last + written))
