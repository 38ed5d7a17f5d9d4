"""From an entry of the config to its pairs, whatever the format."""

import re
from collections.abc import Callable
from pathlib import Path

from jazh.corpus.entries import Entry, Location
from jazh.corpus.fetching import check_sum
from jazh.corpus.formats.archives import match_members, read_members
from jazh.corpus.formats.catalogues import Message, join_messages, pair_messages, read_gettext
from jazh.corpus.formats.columns import Columns, table_pairs
from jazh.corpus.formats.delimited import read_delimited
from jazh.corpus.formats.json_records import read_json_records
from jazh.corpus.formats.lines import read_aligned
from jazh.corpus.formats.markup import read_tmx, read_xliff
from jazh.corpus.formats.workbooks import read_workbook
from jazh.corpus.languages import KANA, share_with
from jazh.corpus.records import Document, Pair
from jazh.errors import JazhError
from jazh.files import read_bytes

Locate = Callable[[Location], Path]
"""Gives the local file for a path or a URL."""

CATALOGUE_READERS: dict[str, Callable[[Document], list[Message]]] = {
    **dict.fromkeys([".po", ".mo"], read_gettext),
    **dict.fromkeys([".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"], read_xliff),
}
TABLE_READERS: dict[str, Callable[[Document, Columns], list[Pair]]] = {
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], read_workbook),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], read_json_records),
}
STRUCTURED = {".tmx", *CATALOGUE_READERS, *TABLE_READERS}


def open_entry(entry: Entry, locate: Locate) -> list[Document]:
    documents = []
    for location in entry.locations:
        path = locate(location)
        check_sum(path, location.sha256, location.address)
        documents.append(Document(location.name, read_bytes(path), entry.encoding))
        if not documents[-1].data:
            raise JazhError(f"{location.name} is empty. Save or export it again.")
    return documents


def is_plain(document: Document) -> bool:
    return document.suffix not in STRUCTURED and not document.is_zip


def read_entry(entry: Entry, source: str, locate: Locate) -> list[Pair]:
    order = 1 if source == "ja" else -1
    documents = open_entry(entry, locate)[::order]
    if len(documents) == 1:
        pairs = _read_one(documents[0], entry.columns[::order])
        ja_name, zh_name = (f"the {side} side of {documents[0].name}" for side in ("Japanese", "Chinese"))
    else:
        pairs = _read_two(*documents)
        ja_name, zh_name = (document.name for document in documents)
    if not pairs:
        raise JazhError(f"There is no sentence pair in {' and '.join(d.name for d in documents)}.")
    ja_kana = share_with(KANA, [pair.ja for pair in pairs])
    zh_kana = share_with(KANA, [pair.zh for pair in pairs])
    if zh_kana > 0.2 and ja_kana < zh_kana / 4:
        raise JazhError(
            f"The two sides are in the wrong order: {zh_name} is Japanese, and {ja_name} is not. "
            f"The source, which is {source}, comes first: swap them, or set `source` and `target`."
        )
    if zh_kana > 0.5:
        raise JazhError(
            f"Both {ja_name} and {zh_name} are Japanese. Give the Chinese translation as one side."
        )
    return pairs


def _read_two(ja: Document, zh: Document) -> list[Pair]:
    if {ja.suffix, zh.suffix} <= set(CATALOGUE_READERS):
        ja_messages, zh_messages = (CATALOGUE_READERS[side.suffix](side) for side in (ja, zh))
        return join_messages(ja_messages, zh_messages, ja.name, zh.name)
    if not (is_plain(ja) and is_plain(zh)):
        raise JazhError(
            f"{ja.name} and {zh.name} are not two text files or two catalogues, so they make no "
            "[source, target] pair. Give a file that holds both languages as an entry of its own."
        )
    return read_aligned(ja, zh)


def _read_one(document: Document, columns: Columns) -> list[Pair]:
    suffix = document.suffix
    if suffix in TABLE_READERS:
        return TABLE_READERS[suffix](document, columns)
    if document.is_zip or suffix == ".zip":
        return _read_archive(document, columns)
    if suffix == ".xml":
        suffix = ".xlf" if re.search(r"<(\w+:)?xliff\b", document.text()) else ".tmx"
    if suffix == ".tmx":
        return read_tmx(document)
    if suffix in CATALOGUE_READERS:
        return pair_messages(CATALOGUE_READERS[suffix](document), document.name)
    return table_pairs(read_delimited(document), document.name, columns)


def _read_archive(archive: Document, columns: Columns) -> list[Pair]:
    """Members that pair up by language code, as in OPUS's Moses zips, and those that hold both languages."""
    members = read_members(archive, lambda path: not path.lower().endswith((".xml", ".ids", ".zip", ".gz")))
    matched = match_members(members)
    used = {document.name for both in matched for document in both}
    whole = [m for m in members.values() if m.name not in used and m.suffix in {".tsv", ".csv", *STRUCTURED}]
    if matched:  # The catalogues that are left are those of other languages.
        whole = [member for member in whole if member.suffix not in CATALOGUE_READERS]
    if not matched and not whole:
        raise JazhError(
            f"{archive.name} holds no corpus that can be told by its name, such as x.ja with x.zh, or x.tmx. "
            f"It has: {', '.join(list(members)[:10]) or 'nothing'}. Unpack it and give the files."
        )
    pairs = [pair for ja, zh in matched for pair in _read_two(ja, zh)]
    return pairs + [pair for member in whole for pair in _read_one(member, columns)]
