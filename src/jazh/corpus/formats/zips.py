"""Zip archives. Members are read into memory, and never written anywhere."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable

from jazh.corpus.languages import CODE, prefer_simplified
from jazh.corpus.records import Document
from jazh.errors import JazhError
from jazh.files import check_expansion


def read_members(archive: Document, wanted: Callable[[str], object]) -> dict[str, Document]:
    """The wanted members, by their path in the archive. zipfile holds each to the size that it declares."""
    try:
        with zipfile.ZipFile(io.BytesIO(archive.data)) as opened:
            check_expansion(
                sum(info.file_size for info in opened.infolist()), len(archive.data), archive.name
            )
            return {
                path: Document(f"{archive.name}/{path}", opened.read(path), archive.encoding)
                for path in sorted(opened.namelist())
                if wanted(path) and not path.endswith("/") and not path.rpartition("/")[2].startswith(".")
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise JazhError(
            f"{archive.name} is cut off, encrypted or not a zip archive ({error}). Get or save it again."
        ) from error


def match_members(members: dict[str, Document]) -> list[tuple[Document, Document]]:
    """The Japanese and Chinese members whose paths differ only in language codes. The last code counts."""
    groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: {"ja": [], "zh": []})
    for path in members:
        if codes := list(CODE.finditer(path)):
            groups[CODE.sub("*", path)]["ja" if codes[-1]["ja"] else "zh"].append(path)
    return [
        (members[group["ja"][0]], members[prefer_simplified(group["zh"])[0]])
        for group in groups.values()
        if group["ja"] and group["zh"]
    ]
