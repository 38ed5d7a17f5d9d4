import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from jazh.cli.options import Encoding, InputFile, Threads, print_lines
from jazh.errors import JazhError

if TYPE_CHECKING:
    from rich.progress import Progress

    from jazh.system.translation import Translation
    from jazh.system.translator import Translator

LINES_PER_THREAD = 32
DOCUMENTS = (".po", ".pot", ".xlf", ".xliff", ".tmx")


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
    tokenizer_command: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="For a model whose source side was cut by a command."),
    ] = None,
    threads: Threads = 1,
    encoding: Encoding = None,
) -> None:
    """Translate plain text, a line for each line, or fill the gaps of a PO, XLIFF or TMX file."""
    from jazh.threads import limit_threads

    threads = limit_threads(threads)
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from jazh.system.folder import read_settings
    from jazh.system.glossary_file import read_glossary
    from jazh.system.translator import Translator

    document = file if file and file.name.lower().removesuffix(".gz").endswith(DOCUMENTS) else None
    if document and (nbest or form != "text"):
        raise JazhError(f"--nbest and --format are for plain text; {file} comes back in its own format.")
    terms = read_glossary(glossary, read_settings(model_dir).source) if glossary else None
    try:
        words = shlex.split(tokenizer_command or "")
    except ValueError as error:
        raise JazhError(f"--tokenizer-command cannot be read: {error}.") from error
    translator = Translator.load(model_dir, threads, terms, words)
    size = max(1, LINES_PER_THREAD * threads * 10 // max(10, nbest or 1))
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    hidden = sys.stdout.isatty() or not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), disable=hidden, redirect_stdout=False) as progress:
        if document:
            _fill(translator, document, encoding, size, progress)
        else:
            _print_translations(translator, file, encoding, nbest, form, size, progress)


def _fill(
    translator: "Translator", file: Path, encoding: str | None, size: int, progress: "Progress"
) -> None:
    from jazh.system.documents import fill_document

    settings = translator.settings

    def translate(lines: list[str]) -> list[str]:
        starts = progress.track(range(0, len(lines), size))
        return [text for start in starts for text in translator.translate(lines[start : start + size])]

    filled, gaps = fill_document(file, encoding, translate, settings.source, settings.target)
    sys.stdout.buffer.write(filled)
    print(f"{gaps:,} translations filled in, and marked as needing review.", file=sys.stderr)


def _print_translations(
    translator: "Translator",
    file: Path | None,
    encoding: str | None,
    nbest: int | None,
    form: str,
    size: int,
    progress: "Progress",
) -> None:
    from jazh.files import read_batches

    def shown(number: int, one: "Translation") -> str:
        if form == "jsonl":
            return one.as_json(line=number)
        return f"{number} ||| {one.text} ||| {one.score:.4f}" if nbest else one.text

    batches = list(read_batches(file, encoding, size)) if file else read_batches(None, encoding, size)
    task, done = progress.add_task("", total=sum(map(len, batches)) if file else None), 0
    for lines in batches:
        found = enumerate(translator.alternatives(lines, nbest or 1), done)
        print_lines(shown(number, one) for number, line in found for one in line)
        done += len(lines)
        progress.update(task, completed=done)
