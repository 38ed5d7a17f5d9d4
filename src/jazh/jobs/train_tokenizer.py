from pathlib import Path

from jazh.files import read_lines
from jazh.spec import TokenizerSpec
from jazh.tokenizers import TOKENIZERS
from jazh.tokenizers.base import as_seen
from jazh.writing import atomic


def main(text: Path, folder: Path, tokenizer: TokenizerSpec) -> None:
    """Train a tokeniser on one side of the training text."""
    with atomic(folder) as scratch:
        scratch.mkdir()
        TOKENIZERS.load(tokenizer.kind).train(
            [as_seen(line, tokenizer) for line in read_lines(text)], tokenizer.options, scratch
        )
