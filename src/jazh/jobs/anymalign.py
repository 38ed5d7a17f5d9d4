import math
from pathlib import Path

from jazh.align.anymalign.aligner import Aligner
from jazh.align.anymalign.output import save_table
from jazh.spec import SamplingSpec
from jazh.text.sentences import read_parallel


def main(source: Path, target: Path, table: Path, sampling: SamplingSpec, threads: int) -> None:
    """One Anymalign run. Each -i draws its own samples."""
    aligner = Aligner(*read_parallel(source, target), sampling.index, longest=sampling.max_length)
    passes = math.ceil(sampling.passes * min(1, sampling.pass_limit / aligner.lines))
    done = aligner.sample(sampling.seed * 100 + sampling.index, passes, threads=threads)
    found = aligner.table()
    save_table(table, found)
    print(f"{len(found):,} entries from {done:,} of {passes:,} passes over {aligner.lines:,} lines")
