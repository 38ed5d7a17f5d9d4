from pathlib import Path

from jazh.align.links import WordAlignment, read_links, write_links
from jazh.align.word import grow_diag_final_and


def main(forward: Path, backward: Path, links: Path) -> None:
    """Join the two directions of a word alignment."""
    write_links(links, WordAlignment.of(grow_diag_final_and(read_links(forward), read_links(backward))))
