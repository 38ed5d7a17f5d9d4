"""The whole workflow on a toy corpus, and what it reruns."""

import json
import re
import resource
import shutil
import subprocess
import sys
from collections import Counter

import pytest
from conftest import ROOT
from toy import CONFIG, REPORT, change, write_toy

from jazh import JazhError, Translator
from jazh.files import read_lines

GRID = [
    f"{arm}.{aligner}"
    for aligner in ("anymalign", "anymalign-merged", "eflomal")
    for arm in ("preseg", "unseg", "katakana")
]


def systems(count, best=False):
    return Counter(dict.fromkeys(["mert", "keep_model", "translate_test"], count + best) | REPORT)


def test_every_system_is_scored_and_reported(finished):
    header, *rows = (line.split("\t") for line in read_lines(finished / "results/scores.tsv"))
    assert [row[0] for row in rows] == [*GRID, "best"]
    assert all(float(row[header.index("bleu_c4")]) > 40 for row in rows)
    assert all(system in (finished / "results/report.html").read_text() for system in GRID)
    logs, benchmarks = (
        {file.stem for file in (finished / "results" / kind).iterdir()} for kind in ("logs", "benchmarks")
    )
    assert logs == benchmarks


def test_a_second_run_does_nothing_but_give_the_answer(finished, snakemake):
    printed = snakemake(finished, "all", *CONFIG)
    assert "Nothing to be done" in printed and "Does word segmentation help?" in printed
    assert re.search(r"results/report.html\n.*jazh translate results/systems/\S+/model FILE\n$", printed)


def test_snakemakes_own_report(copy, snakemake):
    snakemake(copy, "all", "--report", "summary.html", *CONFIG)
    assert "1. The answer" in (copy / "summary.html").read_text()


@pytest.mark.parametrize("system", ["preseg.anymalign-merged", "katakana.eflomal", "best"])
def test_a_moved_model_reproduces_its_test_output(finished, jazh, tmp_path, system):
    model = shutil.copytree(finished / "results/systems" / system / "model", tmp_path / "moved")
    expected = (finished / "results/systems" / system / "test.txt").read_text()
    assert jazh("translate", model, finished / "test.ja", "--no-memory").stdout == expected
    shutil.rmtree(model / "index")
    translator = Translator.load(model, training_memory=False)
    assert translator.translate(read_lines(finished / "test.ja")) == expected.splitlines()
    training = [read_lines(finished / f"results/corpus/train.{language}") for language in ("ja", "zh")]
    assert Translator.load(model).translate(training[0]) == training[1]


@pytest.mark.parametrize("system", ["katakana.eflomal", "unseg.anymalign", "best"])
def test_awkward_text_comes_through(finished, system):
    translator = Translator.load(finished / "results/systems" / system / "model")
    lines = [
        "%1$sをNew Yorkへ{count}件送信",
        "",
        "\u3000",
        "設定｜終了 a|||b <s> <unk> &amp;",
        "猫が好きです。" * 300,
        "あ" * 2000,
    ]
    outputs = translator.translate(lines)
    assert [outputs[0].count(piece) for piece in ("%1$s", "New York", "{count}")] == [1, 1, 1]
    assert outputs[1:3] == ["", ""]
    assert [outputs[3].count(piece) for piece in ("|", "<s>", "<unk>", "&amp;")] == [3, 1, 1, 1]
    assert outputs[4] == translator.translate(["猫が好きです。"])[0] * 300
    assert len(outputs) == len(lines)


def test_a_model_of_a_later_format_is_named(finished, tmp_path):
    model = shutil.copytree(finished / "results/systems/unseg.anymalign/model", tmp_path / "model")
    manifest = json.loads((model / "model.json").read_text())
    (model / "model.json").write_text(json.dumps(manifest | {"format": 99}))
    with pytest.raises(JazhError, match="has format 99"):
        Translator.load(model)


def test_a_new_lm_order_reruns_from_the_language_models(copy, planned):
    change(copy, lm={"order": 3})
    assert planned(copy) == {"language_model": 3, **systems(9, best=True)}


def test_a_new_anymalign_budget_spares_the_baseline(copy, planned):
    change(copy, anymalign={"passes": 40})
    assert planned(copy) == {"anymalign": 5, "merge_tables": 3, **systems(3)}


def test_one_more_index_runs_that_job_and_the_merge(copy, planned):
    change(copy, anymalign={"max_index": {"preseg": 2, "unseg": 4, "katakana": 3}})
    assert planned(copy) == {"anymalign": 1, "merge_tables": 1, **systems(1)}


