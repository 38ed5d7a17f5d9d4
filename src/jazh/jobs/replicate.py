from importlib import import_module
from pathlib import Path
from typing import Any

from jazh.corpus.test_sets import read_test_set, translation_name
from jazh.files import read_lines
from jazh.spec import ModelSpec, PhrasesSpec, SamplingSpec, TestSetSpec
from jazh.system.assembly import Parts, assemble, tune_model
from jazh.system.translator import Translator
from jazh.writing import atomic, remove, write_json, write_lines


def main(
    source: Path,
    target: Path,
    links: list[Path],
    given_tables: list[Path],
    arpa: Path,
    tokenizer: Path | None,
    tune_source: Path,
    reference: Path,
    test_source: Path,
    folder: Path,
    spec: ModelSpec,
    samplings: list[SamplingSpec],
    phrases: PhrasesSpec | None,
    tests: dict[str, TestSetSpec],
    threads: int,
) -> None:
    """A later replicate, from its tables to its translations.

    Its tables and model are large, and are not kept.
    """
    with atomic(folder) as kept:
        work = kept / "work"
        table, reordering = work / "phrase-table.gz", work / "reordering-table.gz"
        if phrases is None:
            sampled = [work / f"i{sampling.index}.tsv" for sampling in samplings]
            for sampling, file in zip(samplings, sampled, strict=True):
                _job("anymalign")(source, target, file, sampling, threads)
            _job("convert_table")([*sampled, *given_tables], table)
        elif phrases.pooled:
            _job("pool_phrases")(source, target, links, table, reordering, phrases.max_length, spec.target)
        else:
            _job("extract_phrases")(source, target, links[0], table, reordering, phrases)
        features = [work / f"{name}.safetensors" for name in spec.features]
        for file in features:
            _job("train_feature")(source, target, links, file, spec.decoder.distortion_limit, spec.seed)
        parts = Parts(table, reordering if phrases else None, features, arpa, tokenizer)
        engine = assemble(
            work / "model", spec, parts, threads, lambda file, link: link.symlink_to(file.absolute())
        )
        write_json(kept / "tuning.json", tune_model(engine, spec, tune_source, reference))
        translator = Translator(
            work / "model", engine, tokenizer_command=spec.tokenizer.options.get("command")
        )
        write_lines(kept / "test.txt", translator.translate(read_lines(test_source)))
        for name, test in tests.items():
            write_lines(
                kept / translation_name(name, test), translator.translate(read_test_set(test, spec.source)[0])
            )
        remove(work)


def _job(name: str) -> Any:
    """Imported on demand, so that an edit to one of them reruns only the replicates that use it."""
    return import_module(f"jazh.jobs.{name}").main
