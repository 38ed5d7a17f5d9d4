from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from jazh.cli.options import Threads, print_lines
from jazh.errors import JazhError

BATCH_LINES = 1000


def command(
    ini: Annotated[Path, typer.Option("-f", "--config", help="A moses.ini. Its paths are relative to it.")],
    beam: Annotated[int, typer.Option(min=1, max=100_000, help="Hypotheses scored per stack.")] = 1000,
    nbest: Annotated[
        tuple[Path, int] | None,
        typer.Option("--n-best-list", metavar="FILE N", help="Also write the N best distinct outputs."),
    ] = None,
    segmentation: Annotated[
        bool, typer.Option(help="End each n-best line with its source and target spans.")
    ] = False,
    threads: Threads = 1,
) -> None:
    """Decode tokenised standard input, as Moses does."""
    from jazh.threads import limit_threads

    threads = limit_threads(threads)
    from jazh.decoder.decoder import Decoder
    from jazh.decoder.nbest_list import format_nbest
    from jazh.files import read_batches
    from jazh.writing import open_output

    if nbest and not 1 <= nbest[1] <= 100_000:
        raise JazhError(f"--n-best-list takes a size from 1 to 100,000, not {nbest[1]}.")
    decoder, done = Decoder.load(ini), 0
    inputs = [ini, Path("/dev/stdin"), *filter(None, map(decoder.ini.file, decoder.ini.features))]
    with ExitStack() as stack:
        listing = stack.enter_context(open_output(nbest[0], inputs)) if nbest else None
        for lines in read_batches(None, None, BATCH_LINES):
            sentences = [[token for token in line.replace("\t", " ").split(" ") if token] for line in lines]
            decoded = decoder.decode(sentences, beam, nbest[1] if nbest else 1, threads)
            if listing:
                listing.write(format_nbest(decoder.ini, decoded, done, segmentation))
            print_lines(map(" ".join, decoded.outputs(decoded.best())))
            done += len(lines)
