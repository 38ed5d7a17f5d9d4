"""gettext's PO and MO files, through polib."""

import codecs
import re
import struct
from typing import Any

import polib

from jazh.corpus.formats.messages import Message
from jazh.corpus.records import Document
from jazh.errors import JazhError

_CHARSET = re.compile(rb"(?i)content-type:[^\n\0]*?charset=([\w-]+)")
_KEYWORD_ALONE = re.compile(r"^(\s*(?:#[~|]+\s*)?msg(?:ctxt|id|id_plural|str|str\[\d+\]))\s*(?=\"|$)")
_ESCAPE = re.compile(r"(?:\\(?:[0-7]{1,3}|x[0-9A-Fa-f]{1,2}|a))+|\\.")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


class _Lines(str):
    """polib cuts its input with `splitlines`, which would also cut a string at U+2028 or U+0085."""

    def splitlines(self, keepends: bool = False) -> list[str]:
        return self.split("\n")


def _for_polib(line: str, encoding: str) -> str:
    """Rewrite what gettext reads and polib does not: numeric escapes, \\a, and a keyword with no string."""

    def written_out(escape: re.Match[str]) -> str:
        if escape[0][1] not in "01234567xa" or escape[0] == r"\x":
            return escape[0]
        return polib.escape(codecs.decode(escape[0], "unicode_escape").encode("latin-1").decode(encoding))

    if line.lstrip().startswith("#") and not line.lstrip().startswith(("#~", "#|")):
        return line
    line = _KEYWORD_ALONE.sub(lambda found: found[1] + (" " if '"' in line else ' ""'), line)
    if '"' in line and not re.fullmatch(r'[^"]*"(?:[^"\\]|\\.)*+"\s*', line):
        raise ValueError(f"a string is not closed in {line[:60]!r}")
    return _ESCAPE.sub(written_out, line)


def parse_gettext(document: Document) -> Any:
    """polib's list of entries."""
    document = document.declaring(_CHARSET)
    encoding = document.encoding or "utf-8"
    try:
        if document.suffix == ".mo":
            return polib.mofile(document.data, encoding=encoding)
        text = "\n".join(_for_polib(line, encoding) for line in document.lines())
        return polib.pofile(_Lines(f"{text}\n"), encoding="utf-8")
    except (OSError, ValueError, LookupError, struct.error) as error:
        raise JazhError(
            f"{document.name} is cut off or is not a gettext catalogue ({error}). Check it with msgfmt."
        ) from error


def format_po(catalogue: Any) -> bytes:
    """In UTF-8, whatever it was read from."""
    catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    return _CONTROL.sub(lambda found: f"\\{ord(found[0]):03o}", str(catalogue)).encode()


def read_gettext(document: Document) -> list[Message]:
    """Of plural forms, the first: neither language has another."""
    return [
        Message(
            entry.msgctxt or "",
            entry.msgid,
            entry.msgstr_plural.get(0, "") if entry.msgid_plural else entry.msgstr,
            number if document.suffix == ".mo" else entry.linenum or 1,
            "fuzzy" in entry.flags,
        )
        for number, entry in enumerate(parse_gettext(document), 1)
        if entry.msgid and not entry.obsolete
    ]
