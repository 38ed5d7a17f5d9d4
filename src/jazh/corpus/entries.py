"""The entries under `corpus:` in a config, and the local files that stand for them."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jazh.corpus.formats import reader_for
from jazh.errors import JazhError
from jazh.urls import public

ROLES = ["train", "tune", "test", "monolingual"]
DEFAULT = "default"  # as an entry of `train`, the default corpus
DEFAULT_READER = "jazh.corpus.default"
DOWNLOADS = Path("results/downloads")


@dataclass(frozen=True)
class Location:
    """A path or a concealed URL, and the SHA-256 that it must have, if one is given."""

    address: str
    sha256: str | None = None

    @property
    def is_url(self) -> bool:
        return self.address.lower().startswith(("http://", "https://"))

    @property
    def name(self) -> str:
        """For messages, and to tell the format by: a URL has no query here."""
        return public(self.address) if self.is_url else self.address

    @property
    def download_name(self) -> str:
        """A file name of its own for each URL and sum, which ends as the URL's path does."""
        digest = hashlib.sha256(f"{self.address} {self.sha256}".encode()).hexdigest()[:12]
        name = self.name.rpartition("/")[2]
        return f"{digest}-{re.sub(r'[^A-Za-z0-9._-]', '_', name)[-100:]}"

    @property
    def path(self) -> Path:
        """Where the workflow finds the file."""
        return DOWNLOADS / self.download_name if self.is_url else Path(self.address).expanduser()


@dataclass(frozen=True)
class Entry:
    """One file, or a [source, target] pair of files. `columns` is in that order too."""

    key: str
    locations: tuple[Location, ...]
    encoding: str | None = None
    columns: tuple[str | int, ...] = ()
    aligned: bool = False  # the user vouches that each pair is a translation

    @property
    def name(self) -> str:
        return " + ".join(location.name for location in self.locations)


def parse_entries(corpus: dict[str, Any], role: str) -> list[Entry]:
    """The entries of `corpus.ROLE`, from a config that has passed the schema."""
    return [
        _parse_entry(given, f"corpus.{role}[{index}]", corpus["encoding"])
        for index, given in enumerate(corpus[role])
        if (role, given) != ("train", DEFAULT)
    ]


def uses_default(corpus: dict[str, Any]) -> bool:
    return not corpus["train"] or DEFAULT in corpus["train"]


def _parse_entry(given: Any, key: str, encoding: str | None) -> Entry:
    given = given if isinstance(given, dict) else {"path": given}
    addresses = _as_list(given["path"])
    sums = _as_list(given.get("sha256") or [None] * len(addresses))
    if len(sums) != len(addresses):
        raise JazhError(f"`{key}` has {len(addresses)} file(s) and {len(sums)} sum(s): give a sum for each.")
    locations = tuple(map(Location, addresses, sums))
    columns = tuple(given.get("columns", ()))
    return Entry(key, locations, given.get("encoding", encoding), columns, given.get("aligned", False))


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def all_entries(corpus: dict[str, Any]) -> list[Entry]:
    return [entry for role in ROLES for entry in parse_entries(corpus, role)]


def readers(corpus: dict[str, Any]) -> list[str]:
    """The modules that reading this corpus imports on demand."""
    named = (reader_for([location.name for location in entry.locations]) for entry in all_entries(corpus))
    return sorted({*filter(None, named), *[DEFAULT_READER] * uses_default(corpus)})
