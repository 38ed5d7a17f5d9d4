import math
from pathlib import Path
from typing import Any

from jazh.align.anymalign.aligner import Aligner
from jazh.align.anymalign.table import plain_columns
from jazh.columns import write_columns
from jazh.text.sentences import read_parallel


def main(source: Path, target: Path, table: Path, settings: dict[str, Any], threads: int) -> None:
    """One Anymalign run. Each -i draws its own samples."""
    aligner = Aligner(*read_parallel(source, target), settings["index"], longest=settings["max_length"])
    passes = math.ceil(settings["passes"] * min(1, settings["pass_limit"] / aligner.lines))
    aligner.sample(settings["seed"] * 100 + settings["index"], passes, threads=threads)
    found = aligner.table()
    write_columns(table, plain_columns(found), "\t")
    print(f"{len(found):,} entries from {passes:,} passes over {aligner.lines:,} lines")
