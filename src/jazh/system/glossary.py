"""Terms whose translation is forced."""

from collections.abc import Mapping
from pathlib import Path

from jazh.corpus.formats.delimited import read_delimited
from jazh.corpus.languages import KANA, share_with
from jazh.corpus.records import Document
from jazh.errors import JazhError
from jazh.files import read_bytes
from jazh.text.escape import escape
from jazh.text.normalize import normalize

FORCED = "|"  # starts the stand-in for a term; escaping keeps it out of every other token


def read_glossary(path: Path, source: str) -> dict[str, str]:
    """A term and its translation on each row of a TSV or CSV. Where kana shows the order, either will do."""
    rows = read_delimited(Document(str(path), read_bytes(path)))
    pairs = {
        row.line: [normalize(row.cell(0)), normalize(row.cell(1))]
        for row in rows
        if "".join(row.cells).strip()
    }
    kana = [share_with(KANA, [pair[side] for pair in pairs.values()]) for side in (0, 1)]
    backward = kana[1] > kana[0] if source == "ja" else kana[0] > kana[1]
    terms: dict[str, str] = {}
    for line, pair in pairs.items():
        term, wanted = reversed(pair) if backward else pair
        if not (term and wanted):
            raise JazhError(
                f"{path}, line {line}: expected a term and its translation, found {term or wanted!r}."
            )
        if terms.setdefault(term, wanted) != wanted:
            raise JazhError(f"{path}, line {line}: {term} is already given as {terms[term]}. Keep one.")
    if not terms:
        raise JazhError(f"{path} has no terms.")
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
