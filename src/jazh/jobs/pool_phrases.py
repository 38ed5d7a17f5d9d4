from pathlib import Path

from jazh.align.links import read_links
from jazh.phrases.pooling import POOLED_DIGITS, pool_phrases
from jazh.phrases.table import TableFiles, write_tables
from jazh.text.sentences import read_encoded


def main(
    source: Path,
    target: Path,
    links: list[Path],
    table_index: Path,
    table: Path | None,
    reordering: Path | None,
    max_length: int,
    language: str,
    threads: int,
) -> None:
    """Make one phrase and reordering table from several alignments. `language` is the target's."""
    pooled = pool_phrases(
        read_encoded(source, target), list(map(read_links, links)), max_length, language, threads
    )
    pairs = write_tables(*pooled, TableFiles(table_index, table, reordering), POOLED_DIGITS)
    print(f"{pairs:,} pairs from {len(links)} alignments")