ALIGNMENT = {
    "anymalign": 8,
    "merge_tables": 3,
    "convert_table": 3,
    "align_words": 6,
    "symmetrize": 3,
    "extract_phrases": 3,
    "train_feature": 1,
}
NOT_RANDOM = {"align_hmm": 1, "align_through_words": 2, "pool_phrases": 1}


def test_a_new_seed_reruns_the_random_stages(copy, planned):
    change(copy, seed=2)
    assert planned(copy) == {
        "train_segmenter": 1,
        "segment_chinese": 1,
        "language_model": 1,
        **ALIGNMENT,
        **systems(9, best=True),
    }


def test_a_new_test_file_reruns_all_but_the_segmenter(copy, planned):
    """The test set decides which training pairs leak, so all that is trained on them follows."""
    for language in ("ja", "zh"):
        (copy / f"test.{language}").write_text("\n".join(read_lines(copy / f"test.{language}")[1:]))
    text = {
        "corpus": 1,
        "tokenize_characters": 2,
        "segment_japanese": 1,
        "segment_chinese": 1,
        "other_systems": 1,
    }
    assert planned(copy) == {**text, "language_model": 3, **ALIGNMENT, **NOT_RANDOM, **systems(9, best=True)}


def test_code_reruns_its_stage_but_comments_and_a_reinstall_do_not(copy, planned, tmp_path, monkeypatch):
    elsewhere = tmp_path / "reinstalled"
    for folder in ("src", "rules", "config", "workflow", "scripts", "profiles"):
        shutil.copytree(ROOT / folder, elsewhere / folder, copy_function=shutil.copyfile)
    snakefile = shutil.copyfile(ROOT / "Snakefile", elsewhere / "Snakefile")
    monkeypatch.setenv("PYTHONPATH", str(elsewhere / "src"))
    stage = elsewhere / "src/jazh/phrases/scoring.py"
    stage.write_text(
        "# a comment\n" + stage.read_text().replace("From a word-aligned", "Out of a word-aligned")
    )
    assert planned(copy, snakefile=snakefile) == {}
    stage.write_text(stage.read_text().replace("GOOD_TURING_BELOW = 9", "GOOD_TURING_BELOW = 5"))
    assert planned(copy, snakefile=snakefile) == {
        "extract_phrases": 3,
        "pool_phrases": 1,
        **systems(3, best=True),
    }
    shutil.copyfile(ROOT / "src/jazh/phrases/scoring.py", stage)
    for module in ("corpus/formats/tables.py", "segmenter/training.py"):
        with (elsewhere / "src/jazh" / module).open("a") as stream:
            stream.write("EDITED = 1\n")
    assert planned(copy, snakefile=snakefile)["mert"] == 3  # the preseg arm's


def test_single_rules_and_stages_as_targets(copy, planned):
    assert planned(copy, "all", "-R", "merge_tables", "--until", "merge_tables") == {"merge_tables": 3}
    assert planned(copy, "results/lm/unseg.arpa", "--force") == {"language_model": 1}
    shutil.rmtree(copy / "results")
    for target, last in {
        "tokenize": "segment_chinese",
        "align": "symmetrize",
        "merge": "plain_table",
        "tune": "mert",
        "evaluate": "scores",
    }.items():
        jobs = planned(copy, target)
        assert last in jobs
        assert "report" not in jobs


def test_anymaligns_plain_tables_are_made_when_asked_for(copy, snakemake, planned, jazh):
    assert not list(copy.glob("results/alignments/*/*.tsv"))
    tables = [f"results/alignments/unseg/{name}.tsv" for name in ("merged", "i1", "i2", "i3")]
    snakemake(copy, *tables, *CONFIG)
    merged = jazh("anymalign", "-m", *tables[1:], cwd=copy).stdout
    assert sorted(merged.splitlines()) == sorted(read_lines(copy / tables[0])) != []
    assert planned(copy) == {}


def test_no_large_file_is_stored_twice(finished):
    files = [
        file
        for file in (finished / "results").rglob("*")
        if file.suffix in (".arpa", ".index", ".safetensors")
    ]
    files += (finished / "results").rglob("*-table.gz")
    inodes = {(file.read_bytes(), file.stat().st_ino) for file in files if "memory" not in file.name}
    shared = finished / "results/lm/unseg.arpa", finished / "results/lm/katakana.arpa"
    copies = Counter(content for content, _ in inodes)
    assert (
        shared[0].stat().st_nlink == 4 and sum(count > 1 for count in copies.values()) <= 2
    )  # equal in two arms


