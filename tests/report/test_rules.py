import base64
import csv
import gzip
import json
import re
import shutil
import subprocess
import zipfile
from statistics import mean, stdev

import pytest
from report.finished_run import AWKWARD_NAME, PRIVATE, write_run
from toy import rows

from jazh.files import read_lines
from jazh.metrics.evaluation import score
from jazh.writing import write_lines


def read_table(path):
    """Rows by their first cell."""
    return {next(iter(row.values())): row for row in csv.DictReader(read_lines(path), delimiter="\t")}


def exported(results, name):
    return read_table(next(results.glob(f"report/tables/*/{name}.tsv")))


def test_scores_are_the_means_of_the_replicates(full_run):
    table, runs = read_table(full_run / "scores.tsv"), rows(full_run / "runs.tsv")
    aligners, arms = ["anymalign", "anymalign-merged", "eflomal"], ["preseg", "unseg", "katakana"]
    assert list(table) == [f"{arm}.{aligner}" for aligner in aligners for arm in arms] + ["best", "whole"]
    references = read_lines(full_run / "corpus/test.zh")
    folders = ["systems/best", "replicates/best+r2", "replicates/best+r3"]
    each = [score(read_lines(full_run / folder / "test.txt"), references) for folder in folders]
    means = {key: f"{mean(one[key] for one in each):.4f}" for key in each[0]}
    assert table["best"] == {"system": "best", **means}
    assert [row["ter"] for row in runs if row["system"] == "best"] == [f"{one['ter']:.4f}" for one in each]
    assert AWKWARD_NAME in {row["system"].removeprefix("'") for row in runs}


def test_the_answer_follows_the_scores_and_gives_the_size(findings):
    segmentation, katakana, merge = findings[2:5]  # after the two of `compare`
    assert "segment" in segmentation["question"]
    assert re.fullmatch(r"No: it loses [\d.]+ to [\d.]+ BLEU\.", segmentation["headline"])
    assert all(each["outcome"] == "worse" and each["figures"][0] == "−" for each in segmentation["evidence"])
    assert katakana["evidence"][0]["figures"].startswith("+0.00 (interval")
    assert "Yes" not in katakana["headline"] and merge["headline"].startswith("Yes: it gains")
    assert any(finding["headline"].startswith("“best” leads") for finding in findings)


def test_comparisons_keep_the_order_asked_and_agree_with_themselves(full_run):
    table = rows(full_run / "comparisons.tsv")
    pairs = [(row["first"], row["second"]) for row in table]
    assert ("whole", "best") in pairs and (f"'{AWKWARD_NAME}", "whole") in pairs
    assert float(table[pairs.index(("whole", "best"))]["difference"]) < 0
    assert {row["clear"] for row in table} == {"true", "false"}
    for row in table:
        low, high, p = (float(row[key]) for key in ("low", "high", "p"))
        assert (row["clear"] == "true") == (p < 0.05) == (low * high > 0)


def test_the_papers_tables_hold_this_run_beside_the_paper(full_run):
    scores, row = read_table(full_run / "scores.tsv"), exported(full_run, "table6-eflomal")["BLEU-c4"]
    assert float(row["Unseg"]) == pytest.approx(float(scores["unseg.eflomal"]["bleu_c4"]), abs=0.0051)
    assert float(row["Unseg low"]) < float(row["Unseg"]) < float(row["Unseg high"])
    assert not {"best", f"'{AWKWARD_NAME}"} & set(row)
    assert row["Unseg+ (paper)"] == "20.43"
    entries = exported(full_run, "table3")
    assert [entries["i = 7"][arm] for arm in ["Pre-seg", "Unseg"]] == ["", "75"]
    assert [entries[name]["Unseg"] for name in ["i-merged", "baseline"]] == ["500", "15"]
    words = [len(line.split()) for line in read_lines(full_run / "corpus/preseg/train.zh")]
    assert exported(full_run, "table1")["Words: mean"]["Chinese"] == f"{sum(words) / len(words):.2f}"


def test_tuning_noise_is_apart_from_the_test_sets(full_run):
    references = read_lines(full_run / "corpus/test.zh")
    runs = json.loads((full_run / "systems/unseg.eflomal/test.runs.json").read_bytes())
    row = exported(full_run, "spread")["unseg.eflomal"]
    assert row["Tuning: SD"] == f"{stdev(score(lines, references)['bleu_c4'] for lines in runs):.2f}"
    width = float(row["Test BLEU-c4 high"]) - float(row["Test BLEU-c4 low"])
    assert width / 8 < float(row["Test set: SD"]) < width / 3.92  # the interval covers the seeds too


def test_the_page_has_warnings_but_no_private_paths_or_secrets(full_run):
    page = (full_run / "report.html").read_text("utf-8")
    assert "The unseg language model took fixed discounts at orders 1, 3" in page
    assert "…/a.tsv has Traditional Chinese." in page and "https://example.org/a.tmx" in page
    downloads = "".join(base64.b64decode(data).decode() for data in re.findall(r';base64,([^"]*)"', page))
    assert "Rule\tJobs" in downloads and "tune\t2\t5.0\t4.0\t300\n" in downloads
    assert not re.search("hunter2|a private folder|/srv/", page + downloads)


