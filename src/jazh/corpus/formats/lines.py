"""Two text files, line by line."""

from itertools import count, repeat

from jazh.corpus.records import Columns, Document, Pair
from jazh.errors import JazhError


def read_two(ja: Document, zh: Document, columns: Columns = ()) -> list[Pair]:
    """Blank lines by which one file runs past the other's end are no sentences."""
    if ja.is_zip or zh.is_zip:
        raise JazhError(
            f"{ja.name if ja.is_zip else zh.name} is an archive, not text. Give it as an entry of its own."
        )
    ja_lines, zh_lines = ja.lines(), zh.lines()
    shared = min(len(ja_lines), len(zh_lines))
    if any(line.strip() for line in ja_lines[shared:] + zh_lines[shared:]):
        raise JazhError(
            f"{ja.name} has {len(ja_lines)} lines and {zh.name} has {len(zh_lines)}. Each line must be the "
            "translation of the same line in the other file: look for one that is missing or split in two."
        )
    return list(map(Pair, ja_lines, zh_lines, repeat(f"{ja.name} + {zh.name}"), count(1)))
