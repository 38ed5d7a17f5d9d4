from pathlib import Path

from jazh.align.links import read_links
from jazh.phrases.pooling import POOLED_SCORES, pool_phrases
from jazh.phrases.table import write_tables
from jazh.text.sentences import read_parallel


def main(
    source: Path,
    target: Path,
    links: list[Path],
    table: Path,
    reordering: Path,
    max_length: int,
    language: str,
) -> None:
    """Make one phrase and reordering table from several alignments. `language` is the target's."""
    alignments = list(map(read_links, links))
    pairs = pool_phrases(*read_parallel(source, target), alignments, max_length, language)
    print(f"{write_tables(pairs, table, reordering, POOLED_SCORES):,} pairs from {len(links)} alignments")
