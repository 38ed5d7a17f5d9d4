import shutil
import tarfile
from pathlib import Path
from typing import Any

from jazh.corpus.entries import Location
from jazh.corpus.fetching import fetch_package, fetch_url
from jazh.writing import atomic


def main(output: Path, settings: dict[str, Any]) -> None:
    """Copy a URL, a package or one member of a source package out of the cache, fetching it if need be."""
    cached = (
        fetch_url(Location(*settings["url"])) if "url" in settings else fetch_package(*settings["package"])
    )
    with atomic(output) as scratch:
        if "member" not in settings:
            shutil.copyfile(cached, scratch)
            return
        with tarfile.open(cached) as archive:
            member = archive.extractfile(settings["member"])
            assert member is not None
            scratch.write_bytes(member.read())
