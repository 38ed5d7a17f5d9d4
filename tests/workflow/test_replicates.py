"""Whole trainings with other seeds."""

import os
import signal
import subprocess
import sys
import time
from statistics import mean

import pytest
from conftest import ROOT
from toy import CONFIG, ONE_ARM, REPORT, bleu, change, rows, write_toy

from jazh.files import read_json

SETTINGS = ONE_ARM | {"aligners": ["anymalign-merged", "eflomal"], "replicates": 2}
RESULTS = ["scores.tsv", "runs.tsv", "comparisons.tsv", "replicates/katakana.eflomal+r2/tuning.json"]


@pytest.fixture(scope="module")
def replicated(tmp_path_factory, snakemake):
    folder = write_toy(tmp_path_factory.mktemp("replicated")).parent
    change(folder, **SETTINGS)
    snakemake(folder, "results/comparisons.tsv", *CONFIG)
    return folder


def test_scores_are_means_and_the_first_replicate_is_the_single_run(replicated, finished):
    runs = [
        row for row in rows(replicated / "results/runs.tsv") if row["system"] == "katakana.anymalign-merged"
    ]
    scores = [float(row["bleu_c4"]) for row in runs]
    assert [row["replicate"] for row in runs] == ["1", "2"]
    assert bleu(replicated)[0] == pytest.approx(mean(scores), abs=1e-4)
    assert scores[0] == bleu(finished)[5]


def test_a_replicate_aligns_and_tunes_anew_and_keeps_no_tables(replicated):
    results = replicated / "results"
    first, second = (results / f"alignments/{label}/eflomal.txt" for label in ("katakana", "katakana+r2"))
    assert first.read_bytes() != second.read_bytes()
    later = results / "replicates/katakana.anymalign-merged+r2"
    assert {file.name for file in later.glob("[!.]*")} == {"test.txt", "tuning.json"}
    assert (later / "tuning.json").read_bytes() != (
        results / "systems/katakana.anymalign-merged/tuning.json"
    ).read_bytes()


def test_one_more_replicate_repeats_only_the_random_steps(copy, planned):
    change(copy, replicates=2)
    assert planned(copy) == {
        "align_words": 6,
        "symmetrize": 3,
        "anymalign": 3,  # -i 1, which two systems of an arm share
        "replicate": 10,
        **REPORT,
    }


def test_killed_runs_on_one_core_end_with_the_same_bytes(replicated, tmp_path):
    folder = write_toy(tmp_path).parent
    change(folder, **SETTINGS)
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "results/comparisons.tsv",
        "--cores",
        "1",
        "-s",
        ROOT / "Snakefile",
        *CONFIG,
    ]
    kills = {"anymalign.katakana.2": signal.SIGKILL, "mert.katakana.eflomal": signal.SIGKILL}
    kills |= {"replicate.katakana.anymalign-merged+r2": signal.SIGKILL, "scores": signal.SIGINT}
    while kills:
        with subprocess.Popen(command, cwd=folder, start_new_session=True, stderr=subprocess.DEVNULL) as run:
            while not (started := [log for log in kills if (folder / f"results/logs/{log}.log").exists()]):
                assert run.poll() is None
                time.sleep(0.01)
            os.killpg(run.pid, kills.pop(started[0]))
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    for name in RESULTS:
        assert (folder / "results" / name).read_bytes() == (replicated / "results" / name).read_bytes()


@pytest.mark.parametrize("system", ["best", "preseg.anymalign-merged"])
def test_a_replicate_with_the_first_seed_is_the_first_system(copy, snakemake, system):
    snakemake(copy, f"results/replicates/{system}", *CONFIG)
    first, again = (copy / "results" / kind / system for kind in ("systems", "replicates"))
    assert read_json(again / "tuning.json")["weights"] == read_json(first / "tuning.json")["weights"]
    assert (again / "test.txt").read_bytes() == (first / "test.txt").read_bytes()
