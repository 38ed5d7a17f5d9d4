import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings
from toy import CONFIG, write_toy

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def reference():
    """What the original tools print for known input."""
    if not os.environ.get("JAZH_REFERENCE"):
        pytest.skip("JAZH_REFERENCE does not name a folder with the original tools' outputs")
    return Path(os.environ["JAZH_REFERENCE"]).absolute()


@pytest.fixture(scope="session", params=["cpu", "cuda"])
def device(request):
    import torch

    from jazh.neural.devices import choose_device

    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("PyTorch sees no GPU")
    return choose_device(request.param)


@pytest.fixture(scope="session")
def jazh():
    """Runs the `jazh` command. Whatever its status, it must not show a traceback."""

    def run(*arguments, stdin="", status=0, cwd=None):
        command = [sys.executable, "-m", "jazh", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def snakemake():
    """Runs the workflow in a folder, and returns all that it printed."""

    def run(folder, *arguments, status=0, snakefile=ROOT / "Snakefile"):
        command = [sys.executable, "-m", "snakemake", *map(str, arguments), "--cores", "8", "-s", snakefile]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=folder)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture(scope="session")
def finished(tmp_path_factory, snakemake):
    """A folder where the whole grid and `best` have run on the toy corpus."""
    folder = write_toy(tmp_path_factory.mktemp("run") / "a folder 作業").parent
    snakemake(folder, "all", *CONFIG)
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


@pytest.fixture(scope="session")
def planned(snakemake):
    """How many jobs of each rule a run with the folder's config.yaml would start."""

    def plan(folder, *arguments, **options):
        printed = snakemake(
            folder, *(arguments or ["all"]), "--dry-run", "--configfile", "config.yaml", **options
        )
        return Counter(re.findall(r"^(?:local)?rule (\w+):$", printed, re.MULTILINE))

    return plan