def test_a_second_run_does_nothing_and_snakemakes_report_has_the_results(full_run, snakemake):
    folder = full_run.parent
    assert "Nothing to be done" in snakemake(folder, "report", snakefile=folder / "Snakefile")
    snakemake(folder, "report", "--report", "bundle.zip", snakefile=folder / "Snakefile")
    with zipfile.ZipFile(folder / "bundle.zip") as bundle:
        names = {name.rpartition("/")[2] for name in bundle.namelist()}
        page = bundle.read("bundle/report.html").decode()
    assert {"answer.tsv", "table5-anymalign-merged.tex", "figure1.svg", "tuning-best.svg"} <= names
    assert "5. Diagnosis" in page and "Each system's final feature weights." in page


def test_one_system_from_chinese(tmp_path, snakemake):
    results = write_run(tmp_path, source="zh", target="ja", arms=["unseg"], aligners=["giza"])
    snakemake(tmp_path, "report", snakefile=tmp_path / "Snakefile")
    page = (results / "report.html").read_text("utf-8")
    assert page.count("Not tested") == 3 and "unseg.giza beats floor" in page and "trained once" in page
    assert "Chinese to Japanese" in page and "Leftover hanzi" in page and "table3" not in page
    assert list(exported(results, "scores")) == ["unseg.giza", "floor: copy", "floor: memory"]
    assert exported(results, "table1")["Words: mean"]["Chinese"] == ""


def test_an_external_file_of_another_length_is_named(tmp_path, snakemake):
    (tmp_path / "short.txt").write_text("好\n", "utf-8")
    write_run(tmp_path, arms=["unseg"], aligners=["eflomal"], external={"other": "short.txt"})
    printed = snakemake(tmp_path, "other_systems", snakefile=tmp_path / "Snakefile", status=1)
    assert "short.txt has 1 lines, but the reference results/corpus/test.zh has 100" in printed


def test_an_external_output_of_another_test_set_is_refused(tmp_path, snakemake):
    results = write_run(tmp_path, arms=["unseg"], aligners=["eflomal"], external={"other": "earlier.txt"})
    write_lines(tmp_path / "earlier.txt", read_lines(results / "corpus/train.zh")[-100:])
    printed = snakemake(tmp_path, "other_systems", snakefile=tmp_path / "Snakefile", status=1)
    assert "earlier.txt does not translate this test set" in printed


def test_training_text_is_beside_the_page_and_not_in_it(full_run):
    def unpacked(name):
        text = (full_run / name).read_text("utf-8")
        parts = (gzip.decompress(base64.b64decode(part)) for part in re.findall(r"H4sI[\w+/=]+", text))
        return text + "".join(json.dumps(json.loads(part), ensure_ascii=False) for part in parts)

    page, beside = unpacked("report.html"), unpacked("report.training.js")
    training = set(read_lines(full_run / "corpus/train.zh")) - set(read_lines(full_run / "corpus/test.zh"))
    assert PRIVATE[1] in beside and PRIVATE[1] not in page
    memory = json.loads((full_run / "report/other_systems.json").read_bytes())["test"]["floor: memory"]
    quoted = {line for line in training.intersection(memory) if len(line) > 14}
    assert quoted and all(line in beside and line not in page for line in quoted)


def test_the_page_says_what_its_systems_and_text_are(full_run):
    page = (full_run / "report.html").read_text("utf-8")
    assert "<i>best</i>: jazh&#39;s strongest" in page and "As unseg.eflomal, with replicates: 1." in page
    assert "People&#39;s Daily, January 1998" in page and "96% of them end as a sentence does" in page
    assert re.search(r"Made on \d{4}-\d\d-\d\d by jazh \d", page)
    assert "preseg.anymalign" in re.search(r'id="weakest">(.*?)</p>', page, re.DOTALL)[1]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on PATH")
def test_latex_tables_fit_an_a4_article(full_run, tmp_path):
    files = [
        file
        for part in ("answer", "scores", "paper")
        for file in full_run.glob(f"report/tables/{part}/*.tex")
    ]
    # pdflatex has no font for Japanese, so two letters stand for each such character.
    body = re.sub("[\u3040-\u9fff]", "xx", "\n\n".join(file.read_text("utf-8") for file in files))
    preamble = r"\documentclass[a4paper]{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "all.tex").write_text(f"{preamble}\n{body}\n\\end{{document}}", "utf-8")
    done = subprocess.run(
        ["pdflatex", "-interaction=batchmode", "all.tex"], cwd=tmp_path, capture_output=True
    )
    log = (tmp_path / "all.log").read_text("latin-1")
    assert len(files) > 6 and done.returncode == 0, re.findall("^!.*", log, re.MULTILINE)
    assert not re.findall(r"Overfull \\hbox.*", log)


def test_a_leader_below_a_baseline_and_a_one_sentence_test_set(tmp_path, snakemake):
    grid = {
        "arms": ["preseg", "katakana"],
        "aligners": ["anymalign"],
        "external": {"perfect": "results/corpus/test.zh"},
    }
    for name, test, wanted in [
        ("many", None, "but is behind"),
        ("one", [[["あ", "啊"]]], "no clear lead over"),
    ]:
        results = write_run(tmp_path / name, test=test, **grid)
        snakemake(results.parent, "results/comparisons.tsv", snakefile=results.parent / "Snakefile")
        summary = (results / "report/summary.txt").read_text("utf-8")
        assert wanted in summary and "about these two models, not about the methods" in summary
        assert "Warning" not in (results / "logs/report_analysis.log").read_text("utf-8")
