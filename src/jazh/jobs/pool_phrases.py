from pathlib import Path
from typing import Any

from jazh.align.links import read_links
from jazh.phrases.pooling import POOLED_SCORES, pool_phrases
from jazh.phrases.table import write_tables
from jazh.text.sentences import read_parallel


def main(
    source: Path, target: Path, links: list[Path], table: Path, reordering: Path, settings: dict[str, Any]
) -> None:
    """Make the `best` system's phrase and reordering tables."""
    alignments = list(map(read_links, links))
    pairs = pool_phrases(
        *read_parallel(source, target), alignments, settings["max_length"], settings["target"]
    )
    print(f"{write_tables(pairs, table, reordering, POOLED_SCORES):,} pairs from {len(links)} alignments")
