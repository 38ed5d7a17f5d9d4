"""What the network reads and writes in place of an arm's tokens.

A frequent token is a symbol, and a rare one is spelled in characters. What cannot be spelled, such as a rare
Latin word, a placeholder or an unknown character, gets a numbered symbol that means "copy this". Both
languages share the symbols, with the source's Han characters converted to the target's forms.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from jazh.text.escape import SPACE, escape, unescape
from jazh.text.hanzi import convert, convert_each
from jazh.text.scripts import HAN_OR_KANA
from jazh.text.units import stands_alone, units

PAD, START, END, UNKNOWN, FIRST_COPY = range(5)
COPIES = 32
RESERVED = FIRST_COPY + COPIES
LEAST_TOKEN_COUNT, LEAST_CHARACTER_COUNT = 12, 2
MOST_TOKENS = 12_000


class SourceSymbols(NamedTuple):
    numbers: list[int]
    copied: list[str]  # the token that each copy symbol stands for


class SymbolTable:
    """After the reserved numbers come the `written` symbols, then those that are only `read`."""

    def __init__(self, written: list[str], read: list[str], target_language: str) -> None:
        self.written, self.read, self.language = written, read, target_language
        self.outputs, self.size = RESERVED + len(written), RESERVED + len(written) + len(read)
        self._numbers = {symbol: number for number, symbol in enumerate([*written, *read], RESERVED)}
        self._written = set(written)
        self._source_pieces = lru_cache(2**17)(lambda token: _pieces(self._folded(token), self._numbers))
        self._target_pieces = lru_cache(2**17)(lambda token: _pieces(token, self._written))

    def _folded(self, token: str) -> str:
        return convert(token, self.language) if _can_be_spelled(token) else token

    def source(self, tokens: Iterable[str]) -> SourceSymbols:
        """Ends with END."""
        found = SourceSymbols([], [])
        for piece in (piece for token in tokens for piece in self._source_pieces(token)):
            if piece in self._numbers:
                found.numbers.append(self._numbers[piece])
                continue
            if piece not in found.copied and len(found.copied) < COPIES:
                found.copied.append(piece)
            found.numbers.append(_copy_symbol(piece, found.copied))
        found.numbers.append(END)
        return found

    def target(self, tokens: Iterable[str], copied: list[str]) -> list[int]:
        """Without END."""
        return [
            self._numbers[piece] if piece in self._written else _copy_symbol(piece, copied)
            for token in tokens
            for piece in self._target_pieces(token)
        ]

    def tokens(self, numbers: Iterable[int], copied: list[str]) -> list[str]:
        return [self.written[n - RESERVED] if n >= RESERVED else copied[n - FIRST_COPY] for n in numbers]


def _copy_symbol(piece: str, copied: list[str]) -> int:
    return FIRST_COPY + copied.index(piece) if piece in copied else UNKNOWN


@lru_cache(2**17)
def _can_be_spelled(token: str) -> bool:
    return bool(HAN_OR_KANA.search(token)) and not stands_alone(unescape(token))


def _pieces(token: str, known: "set[str] | dict[str, int]") -> list[str]:
    """The translator joins Latin words that have spaces between them, which the training text does not."""
    if token in known or not (_can_be_spelled(token) or SPACE in token):
        return [token]
    return list(map(escape, units(unescape(token))))


def learn_symbols(sources: Sequence[str], targets: Sequence[str], target_language: str) -> SymbolTable:
    """From tokenised lines."""
    source_counts, folded = _count(sources), Counter[str]()
    for (token, count), form in zip(
        source_counts.items(), convert_each(list(source_counts), target_language), strict=True
    ):
        folded[form if _can_be_spelled(token) else token] += count
    written = _frequent(_count(targets))
    read = [symbol for symbol in _frequent(folded) if not stands_alone(unescape(symbol))]
    return SymbolTable(written, sorted(set(read) - set(written)), target_language)


def _count(lines: Sequence[str]) -> Counter[str]:
    return Counter(token for line in lines for token in line.split(" ") if token)


def _frequent(tokens: Counter[str]) -> list[str]:
    whole = {token for token, count in tokens.most_common(MOST_TOKENS) if count >= LEAST_TOKEN_COUNT}
    pieces = Counter[str]()
    for token, count in tokens.items():
        pieces.update(dict.fromkeys(_pieces(token, whole), count))
    characters = (
        piece
        for piece, count in pieces.items()
        if count >= LEAST_CHARACTER_COUNT and not stands_alone(unescape(piece))
    )
    return sorted({*whole, *characters})
