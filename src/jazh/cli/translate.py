import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from jazh.cli.options import Encoding, InputFile, Threads, print_lines
from jazh.errors import JazhError

LINES_PER_THREAD = 32


def command(
    model_dir: Annotated[Path, typer.Argument(help="A model folder, such as results/systems/best/model.")],
    file: InputFile = None,
    glossary: Annotated[
        Path | None, typer.Option(help="Terms to force: source and target on each line.")
    ] = None,
    nbest: Annotated[
        int | None, typer.Option(min=1, max=1000, help="Up to N translations, as `line ||| text ||| score`.")
    ] = None,
    form: Annotated[
        Literal["text", "jsonl"], typer.Option("--format", help="jsonl adds scores and the phrase alignment.")
    ] = "text",
    threads: Threads = 1,
    encoding: Encoding = None,
) -> None:
    """Translate plain text, a line for each line, or fill the gaps of a PO, XLIFF or TMX file."""
    from jazh.threads import limit_threads

    threads = limit_threads(threads)
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from jazh.files import read_batches
    from jazh.system.folder import read_settings
    from jazh.system.glossary import read_glossary
    from jazh.system.translator import Translator

    terms = read_glossary(glossary, read_settings(model_dir).source) if glossary else None
    translator = Translator.load(model_dir, threads, terms)
    size = LINES_PER_THREAD * threads
    watched = sys.stderr.isatty() and not sys.stdout.isatty()
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=Console(stderr=True), disable=not watched, redirect_stdout=False
    ) as progress:
        if file and file.name.lower().removesuffix(".gz").endswith((".po", ".pot", ".xlf", ".xliff", ".tmx")):
            from jazh.system.documents import fill_document

            if nbest or form != "text":
                raise JazhError(
                    f"--nbest and --format are for plain text; {file} comes back in its own format."
                )

            def translate(lines: list[str]) -> list[str]:
                starts = progress.track(range(0, len(lines), size))
                return [
                    text for start in starts for text in translator.translate(lines[start : start + size])
                ]

            filled, gaps = fill_document(
                file, encoding, translate, translator.settings.source, translator.settings.target
            )
            sys.stdout.buffer.write(filled)
            print(f"{gaps:,} translations filled in, and marked as needing review.", file=sys.stderr)
            return
        batches = list(read_batches(file, encoding, size)) if file else read_batches(None, encoding, size)
        task, done = progress.add_task("", total=sum(map(len, batches)) if file else None), 0
        for lines in batches:
            found = [
                (number, one)
                for number, line in enumerate(translator.alternatives(lines, nbest or 1), done)
                for one in line
            ]
            if form == "jsonl":
                print_lines(
                    json.dumps({"line": number} | asdict(one), ensure_ascii=False) for number, one in found
                )
            else:
                print_lines(
                    f"{number} ||| {one.text} ||| {one.score:.4f}" if nbest else one.text
                    for number, one in found
                )
            done += len(lines)
            progress.update(task, completed=done)
