"""From bytes to lines. Every rule and command reads through here."""

import codecs
import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from isal.isal_zlib import crc32

from jazh.errors import JazhError

MAX_FILE_BYTES = 4 * 2**30
MAX_LINE_CHARACTERS = 100_000
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp932",
    "euc_jis_2004",
    "gb18030",
    "big5hkscs",
]


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise JazhError(f"{name} has {size:,} bytes; the limit is {MAX_FILE_BYTES:,}. Split it.")


def check_expansion(size: int, packed_bytes: int, name: str) -> None:
    limit = min(MAX_FILE_BYTES, max(64 * 2**20, 200 * packed_bytes))
    if size > limit:
        raise JazhError(
            f"{name} expands to more than {limit:,} bytes, the limit for its size. "
            "If you trust it, unpack it yourself."
        )


def read_limited(stream: IO[bytes] | gzip.GzipFile, name: str, packed_bytes: int) -> bytes:
    """Unpack `stream`, refusing one that expands as no text does."""
    chunks, size = [], 0
    while chunk := stream.read(2**24):
        size += len(chunk)
        check_expansion(size, packed_bytes, name)
        chunks.append(chunk)
    return b"".join(chunks)


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """Unpacks a file whose name ends in `.gz`."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield stream
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise JazhError(f"{path} is cut off or is not a gzip file ({error}).") from error


def read_bytes(path: Path) -> bytes:
    size = path.stat().st_size
    check_size(size, str(path))
    with open_bytes(path) as stream:
        return read_limited(stream, str(path), size)


def check_encoding(encoding: str) -> str:
    """Refuses an unknown name, and a codec such as `hex` that does not turn bytes into text."""
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise JazhError(f"{encoding!r} is not a text encoding. Give one such as utf-8 or cp932.") from error
    return encoding


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """A user's bytes as text. The encoding is detected unless it is given."""
    try:
        return data.decode(check_encoding(encoding or _detected_encoding(data)))
    except UnicodeError as error:
        tried = encoding or "UTF-8, UTF-16, Shift-JIS, EUC-JP, GB18030 or Big5"
        raise JazhError(
            f"{name} is not text in {tried} ({error}). Save it as UTF-8, or set `encoding`."
        ) from error


def _detected_encoding(data: bytes) -> str:
    import chardet

    # The detector reads 200 kB, so it starts near the first byte that is not plain ASCII.
    first = re.search(rb"[^\x01-\x7f]", data)
    start = first.start() // 1024 * 1024 if first else 0
    found = chardet.detect(
        data[start : start + 2**18],
        include_encodings=ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def _checked_lines(lines: Iterable[str], name: str, first: int = 1) -> Iterator[str]:
    for number, line in enumerate(lines, first):
        if len(line) > MAX_LINE_CHARACTERS:
            raise JazhError(
                f"{name}, line {number} is longer than the limit of {MAX_LINE_CHARACTERS:,} characters. "
                "Put each sentence or paragraph on a line of its own."
            )
        yield line.rstrip("\r\n").replace("\ufeff", "")


def split_lines(text: str, name: str) -> list[str]:
    """Lines end at LF or CRLF, never at U+2028 or U+0085, and at CR only in a text with no LF."""
    lines = text.split("\n" if "\n" in text else "\r")
    if not lines[-1].strip("\ufeff"):
        lines.pop()
    return list(_checked_lines(lines, name))


def read_lines(path: Path, encoding: str | None = "utf-8") -> list[str]:
    """A file's lines. Pass `encoding=None` for a user's file, to have it detected."""
    return split_lines(decode(read_bytes(path), str(path), encoding), str(path))


def read_batches(path: Path | None, encoding: str | None, size: int) -> Iterator[list[str]]:
    """Up to `size` lines at a time from a user's file or standard input, without waiting on a slow pipe."""
    blocks = [read_lines(path, encoding)] if path else _arriving_lines(encoding or "utf-8")
    for lines in blocks:
        for start in range(0, len(lines), size):
            yield lines[start : start + size]


def _arriving_lines(encoding: str) -> Iterator[list[str]]:
    """The whole lines that each read of standard input completes."""
    name, pending, first = "standard input", "", 1
    source: io.BufferedReader = sys.stdin.buffer  # type: ignore[assignment]
    try:
        for text in codecs.iterdecode(iter(lambda: source.read1(2**20), b""), check_encoding(encoding)):
            *lines, pending = (pending + text).split("\n")
            yield list(_checked_lines([*lines, pending], name, first))[:-1]
            first += len(lines)
    except UnicodeError as error:
        raise JazhError(
            f"{name} cannot be read as {encoding} ({error}). Name the file instead, or pass --encoding."
        ) from error
    yield split_lines(pending, name)


def checksum(*paths: Path) -> str:
    """Changes with the content of these files, or of the files in these folders, and not with their dates."""
    value = 0
    for path in paths:
        for file in sorted(path.rglob("[!.]*")) if path.is_dir() else [path]:
            if not file.is_dir():
                value = crc32(str(file.stat().st_size).encode(), value)
                with file.open("rb") as stream:
                    while block := stream.read(2**20):
                        value = crc32(block, value)
    return f"{value:08x}"


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise JazhError(f"{path} is cut off or is not JSON ({error}).") from error


def read_manifest(folder: Path, name: str, kind: str, newest: int) -> dict[str, Any]:
    """The JSON file that marks `folder` as a model of this kind, in a format that we can read."""
    manifest = read_json(folder / name) if (folder / name).is_file() else None
    if not isinstance(manifest, dict) or manifest.get("kind") != kind:
        raise JazhError(f"{folder} is not a {kind} folder: it has no {name} that says so.")
    if manifest.get("format") not in range(1, newest + 1):
        raise JazhError(
            f"{folder} has format {manifest.get('format')!r}, and this release reads up to {newest}. "
            "Upgrade jazh."
        )
    return manifest
