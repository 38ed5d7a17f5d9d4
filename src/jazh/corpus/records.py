"""What the readers take and give."""

import codecs
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from jazh.corpus.formats import suffix_of
from jazh.files import decode, split_lines

Columns = tuple[str | int, ...]
"""The user's choice of a table's columns, Japanese first: headings, or numbers from 1.

Empty if there is none.
"""

_WEB_NAMES = {"windows-31j": "cp932", "x-sjis": "cp932", "x-gbk": "gbk"}
# Programs that declare one of these write its vendor's extensions too.
_SUPERSETS = {
    "shift_jis": "cp932",
    "euc_jp": "euc_jis_2004",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
}


@dataclass(frozen=True)
class Document:
    """The content of a file, or of a member of an archive."""

    name: str
    data: bytes = field(repr=False)
    encoding: str | None = None

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @property
    def is_zip(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")

    def text(self) -> str:
        return decode(self.data, self.name, self.encoding)

    def declaring(self, declaration: re.Pattern[bytes]) -> "Document":
        """With the encoding that the file declares, unless the user or a BOM has given one."""
        found = declaration.search(self.data)
        if self.encoding or not found or self.data.startswith(codecs.BOM_UTF8):
            return self
        name = found[1].decode().lower()
        try:
            name = codecs.lookup(_WEB_NAMES.get(name, name)).name
        except LookupError:  # such as a template's `charset=CHARSET`
            return self
        # A declaration that could be read as ASCII is not in UTF-16 or UTF-32, whatever it says.
        return (
            self
            if name.startswith(("utf-16", "utf-32", "ascii"))
            else replace(self, encoding=_SUPERSETS.get(name, name))
        )

    def lines(self) -> list[str]:
        return split_lines(self.text(), self.name)


class Pair(NamedTuple):
    """Two sides and where they were read. `fault` is the reason for dropping the pair, if there is one."""

    ja: str
    zh: str
    file: str
    line: int
    fault: str = ""
    cut: bool = False  # whether it is a piece of a longer pair


def without_faults(pairs: list[Pair]) -> list[Pair]:
    return [pair for pair in pairs if not pair.fault]


def count_faults(pairs: list[Pair]) -> dict[str, int]:
    return dict(Counter(pair.fault for pair in pairs if pair.fault).most_common())
