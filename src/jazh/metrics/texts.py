"""Reading references and outputs to score."""

import re
from collections.abc import Sequence
from pathlib import Path

from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.text.normalize import normalize

_ESCAPED_TOKEN = re.compile(r"(?<!\S)(?:&#32;|&#124;|&#9[13];|&amp;|&lt;\S*|&gt;)(?!\S)")
_SPACED = re.compile(r"[\u3040-\u9fff] [\u3040-\u9fff]")


def _read(path: Path, encoding: str | None) -> list[str]:
    lines = list(map(normalize, read_lines(path, encoding)))
    escaped = [
        (number, found[0]) for number, line in enumerate(lines, 1) if (found := _ESCAPED_TOKEN.search(line))
    ]
    tokenised = 2 * sum(bool(_SPACED.search(line)) for line in lines) > sum(map(bool, lines))
    if (
        escaped
        and (tokenised or any(token == "&#32;" for _, token in escaped))
        and not any(map(re.compile(r"[|<>\[\]]").search, lines))
    ):
        raise JazhError(
            f"{path} holds escaped tokens, such as {escaped[0][1]} on line {escaped[0][0]}, and each "
            f"character of "
            "an escape would be scored. Give plain text, as `jazh translate` prints it."
        )
    return lines


def read_references(paths: Sequence[Path], encoding: str | None = "utf-8") -> list[list[str]]:
    """Each file's lines. Blank lines with which all of them end are no sentences."""
    texts = [_read(path, encoding) for path in paths]
    for path, lines in zip(paths, texts, strict=True):
        if not any(lines):
            raise JazhError(f"{path} holds no text. A reference needs one sentence on each line.")
    size = max(number for lines in texts for number, line in enumerate(lines, 1) if line)
    longest = next(path for path, lines in zip(paths, texts, strict=True) if any(lines[size - 1 :]))
    return [_fitted(lines, size, path, longest) for path, lines in zip(paths, texts, strict=True)]


def read_outputs(path: Path, reference: Path, sentences: int, encoding: str | None = "utf-8") -> list[str]:
    return _fitted(_read(path, encoding), sentences, path, reference)


def _fitted(lines: list[str], size: int, path: Path, reference: Path) -> list[str]:
    if len(lines) < size or any(lines[size:]):
        raise JazhError(
            f"{path} has {len(lines):,} lines, but the reference {reference} has {size:,}. "
            "It needs one line for each of the reference's, in the same order."
        )
    return lines[:size]
