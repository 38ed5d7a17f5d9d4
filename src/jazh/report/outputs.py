"""Every translation of every test set in a run, and the statistics from which their scores follow."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jazh.corpus.test_sets import translation_name
from jazh.experiment.plan import Plan
from jazh.files import read_json, read_lines
from jazh.metrics.evaluation import METRICS, Statistics
from jazh.spec import MAIN_TEST, Experiment
from jazh.text.normalize import normalize
from jazh.writing import atomic

OTHER_SYSTEMS = Path("results/report/other_systems.json")


class TestSet(NamedTuple):
    sources: list[str]
    references: list[list[str]]  # each a whole one
    overlap: int  # its sentences that are in the training text


class Output(NamedTuple):
    system: str
    test: str
    train_size: int | None  # None is the whole corpus, or a system that the run did not train
    replicate: int


def read_test_sets(experiment: Experiment) -> dict[str, TestSet]:
    source, reference = (
        read_lines(Path(f"results/corpus/test.{side}")) for side in (experiment.source, experiment.target)
    )
    sets = {MAIN_TEST: TestSet(source, [reference], 0)}
    for name in experiment.tests:
        folder = Path("results/tests", name)
        summary = read_json(folder / "summary.json")
        sets[name] = TestSet(read_lines(folder / "source.txt"), summary["references"], summary["overlap"])
    return sets


def read_outputs(plan: Plan) -> Iterator[tuple[Output, list[str]]]:
    """A later replicate keeps no model, so it lacks a test set added or changed after its training."""
    others, further = read_json(OTHER_SYSTEMS), plan.experiment.tests
    names = {MAIN_TEST: "test.txt"} | {name: translation_name(name, test) for name, test in further.items()}
    for test, name in names.items():
        for spec in plan.trainings():
            path = (
                Path(plan.translation(spec, test)) if spec.replicate == 1 else Path(plan.folder(spec), name)
            )
            if spec.replicate == 1 or test == MAIN_TEST or path.exists():
                yield (
                    Output(spec.name, test, spec.train_size, spec.replicate),
                    list(map(normalize, read_lines(path))),
                )
        yield from ((Output(system, test, None, 1), lines) for system, lines in others[test].items())


def _shared_with() -> dict[str, str]:
    """For each metric, the first that has the same statistics."""
    return {
        metric.key: next(m.key for m in METRICS if m.statistics is metric.statistics) for metric in METRICS
    }


def save_statistics(path: Path, measured: dict[Output, Statistics]) -> None:
    stored = set(_shared_with().values())
    arrays = {
        json.dumps([*output, metric.key]).encode().hex(): rows
        for output, statistics in measured.items()
        for metric, rows in statistics.items()
        if metric.key in stored
    }
    with atomic(path) as scratch, scratch.open("wb") as stream:
        np.savez_compressed(stream, **arrays)  # type: ignore[arg-type]


def load_statistics(path: Path) -> dict[Output, Statistics]:
    found: dict[Output, dict[str, np.ndarray]] = {}
    with np.load(path) as stored:
        for name, rows in stored.items():
            *output, key = json.loads(bytes.fromhex(name))
            found.setdefault(Output(*output), {})[key] = rows
    shared = _shared_with()
    return {
        output: {metric: arrays[shared[metric.key]] for metric in METRICS} for output, arrays in found.items()
    }
