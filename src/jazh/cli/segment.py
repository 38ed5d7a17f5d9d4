from pathlib import Path
from typing import Annotated, Literal

import typer

from jazh.cli.options import Encoding, InputFile, print_lines


def command(
    model_dir: Annotated[Path, typer.Argument(help="A trained segmenter, such as results/segmenter.")],
    file: InputFile = None,
    device: Literal["auto", "cpu", "cuda"] = "auto",
    encoding: Encoding = None,
) -> None:
    """Cut Chinese text into words with CWSTransformer."""
    import torch

    from jazh.files import read_batches
    from jazh.segmenter.model import Segmenter
    from jazh.tokenizers.base import BLOCK_LINES

    torch.set_num_threads(1)
    segmenter = Segmenter.load(model_dir, device)
    for lines in read_batches(file, encoding, BLOCK_LINES):
        print_lines(segmenter.segment_with_spaces(lines))
