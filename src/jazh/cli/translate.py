from pathlib import Path
from typing import Annotated

import typer

from jazh.cli.options import Encoding, InputFile, Threads, print_lines


def command(
    model_dir: Annotated[Path, typer.Argument(help="A model folder, such as results/systems/best/model.")],
    file: InputFile = None,
    threads: Threads = 1,
    encoding: Encoding = None,
) -> None:
    """Translate plain text, a line for each line."""
    from jazh.threads import limit_threads

    threads = limit_threads(threads)
    from jazh.files import read_batches
    from jazh.system.translator import Translator

    translator = Translator.load(model_dir, threads)
    for lines in read_batches(file, encoding, 64 * threads):
        print_lines(translator.translate(lines))
