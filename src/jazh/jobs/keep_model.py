import os
import shutil
from pathlib import Path

from jazh.writing import atomic


def main(tuned: Path, model: Path, record: Path) -> None:
    """Put a newly tuned model in the place of the last one."""
    with atomic(model) as scratch:
        shutil.copytree(tuned / "model", scratch, copy_function=_link_or_copy)
    with atomic(record) as scratch:
        shutil.copyfile(tuned / "tuning.json", scratch)


def _link_or_copy(source: str, destination: str) -> None:
    try:
        os.link(source, destination)
    except OSError:  # the file system has no hard links
        shutil.copyfile(source, destination)
