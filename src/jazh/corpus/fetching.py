"""Getting packages and URLs into the cache, once."""

import hashlib
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from jazh.cache import cache_folder
from jazh.corpus.entries import Location
from jazh.errors import JazhError
from jazh.files import check_size
from jazh.urls import reveal
from jazh.writing import atomic

TIMEOUT_SECONDS = 30


def check_sum(path: Path, expected: str | None, name: str) -> None:
    if expected and (actual := _sha256(path)) != expected.lower():
        raise JazhError(
            f"{name} has the SHA-256 {actual}, not {expected}. It is damaged or has changed: "
            "get it again, or correct `sha256`."
        )


def _sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _cached(name: str, sha256: str | None, origin: str, fetch: Callable[[Path], None]) -> Path:
    """The cache's copy, fetched if it is missing or damaged. Runs that share the cache take turns."""
    path = cache_folder() / "downloads" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{name}.lock")):
        if not path.is_file() or (sha256 and _sha256(path) != sha256.lower()):
            with atomic(path) as scratch:
                fetch(scratch)
                check_sum(scratch, sha256, origin)
    return path


def fetch_package(name: str, version: str, sha256: str) -> Path:
    """A wheel or source archive from the user's package index."""

    def fetch(destination: Path) -> None:
        with TemporaryDirectory(dir=destination.parent) as folder:
            requirements, saved = Path(folder, "requirements.txt"), Path(folder, "saved")
            requirements.write_text(f"{name}=={version} --hash=sha256:{sha256}\n")
            # With build isolation, pip would install setuptools afresh just to read a source archive's name.
            options = "--no-deps --no-build-isolation --python-version 3.12 --disable-pip-version-check"
            command = [sys.executable, "-m", "pip", "download", *options.split(), "--retries", "2"]
            done = subprocess.run(
                [*command, "-r", requirements, "-d", saved], capture_output=True, text=True, errors="replace"
            )
            if done.returncode:
                raise JazhError(
                    f"pip could not download {name} {version}, which holds default data. Check the network "
                    "and pip's index, or give your own files in `corpus.train` and `segmenter.train`. "
                    f"pip said:\n{done.stderr.strip()[-1000:]}"
                )
            next(saved.iterdir()).replace(destination)

    return _cached(f"{name}-{version}", sha256, f"{name} {version}", fetch)


def fetch_url(location: Location) -> Path:
    def fetch(destination: Path) -> None:
        import requests

        url = location.name
        try:
            with (
                requests.get(reveal(location.address), stream=True, timeout=TIMEOUT_SECONDS) as response,
                destination.open("wb") as stream,
            ):
                if not response.ok:
                    raise JazhError(f"{url} answers {response.status_code} {response.reason}. Check the URL.")
                length = response.headers.get("Content-Length", "")
                check_size(int(length) if length.isdecimal() else 0, url)
                for chunk in response.iter_content(2**20):
                    stream.write(chunk)
                    check_size(stream.tell(), url)
        except (requests.RequestException, ValueError) as error:  # their messages hold the whole URL
            raise JazhError(
                f"{url} could not be downloaded ({type(error).__name__}). Check the URL and the network. "
                "To work offline, get the file elsewhere and give its path."
            ) from None

    return _cached(location.download_name, location.sha256, location.name, fetch)
