from pathlib import Path

from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.spec import TokenizerSpec
from jazh.tokenizers.base import Tokenizer, load_tokenizer
from jazh.writing import write_lines


def main(
    texts: list[Path], tokens: list[Path], tokenizers: dict[str, TokenizerSpec], folder: Path | None = None
) -> None:
    """Tokenise each file with the tokeniser of the language that its name ends in."""
    for language, spec in tokenizers.items():
        tokenizer, done = load_tokenizer(spec, folder), dict[str, str]()
        for text, output in zip(texts, tokens, strict=True):
            if text.suffix == f".{language}":
                lines = read_lines(text)
                try:
                    _tokenize_new(tokenizer, lines, done)
                except JazhError as error:
                    raise JazhError(f"{text}: {error}") from error
                write_lines(output, map(done.__getitem__, lines))


def _tokenize_new(tokenizer: Tokenizer, lines: list[str], done: dict[str, str]) -> None:
    """The language model's text repeats the training text, and segmenting is slow."""
    size = tokenizer.BLOCK_LINES or len(lines)
    for start in range(0, len(lines), size):
        block = lines[start : start + size]
        if not all(line in done for line in block):
            done.update(zip(block, map(" ".join, tokenizer.encode(block)), strict=True))
