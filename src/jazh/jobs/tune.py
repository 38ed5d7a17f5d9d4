from contextlib import suppress
from pathlib import Path

from jazh.errors import JazhError
from jazh.files import checksum
from jazh.indexes import IndexFile, UnusableIndexError
from jazh.phrases.table import TableFiles
from jazh.spec import ModelSpec
from jazh.system.assembly import Parts, PhraseParts, make_model
from jazh.system.folder import model_checksum
from jazh.system.memory import write_memory
from jazh.writing import atomic, write_json


def main(
    table_index: Path | None,
    table: Path | None,
    reordering: Path | None,
    features: list[Path],
    arpa: Path | None,
    lm_index: Path | None,
    network: Path | None,
    tokenizer: Path | None,
    source: Path,
    reference: Path,
    training: list[Path],
    tuned: Path,
    spec: ModelSpec,
    threads: int,
) -> None:
    """Fill the folder `tuned` with a tuned model folder and the record of its tuning.

    `training` has the source and the target tokens of the training text.
    """
    phrases = None
    if table_index and arpa and lm_index:
        _refuse_overwritten(table_index, [table, reordering])
        _refuse_overwritten(lm_index, [arpa])
        phrases = PhraseParts(TableFiles(table_index, table, reordering), features, arpa, lm_index)
    with atomic(tuned) as scratch:
        _, record = make_model(
            scratch / "model", spec, Parts(phrases, network, tokenizer), source, reference, threads
        )
        write_memory(scratch / "model", *training)
        write_json(scratch / "tuning.json", record | {"checksum": model_checksum(scratch / "model")})


def _refuse_overwritten(index: Path, texts: list[Path | None]) -> None:
    """An edit that was meant for one model folder would otherwise reach every system that shares the file."""
    with suppress(UnusableIndexError):
        for text, made_of in zip(filter(None, texts), IndexFile.open(index).made_of, strict=True):
            if text.stat().st_nlink > 1 and checksum(text) != made_of:
                raise JazhError(
                    f"{text} was overwritten, here or in a model folder that shares it. Move it away to have "
                    "it made again. To try a file of your own, edit a copy of the model folder, or use "
                    "`given`."
                )
