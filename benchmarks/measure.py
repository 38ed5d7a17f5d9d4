"""CPU time of a command with all its children, and a row of results."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

ROOT = Path(__file__).parent.parent
JAZH = [sys.executable, "-m", "jazh"]


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: int  # the peak of the largest process


class Row(NamedTuple):
    work: str
    peer: float  # CPU seconds
    ours: float
    results: str = ""

    def __str__(self) -> str:
        ratio = self.peer / self.ours
        return f"| {self.work} | {self.peer:.3g} | {self.ours:.3g} | {ratio:.1f}× | {self.results} |"


def run(command: Sequence[object], folder: Path, stdin: Path | None = None, stdout: str = "stdout") -> Cost:
    """Runs in `folder`, where standard error goes to the file `stderr`."""
    with (
        (stdin or Path(os.devnull)).open("rb") as source,
        (folder / stdout).open("wb") as output,
        (folder / "stderr").open("wb") as errors,
    ):
        start = time.monotonic()
        environment = {"USER": "jazh", **os.environ}  # GIZA++ crashes without USER
        with subprocess.Popen(
            list(map(str, command)), cwd=folder, stdin=source, stdout=output, stderr=errors, env=environment
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed:\n{(folder / 'stderr').read_text(errors='replace')[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss // 1024)


def run_workflow(corpus: Path, folder: Path, target: str, /, **settings: Any) -> Cost:
    """`corpus` holds {train,tune,test}.{ja,zh}. There is one replicate unless `settings` says otherwise."""
    splits = {
        split: [[str(corpus / f"{split}.{lang}") for lang in ("ja", "zh")]]
        for split in ("train", "tune", "test")
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(
        yaml.safe_dump({"replicates": 1} | settings | {"corpus": splits | settings.get("corpus", {})})
    )
    options = ["--cores", 8, "-s", ROOT / "Snakefile", "--configfile", "config.yaml"]
    return run([sys.executable, "-m", "snakemake", target, *options], folder)
