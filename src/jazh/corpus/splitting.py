"""Drawing tune and test pairs, and keeping their sentences out of train."""

import hashlib
import unicodedata
from collections.abc import Iterable

import regex

from jazh.corpus.languages import HAN_OR_KANA
from jazh.corpus.records import Pair

_PUNCTUATION = regex.compile(r"[\p{P}\p{S}\s]+")


def wording(text: str) -> str:
    """What two sentences share if they differ only in punctuation, spaces, case or width."""
    return unicodedata.normalize("NFKC", _PUNCTUATION.sub("", text)).casefold() or text


class HeldOut:
    """The sentences of tune and test, by language, each with the split that holds it."""

    def __init__(self) -> None:
        self._splits: dict[str, dict[str, str]] = {"ja": {}, "zh": {}}

    def add(self, pairs: Iterable[Pair], split: str) -> None:
        for pair in pairs:
            self._splits["ja"].setdefault(wording(pair.ja), split)
            self._splits["zh"].setdefault(wording(pair.zh), split)

    def split_of(self, pair: Pair) -> str | None:
        """The split that has either side of `pair`."""
        if not self._splits["ja"]:
            return None
        return self._splits["ja"].get(wording(pair.ja)) or self._splits["zh"].get(wording(pair.zh))

    def mark_leaks(self, pairs: list[Pair]) -> list[Pair]:
        return [
            pair._replace(fault=f"also in {split}")
            if not pair.fault and (split := self.split_of(pair))
            else pair
            for pair in pairs
        ]


def draw(pairs: list[Pair], split: str, size: int, seed: int, held: HeldOut) -> tuple[list[Pair], list[Pair]]:
    """Up to `size` pairs, which join `held`, and the rest. Both keep the order of `pairs`.

    A pair's chance comes from a hash of its text, so that a small edit of the corpus changes the draw little.
    """

    def chance(index: int) -> bytes:
        return hashlib.sha256(f"{seed}\t{pairs[index].ja}\t{pairs[index].zh}".encode()).digest()

    chosen: set[int] = set()
    for index in sorted(range(len(pairs)), key=chance):
        if len(chosen) == size:
            break
        pair = pairs[index]
        if not pair.fault and all(map(HAN_OR_KANA.search, pair[:2])) and not held.split_of(pair):
            chosen.add(index)
            held.add([pair], split)
    rest = [pair for index, pair in enumerate(pairs) if index not in chosen]
    return [pairs[index] for index in sorted(chosen)], rest
