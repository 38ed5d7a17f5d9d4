"""The package outside its checkout."""

import os
import shutil
import site
import subprocess
import sys
import venv

from conftest import ROOT
from toy import ONE_ARM, bleu, change, write_toy


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    """The new environment borrows this one's libraries, but not its jazh."""
    environment = tmp_path / "new 環境"
    venv.create(environment)
    python = environment / "bin/python"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, ROOT], check=True)
    subprocess.run([*pip, "--python", python, "install", "--no-deps", *tmp_path.glob("*.whl")], check=True)
    packages = next(environment.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(site.getsitepackages()[0])
    clean = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}

    def jazh(*arguments, cwd):
        return subprocess.run(
            [environment / "bin/jazh", *arguments], cwd=cwd, env=clean, capture_output=True, text=True
        )

    assert jazh("init", "work", cwd=tmp_path).returncode == 0
    assert "exists already" in jazh("init", "work", cwd=tmp_path).stderr
    assert "train_segmenter" in jazh("run", "-n", cwd=tmp_path / "work").stdout
    assert (tmp_path / "work/workflow/profiles/slurm/config.yaml").exists()
    folder = write_toy(tmp_path / "work").parent
    change(folder, **ONE_ARM, aligners=["anymalign"])
    assert str(packages / "jazh/workflow/scripts") in jazh("run", "-n", "--printshellcmds", cwd=folder).stdout
    done = jazh("run", cwd=folder)
    assert done.returncode == 0, done.stderr
    assert (
        "Tuning: done." in done.stderr
        and "jazh translate results/systems/katakana.anymalign/model" in done.stderr
    )
    assert len(done.stderr.splitlines()) < 60
    assert bleu(folder)[0] > 40
    assert (folder / "results/report.html").exists()


def test_another_install_of_the_same_code_compiles_nothing(tmp_path):
    code = """
import numpy as np
from jazh.tuning.character_bleu import bleu_statistics, code_points
print(bleu_statistics(code_points(["abc"]), np.ones(1, np.int64), code_points(["abd"]))[0, :2])
"""
    shutil.copytree(ROOT / "src/jazh", tmp_path / "jazh", copy_function=shutil.copyfile)
    for path in (ROOT / "src", tmp_path):
        environment = os.environ | {"PYTHONPATH": str(path), "NUMBA_DEBUG_CACHE": "1"}
        printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert "data loaded" in printed and "data saved" not in printed and printed.endswith("[2 1]\n")
