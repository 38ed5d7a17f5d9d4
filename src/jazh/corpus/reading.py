"""From an entry of the config to its pairs, whatever the format."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from jazh.corpus.entries import Entry, Location
from jazh.corpus.fetching import check_sum
from jazh.corpus.formats import READERS, reader_for
from jazh.corpus.languages import share_with
from jazh.corpus.records import Document, Pair
from jazh.errors import JazhError
from jazh.files import read_bytes
from jazh.text.scripts import KANA

Locate = Callable[[Location], Path]
"""Gives the local file for a path or a URL."""


def open_entry(entry: Entry, locate: Locate) -> list[Document]:
    documents = []
    for location in entry.locations:
        path = locate(location)
        check_sum(path, location.sha256, location.name)
        documents.append(Document(location.name, read_bytes(path), entry.encoding))
        if not documents[-1].data:
            raise JazhError(f"{location.name} is empty. Save or export it again.")
    return documents


def is_plain(document: Document) -> bool:
    return document.suffix not in set(READERS) - {".csv", ".tsv"} and not document.is_zip


def read_entry(entry: Entry, source: str, locate: Locate) -> list[Pair]:
    order = 1 if source == "ja" else -1
    documents = open_entry(entry, locate)[::order]
    names = [document.name for document in documents]
    unnamed_zip = len(names) == 1 and documents[0].is_zip and documents[0].suffix not in READERS
    module = reader_for([f"{names[0]}.zip"] if unnamed_zip else names)
    if module is None:
        raise JazhError(
            f"{' and '.join(names)} are not two text files, tables or catalogues, so they make no "
            "[source, target] pair. Give a file that holds both languages as an entry of its own."
        )
    if len(documents) == 1:
        pairs = import_module(module).read_one(*documents, entry.columns[::order])
        ja_name, zh_name = (f"the {side} side of {names[0]}" for side in ("Japanese", "Chinese"))
    else:
        pairs = import_module(module).read_two(*documents, entry.columns[::order])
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
