"""Writing files and folders so that a failure or a wrong name loses nothing."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from jazh.errors import JazhError


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def link_or_copy(source: str | Path, destination: str | Path) -> None:
    """Give a file a second name, so that it is not stored twice."""
    try:
        os.link(Path(source).resolve(), destination)
    except OSError:  # the file system has no hard links
        shutil.copyfile(source, destination)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A scratch path for a file or folder, which becomes `path` only if the block succeeds.

    Everything that jazh writes comes through here. A file only replaces a plain file, and a folder a folder.
    """
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise JazhError(f"{path} is not a plain file, so it is not replaced.")
    path = path.resolve()  # a link keeps pointing at its file
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch, replaced = (path.with_name(f".{state}.{path.name}") for state in ("partial", "replaced"))
    remove(scratch)
    try:
        yield scratch
        if path.is_dir() and scratch.is_dir():
            remove(replaced)
            path.replace(replaced)
        elif path.is_file():
            shutil.copymode(path, scratch)
        scratch.replace(path)
        remove(replaced)
    finally:
        remove(scratch)


@contextmanager
def open_output(path: Path, inputs: Iterable[Path]) -> Iterator[TextIO]:
    """A file that a user names for a command to write. It may not be one of the command's `inputs`.

    A device or a pipe, such as /dev/stdout, is written to and stays what it is.
    """
    if path.is_dir():
        raise JazhError(f"{path} is a folder. Name a file to write to.")
    for read in inputs:
        if path.is_file() and read.exists() and path.samefile(read):
            raise JazhError(f"{path} is also an input ({read}), which would be lost. Name another file.")
    with ExitStack() as stack:
        in_place = path.exists() and (not path.is_file() or path.absolute().is_relative_to("/dev/fd"))
        in_place |= path in (Path("/dev/stdout"), Path("/dev/stderr"))
        destination = path if in_place else stack.enter_context(atomic(path))
        yield stack.enter_context(destination.open("a", encoding="utf-8", newline=""))


def write_text(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def write_lines(path: Path, lines: Iterable[str]) -> None:
    write_text(path, "".join(f"{line}\n" for line in lines))


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1) + "\n")
