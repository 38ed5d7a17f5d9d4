"""The user's own files that a config names. The workflow reads them, and must never write them."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from jazh.corpus.entries import all_entries
from jazh.experiment.config import Config, invalid_config
from jazh.spec import Experiment

RESULTS = Path("results")


def own_files(experiment: Experiment, config: Config) -> Iterator[tuple[str, Path]]:
    """Each path, with the key that names it."""
    for entry in all_entries(config["corpus"]):
        yield from ((entry.key, location.path) for location in entry.locations if not location.is_url)
    yield from (("segmentation_study.test", Path(path)) for path in config["segmentation_study"]["test"])
    segmenters = [experiment.segmenter]
    for spec in (*experiment.systems, *experiment.by_arm.values()):
        given: dict[str, Sequence[Path | None]] = {
            "lm": [spec.given.lm],
            "alignments": [spec.given.alignments],
            "anymalign": spec.given.anymalign,
        }
        yield from ((f"given.{kind}", path) for kind, paths in given.items() for path in paths if path)
        segmenters += [one.options for one in spec.tokenizers.values() if one.kind == "cwstransformer"]
    for options in segmenters:
        yield from (("segmenter.train", Path(path)) for path in options["train"])
        yield from (("segmenter.model", Path(path)) for path in [options["model"]] if path)
    for name, test in experiment.tests.items():
        yield from ((f"tests.{name}", path) for path in (test.source, *test.references))
    for name, files in experiment.external.items():
        yield from ((f"external.{name}", path) for path in files.values())


def check_own_files(experiment: Experiment, config: Config, is_output: Callable[[str], bool]) -> None:
    """Snakemake deletes a job's outputs before it starts the job, so an output can be no input."""
    faults = [
        f"`{key}` names {path}, which {fault}"
        for key, path in dict.fromkeys(own_files(experiment, config))
        if (fault := _fault(path.expanduser(), key == "segmenter.model", is_output))
    ]
    if faults:
        raise invalid_config(faults)


def _fault(path: Path, folder: bool, is_output: Callable[[str], bool]) -> str | None:
    results = RESULTS.resolve()
    for real in (path.resolve(), path.parent.resolve() / path.name):
        inside = [
            RESULTS / one.relative_to(results) for one in (real, *real.parents) if one.is_relative_to(results)
        ]
        if any(is_output(str(one)) for one in inside):
            return (
                "the workflow itself writes, so a run would delete it. To keep it, as with a drawn test set, "
                f"copy it out of {RESULTS}/ and name the copy."
            )
    if {"{", "}"} & set(str(path)):
        return "Snakemake cannot read, because it has braces. Rename it."
    if not path.exists():
        return f"does not exist. Give its path from {Path.cwd()}."
    if not (path.is_dir() if folder else path.is_file()):
        return f"is not a {'folder' if folder else 'plain file'}."
    return None
