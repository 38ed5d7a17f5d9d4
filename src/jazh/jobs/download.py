import shutil
import tarfile
from pathlib import Path

from jazh.corpus.entries import Location
from jazh.corpus.fetching import fetch_package, fetch_url
from jazh.writing import atomic


def main(file: Path, url: Location | None = None, package: list[str] | None = None, member: str = "") -> None:
    """Copy a URL, a package or one member of a source package out of the cache, fetching it if need be."""
    cached = fetch_url(url) if url else fetch_package(*package or [])
    with atomic(file) as scratch:
        if not member:
            shutil.copyfile(cached, scratch)
            return
        with tarfile.open(cached) as archive:
            content = archive.extractfile(member)
            assert content is not None
            scratch.write_bytes(content.read())
