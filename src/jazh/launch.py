"""Settings of the Snakemake process that users should not have to pass."""

from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from jazh.files import remove
from jazh.threads import usable_cores

_running = FileLock(Path(".snakemake/jazh.lock").absolute(), thread_local=False)


def fit_to_machine(workflow: Any) -> int:
    """Cap a local run's cores at the machine's, since more jobs at once only take more memory."""
    cores = workflow.resource_settings.cores or 1
    if workflow.resource_settings.cores and not workflow.resource_settings.nodes:
        cores = min(cores, usable_cores())
        workflow.register_resource("_cores", cores)
    return cores


def recover_from_kill(workflow: Any) -> None:
    """Let the same command carry on after `kill -9`: redo the interrupted jobs, and drop a dead run's locks.

    The system releases our own lock when its process dies, so getting it proves that no run is alive here.
    """
    if workflow.dag_settings is None or not workflow.is_main_process:
        return
    workflow.dag_settings.force_incomplete = True
    try:
        _running.acquire(blocking=False)
    except Timeout:
        return
    for lock in Path(".snakemake/locks").glob("*.lock"):
        remove(lock)
