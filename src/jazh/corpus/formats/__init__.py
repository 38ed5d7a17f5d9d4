"""A reader for each kind of file. Readers neither normalise nor clean.

Each module that `READERS` names has `read_one(document, columns)` for a file with both languages, and
`read_two(ja, zh, columns)` if a file for each language can be paired. It is imported only when needed, so
an edit to one reader reruns only the corpora that use it.
"""

from collections.abc import Sequence
from pathlib import PurePosixPath

READERS = {
    **dict.fromkeys([".po", ".mo", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"], "catalogues"),
    **dict.fromkeys(
        [".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".jsonl", ".ndjson", ".json"], "tables"
    ),
    ".tmx": "tmx",
    ".xml": "catalogues",
    ".zip": "archives",
}


def suffix_of(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


def reader_for(names: Sequence[str]) -> str | None:
    """The module that reads one file or a pair, or None if the two do not go together.

    With any other suffix, one file is a table, and two are line-aligned text.
    """
    kinds = {READERS.get(suffix_of(name), "tables" if len(names) == 1 else "lines") for name in names}
    if kinds == {"lines", "tables"} and {suffix_of(name) for name in names} & {".csv", ".tsv"}:
        kinds = {"lines"}
    paired = len(names) == 1 or kinds <= {"catalogues", "tables", "lines"}
    return f"{__name__}.{kinds.pop()}" if len(kinds) == 1 and paired else None
