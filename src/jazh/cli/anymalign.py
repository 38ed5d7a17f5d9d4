import signal
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from jazh.cli.options import Encoding, Threads
from jazh.errors import JazhError

DEFAULT_PASSES = 100


def command(
    files: Annotated[list[Path], typer.Argument(metavar="SRC TGT", help="Tokenised text; with -m, tables.")],
    index: Annotated[
        int, typer.Option("-i", "--index-ngrams", min=1, help="Treat n-grams up to this as tokens.")
    ] = 1,
    shortest: Annotated[int, typer.Option("-n", "--min-ngram", min=1, help="The shortest phrase.")] = 1,
    longest: Annotated[
        int, typer.Option("-N", "--max-ngram", min=0, help="The longest phrase; 0 is no limit.")
    ] = 10,
    passes: Annotated[
        int | None,
        typer.Option(
            min=1, help=f"Sample this many times the corpus's lines; {DEFAULT_PASSES} without -t or -a."
        ),
    ] = None,
    seconds: Annotated[
        float | None, typer.Option("-t", "--timeout", help="Sample this many seconds; -1 is until Ctrl-C.")
    ] = None,
    least_rate: Annotated[
        int | None,
        typer.Option("-a", "--new-alignments", help="Stop below this many new pairs a second; -1 is never."),
    ] = None,
    quiet: Annotated[bool, typer.Option("-q", "--quiet", help="Print only the table.")] = False,
    weights: Annotated[
        bool, typer.Option("-w/-W", "--weight/--no-weight", help="Give lexical weights.")
    ] = True,
    merging: Annotated[bool, typer.Option("-m", "--merge", help="Merge plain tables; do not align.")] = False,
    form: Annotated[Literal["plain", "moses", "tmx"], typer.Option("-o", "--output-format")] = "plain",
    languages: Annotated[str, typer.Option("-L", "--languages", help="For TMX.")] = "ja,zh",
    seed: Annotated[int, typer.Option(min=0)] = 1,
    threads: Threads = 1,
    encoding: Encoding = None,
) -> None:
    """Align phrases by sampling, with the flags and tables of Anymalign."""
    from jazh.threads import limit_threads

    threads = limit_threads(threads)
    from jazh.align.anymalign.merging import merge
    from jazh.align.anymalign.output import write_table

    if len(languages.split(",")) != 2:
        raise JazhError(f"-L takes two languages, as in ja,zh, not {languages!r}.")
    if merging:
        table = merge(None, [], files)
    elif len(files) != 2:
        raise JazhError(f"Give two line-aligned files, SRC and TGT, not {len(files)}.")
    else:
        from jazh.align.anymalign.aligner import MAX_PAIRS, Aligner
        from jazh.text.sentences import read_encoded

        text = read_encoded(files[0], files[1], encoding)
        aligner = Aligner(text, index, shortest, longest)
        timed = seconds is not None or least_rate is not None
        if timed:  # as in Anymalign, Ctrl-C then ends the sampling and not the command
            signal.signal(signal.SIGINT, lambda *_: aligner.stop())
        limit, rate = (None if given is None or given < 0 else given for given in (seconds, least_rate))
        done = aligner.sample(seed, passes or (None if timed else DEFAULT_PASSES), limit, threads, rate)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        notes = [f"Sampling stopped at the limit of {MAX_PAIRS:,} phrase pairs."] * aligner.full
        if timed or aligner.full:
            notes.append(f"{done} passes done; make this table again with --passes {done} --seed {seed}")
        sys.stderr.writelines(f"{note}\n" for note in notes if not quiet)
        table = merge(text, [aligner.counts()])
    if not weights:
        table.weights[:] = float("nan")
    write_table(sys.stdout.buffer, table, form, languages.split(","))
