"""The user's own files that a config names. The workflow reads them, and must never write them."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from jazh.corpus.entries import all_entries
from jazh.errors import JazhError

RESULTS = Path("results")


def own_files(config: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each path, with the key that names it."""
    for entry in all_entries(config["corpus"]):
        yield from ((entry.key, location.address) for location in entry.locations if not location.is_url)
    given = config["given"]
    named = {
        "segmenter.train": config["segmenter"]["train"],
        "segmenter.model": filter(None, [config["segmenter"]["model"]]),
        "segmentation_study.test": config["segmentation_study"]["test"],
        "given.lm": given["lm"].values(),
        "given.alignments": given["alignments"].values(),
        "given.anymalign": [path for paths in given["anymalign"].values() for path in paths],
        **{f"external.{name}": [path] for name, path in config["external"].items()},
    }
    yield from ((key, path) for key, paths in named.items() for path in paths)


def check_own_files(config: dict[str, Any], is_output: Callable[[str], bool]) -> None:
    """Snakemake deletes a job's outputs before it starts the job, so an output can be no input."""
    faults = [
        f"  `{key}` names {name}, which {fault}"
        for key, name in own_files(config)
        if (fault := _fault(Path(name).expanduser(), key.endswith(".model"), is_output))
    ]
    if faults:
        raise JazhError("The config is not valid:\n" + "\n".join(faults))


def _fault(path: Path, folder: bool, is_output: Callable[[str], bool]) -> str | None:
    results = RESULTS.resolve()
    for real in (path.resolve(), path.parent.resolve() / path.name):
        inside = [RESULTS / one.relative_to(results) for one in (real, *real.parents) if one.is_relative_to(results)]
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
