"""Arms, systems, test sets and training sizes that a config declares."""

import json
import sys

import pytest
from toy import CONFIG, ONE_ARM, REPORT, change, rows, write_toy

from jazh import Translator
from jazh.files import read_lines
from jazh.writing import write_lines

PAIRS = "import re, sys\nfor line in sys.stdin: print(*re.findall('..?', line))"
FURTHER = {"seen": {"source": "seen.ja", "references": ["seen.zh", "seen.other.zh"]}}
PLUGIN = """
import numpy as np
from jazh.features.base import HypothesisFeature
from jazh.tokenizers.base import Tokenizer

class Triples(Tokenizer):
    def words(self, lines):
        return [[line[at : at + 3] for at in range(0, len(line), 3)] for line in lines]

class Repeats(HypothesisFeature):
    NAME = "Repeats0"

    def hypothesis_scores(self, source, outputs):
        return np.array([[len(tokens) - len(set(tokens))] for tokens in outputs], float)
"""


def write_further_test(folder):
    """Twenty lines of the training text and twenty new ones, whose second reference is the right one."""
    for language, name in (("ja", "seen.ja"), ("zh", "seen.other.zh")):
        lines = [
            line for split in ("train", "tune") for line in read_lines(folder / f"{split}.{language}")[:20]
        ]
        write_lines(folder / name, lines)
    write_lines(folder / "seen.zh", [line[:-2] for line in lines])


def test_a_variant_shares_the_work_of_its_model(copy, planned):
    change(copy, systems={"order3": {"like": "katakana.eflomal", "lm": {"order": 3}}})
    assert planned(copy) == {"language_model": 1, "mert": 1, "keep_model": 1, "translate_test": 1, **REPORT}


def test_a_further_test_set_retrains_nothing(copy, planned):
    write_further_test(copy)
    change(copy, tests=FURTHER)
    assert planned(copy) == {"test_set": 1, "other_systems": 1, "translate_further_test": 10, **REPORT}


def test_a_training_size_trains_only_at_that_size(copy, snakemake):
    change(copy, train_sizes=[300])
    printed = snakemake(copy, "all", "--dry-run", *CONFIG)
    labels = [line for line in printed.splitlines() if line.startswith("    wildcards: label=")]
    assert labels and all("+300" in line for line in labels)


def test_arms_a_variant_a_test_set_and_a_size_give_one_report(tmp_path, snakemake, jazh):
    folder = write_toy(tmp_path).parent
    write_further_test(folder)
    write_lines(folder / "other.zh", read_lines(folder / "test.zh"))
    change(
        folder,
        arms=["subword", "pairs"],
        aligners=["eflomal"],
        best=False,
        tokenizers={"pairs": {"ja": {"command": [sys.executable, "-c", PAIRS]}, "zh": "characters"}},
        systems={"order2": {"like": "subword.eflomal", "lm": {"order": 2}}},
        compare=[["order2", "subword.eflomal"], ["pairs.eflomal", "oracle"]],
        tests=FURTHER,
        train_sizes=[300],
        external={"oracle": "other.zh"},
    )
    snakemake(folder, "all", *CONFIG)
    results = folder / "results"
    own = ["subword.eflomal", "pairs.eflomal", "order2"]
    assert [row["system"] for row in rows(results / "scores.tsv")] == own
    runs = {(row["system"], row["test"], row["train_size"]): row for row in rows(results / "runs.tsv")}
    assert {("order2", "seen", "1200"), ("order2", "test", "300")} <= set(runs)
    assert [float(row["bleu_c4"]) for key, row in runs.items() if key[0] == "oracle"] == [100]
    output = results / "systems/order2/tests/seen.txt"
    scored = jazh(
        "score", "--ref", "seen.zh", "--ref", "seen.other.zh", output, "--format", "json", cwd=folder
    )
    assert runs["order2", "seen", "1200"]["bleu_c4"] == f"{json.loads(scored.stdout)[0]['bleu_c4']:.4f}"
    asked = [(row["first"], row["second"], row["test"]) for row in rows(results / "comparisons.tsv")]
    assert {("order2", "subword.eflomal", "seen"), ("pairs.eflomal", "oracle", "test")} <= set(asked)
    assert json.loads((results / "tests/seen/summary.json").read_text())["overlap"] == 20
    assert list(results.glob("report/plots/learning*.svg"))
    assert "Is order2 better than subword.eflomal?" in (results / "report.html").read_text()
    assert PAIRS[:9] not in (results / "systems/pairs.eflomal/model/model.json").read_text()
    translator = Translator.load(results / "systems/subword.eflomal/model", training_memory=False)
    assert translator.translate(read_lines(folder / "test.ja")) == read_lines(
        results / "systems/subword.eflomal/test.txt"
    )


