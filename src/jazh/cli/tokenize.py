from typing import Annotated, Literal

import typer

from jazh.cli.options import Encoding, InputFile, print_lines


def command(
    arm: Annotated[
        Literal["unseg", "katakana"], typer.Option(help="katakana keeps each Katakana run whole.")
    ],
    lang: Annotated[Literal["ja", "zh"], typer.Option(help="These arms cut both languages alike.")] = "ja",
    file: InputFile = None,
    encoding: Encoding = None,
) -> None:
    """Cut text into an arm's tokens, escaped as Moses does."""
    from jazh.files import read_batches
    from jazh.spec import TokenizerSpec
    from jazh.tokenizers.base import BLOCK_LINES, load_tokenizer

    tokenizer = load_tokenizer(TokenizerSpec({"unseg": "characters", "katakana": "katakana"}[arm]))
    for lines in read_batches(file, encoding, BLOCK_LINES):
        print_lines(map(" ".join, tokenizer.encode(lines)))
