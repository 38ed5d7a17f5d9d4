"""Reading a glossary."""

from pathlib import Path

from jazh.corpus.formats.delimited import read_delimited
from jazh.corpus.languages import KANA, share_with
from jazh.corpus.records import Document
from jazh.errors import JazhError
from jazh.files import read_bytes
from jazh.text.normalize import normalize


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
