from pathlib import Path

from jazh.align.links import read_links
from jazh.phrases.markup import keep_markup
from jazh.phrases.scoring import score_phrases
from jazh.phrases.table import write_tables
from jazh.spec import PhrasesSpec
from jazh.text.sentences import read_parallel


def main(
    source: Path, target: Path, links: Path, table: Path, reordering: Path, phrases: PhrasesSpec
) -> None:
    """Make the phrase and reordering tables of a word-aligned corpus."""
    smooth = phrases.smoothing == "good-turing"
    pairs = score_phrases(*read_parallel(source, target), read_links(links), phrases.max_length, smooth)
    print(f"{write_tables(map(keep_markup, pairs), table, reordering):,} pairs")
