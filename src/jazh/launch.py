"""Where the workflow is, and the settings of the Snakemake process that users should not have to pass."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from jazh.threads import usable_cores

_PACKAGE = Path(__file__).parent
# A wheel carries the workflow inside the package; a checkout has it at its root.
WORKFLOW = _PACKAGE / "workflow" if (_PACKAGE / "workflow").is_dir() else _PACKAGE.parent.parent


def fit_to_machine(workflow: Any) -> int:
    """Cap a local run's cores at the machine's, since more jobs at once only take more memory."""
    cores = workflow.resource_settings.cores or 1
    if workflow.resource_settings.cores and not workflow.resource_settings.nodes:
        cores = min(cores, usable_cores())
        workflow.register_resource("_cores", cores)
    return cores


def drop_dead_locks(workflow: Any) -> None:
    """Let the same command carry on after `kill -9`, without `--unlock`.

    Every run holds a shared lock that the system releases when the run dies. Getting that lock
    exclusively proves that Snakemake's own lock files belong to no living run.
    """
    if not workflow.is_main_process:
        return
    Path(".snakemake").mkdir(exist_ok=True)
    alive = os.open(".snakemake/alive", os.O_RDWR | os.O_CREAT, 0o666)  # open until the process ends
    with suppress(OSError):  # a run is alive, or the file system has no locks
        fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
        for lock in Path(".snakemake/locks").glob("*.lock"):
            lock.unlink()
    with suppress(OSError):
        fcntl.flock(alive, fcntl.LOCK_SH)
