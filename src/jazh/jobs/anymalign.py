import math
from pathlib import Path
from typing import Any

from jazh.align.anymalign.aligner import Aligner
from jazh.align.anymalign.output import save_table
from jazh.text.sentences import read_parallel


def main(source: Path, target: Path, table: Path, settings: dict[str, Any], threads: int) -> None:
    """One Anymalign run. Each -i draws its own samples."""
    aligner = Aligner(*read_parallel(source, target), settings["index"], longest=settings["max_length"])
    passes = math.ceil(settings["passes"] * min(1, settings["pass_limit"] / aligner.lines))
    done = aligner.sample(settings["seed"] * 100 + settings["index"], passes, threads=threads)
    found = aligner.table()
    save_table(table, found)
    print(f"{len(found):,} entries from {done:,} of {passes:,} passes over {aligner.lines:,} lines")
