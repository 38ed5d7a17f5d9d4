"""Index files: what a model's text files hold, in a form that loads quickly.

A file has any number of compressed *pages*, then a line of JSON, NumPy arrays, and the place of that line.
The arrays are read at once. A page is read only when one of its keys is asked for, so a large table costs
little to open. Kernels do no bounds checks, so nothing is used before its checksum is.

Files are read, not memory-mapped: a mapped file that is overwritten kills the process.
"""

import json
import os
import tempfile
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

import numpy as np
import zstandard
from isal.isal_zlib import crc32

from jazh.arrays import array_checksum
from jazh.errors import JazhError
from jazh.files import checksum
from jazh.writing import atomic

LAYOUT = 4  # raise it when the content of any index changes


class UnusableIndexError(Exception):
    """It is missing, damaged, of another release, or made from other files."""


class IndexContents(NamedTuple):
    """All of an index but its pages."""

    facts: Mapping[str, Any]  # anything that JSON holds
    arrays: Mapping[str, np.ndarray]


class IndexWriter:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._compress = stream, zstandard.ZstdCompressor(level=1).compress
        self._pages, self._keys = [(0, 0)], [np.empty(0, np.uint64)]

    def add_page(self, content: bytes | memoryview, keys: np.ndarray) -> None:
        """`keys` are 32-bit hashes. Any number of pages may have the same one."""
        packed = self._compress(content)
        self._stream.write(packed)
        self._keys.append(keys.astype(np.uint64) << np.uint64(32) | np.uint64(len(self._pages)))
        self._pages.append((self._stream.tell(), crc32(packed)))

    def finish(self, contents: IndexContents, texts: Sequence[Path | None]) -> None:
        """`texts` are the finished files that it stands for."""
        arrays = {
            **contents.arrays,
            "pages": np.array(self._pages),
            "keys": np.sort(np.concatenate(self._keys)),
        }
        header = {
            "layout": LAYOUT,
            "made_of": checksums(texts),
            "facts": contents.facts,
            "arrays": list(arrays),
        }
        header["checksum"] = array_checksum(arrays, json.dumps(header))
        self._stream.write(f"{json.dumps(header)}\n".encode())
        for array in arrays.values():
            np.save(self._stream, array)
        self._stream.write(self._pages[-1][0].to_bytes(8, "little"))
        self._stream.flush()


class IndexFile:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        weakref.finalize(self, stream.close)
        try:
            stream.seek(-8, os.SEEK_END)
            stream.seek(int.from_bytes(stream.read(8), "little"))
            header = json.loads(stream.readline())
            self.arrays = {name: np.load(stream, allow_pickle=False) for name in header["arrays"]}
            whole = header.pop("checksum") == array_checksum(self.arrays, json.dumps(header))
        except Exception as error:  # NumPy raises many kinds for a damaged header
            raise UnusableIndexError from error
        if not whole or header["layout"] != LAYOUT:
            raise UnusableIndexError
        self.made_of, self.facts = header["made_of"], header["facts"]

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            return cls(path.open("rb"))
        except OSError as error:
            raise UnusableIndexError from error

    @classmethod
    def temporary(cls, fill: Callable[[IndexWriter], IndexContents], texts: Sequence[Path | None]) -> Self:
        stream = tempfile.TemporaryFile()  # noqa: SIM115
        writer = IndexWriter(stream)
        writer.finish(fill(writer), texts)
        return cls(stream)

    def pages_with(self, keys: np.ndarray) -> np.ndarray:
        """The numbers of the pages that have any of these keys, ascending."""
        listed, wanted = self.arrays["keys"], np.unique(keys).astype(np.uint64) << np.uint64(32)
        first = np.searchsorted(listed, wanted)
        counts = np.searchsorted(listed, wanted | np.uint64(2**32 - 1), side="right") - first
        places = np.repeat(first - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        return np.unique(listed[places].astype(np.uint32))

    def read(self, numbers: np.ndarray) -> Iterator[bytes]:
        pages, decompress = self.arrays["pages"], zstandard.ZstdDecompressor().decompress
        for start, (end, expected) in zip(
            pages[numbers - 1, 0].tolist(), pages[numbers].tolist(), strict=True
        ):
            packed = os.pread(self._stream.fileno(), end - start, start)
            if crc32(packed) != expected:
                raise UnusableIndexError
            yield decompress(packed)


class TextIndex:
    """The index of some text files.

    It is only a cache: where it is unusable, a temporary one takes its place.
    """

    def __init__(
        self, path: Path, texts: Sequence[Path | None], fill: Callable[[IndexWriter], IndexContents]
    ) -> None:
        """`fill` reads the `texts`, and adds the pages."""
        self.path, self._texts, self._fill = path, texts, fill

    def save(self, path: Path) -> None:
        with new_index(path) as writer:
            writer.finish(self._fill(writer), self._texts)

    def load(self) -> IndexFile:
        with suppress(UnusableIndexError):
            if (file := IndexFile.open(self.path)).made_of == checksums(self._texts):
                return file
        return IndexFile.temporary(self._fill, self._texts)

    def replace(self, damaged: IndexFile) -> IndexFile:
        """For one that turned out to have a bad page."""
        file = IndexFile.temporary(self._fill, self._texts)
        if file.made_of != damaged.made_of:
            raise JazhError(f"{self._texts[0]} changed while it was in use. Load the model again.")
        return file


@contextmanager
def new_index(path: Path) -> Iterator[IndexWriter]:
    with atomic(path) as scratch, scratch.open("wb") as stream:
        yield IndexWriter(stream)


def checksums(texts: Sequence[Path | None]) -> list[str]:
    return [checksum(path) for path in texts if path]
