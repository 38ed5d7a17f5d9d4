"""The names of the floors, and the config's `external` systems."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from jazh.errors import JazhError

COPY, MEMORY = FLOORS = "floor: copy", "floor: memory"


def external_files(external: Mapping[str, str], systems: Sequence[str]) -> dict[str, str]:
    """Each system's file, once it is known to exist and to have a name of its own."""
    files = {name: Path(path).expanduser() for name, path in external.items()}
    for name, path in files.items():
        if name in (*systems, *FLOORS) or not name.strip():
            raise JazhError(
                f"`external` names a system {name!r}, which is empty or taken. Choose another name."
            )
        if "{" in str(path):
            raise JazhError(
                f"`external.{name}` names {path}. Snakemake cannot read a path with braces: rename it."
            )
        if not path.is_file():
            raise JazhError(
                f"`external.{name}` names {path}, which is not a file. "
                "Give a file with that system's translation of the test set, line by line."
            )
    return {name: str(path) for name, path in files.items()}
