"""Reading what a user gives the translator to go by: a glossary, and translation memories."""

from collections.abc import Sequence
from pathlib import Path

from jazh.corpus.alarms import mark_slips
from jazh.corpus.entries import Entry, Location
from jazh.corpus.formats import READERS, tables
from jazh.corpus.formats.columns import table_pairs
from jazh.corpus.languages import share_with
from jazh.corpus.reading import read_entry
from jazh.corpus.records import Document, Pair
from jazh.errors import JazhError
from jazh.files import read_bytes
from jazh.text.normalize import compose, normalize
from jazh.text.scripts import KANA


def read_memories(files: Sequence[str], source: str) -> dict[str, str]:
    """Each is a file in any format of the corpus, or two as SOURCE,TARGET. A later translation wins."""
    found = {}
    for given in files:
        paths = [given] if Path(given).exists() or given.count(",") != 1 else given.split(",")
        pairs, _ = mark_slips(_read(paths, source))
        for pair in pairs:
            sentence, translation = _in_order(pair, source)
            if not pair.fault and normalize(sentence) and normalize(translation):
                found[normalize(sentence)] = compose(translation)
    return found


def read_glossary(path: Path, source: str) -> dict[str, str]:
    terms: dict[str, str] = {}
    for pair in _term_pairs(path, source):
        term, wanted = map(normalize, _in_order(pair, source))
        if not (term and wanted):
            raise JazhError(
                f"{path}, line {pair.line}: expected a term and its translation, found {term or wanted!r}."
            )
        if terms.setdefault(term, wanted) != wanted:
            raise JazhError(f"{path}, line {pair.line}: {term} is already given as {terms[term]}. Keep one.")
    if not terms:
        raise JazhError(f"{path} has no terms.")
    return terms


def _term_pairs(path: Path, source: str) -> list[Pair]:
    """A table is read as the corpus's are. But terms may have no kana, or be translated by Latin words. Where
    nothing tells the languages apart, the first two columns after any ids are the source and the target."""
    document = Document(str(path), read_bytes(path))
    if READERS.get(document.suffix, "tables") != "tables":
        return [pair for pair in _read([str(path)], source) if not pair.fault]
    pairs = []
    for sheet in tables.read_sheets(document):
        rows = [row for row in sheet.rows if "".join(row.cells).strip() and not row.cell(0).startswith("# ")]
        if not rows:
            continue
        sheet = sheet._replace(rows=rows)
        try:
            pairs += table_pairs(sheet, ())
        except JazhError:
            first = int(len(rows[-1].cells) > 2 and all(row.cell(0).isascii() for row in rows))
            kana = [share_with(KANA, [normalize(row.cell(first + side)) for row in rows]) for side in (0, 1)]
            ja_first = kana[0] > kana[1] or (kana[0] == kana[1] and source == "ja")
            pairs += table_pairs(sheet, (first + 1, first + 2)[:: 1 if ja_first else -1])
    return [pair for pair in pairs if pair.ja.strip() or pair.zh.strip()]


def _read(paths: list[str], source: str) -> list[Pair]:
    entry = Entry("", tuple(Location(str(Path(path))) for path in paths))
    return read_entry(entry, source, lambda location: location.path)


def _in_order(pair: Pair, source: str) -> tuple[str, str]:
    return (pair.ja, pair.zh) if source == "ja" else (pair.zh, pair.ja)
