"""What all tokenisers share: plain lines in, lists of escaped tokens out."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, ClassVar

from jazh.spec import TokenizerSpec
from jazh.text.escape import escape, restore
from jazh.text.normalize import normalize
from jazh.text.units import WORD, stands_alone, units
from jazh.tokenizers import TOKENIZERS

BLOCK_LINES = 20_000
WINDOW = 4000  # characters at a time, for a segmenter whose time is quadratic in a run of one script

_escape = lru_cache(maxsize=2**16)(escape)
_stands_alone = lru_cache(maxsize=2**16)(stands_alone)


class Tokenizer:
    """A kind of tokeniser overrides `words`. One that learns from the corpus also overrides `train`."""

    OPTIONS: ClassVar[dict[str, Any]] = {}  # a JSON schema for each option; one without `default` is required
    FOLDER: ClassVar[str] = "tokenizer"  # where a model folder keeps what was learned
    LEARNS_FROM: ClassVar[str | None] = None  # "corpus", or "segmented text" as the option `train` names it
    IMPORTS: ClassVar[Sequence[str]] = ()  # modules that it imports on demand, whose edits should rerun it
    IN_CHARACTERS: ClassVar[bool] = False
    BLOCK_LINES: ClassVar[int | None] = BLOCK_LINES  # of a file at a time; None is the whole file

    def __init__(self, spec: TokenizerSpec, folder: Path | None = None) -> None:
        """`folder` holds what `train` saved."""
        self.spec, self.folder = spec, folder

    @classmethod
    def train(cls, lines: Sequence[str], options: dict[str, Any], folder: Path) -> None:
        """Learn from one side of the training text, and save the result in `folder`."""
        raise NotImplementedError

    @classmethod
    def stored_options(cls, options: dict[str, Any]) -> dict[str, Any]:
        """Those that a model folder keeps."""
        return options

    def words(self, lines: Sequence[str]) -> list[list[str]]:
        """Each line's words, which hold all its characters but white space, in order."""
        raise NotImplementedError

    def cut(self, lines: Sequence[str]) -> list[list[str]]:
        """Pieces that spell each normalised line."""
        return list(map(_join_units, lines, self.words(lines)))

    def encode(self, lines: Sequence[str]) -> list[list[str]]:
        return [
            list(map(_escape, pieces)) for pieces in self.cut([as_seen(line, self.spec) for line in lines])
        ]

    def decode(self, tokens: Iterable[str]) -> str:
        return restore(tokens)


def load_tokenizer(spec: TokenizerSpec, folder: Path | None = None) -> Tokenizer:
    return TOKENIZERS.load(spec.kind)(spec, folder)


def as_seen(line: str, spec: TokenizerSpec) -> str:
    """The text that the tokens will spell.

    A `given` tokeniser drops the spaces itself, once it has used them.
    """
    line = normalize(line)
    return "".join(without_word_breaks(units(line))) if spec.spaced and spec.kind != "given" else line


def without_word_breaks(pieces: list[str]) -> list[str]:
    """In text with spaces between its words, a space is a token only between two Latin words."""
    return [
        piece
        for place, piece in enumerate(pieces)
        if piece != " " or (WORD.fullmatch(pieces[place - 1]) and WORD.fullmatch(pieces[place + 1]))
    ]


def by_window(cut: Callable[[str], list[str]], lines: Sequence[str]) -> list[list[str]]:
    return [
        [word for start in range(0, len(line), WINDOW) for word in cut(line[start : start + WINDOW])]
        for line in lines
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
