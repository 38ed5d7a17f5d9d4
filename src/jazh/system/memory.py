"""A translation memory: sentences that come back as they were translated before."""

import gzip
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import regex

from jazh.errors import JazhError
from jazh.files import read_bytes
from jazh.text.escape import restore
from jazh.text.markup import is_unnamed
from jazh.text.normalize import normalize
from jazh.text.units import MARKUP, units
from jazh.writing import atomic

_NUMBER = regex.compile(r"\d[\d.,]*")
_VARIABLE_CHARACTERS = regex.compile(r"[ -~\d（）]+")


def write_memory(path: Path, sources: Iterable[str], targets: Iterable[str]) -> None:
    """From lines of tokens."""
    rows = (
        f"{restore(one.split(' '))}\t{restore(other.split(' '))}\n"
        for one, other in zip(sources, targets, strict=True)
    )
    with atomic(path) as scratch:
        scratch.write_bytes(gzip.compress("".join(rows).encode(), 6, mtime=0))


def read_memory(path: Path) -> dict[str, str]:
    """A model folder's own."""
    try:
        return dict(row.split("\t") for row in read_bytes(path).decode().split("\n")[:-1])
    except ValueError as error:
        raise JazhError(f"{path} is damaged. Copy the model again.") from error


class TranslationMemory:
    """`pairs` maps normalised sentences to their translations."""

    def __init__(self, pairs: dict[str, str]) -> None:
        self._pairs = pairs

    def exact(self, sentence: str) -> str | None:
        return self._pairs.get(normalize(sentence))

    def adapted(self, sentence: str) -> str | None:
        """From the latest stored sentence that differs only in its placeholders, other markup or numbers."""
        sentence = normalize(sentence)
        if (letters := _VARIABLE_CHARACTERS.sub("", sentence)) == sentence or not letters:
            return None
        frame, new = _taken_apart(sentence)
        for stored in reversed(self._by_letters.get(letters, [])):
            other_frame, old = _taken_apart(stored)
            if other_frame == frame and (adapted := _with_values(self._pairs[stored], old, new)):
                return adapted
        return None

    @cached_property
    def _by_letters(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        every = _VARIABLE_CHARACTERS.sub("", "\n".join(self._pairs)).split("\n")
        for sentence, letters in zip(self._pairs, every, strict=False):
            if len(letters) < len(sentence):
                found.setdefault(letters, []).append(sentence)
        return found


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
