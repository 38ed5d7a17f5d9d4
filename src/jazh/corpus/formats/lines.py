"""Two text files, line by line."""

from itertools import count, repeat

from jazh.corpus.records import Document, Pair
from jazh.errors import JazhError


def read_aligned(ja: Document, zh: Document) -> list[Pair]:
    """Blank lines by which one file runs past the other's end are no sentences."""
    ja_lines, zh_lines = ja.lines(), zh.lines()
    shared = min(len(ja_lines), len(zh_lines))
    if any(line.strip() for line in ja_lines[shared:] + zh_lines[shared:]):
        raise JazhError(
            f"{ja.name} has {len(ja_lines)} lines and {zh.name} has {len(zh_lines)}. Each line must be the "
            "translation of the same line in the other file: look for one that is missing or split in two."
        )
    return list(map(Pair, ja_lines, zh_lines, repeat(f"{ja.name} + {zh.name}"), count(1)))
