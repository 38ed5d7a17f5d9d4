"""A run loses nothing of the user's, and never takes stale results for current ones."""

import os
import re
import signal
import subprocess
import sys
import time

import pytest
from conftest import ROOT
from toy import CONFIG, ONE_ARM, REPORT, bleu, change, write_toy

from jazh.files import read_lines
from jazh.threads import usable_cores
from jazh.writing import write_lines

SNAKEMAKE = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile"]


@pytest.mark.parametrize("through_a_link", [False, True])
def test_an_input_that_the_workflow_writes_is_refused(copy, snakemake, through_a_link):
    (copy / "kept").symlink_to("results/corpus")
    folder = "kept" if through_a_link else "results/corpus"
    change(copy, corpus={"test": [[f"{folder}/test.ja", f"{folder}/test.zh"]]})
    assert "copy it out of results/" in snakemake(copy, "all", *CONFIG, status=1)
    assert len(read_lines(copy / "results/corpus/test.ja")) == 60


def test_inputs_are_compared_by_content_and_not_by_date(copy, planned):
    (copy / "train.ja").touch()
    assert planned(copy) == {}
    write_lines(copy / "train.ja", ["こんにちは", *read_lines(copy / "train.ja")[1:]])
    os.utime(copy / "train.ja", (0, 0))
    assert planned(copy)["corpus"] == 1


def test_a_key_that_stands_twice_is_refused_with_both_lines(tmp_path, snakemake):
    (tmp_path / "config.yaml").write_text("corpus: {tune_size: 5}\nseed: 2\ncorpus: {test_size: 5}\n")
    assert re.search(r"corpus.* 1\b.* 3\b", snakemake(tmp_path, "all", *CONFIG, status=1))


def test_the_old_model_outlives_an_interrupted_tuning(copy):
    model, log = copy / "results/systems/best/model", copy / "results/logs/mert.best.log"
    before = (model / "moses.ini").read_bytes()
    log.unlink()
    change(copy, tuning={"nbest": 30})
    command = [*SNAKEMAKE, "results/systems/best/test.txt", "--cores", "1", *CONFIG]
    with subprocess.Popen(command, cwd=copy, start_new_session=True, stderr=subprocess.DEVNULL) as run:
        while not log.exists():
            assert run.poll() is None
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGINT)
    assert run.returncode and (model / "moses.ini").read_bytes() == before


def test_no_score_outlives_an_edit_to_its_model(copy, snakemake, planned):
    ini, before = copy / "results/systems/preseg.anymalign/model/moses.ini", bleu(copy)
    ini.write_text(re.sub(r"WordPenalty0=.*", "WordPenalty0= 50", ini.read_text()))
    assert planned(copy) == {"translate_test": 1, **REPORT}
    snakemake(copy, "evaluate", *CONFIG)
    assert bleu(copy)[0] < before[0] - 2 and bleu(copy)[1:] == before[1:]


def test_the_locks_of_another_workflow_stay(tmp_path, snakemake):
    folder = write_toy(tmp_path).parent
    lock = folder / ".snakemake/locks/0.output.lock"
    write_lines(lock, ["theirs.txt"])
    snakemake(folder, "all", "--dry-run", *CONFIG)
    snakemake(folder, "--list-rules", *CONFIG)
    assert read_lines(lock) == ["theirs.txt"]


def test_jobs_start_no_more_at_once_than_cores_do(tmp_path):
    folder = write_toy(tmp_path).parent
    change(folder, **ONE_ARM, aligners=["anymalign-merged", "eflomal"])
    done = subprocess.run(
        [*SNAKEMAKE, "align", "-j", "64", *CONFIG], cwd=folder, capture_output=True, text=True, check=True
    )
    assert max(map(int, re.findall(r"Execute (\d+) jobs", done.stderr))) <= usable_cores()


def test_colloquial_lines_pass_through_every_cutting_into_words(tmp_path, snakemake):
    folder = write_toy(tmp_path).parent
    for language, lines in {
        "ja": ["そういうことっすか", "そうでっしゃろ"],
        "zh": ["是这样啊", "是吧"],
    }.items():
        write_lines(folder / f"train.{language}", [*read_lines(folder / f"train.{language}"), *lines])
    change(folder, segmenter={"method": "jieba"})
    snakemake(folder, "results/corpus/preseg/train.ja", "results/alignments/katakana/words-ja.txt", *CONFIG)
    assert read_lines(folder / "results/corpus/preseg/train.ja")[-1].replace(" ", "") == "そうでっしゃろ"
