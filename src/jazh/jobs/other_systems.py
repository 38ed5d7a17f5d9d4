"""Gather the test outputs that no system of the run makes: the baselines' and the external systems'."""

from pathlib import Path

from jazh.corpus.slips import find_slips
from jazh.errors import JazhError
from jazh.files import read_lines
from jazh.metrics.texts import read_outputs
from jazh.report.baselines import baseline_outputs
from jazh.report.outputs import TestSet, read_test_sets
from jazh.spec import MAIN_TEST, Experiment
from jazh.writing import write_json


def main(train: list[Path], outputs: Path, experiment: Experiment, threads: int) -> None:
    """`train` is source, then target."""
    memory, translations = map(read_lines, train)
    found = {}
    for name, test in read_test_sets(experiment).items():
        folder = Path("results/corpus" if name == MAIN_TEST else f"results/tests/{name}")
        files = (
            (folder / f"test.{experiment.source}", folder / f"test.{experiment.target}")
            if name == MAIN_TEST
            else (folder / "source.txt", experiment.tests[name].references[0])
        )
        external = {
            system: _checked(paths[name], test, *files)
            for system, paths in experiment.external.items()
            if name in paths
        }
        found[name] = external | baseline_outputs(
            test.sources, memory, translations, experiment.target, threads
        )
    write_json(outputs, found)


def _checked(path: Path, test: TestSet, source: Path, reference: Path) -> list[str]:
    lines = read_outputs(path, reference, len(test.sources), encoding=None)
    for slip in find_slips(test.references[0], lines):
        raise JazhError(
            f"{path} does not translate this test set: from about line {slip.first + 1:,} to "
            f"{slip.last + 1:,} it "
            f"has nothing to do with the reference. It may be of an earlier draw. Translate {source} again."
        )
    return lines
