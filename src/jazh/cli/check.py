"""`jazh check`: what the workflow's first rule would make of a corpus."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

MAX_SHOWN = 20


class Source(StrEnum):
    ja = "ja"
    zh = "zh"


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE [FILE]", help="A file or URL, or a source and a target file.")
    ],
    print_pairs: Annotated[
        bool, typer.Option("--print", help="Print the accepted pairs as TSV, and the rest to standard error.")
    ] = False,
    source: Annotated[Source, typer.Option(help="The language that comes first, in and out.")] = Source.ja,
    tune: Annotated[list[str] | None, typer.Option(help="Tune pairs; twice for two files.")] = None,
    test: Annotated[list[str] | None, typer.Option(help="Test pairs; twice for two files.")] = None,
    columns: Annotated[
        str | None, typer.Option(metavar="SOURCE,TARGET", help="A table's headings, or numbers from 1.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="Detected unless this says.")] = None,
    max_length: Annotated[int, typer.Option(min=1, help="In tokens of the unseg arm.")] = 100,
    max_ratio: Annotated[float, typer.Option(min=1, help="Of the two sides' lengths.")] = 9,
    simplify: Annotated[bool, typer.Option("--simplify", help="Convert Traditional Chinese.")] = False,
    aligned: Annotated[bool, typer.Option("--aligned", help="Take every pair for a translation.")] = False,
    dropped: Annotated[Path | None, typer.Option(help="Write every dropped pair to this TSV file.")] = None,
) -> None:
    """Say what a corpus holds, and which pairs are dropped and why."""
    from jazh.corpus.dropped import write_dropped
    from jazh.corpus.fetching import fetch_url
    from jazh.corpus.prepare import hold_out, read_corpus
    from jazh.corpus.records import without_faults
    from jazh.corpus.summary import describe, summarize
    from jazh.urls import conceal

    chosen = [
        int(name) if name.isdecimal() else name for name in map(str.strip, (columns or "").split(",")) if name
    ]
    if columns is not None and len(chosen) != 2:
        raise typer.BadParameter("give two, as in 2,4 or 原文,訳文", param_hint="--columns")
    given = {"train": files, "tune": tune or [], "test": test or [], "monolingual": []}
    if any(len(paths) > 2 for paths in given.values()):
        raise typer.BadParameter("give one file with both languages, or a source and a target file")
    settings = {
        role: [{"path": list(map(conceal, paths)), "columns": chosen, "aligned": aligned}] if paths else []
        for role, paths in given.items()
    }
    cleaning = {"encoding": encoding, "max_length": max_length, "max_ratio": max_ratio, "simplify": simplify}
    corpus = read_corpus({**settings, **cleaning}, source, lambda at: fetch_url(at) if at.is_url else at.path)
    hold_out(corpus, {}, seed=0)

    lost = [pair for pairs in corpus.splits.values() for pair in pairs if pair.fault]
    report = [describe(summarize(corpus))]
    report += [f"{p.file}, line {p.line}: {p.fault}: {p.ja[:40]}\t{p.zh[:40]}" for p in lost[:MAX_SHOWN]]
    if dropped:
        write_dropped(
            dropped, corpus, [Path(path).expanduser() for paths in given.values() for path in paths]
        )
    elif len(lost) > MAX_SHOWN:
        report.append(f"{len(lost) - MAX_SHOWN:,} more were dropped: --dropped FILE lists them all.")
    if print_pairs:
        order = 1 if source == "ja" else -1
        sys.stdout.writelines(
            "\t".join(pair[:2][::order]) + "\n" for pair in without_faults(corpus.splits["train"])
        )
    print(*report, sep="\n", file=sys.stderr if print_pairs else sys.stdout)
