from pathlib import Path

from jazh.align.anymalign.shards import sample_counts
from jazh.spec import SamplingSpec
from jazh.text.sentences import read_encoded
from jazh.writing import atomic


def main(source: Path, target: Path, counts: Path, sampling: SamplingSpec, threads: int) -> None:
    """One Anymalign run. Each -i draws its own samples."""
    found = sample_counts(read_encoded(source, target), sampling, threads)
    with atomic(counts) as scratch:
        found.rechunk().write_parquet(scratch, compression_level=1, row_group_size=2**20)
