"""Terms whose translation is forced."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.text.escape import escape
from jazh.text.normalize import normalize

FORCED = "|"  # starts the stand-in for a term; escaping keeps it out of every other token


def read_glossary(path: Path, encoding: str | None = None) -> dict[str, str]:
    """A term and its translation on each line, with a tab, comma or semicolon between."""
    lines = read_lines(path, encoding)
    delimiter = max("\t,;", key=lambda mark: sum(mark in line for line in lines))
    quoting: Literal[0, 3] = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    terms: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        cells = [
            normalize(cell)
            for cell in next(csv.reader([line.replace("\r", " ")], delimiter=delimiter, quoting=quoting), [])
        ]
        if not any(cells):
            continue
        if len(cells) < 2 or not all(cells[:2]):
            raise JazhError(
                f"{path}, line {number}: expected a term and its translation, found {line[:60]!r}."
            )
        if terms.setdefault(cells[0], cells[1]) != cells[1]:
            raise JazhError(
                f"{path}, line {number}: {cells[0]} is already given as {terms[cells[0]]}. Keep one."
            )
    return terms


class Glossary:
    def __init__(self, terms: Mapping[str, str]) -> None:
        self._terms = {escape(normalize(term)): escape(normalize(wanted)) for term, wanted in terms.items()}
        self._longest = max(map(len, self._terms), default=0)

    def apply(self, tokens: list[str]) -> list[str]:
        """Replace each run of whole tokens that spells a term, the longest first, by `|term|translation`.

        No model knows such a token, so the decoder copies it.
        """
        result, start = [], 0
        while start < len(tokens):
            ends = range(min(len(tokens), start + self._longest), start, -1)
            end = next((end for end in ends if "".join(tokens[start:end]) in self._terms), None)
            term = "".join(tokens[start : end or start + 1])
            result.append(FORCED.join(["", term, self._terms[term]]) if end else term)
            start = end or start + 1
        return result


def source_side(token: str) -> str:
    return token.split(FORCED)[1] if token.startswith(FORCED) else token


def target_side(token: str) -> str:
    return token.rpartition(FORCED)[2]
