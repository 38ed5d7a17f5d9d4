"""Where the workflow is, and the settings of the Snakemake process that users should not have to pass."""

import atexit
import fcntl
import json
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from jazh.threads import usable_cores

_PACKAGE = Path(__file__).parent
# A wheel carries the workflow inside the package; a checkout has it at its root.
WORKFLOW = _PACKAGE / "workflow" if (_PACKAGE / "workflow").is_dir() else _PACKAGE.parent.parent
SUMMARY = "results/report/summary.txt"
CLAIMS = Path(".snakemake/jazh")


def fit_to_machine(workflow: Any) -> int:
    """Cap a local run's cores at the machine's, since more jobs at once only take more memory."""
    cores = workflow.resource_settings.cores or 1
    if workflow.resource_settings.cores and not workflow.resource_settings.nodes:
        cores = min(cores, usable_cores())
        workflow.register_resource("_cores", cores)
    return cores


def fit_jobs_to_machine(workflow: Any) -> None:
    """For `onstart`, which knows the executor.

    Given --jobs, Snakemake counts no cores even in a local run.
    """
    if workflow.local_exec and workflow.resource_settings.nodes:
        for resources in (workflow.scheduler.global_resources, workflow.scheduler.resources):
            resources["_cores"] = min(workflow.resource_settings.cores, usable_cores())


def claim_locks(workflow: Any) -> None:
    """For `onstart`: list this run's lock files, in a file that it holds until it dies."""
    files = getattr(workflow.persistence, "_lockfile", {}).values()
    CLAIMS.mkdir(parents=True, exist_ok=True)
    claim, name = tempfile.mkstemp(dir=CLAIMS)  # open until the process ends
    with suppress(OSError):  # the file system has no locks
        fcntl.flock(claim, fcntl.LOCK_EX)
        os.write(claim, json.dumps([_identity(Path(file)) for file in files]).encode())
    atexit.register(Path(name).unlink, missing_ok=True)


def drop_dead_locks(workflow: Any) -> None:
    """Let the same command carry on after `kill -9`, without `--unlock`. Other workflows' locks stay."""
    if not workflow.is_main_process or workflow.output_settings.dryrun:
        return
    for claim in CLAIMS.glob("*"):
        with suppress(OSError, ValueError), claim.open() as stream:  # its run is alive, or is only starting
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            dead = json.load(stream)
            for lock in Path(".snakemake/locks").glob("*.lock"):
                if _identity(lock) in dead:
                    lock.unlink()
            claim.unlink()


def _identity(lock: Path) -> str:
    """Snakemake uses the names of lock files again."""
    return f"{lock.name} {lock.stat().st_mtime_ns}"


def is_output(workflow: Any, path: str) -> bool:
    return any(rule.is_producer(path) for rule in workflow.rules)


def end_with_summary(workflow: Any) -> None:
    """Print the answer after Snakemake's own last line, even when it had nothing to do."""

    def show() -> None:
        ran = workflow.executor_plugin is not None and not workflow.dryrun and workflow.dag is not None
        if (
            ran
            and any(SUMMARY in job.output for job in workflow.dag.jobs)
            and not any(workflow.dag.needrun_jobs())
        ):
            with suppress(OSError):
                print(f"\n{Path(SUMMARY).read_text(encoding='utf-8')}", end="", file=sys.stderr)

    if workflow.is_main_process:
        atexit.register(show)
