"""`jazh translate`."""

import shlex
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from jazh.cli.options import Encoding, InputFile, Threads
from jazh.errors import JazhError

if TYPE_CHECKING:
    from rich.progress import Progress

    from jazh.documents.drafting import Draft, Filled
    from jazh.system.translation import Translation
    from jazh.system.translator import Translator

LINES_PER_THREAD = 256  # each batch reads its own part of the phrase table


def command(
    model_dir: Annotated[Path, typer.Argument(help="A model folder, such as results/systems/best/model.")],
    file: InputFile = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="Write here, once all is translated. A PO, XLIFF or TMX file may be its own.",
        ),
    ] = None,
    origin: Annotated[
        Path | None,
        typer.Option(
            "--from", help="The same program's catalogue in the source language, to translate from."
        ),
    ] = None,
    memory: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE",
            help="Translations to use again, in any corpus format; two files as SOURCE,TARGET.",
        ),
    ] = None,
    no_memory: Annotated[
        bool, typer.Option("--no-memory", help="Do not look sentences up in the training text.")
    ] = False,
    glossary: Annotated[
        Path | None, typer.Option(help="Terms to force: source and target on each line.")
    ] = None,
    nbest: Annotated[
        int | None, typer.Option(min=1, max=1000, help="Up to N translations, as `line ||| text ||| score`.")
    ] = None,
    form: Annotated[
        Literal["text", "jsonl"],
        typer.Option("--format", help="jsonl adds scores, warnings and the phrase alignment."),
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

    from jazh.documents.kinds import filler_for
    from jazh.writing import open_output

    filler = filler_for(file) if file else None
    if filler and (nbest or form != "text"):
        raise JazhError(f"--nbest and --format are for plain text; {file} comes back in its own format.")
    if origin and not filler:
        raise JazhError("--from is for filling a PO or XLIFF file, and FILE is neither.")
    if output and output.suffix.lower() == ".gz":
        raise JazhError(f"The output is not compressed, so {output} would be misnamed. Leave out the .gz.")
    memories = (Path(one) for given in memory or [] for one in (given, *given.split(",")))
    inputs = [path for path in (file, origin, glossary, *memories, *model_dir.rglob("*")) if path]
    if file and filler:  # a filled file keeps all that it had, so it may replace itself
        inputs = [path for path in inputs if path.resolve() != file.resolve()]
    size = max(1, LINES_PER_THREAD * threads * 10 // max(10, nbest or 1))
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    hidden = (sys.stdout.isatty() and not output) or not sys.stderr.isatty()
    with open_output(output, inputs) if output else nullcontext(sys.stdout) as stream:
        translator = _load(model_dir, threads, glossary, tokenizer_command, memory or [], no_memory)
        with Progress(
            *columns, console=Console(stderr=True), disable=hidden, redirect_stdout=False
        ) as progress:
            if file and filler:
                filled = _fill(translator, filler, file, origin, encoding, size, progress)
                stream.write(filled.data.decode())
                warnings = [draft.warnings for draft in filled.drafts]
            else:
                warnings = []
                for batch in _translated(translator, file, encoding, nbest or 1, size, progress):
                    stream.writelines(
                        f"{_shown(number, one, form, nbest)}\n" for number, line in batch for one in line
                    )
                    stream.flush()  # so that a program at the other end of a pipe gets each batch at once
                    warnings += [line[0].warnings for _, line in batch]
    if filler:
        left = f" {filled.without_source:,} stay empty, because {origin} has no finished translation of them."
        print(
            f"{len(warnings):,} translations filled in, and marked as needing "
            f"review.{left * bool(filled.without_source)}",
            file=sys.stderr,
        )
    _print_count(warnings, "Their notes say" if filler else "--format jsonl says")


def _load(
    folder: Path,
    threads: int,
    glossary: Path | None,
    command: str | None,
    memories: list[str],
    no_memory: bool,
) -> "Translator":
    from jazh.system.folder import read_settings
    from jazh.system.translator import Translator

    terms, memory = None, None
    if glossary or memories:
        from jazh.documents.references import read_glossary, read_memories

        source = read_settings(folder).source
        terms, memory = read_glossary(glossary, source) if glossary else None, read_memories(memories, source)
    try:
        words = shlex.split(command or "")
    except ValueError as error:
        raise JazhError(f"--tokenizer-command cannot be read: {error}.") from error
    return Translator.load(folder, threads, terms, words, memory, not no_memory)


def _fill(
    translator: "Translator",
    filler: str,
    file: Path,
    origin: Path | None,
    encoding: str | None,
    size: int,
    progress: "Progress",
) -> "Filled":
    from importlib import import_module

    from jazh.corpus.records import Document
    from jazh.documents.drafting import Draft, Drafter
    from jazh.files import read_bytes

    def translate(messages: list[str]) -> list["Draft"]:
        batches = (messages[start : start + size] for start in progress.track(range(0, len(messages), size)))
        return [
            Draft(one.text, one.warnings, one.confidence)
            for batch in batches
            for (one,) in translator.alternatives(batch, 1)
        ]

    documents = (Document(str(path), read_bytes(path), encoding) if path else None for path in (file, origin))
    drafter = Drafter(str(file), translator.settings.source, translator.settings.target, translate)
    return import_module(filler).fill(*documents, drafter)


def _translated(
    translator: "Translator",
    file: Path | None,
    encoding: str | None,
    count: int,
    size: int,
    progress: "Progress",
) -> Iterator[list[tuple[int, list["Translation"]]]]:
    """Batches of lines, each with its number."""
    from jazh.files import read_batches

    batches = list(read_batches(file, encoding, size)) if file else read_batches(None, encoding, size)
    task, done = progress.add_task("", total=sum(map(len, batches)) if file else None), 0
    for lines in batches:
        yield list(enumerate(translator.alternatives(lines, count), done))
        done += len(lines)
        progress.update(task, completed=done)


def _shown(number: int, one: "Translation", form: str, nbest: int | None) -> str:
    if form == "jsonl":
        return one.as_json(line=number)
    return f"{number} ||| {one.text} ||| {one.score:.4f}" if nbest else one.text


def _print_count(warnings: Iterable[list[str]], where: str) -> None:
    doubtful = [{warning.partition(":")[0] for warning in own} for own in warnings if own]
    if doubtful:
        kinds = Counter(kind for own in doubtful for kind in sorted(own))
        counts = ", ".join(f"{kind} ({count:,})" for kind, count in kinds.most_common())
        print(f"Translations with warnings: {len(doubtful):,}; {counts}. {where} which.", file=sys.stderr)
