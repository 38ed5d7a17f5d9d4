from pathlib import Path

from jazh.align.hmm.aligner import align_by_agreement
from jazh.align.links import write_links
from jazh.text.sentences import read_encoded


def main(source: Path, target: Path, links: Path, language: str, threads: int) -> None:
    """`language` is the target's."""
    write_links(links, align_by_agreement(read_encoded(source, target), language, threads))
