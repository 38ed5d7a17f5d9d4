"""A translation memory: sentences that come back as they were translated before."""

import json
from collections.abc import Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Self

import numpy as np
import regex
from isal import igzip
from isal.isal_zlib import crc32

from jazh.decoder.index import FOLDER
from jazh.errors import JazhError
from jazh.files import read_bytes, read_lines
from jazh.indexes import IndexContents, IndexFile, IndexWriter, TextIndex, UnusableIndexError
from jazh.system.folder import MEMORY
from jazh.text.escape import unescape
from jazh.text.markup import is_unnamed
from jazh.text.normalize import normalize
from jazh.text.units import MARKUP, units
from jazh.writing import atomic

PAGE_PAIRS = 64
_NUMBER = regex.compile(r"\d[\d.,]*")
_VARIABLE_CHARACTERS = regex.compile(r"[ -~\d（）]+")


def write_memory(model: Path, source: Path, target: Path) -> None:
    """From files of tokens."""
    rows = "".join(
        f"{one}\t{other}\n" for one, other in zip(read_lines(source), read_lines(target), strict=True)
    )
    with atomic(model / MEMORY) as scratch:
        scratch.write_bytes(igzip.compress(unescape(rows.replace(" ", "")).encode(), mtime=0))
    index = memory_index(model)
    index.save(index.path)


def memory_index(model: Path) -> TextIndex:
    def fill(writer: IndexWriter) -> IndexContents:
        try:
            pairs = dict(row.split("\t") for row in read_bytes(model / MEMORY).decode().split("\n")[:-1])
        except ValueError as error:
            raise JazhError(f"{model / MEMORY} is damaged. Copy the model again.") from error
        return _add_pairs(pairs, writer)

    return TextIndex(model / FOLDER / "memory.index", [model / MEMORY], fill)


def _add_pairs(pairs: Mapping[str, str], writer: IndexWriter) -> IndexContents:
    """A sentence's key leaves out all that an adapted match may differ in."""
    rows, every = list(pairs.items()), _VARIABLE_CHARACTERS.sub("", "\n".join(pairs)).split("\n")
    keys = np.array([_key(letters) for letters in every[: len(rows)]], np.uint32)
    order = np.argsort(keys, kind="stable")
    for first in range(0, len(rows), PAGE_PAIRS):
        page = order[first : first + PAGE_PAIRS]
        text = json.dumps([rows[row] for row in page.tolist()], ensure_ascii=False)
        writer.add_page(text.encode(errors="surrogatepass"), keys[page])
    return IndexContents({}, {})


def _key(letters: str) -> int:
    return crc32(letters.encode(errors="surrogatepass"))


class TranslationMemory:
    def __init__(self, index: IndexFile, text: TextIndex | None = None) -> None:
        self._index, self._text = index, text
        self._near = lru_cache(maxsize=64)(self._read)

    @classmethod
    def of_model(cls, folder: Path) -> Self:
        text = memory_index(folder)
        return cls(text.load(), text)

    @classmethod
    def of_pairs(cls, pairs: Mapping[str, str]) -> Self:
        """`pairs` maps normalised sentences to their translations."""
        return cls(IndexFile.temporary(partial(_add_pairs, pairs), []))

    def exact(self, sentence: str) -> str | None:
        sentence = normalize(sentence)
        return self._near(_VARIABLE_CHARACTERS.sub("", sentence)).get(sentence)

    def adapted(self, sentence: str) -> str | None:
        """From the latest stored sentence that differs only in its placeholders, other markup or numbers."""
        sentence = normalize(sentence)
        if (letters := _VARIABLE_CHARACTERS.sub("", sentence)) == sentence or not letters:
            return None
        frame, new = _taken_apart(sentence)
        for stored, translation in reversed(self._near(letters).items()):
            if _VARIABLE_CHARACTERS.sub("", stored) == letters:
                other_frame, old = _taken_apart(stored)
                if other_frame == frame and (adapted := _with_values(translation, old, new)):
                    return adapted
        return None

    def _read(self, letters: str) -> dict[str, str]:
        """The pairs with these letters, in their order, among others."""
        try:
            pages = list(self._index.read(self._index.pages_with(np.array([_key(letters)]))))
        except UnusableIndexError:
            assert self._text
            self._index = self._text.replace(self._index)
            return self._read(letters)
        return {source: target for page in pages for source, target in json.loads(page)}


def _taken_apart(text: str) -> tuple[list[str], list[str]]:
    """The text around the variable parts, and those parts."""
    frame, values = [""], []
    for unit in units(text):
        if _NUMBER.fullmatch(unit) or MARKUP.fullmatch(unit):
            frame.append("")
            values.append(unit)
        else:
            frame[-1] += unit
    return frame, values


def _with_values(translation: str, old: list[str], new: list[str]) -> str | None:
    """The translation with each old value replaced by the new one, if it is clear where each belongs."""
    frame, values = _taken_apart(translation)
    if any(
        (one[0] == "<") != (other[0] == "<") or one.startswith("</") != other.startswith("</")
        for one, other in zip(old, new, strict=True)
    ):
        return None
    if values == old:
        values = new
    elif sorted(values) == sorted(old) and len(set(old)) == len(old) and not any(map(is_unnamed, new)):
        values = [new[old.index(value)] for value in values]
    else:
        return None
    return "".join(text + value for text, value in zip(frame, [*values, ""], strict=True))
