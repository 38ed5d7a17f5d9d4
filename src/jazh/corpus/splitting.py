"""Drawing tune and test pairs, and keeping their sentences out of train."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence

import regex

from jazh.corpus.paragraphs import sentences
from jazh.corpus.records import Pair
from jazh.text.scripts import HAN_OR_KANA

_PUNCTUATION = regex.compile(r"[\p{P}\p{S}\s]+")
# In characters. Shorter text recurs by chance: as a sentence or clause of its own, and inside another.
SHORTEST_SENTENCE, SHORTEST_QUOTATION = 4, 8


def wording(text: str) -> str:
    """What two sentences share if they differ only in punctuation, spaces, case or width."""
    return unicodedata.normalize("NFKC", _PUNCTUATION.sub("", text)).casefold() or text


class HeldOut:
    """The sentences of tune and test, by language, each with the split that holds it."""

    def __init__(self) -> None:
        self._splits: dict[str, dict[str, str]] = {"ja": {}, "zh": {}}
        self._sentences: dict[str, str] = {}  # the lines of both languages, and each sentence of a longer one

    def add(self, pairs: Iterable[Pair], split: str) -> None:
        for pair in pairs:
            self._splits["ja"].setdefault(wording(pair.ja), split)
            self._splits["zh"].setdefault(wording(pair.zh), split)
            for text in map(wording, (pair.ja, pair.zh, *sentences(pair.ja), *sentences(pair.zh))):
                if len(text) >= SHORTEST_SENTENCE:
                    self._sentences.setdefault(text, split)

    def split_of(self, pair: Pair) -> str | None:
        """The split that has either side of `pair`."""
        if not self._splits["ja"]:
            return None
        return self._splits["ja"].get(wording(pair.ja)) or self._splits["zh"].get(wording(pair.zh))

    def _split_inside(self, pair: Pair) -> str | None:
        """The split with a line that is one of the sentences of either side."""
        for language, text in (("ja", pair.ja), ("zh", pair.zh)):
            pieces = sentences(text)
            for piece in map(wording, pieces) if len(pieces) > 1 else ():
                if len(piece) >= SHORTEST_SENTENCE and piece in self._splits[language]:
                    return self._splits[language][piece]
        return None

    def mark_leaks(self, pairs: list[Pair]) -> list[Pair]:
        """Mark the pairs that are a held-out line on either side, or have one among their sentences."""
        return [
            pair._replace(fault=f"also in {split}")
            if not pair.fault and (split := self.split_of(pair) or self._split_inside(pair))
            else pair
            for pair in pairs
        ]

    def mark_quotations(self, lines: list[Pair]) -> list[Pair]:
        """Mark the monolingual lines that hold a held-out sentence anywhere, however they are punctuated."""
        if not lines:
            return lines
        import polars as pl

        wanted = {text: split for text, split in self._sentences.items() if len(text) >= SHORTEST_QUOTATION}
        wanted |= {f" {text} ": split for text, split in self._sentences.items() if text not in wanted}
        # Each line twice: without its punctuation, and with spaces for it, which show where a clause ends.
        texts = (line.ja or line.zh for line in lines)
        forms = pl.Series(
            [f"{wording(text)} {' '.join(map(wording, _PUNCTUATION.split(text)))} " for text in texts]
        )
        found = forms.str.extract_many(list(wanted)).list.first()
        return [
            line._replace(fault=f"also in {wanted[text]}") if text and not line.fault else line
            for line, text in zip(lines, found, strict=True)
        ]


def in_drawn_order(pairs: Sequence[tuple[str, str]], seed: int) -> list[int]:
    """The order comes from a hash of each pair, so a small edit of the corpus changes a draw little."""
    chances = [hashlib.sha256(f"{seed}\t{ja}\t{zh}".encode()).digest() for ja, zh in pairs]
    return sorted(range(len(pairs)), key=chances.__getitem__)


def draw(pairs: list[Pair], split: str, size: int, seed: int, held: HeldOut) -> tuple[list[Pair], list[Pair]]:
    """Up to `size` pairs, which join `held`, and the rest. Both keep the order of `pairs`."""
    chosen: set[int] = set()
    for index in in_drawn_order([pair[:2] for pair in pairs], seed):
        if len(chosen) == size:
            break
        pair = pairs[index]
        if not pair.fault and all(map(HAN_OR_KANA.search, pair[:2])) and not held.split_of(pair):
            chosen.add(index)
            held.add([pair], split)
    rest = [pair for index, pair in enumerate(pairs) if index not in chosen]
    return [pairs[index] for index in sorted(chosen)], rest