def test_another_package_adds_a_tokeniser_and_a_feature(tmp_path, snakemake, jazh, monkeypatch):
    folder, site = write_toy(tmp_path).parent, tmp_path / "site"
    write_lines(site / "extension.py", [PLUGIN])
    write_lines(site / "extension-1.dist-info/METADATA", ["Name: extension", "Version: 1"])
    points = [
        "[jazh.tokenizers]",
        "triples = extension:Triples",
        "[jazh.features]",
        "repeats = extension:Repeats",
    ]
    write_lines(site / "extension-1.dist-info/entry_points.txt", points)
    monkeypatch.setenv("PYTHONPATH", str(site))
    tokenizers = {"mine": {"ja": "triples", "zh": "characters"}}
    change(
        folder,
        **ONE_ARM,
        aligners=["eflomal"],
        tokenizers=tokenizers,
        systems={"new": {"arm": "mine", "features": ["repeats"]}},
    )
    snakemake(folder, "all", *CONFIG)
    system = folder / "results/systems/new"
    assert max(map(len, read_lines(folder / "results/corpus/mine/train.ja")[0].split())) == 3
    assert "Repeats0" in (folder / "results/report.html").read_text()
    assert (
        jazh("translate", system / "model", folder / "test.ja", "--no-memory").stdout
        == (system / "test.txt").read_text()
    )
    monkeypatch.delenv("PYTHONPATH")
    assert "Repeats" in jazh("translate", system / "model", stdin="猫", status=1).stderr


def test_a_bad_declaration_stops_the_run_before_any_job(tmp_path, snakemake):
    folder = write_toy(tmp_path).parent
    change(folder, systems={"mine": {"like": "katakana.eflomall"}})
    assert "Did you mean katakana.eflomal?" in snakemake(folder, "all", *CONFIG, status=1)
    assert not (folder / "results").exists()


@pytest.mark.parametrize("side", ["ja", "zh"])
def test_text_that_is_already_cut_keeps_its_words(tmp_path, snakemake, side):
    folder = write_toy(tmp_path).parent
    cut = [f"{line[:-2]} {line[-2:]}" for line in read_lines(folder / f"train.{side}")]
    write_lines(folder / f"train.{side}", cut)
    change(
        folder,
        arms=["cut", "unseg"],
        best=False,
        tokenizers={"cut": {"ja": "characters", "zh": "characters"} | {side: "given"}},
    )
    snakemake(folder, "tokenize", *CONFIG)
    plain = [
        number for number, line in enumerate(cut) if all(sign > "\u3000" or sign == " " for sign in line)
    ]
    words, characters = (
        read_lines(folder / f"results/corpus/{arm}/train.{side}") for arm in ("cut", "unseg")
    )
    assert len(plain) > 300 and sum(words[number] == cut[number] for number in plain) > 0.9 * len(plain)
    assert not any("&#32;" in characters[number] for number in plain)


def test_the_entry_default_adds_the_default_corpus(tmp_path, planned):
    folder = write_toy(tmp_path).parent
    assert planned(folder, "results/corpus/train.ja") == {"corpus": 1}
    change(folder, corpus={"train": ["default", ["train.ja", "train.zh"]]})
    assert planned(folder, "results/corpus/train.ja") == {"download_package": 6, "corpus": 1}
