from pathlib import Path

from jazh.align.links import read_links
from jazh.phrases.markup import MarkupFilter
from jazh.phrases.scoring import score_phrases
from jazh.phrases.table import TableFiles, write_tables
from jazh.spec import PhrasesSpec
from jazh.text.sentences import read_encoded


def main(
    source: Path,
    target: Path,
    links: Path,
    table_index: Path,
    table: Path | None,
    reordering: Path | None,
    phrases: PhrasesSpec,
    threads: int,
) -> None:
    """Make the phrase and reordering tables of a word-aligned corpus."""
    text, smooth = read_encoded(source, target), phrases.smoothing == "good-turing"
    blocks = map(
        MarkupFilter(text.vocabulary),
        score_phrases(text, [read_links(links)], phrases.max_length, smooth, threads),
    )
    print(f"{write_tables(blocks, text.vocabulary, TableFiles(table_index, table, reordering)):,} pairs")
