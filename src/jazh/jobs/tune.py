from pathlib import Path

from jazh.decoder.index import save_index
from jazh.files import read_lines
from jazh.spec import ModelSpec
from jazh.system.assembly import Parts, assemble, tune_model
from jazh.system.folder import MEMORY, model_checksum
from jazh.system.memory import write_memory
from jazh.writing import atomic, write_json


def main(
    table: Path,
    reordering: Path | None,
    features: list[Path],
    arpa: Path,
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
    with atomic(tuned) as scratch:
        engine = assemble(
            scratch / "model", spec, Parts(table, reordering, features, arpa, tokenizer), threads
        )
        record = tune_model(engine, spec, source, reference)
        write_memory(scratch / "model" / MEMORY, *map(read_lines, training))
        save_index(engine.decoder.ini, engine.decoder.model)
        write_json(scratch / "tuning.json", record | {"checksum": model_checksum(scratch / "model")})
