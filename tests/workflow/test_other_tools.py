"""Real Moses and GIZA++, files that other tools made, and the installed package."""

import json
import os
import site
import subprocess
import sys
import venv

import pytest
from conftest import ROOT
from toy import change, write_toy

from jazh import Translator
from jazh.files import read_lines, write_lines
from jazh.lm.arpa import write_arpa
from jazh.lm.estimation import estimate

SMALL = {"arms": ["katakana"], "best": False}


def bleu(folder):
    return [float(line.split("\t")[1]) for line in read_lines(folder / "results/scores.tsv")[1:]]


@pytest.mark.parametrize(
    ("decoder", "aligner", "variable"), [("moses", "GIZA++", "JAZH_GIZA"), ("moses2", "MGIZA", "JAZH_MGIZA")]
)
def test_real_moses_and_giza(snakemake, tmp_path, decoder, aligner, variable):
    root, giza = os.environ.get("JAZH_MOSES"), os.environ.get(variable)
    if not (root and giza):
        pytest.skip(f"JAZH_MOSES and {variable} do not name builds of Moses and {aligner}")
    folder = write_toy(tmp_path / "a folder").parent
    change(
        folder,
        **SMALL,
        aligners=["giza", "anymalign"],
        engine="moses",
        moses={"root": root, "giza": giza, "decoder": decoder},
    )
    snakemake(folder, "all", "--configfile", "config.yaml")
    assert bleu(folder)[0] > 80
    assert f"Scores with {aligner}" in (folder / "results/report.html").read_text()
    system = folder / "results/systems/katakana.giza"
    assert json.loads((system / "tuning.json").read_text())["engine"] == "moses"
    ours = Translator.load(system / "model").translate(read_lines(folder / "test.ja"))
    assert sum(one == other for one, other in zip(ours, read_lines(system / "test.txt"), strict=True)) >= 57


def test_a_broken_moses_is_reported_before_any_job(snakemake, tmp_path):
    folder = write_toy(tmp_path).parent
    (folder / "moses/bin").mkdir(parents=True)
    (folder / "moses/bin/mert").write_bytes(b"\x7fELF")
    (folder / "moses/bin/mert").chmod(0o755)
    change(folder, engine="moses", aligners=["giza"], moses={"root": "moses"})
    printed = snakemake(folder, "all", "--configfile", "config.yaml", status=1)
    for fault in ("moses/bin/moses2 is missing", "moses/bin/mert does not start", "`moses.giza` must name"):
        assert fault in printed
    assert not (folder / "results").exists()


def test_given_files_take_the_place_of_ours(snakemake, tmp_path):
    folder = write_toy(tmp_path).parent
    change(folder, **SMALL, aligners=["eflomal"])
    snakemake(folder, "align", "--configfile", "config.yaml")
    (folder / "results/alignments/katakana/eflomal.txt").rename(folder / "my.links")
    write_arpa(folder / "my.arpa", estimate(read_lines(folder / "results/corpus/katakana/lm.zh"), 2).orders)
    write_lines(folder / "my.tsv", ["ゾウ\t大 象\t-\t1 1\t5"])
    given = {
        "lm": {"katakana": "my.arpa"},
        "alignments": {"katakana": "my.links"},
        "anymalign": {"katakana": ["my.tsv"]},
    }
    change(folder, aligners=["given", "anymalign-merged"], given=given)
    snakemake(folder, "all", "--configfile", "config.yaml")
    assert min(bleu(folder)) > 40
    model = folder / "results/systems/katakana.anymalign-merged/model"
    assert (model / "katakana.arpa").read_bytes() == (folder / "my.arpa").read_bytes()
    assert Translator.load(model).translate(["ゾウ"]) == ["大象"]


@pytest.mark.parametrize("method", ["given", "jieba"])
def test_stand_ins_for_the_segmenter(snakemake, tmp_path, method):
    folder = write_toy(tmp_path).parent
    train = [["train.ja", "words.txt" if method == "given" else "train.zh"]]
    change(folder, corpus={"train": train}, arms=["preseg", "unseg"], segmenter={"method": method})
    assert "train_segmenter" not in snakemake(folder, "tokenize", "--configfile", "config.yaml")
    words, characters = (read_lines(folder / f"results/corpus/{arm}/train.zh") for arm in ("preseg", "unseg"))
    assert sum(one == other for one, other in zip(words, read_lines(folder / "words.txt"), strict=True)) > 300
    assert [line.replace(" ", "") for line in words] == [line.replace(" ", "") for line in characters]
    assert sum("&#32;" in line for line in characters) < 200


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
    folder = write_toy(tmp_path / "work").parent
    change(folder, **SMALL, aligners=["anymalign"])
    done = jazh("run", "--printshellcmds", cwd=folder)
    assert done.returncode == 0, done.stderr
    assert str(packages / "jazh/workflow/scripts") in done.stderr
    assert bleu(folder)[0] > 40
    assert (folder / "results/report.html").exists()
