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
    from jazh.text.arms import BLOCK_LINES, tokenize

    for lines in read_batches(file, encoding, BLOCK_LINES):
        print_lines(map(" ".join, tokenize(lines, arm)))