def test_a_shared_file_that_was_overwritten_in_one_model_reaches_no_other(copy, snakemake):
    shared, own = copy / "results/lm/unseg.arpa", copy / "results/systems/unseg.eflomal/model/unseg.arpa"
    own.unlink()
    own.hardlink_to(shared)  # as the run left it
    own.write_text(own.read_text().replace("\n-1.", "\n-2."))
    printed = snakemake(copy, "results/systems/unseg.anymalign/test.txt", *CONFIG, status=1)
    assert "unseg.arpa was overwritten" in printed
    assert (copy / "results/systems/unseg.anymalign/model/moses.ini").exists()


def test_every_rule_explains_itself(finished, snakemake):
    rules = [
        line for line in snakemake(finished, "--list-rules").splitlines() if re.match(r"[a-z_]+( |$)", line)
    ]
    assert len(rules) > 25
    assert all(re.fullmatch(r"\w+ \(.{20,}\)", line) for line in rules)


def test_a_full_disk_leaves_no_output_and_the_run_resumes(finished, copy, snakemake):
    """A limit on the size of files fails a write as a full disk does."""
    (copy / "results/lm/katakana.arpa").unlink()
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "results/lm/katakana.arpa",
        "-s",
        ROOT / "Snakefile",
        *CONFIG,
    ]
    limit = (finished / "results/lm/katakana.arpa").stat().st_size // 2
    full = subprocess.run(
        command,
        cwd=copy,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert "jazh: language_model failed: File too large" in full.stderr
    assert not list((copy / "results/lm").glob("*katakana.arpa"))
    snakemake(copy, "results/lm/katakana.arpa", *CONFIG)
    assert (copy / "results/lm/katakana.arpa").read_bytes() == (
        finished / "results/lm/katakana.arpa"
    ).read_bytes()


def test_chinese_to_japanese_with_ibm4_and_two_tuning_runs(finished, snakemake, tmp_path):
    folder = write_toy(tmp_path).parent
    corpus = {split: [[f"{split}.zh", f"{split}.ja"]] for split in ("train", "tune", "test")}
    change(
        folder,
        source="zh",
        target="ja",
        corpus=corpus,
        arms=["preseg"],
        aligners=["ibm4"],
        tuning={"runs": 2},
    )
    change(folder, segmenter={"model": str(finished / "results/segmenter")})
    snakemake(folder, "all", *CONFIG)
    system = folder / "results/systems/preseg.ibm4"
    assert float(read_lines(folder / "results/scores.tsv")[1].split("\t")[1]) > 40
    assert len(json.loads((system / "test.runs.json").read_text())) == 2
    assert Translator.load(system / "model", training_memory=False).translate(
        read_lines(folder / "test.zh")
    ) == read_lines(system / "test.txt")


def test_segmentation_study(snakemake, tmp_path):
    folder = write_toy(tmp_path).parent
    change(folder, segmentation_study={"effort": 0.1})
    snakemake(folder, "segmentation_study", *CONFIG)
    changed = {
        row["model"]: row["changed"]
        for row in json.loads((folder / "results/study/study.json").read_text())["tests"][0]["rows"]
    }
    assert changed.pop("Transformer-1") > 0
    assert list(changed.values()) == [0] * 5
    assert "CWSTransformer-3" in (folder / "results/study/study.html").read_text()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"lm": {"ordr": 3}}, "Did you mean `lm.order`?"),
        ({"order": 3}, "Did you mean `lm.order`?"),
        ({"lm": {"order": 9}}, "`lm.order`: 9 is greater than the maximum of 6"),
        ({"arms": "unseg"}, "`arms` must be a list"),
        ({"target": "ja"}, "are both ja"),
        ({"segmenter": {"train": ["absent.txt"]}}, "`segmenter.train` names absent.txt"),
        ({"segmenter": {"device": "cuda"}}, "sees no GPU"),
        ({"corpus": {"train": [["train.ja", "tune.zh"]]}}, "train.ja has 1200 lines and tune.zh has 60"),
    ],
)
def test_a_mistake_stops_the_run_with_its_cause(snakemake, tmp_path, monkeypatch, settings, message):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    folder = write_toy(tmp_path).parent
    change(folder, **settings)
    printed = snakemake(folder, "all", *CONFIG, status=1)
    assert message in printed
    assert "Traceback" not in printed
