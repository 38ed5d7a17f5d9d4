from pathlib import Path

from jazh.align.links import read_links
from jazh.arrays import save_arrays
from jazh.features import FEATURES
from jazh.features.base import AlignedCorpus
from jazh.text.sentences import encode_parallel, read_parallel


def main(source: Path, target: Path, links: list[Path], file: Path, distortion_limit: int, seed: int) -> None:
    """Train the feature that `file` is named for."""
    corpus = AlignedCorpus(*read_parallel(source, target), list(map(read_links, links)))
    text = encode_parallel(corpus.source, corpus.target)
    for alignment in corpus.alignments:
        alignment.check(text.source, text.target)
    save_arrays(file, FEATURES.load(file.stem).train(corpus, distortion_limit, seed))
