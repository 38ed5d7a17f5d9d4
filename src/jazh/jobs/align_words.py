from pathlib import Path

from jazh.align.links import WordAlignment, write_links
from jazh.align.word import align_direction
from jazh.moses.giza import align_with_giza
from jazh.spec import MosesSpec
from jazh.text.sentences import read_parallel


def main(
    source: Path,
    target: Path,
    links: Path,
    method: str,
    backward: bool,
    samplers: int = 1,
    seed: int = 0,
    moses: MosesSpec | None = None,
) -> None:
    """Align one direction. The links are written as source-target in both."""
    sides = read_parallel(source, target)
    if moses and moses.root and moses.giza:
        found = align_with_giza(*sides, backward, Path(moses.root), Path(moses.giza))
    else:
        found = align_direction(*sides, method, seed, samplers, backward)
    write_links(links, WordAlignment.of(found))
