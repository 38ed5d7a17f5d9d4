from importlib import import_module
from pathlib import Path
from typing import Any

import polars as pl

from jazh.corpus.test_sets import read_test_set, translation_name
from jazh.files import read_lines
from jazh.phrases.table import TableFiles
from jazh.spec import ModelSpec, PhrasesSpec, SamplingSpec, TestSetSpec
from jazh.system.assembly import Parts, PhraseParts, make_model
from jazh.system.translator import Translator
from jazh.text.sentences import read_encoded
from jazh.writing import atomic, remove, write_json, write_lines


def main(
    source: Path,
    target: Path,
    table_index: Path | None,
    table: Path | None,
    reordering: Path | None,
    links: list[Path],
    counts: list[Path],
    given_tables: list[Path],
    arpa: Path | None,
    lm_index: Path | None,
    network: Path | None,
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

    It makes its own tables unless it is given some. They and its model are large, and are not kept.
    """
    with atomic(folder) as kept:
        work = kept / "work"
        if table_index:
            tables = TableFiles(table_index, table, reordering)
        else:
            texts = [work / "table.gz", work / "reordering.gz" if phrases else None]
            tables = TableFiles(work / "table.index", *(texts if spec.moses else []))
            if counts:
                _sample(source, target, counts, samplings, given_tables, tables, threads)
            elif phrases and phrases.pooled:
                _job("pool_phrases")(source, target, links, *tables, phrases.max_length, spec.target, threads)
            elif phrases:
                _job("extract_phrases")(source, target, links[0], *tables, phrases, threads)
        features = [work / f"{name}.safetensors" for name in spec.features]
        for file in features:
            _job("train_feature")(source, target, links, file, spec.decoder.distortion_limit, spec.seed)
        parts = Parts(
            PhraseParts(tables, features, arpa, lm_index) if arpa and lm_index else None, network, tokenizer
        )
        engine, record = make_model(work / "model", spec, parts, tune_source, reference, threads, _symlink)
        write_json(kept / "tuning.json", record)
        translator = Translator(
            work / "model", engine, tokenizer_command=spec.tokenizer.options.get("command")
        )
        write_lines(kept / "test.txt", translator.translate(read_lines(test_source)))
        for name, test in tests.items():
            write_lines(
                kept / translation_name(name, test), translator.translate(read_test_set(test, spec.source)[0])
            )
        remove(work)


def _symlink(file: Path, link: Path) -> None:
    link.symlink_to(file.absolute())


def _sample(
    source: Path,
    target: Path,
    counts: list[Path],
    samplings: list[SamplingSpec],
    given: list[Path],
    tables: TableFiles,
    threads: int,
) -> None:
    from jazh.align.anymalign.merging import merge
    from jazh.align.anymalign.shards import sample_counts
    from jazh.phrases.from_anymalign import convert_table

    text, sampled = read_encoded(source, target), [pl.read_parquet(file, glob=False) for file in counts]
    sampled += [sample_counts(text, sampling, threads) for sampling in samplings]
    convert_table(merge(text, sampled, given), tables)


def _job(name: str) -> Any:
    """Imported on demand, so that an edit to one of them reruns only the replicates that use it."""
    return import_module(f"jazh.jobs.{name}").main
