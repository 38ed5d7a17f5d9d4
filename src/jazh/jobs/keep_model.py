import shutil
from pathlib import Path

from jazh.writing import atomic, link_or_copy


def main(tuned: Path, model: Path, record: Path) -> None:
    """Put a newly tuned model in the place of the last one."""
    with atomic(model) as scratch:
        shutil.copytree(tuned / "model", scratch, copy_function=link_or_copy)
    with atomic(record) as scratch:
        shutil.copyfile(tuned / "tuning.json", scratch)
