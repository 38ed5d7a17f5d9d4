"""From an entry of the config to its pairs, whatever the format."""

from collections.abc import Callable
from pathlib import Path

from jazh.corpus.entries import Entry, Location
from jazh.corpus.fetching import check_sum
from jazh.corpus.formats.lines import read_aligned
from jazh.corpus.records import Document, Pair
from jazh.files import read_bytes

Locate = Callable[[Location], Path]


def open_entry(entry: Entry, locate: Locate) -> list[Document]:
    documents = []
    for location in entry.locations:
        path = locate(location)
        check_sum(path, location.sha256, location.address)
        documents.append(Document(location.address, read_bytes(path), entry.encoding))
    return documents


def read_entry(entry: Entry, source: str, locate: Locate) -> list[Pair]:
    return read_aligned(*open_entry(entry, locate)[:: 1 if source == "ja" else -1])
